package picture

import (
	"widgetlint/internal/model/script/eval"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// ChartMarks visits the bars, lines, points and slices of the charts that scripts set up. One with an outline
// is judged by that or by its fill, whichever shows better in a theme.
func (p *Picture) ChartMarks(visit func(*Mark)) {
	if p.Doc.ByName("canvas") == nil || !p.hasOwnColors() {
		return
	}
	for _, v := range p.Variants() {
		for _, n := range v.Root.Doc.ByName("line") {
			if n.Attr(eval.PartAttribute) == nil || p.isUncertain(n) {
				continue
			}
			m := Mark{Kind: Line, Element: n, Words: n.Get(eval.PartAttribute), Latent: true}
			for i, theme := range p.Themes {
				c := p.Styles().In(n, theme)
				if v.Theme != "" && v.Theme != theme || c.Fill.Kind == style.Unknown || c.Stroke.Kind == style.Unknown {
					continue
				}
				fill := View{Paint: c.Fill, Opacity: 1, Behind: p.Styles().Behind(n.Closest("svg"), theme)}
				stroke := View{Paint: c.Stroke, Opacity: 1, Behind: fill.Behind}
				if m.Views[i] = fill; !fill.Paint.Shows() || stroke.Contrast() > fill.Contrast() {
					m.Views[i] = stroke
				}
			}
			if m.Words != eval.Stroke || m.Views[0].Contrast() >= Readable || m.Views[1].Contrast() >= Readable && p.Design() == spec.Dark {
				visit(&m)
			}
		}
	}
}

// RejectedColor returns a colour of a chart's mark that is none, such as "#12345", or "". A variable is not counted.
func (p *Picture) RejectedColor(m *Mark) string {
	for d := range p.Styles().On(m.Element) {
		if d.Property != "opacity" && !d.HasVar && d.Text() != "none" && p.Styles().ColorOf(d, p.Themes[0]).Kind == style.None {
			return d.Text()
		}
	}
	return ""
}
