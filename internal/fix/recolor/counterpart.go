package recolor

import (
	"slices"
	"strings"

	"widgetlint/internal/base/span"
	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/fix/gate"
	"widgetlint/internal/model"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// The last resort for a widget that was made for a light page, where no variable can stand for its colours: they are in a script's
// tables, or are seen with those. Each pale and each dark literal gets a counterpart for the dark theme, wherever it is written.
// Since all of them change sides, as the host's own colours do, each pair keeps its contrast, also in states that are not known.

// counterparts is that plan. It is nil if the widget cannot have it.
var counterparts = engine.NewAnalysis(func(p *engine.Pass) *engine.Plan {
	w, g, pic := p.Widget, p.Gate, p.Picture
	if !slices.Contains(p.Themes, spec.Dark) || p.Picture.Design() != spec.Light || w.Image() != nil || p.Module.Pictorial() ||
		g.Counterparts() != "" {
		return nil
	}
	plan := engine.PlanOf(func() edit.Edits { return writeCounterparts(pic, &g) })
	plan.Stage = engine.Hues
	return plan
})

// Degrees of lightness.
const nearBlack, deep, pale = .33, .58, .8

// counterpart returns what a colour becomes on a dark page. It reports false for a mid-tone, which shows on both.
func counterpart(c color.Color) (dark color.Color, ok bool) {
	const page, ink = .31, .94 // the lightness of the dark theme's surface and text
	switch look := c.Look(); {
	case look.L >= pale && look.Chroma < .13: // a vivid yellow is no tint
		return look.With(page+.8*(1-look.L), min(2*look.Chroma, .08)).WithA(c.A()), true
	case look.L <= deep:
		return look.With(min(ink-.47*(look.L-.2), ink), .7*look.Chroma).WithA(c.A()), true
	}
	return c, false
}

// writeCounterparts turns each literal into a variable that only the dark theme defines. The light picture so stays as it is.
func writeCounterparts(p *picture.Picture, g *gate.Gate) edit.Edits {
	w, edits, done, used := p.Widget, edit.Nothing, map[int]bool{}, usageOf(p)
	var definitions []string
	replace := func(at span.Span, c color.Color) {
		dark, ok := counterpart(c)
		if !ok || done[at.Start] {
			return
		}
		name := "--tone-" + strings.TrimPrefix(c.String(), "#")
		if definition := name + ":" + dark.String(); !slices.Contains(definitions, definition) {
			definitions = append(definitions, definition)
		}
		edits, done[at.Start] = edit.All(edits, edit.Replace(at, "var("+name+","+at.Of(w.Code)+")")), true
	}
	for _, l := range w.Styles().Literals() {
		_, changes := counterpart(l.Color)
		isShadow := l.Shadow || strings.HasSuffix(l.Property, "shadow") && w.Styles().ShadowOf(l.Declaration) == style.Shadow
		switch {
		case !changes || l.Paired || isShadow || used.stays(l.Color, l.Property):
			done[l.SpanOf(l.Value).Start] = true
		case !l.Written() || g.Literal(&l) != "" || l.Block.Origin == style.Attribute && l.Block.Node.Space != markup.SVG:
			return nil
		default:
			replace(l.SpanOf(l.Value), l.Color)
		}
	}
	for _, c := range w.Scripts().Colors {
		if !used.stays(c.Color, "") {
			replace(c.Span, c.Color)
		}
	}
	if definitions == nil || g.ScriptColors() != "" {
		return nil
	}
	return edit.All(edits, addRule(w, darkRule(w.Styles().Host.Root, strings.Join(definitions, ";"))))
}

// usage is what the texts of all known states show of a widget's colours.
type usage struct {
	hasPanel    bool                 // a near-black background
	lightOnDark map[color.Color]bool // the two colours of such a text
	samples     map[color.Color]bool // those of a script's that no text is seen with, as a scale's or a planet's
}

func usageOf(p *picture.Picture) usage {
	u := usage{slices.ContainsFunc(p.Styles().Literals(), isDarkPanel), map[color.Color]bool{}, map[color.Color]bool{}}
	withText, allKnown := map[color.Color]bool{}, true
	note := func(m *picture.Mark) {
		v := &m.Views[0]
		withText[v.Paint.Color], withText[v.Behind.Top] = true, true
		if allKnown = allKnown && v.Behind.Known && v.Paint.Kind == style.Solid; v.Behind.Known && v.Paint.Color.Look().L > v.Behind.Color.Look().L {
			u.lightOnDark[v.Paint.Color], u.lightOnDark[v.Behind.Top] = true, true
		}
	}
	for i := range p.Texts() {
		note(&p.Texts()[i])
	}
	p.LaterTexts(note)
	forText := map[string]bool{} // the rows of a table that were not seen are used as the others are
	for _, c := range p.Scripts().Colors {
		forText[c.Key] = forText[c.Key] || withText[c.Color]
	}
	for _, c := range p.Scripts().Colors {
		u.samples[c.Color] = allKnown && !forText[c.Key]
	}
	return u
}

// stays reports whether a colour is a sample or, in a widget with a dark panel, a dark surface or pale text. property may be "".
func (u usage) stays(c color.Color, property string) bool {
	look, isText := c.Look(), property == "color"
	switch {
	case u.samples[c] || !u.hasPanel:
		return u.samples[c]
	case isText || strings.HasPrefix(property, "background"):
		return isText == (look.L > deep)
	}
	return u.lightOnDark[c] || look.L < nearBlack && !look.Chromatic() && property != ""
}

// isDarkPanel reports whether a literal is a near-black background, which would glare if it changed sides.
func isDarkPanel(l style.Literal) bool {
	look := l.Color.Look()
	return look.L < nearBlack && l.Color.Alpha() > .3 && (strings.HasPrefix(l.Property, "background") || l.Custom())
}

func darkRule(root spec.Root, declarations string) string {
	selector := root.DarkSelector()
	if strings.HasPrefix(selector, "@") {
		return selector + "{:root{" + declarations + "}}"
	}
	return selector + "{" + declarations + "}"
}

// addRule puts a rule into the widget's first stylesheet or, without one, into a new one at its start.
func addRule(w *model.Widget, rule string) edit.Edits {
	if sheets := w.Doc.ByName("style"); len(sheets) > 0 && sheets[0].EndTag.Len() > 0 && sheets[0].Attr("media") == nil {
		return edit.Insert(sheets[0].EndTag.Start, rule+edit.Newline(sheets[0].Tag.Of(w.Code)+w.Code[sheets[0].Tag.End:sheets[0].EndTag.Start]))
	}
	first := w.Doc.First()
	if first == nil || w.WholePage() {
		return nil
	} else if first.Name == "svg" { // the host takes it for a drawing only if it starts so
		return edit.Insert(first.Tag.End, "<style>"+rule+"</style>")
	}
	return edit.Insert(first.Tag.Start, "<style>"+rule+"</style>"+edit.Newline(w.Code))
}
