package picture_test

import (
	"fmt"
	"strings"
	"testing"

	"widgetlint/internal/input"
	"widgetlint/internal/model"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

func TestAnExportStaysDarkWhenMostOfItIsThemed(t *testing.T) {
	host, err := spec.LoadHost(spec.DefaultHost)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		fill, text string
		want       spec.Theme
	}{{"#3C3489", "#AFA9EC", spec.Dark}, {"#2e1b0e", "#c9b28f", spec.Light}} {
		var code strings.Builder
		for i := range 3 {
			fmt.Fprintf(&code, `<g transform="translate(%d)"><rect width="120" height="40" fill="%s"/><text x="9" y="25" fill="%s">Step</text>`+
				`<text class="ts" y="70">Input</text><text class="ts" y="90">Output</text></g>`, 200*i, c.fill, c.text)
		}
		w, err := model.New(`<svg viewBox="0 0 680 99">`+code.String()+`</svg>`, &input.Widget{}, false, style.NewHost(host).Env(), nil)
		if err != nil {
			t.Fatal(err)
		}
		if got := picture.Of(w).Design(); got != c.want {
			t.Errorf("%s on %s is for the %s theme, want %s", c.text, c.fill, got, c.want)
		}
	}
}
