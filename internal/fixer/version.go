package fixer

import (
	"encoding/xml"
	"io"
	"strings"
	"sync"

	"widgetlint/internal/picture"
	"widgetlint/internal/source"
	"widgetlint/internal/style"
	"widgetlint/internal/widget"
	"widgetlint/rules"
	"widgetlint/spec"
)

// version is a widget's code at one step, with its model and its problems.
type version struct {
	*widget.Widget
	engine   *rules.Engine
	source   *source.Widget // where the first version came from
	problems []rules.Problem

	picture *picture.Picture
	// image is the picture without a host. It is nil unless the code is an SVG file that draws by itself.
	image      func() *picture.Picture
	wellFormed func() bool // as XML, which an image file has to be
}

// noHost is what surrounds an SVG file that is shown as an image.
var noHost = sync.OnceValue(func() *style.Host {
	return style.NewHost(&spec.Host{Themes: []spec.Theme{spec.Light}, Page: "#fff"})
})

// newVersion lints code. It reports false if that meets a limit.
func newVersion(engine *rules.Engine, from *source.Widget, code string) (*version, bool) {
	model, err := widget.New(code, from.Carrier, false, engine.Host, nil)
	if err != nil {
		return nil, false
	}
	v := &version{Widget: model, engine: engine, source: from}
	if v.problems, err = engine.CheckModel(model, from); err != nil {
		return nil, false
	}
	v.picture = picture.Of(model)
	v.image = sync.OnceValue(func() *picture.Picture {
		if model.Image() == nil {
			return nil
		}
		alone, _ := widget.New(code, from.Carrier, false, noHost(), nil) // it has just been parsed
		return picture.Of(alone)
	})
	v.wellFormed = sync.OnceValue(func() bool { return model.Image() != nil && isXML(code) })
	return v, true
}

func isXML(code string) bool {
	decoder := xml.NewDecoder(strings.NewReader(code))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // it is decoded already
	for {
		if _, err := decoder.Token(); err != nil {
			return err == io.EOF
		}
	}
}
