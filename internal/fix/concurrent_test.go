package fix_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"widgetlint/internal/base/span"
	"widgetlint/internal/engine"
	"widgetlint/internal/fix"
	"widgetlint/internal/input"
	"widgetlint/internal/model/style"
	"widgetlint/rules/color"
	"widgetlint/rules/structure"
	"widgetlint/rules/text"
	"widgetlint/spec"
)

func TestAFixerAndItsEngineAreSafeForConcurrentUse(t *testing.T) {
	host, err := spec.LoadHost(spec.DefaultHost)
	if err != nil {
		t.Fatal(err)
	}
	set := engine.Set{structure.NoComment, text.FontWeight, color.NoHardcodedColor, color.TextContrast}
	e := &engine.Engine{Rules: set.Enable(nil, nil, nil), Env: style.NewHost(host).Env(), Memos: &engine.Memos{}}
	fixer := fix.Fixer{Engine: e, Wanted: e.Runs, Unsafe: true}
	var group sync.WaitGroup
	for worker := range 4 {
		group.Go(func() {
			for rows := 1; rows <= 20; rows++ {
				label := fmt.Sprintf(">Row %d</p>", worker)
				code := strings.Repeat(fmt.Sprintf(`<!-- a --><p style="font-weight:700;color:#1111%02x"`, rows)+label, rows)
				w := &input.Widget{Place: input.Place{Text: span.Plain(code)}, Carrier: input.File}
				checked, err := e.CheckWidget(w)
				if err != nil || len(checked.Problems) < 3*rows {
					t.Errorf("%s has %d problems: %v", code, len(checked.Problems), err)
				}
				checked.Release()
				want := strings.Repeat(`<p style="font-weight:500;color:var(--color-text-primary)"`+label, rows)
				if got := fixer.Fix(w).Edits.Apply(code); got != want {
					t.Errorf("got %s, want %s", got, want)
				}
			}
		})
	}
	group.Wait()
}
