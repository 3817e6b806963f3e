package recolor

import (
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/style"
)

// addOnGround also pairs marks whose place is not known with what the widget paints behind all of its content.
// Themed for the page alone, they would fade on a ground that keeps its colour.
func (p *plan) addOnGround(marks []*picture.Mark) {
	wrappers := p.Wrappers()
	if wrappers == nil || len(p.Scripts().All) == 0 { // without a script, they paint nothing
		return
	}
	ground := p.behind(wrappers[len(wrappers)-1])
	if ground == p.behind(p.Doc.Root) {
		return
	}
	for _, m := range marks {
		moved, page := *m, p.behind(m.Element.Doc.Root)
		for t := range p.Themes {
			moved.Views[t].Behind = rebased(m.Views[t].Behind, page[t], ground[t])
		}
		meantForAnother := m.Kind == picture.Text && p.designedContrast(&moved) < picture.Unreadable
		if moved.Views != m.Views && !meantForAnother {
			p.addMark(&moved, true)
		}
	}
}

// rebased returns a backdrop with another lowest layer, if it has the old one.
func rebased(b, old, base style.Backdrop) style.Backdrop {
	switch {
	case b == old:
		return base
	case b.Below != nil:
		return rebased(*b.Below, old, base).Painted(style.Paint{Kind: style.Solid, Color: b.Top, From: b.From}, b.Opacity)
	}
	return b
}
