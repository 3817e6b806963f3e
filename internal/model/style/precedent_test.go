package style_test

import (
	"testing"

	"widgetlint/internal/model/style"
)

func TestElementsStyledAlikeNameTheirOwnDeclarations(t *testing.T) {
	const box = `<div style="color:red;background:blue"><p style="stroke:green;background:inherit">a</p></div>`
	w := read(t, box+box+box, testEnv(680, bothThemes...))
	for _, theme := range bothThemes {
		for i, n := range w.Doc.ByName("p") {
			c := w.Styles().In(n, theme)
			fromParent := func(p style.Paint) bool { return p.From.Block.Node == n.Parent }
			if c.Stroke.From.Block.Node != n || !fromParent(c.Color) || !fromParent(c.Background) {
				t.Errorf("paragraph %d has a paint from another element in the %s theme", i, theme)
			}
		}
	}
}

func TestSameDeclarationsInAnotherSetting(t *testing.T) {
	const own = ` style="font-size:2em;color:var(--c,red)">a</p>`
	for name, code := range map[string]string{
		"parent":    `<div style="font-size:8px"><p` + own + `</div><div style="font-size:9px"><p id="x"` + own + `</div>`,
		"variable":  `<div style="--c:blue"><p` + own + `</div><div style="--c:lime"><p id="x"` + own + `</div>`,
		"direction": `<p` + own + `<p id="x" dir="rtl"` + own,
	} {
		w := read(t, code, testEnv(680, bothThemes...))
		a, b := w.Styles().Of(w.Doc.ByName("p")[0]), w.Styles().Of(w.Doc.ByID("x"))
		if a.FontSize == b.FontSize && a.Color.Color == b.Color.Color && a.RightToLeft == b.RightToLeft {
			t.Errorf("another %s gives the same style", name)
		}
	}
}
