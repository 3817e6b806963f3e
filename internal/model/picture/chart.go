package picture

import (
	"widgetlint/internal/model/live"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script/eval"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// ChartMarks visits the bars, lines, points and slices of the charts that scripts set up, and those that a canvas holds in a state of a run.
func (p *Picture) ChartMarks(visit func(*Mark)) {
	if p.Doc.ByName("canvas") == nil {
		return
	}
	for _, n := range p.Doc.ByName("line") {
		if n.Attr(live.SiteAttribute) != nil && n.Closest("canvas") != nil {
			visit(p.chartMark(n, ""))
		}
	}
	if !p.hasOwnColors() {
		return
	}
	for _, v := range p.Variants() {
		for _, n := range v.Root.Doc.ByName("line") {
			if n.Attr(eval.PartAttribute) == nil || p.isUncertain(n) {
				continue
			}
			m := p.chartMark(n, v.Theme)
			if m.Words != eval.Stroke || m.Views[0].Contrast() >= Readable || m.Views[1].Contrast() >= Readable && p.Design() == spec.Dark {
				visit(m)
			}
		}
	}
}

// chartMark returns a mark in all themes, or only in one. It goes by its outline where that shows, and better than its fill.
func (p *Picture) chartMark(n *markup.Node, only spec.Theme) *Mark {
	m := &Mark{Kind: Line, Element: n, Words: n.Get(eval.PartAttribute), Latent: true}
	for i, theme := range p.Themes {
		c := p.Styles().In(n, theme)
		if only != "" && only != theme || c.Fill.Kind == style.Unknown || c.Stroke.Kind == style.Unknown {
			continue
		}
		fill := View{Paint: c.Fill, Opacity: 1, Behind: p.Styles().Behind(n.Closest("canvas", "svg"), theme)}
		stroke := View{Paint: c.Stroke, Opacity: 1, Behind: fill.Behind}
		if m.Views[i] = fill; !fill.Paint.Shows() || stroke.Contrast() > max(fill.Contrast(), InvisibleLine) {
			m.Views[i] = stroke
		}
	}
	return m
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
