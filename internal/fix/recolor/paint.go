package recolor

import (
	"cmp"
	"slices"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/scene"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// paint is the sites that are painted alike, and so change alike.
type paint struct {
	paintKey
	use
	sites  []*site
	pairs  []*pair // that its choice has to keep
	behind string  // the variable that is behind it as written, if any

	required, pinned bool
	panel            bool // it has more on it than a label, or is as dark as text
	mustShow         bool // it is a text, an arrow or the mark of a chart
	chart            bool // it paints a mark of a chart
	isFaint          bool // as written, in some theme
	carries          bool // some mark is on it

	own                []option // those that depend on its sites, and so are not in the catalog
	choseAt, changedAt int      // the turns in which it last chose, or 0 if it has to, and in which that changed it

	rejected int     // how many of its options what is on it could not work with
	choice   int     // the index of the one that it has
	chosen   *option // nil if it stays

	group  *paint // leads to the first paint of those that only work together
	change *change
	hint   string
}

type paintKey struct {
	owner    *paint      // the fill of the node whose stroke or label it is
	literal  color.Color // what the sites spell
	on       color.Color // the literal behind it, where that matters: white on a button is not white on the page
	variable int32       // the host's variable that it redefines, by its place in the catalog, from 1
	class    picture.Kind
	scripted bool
	field    bool // it paints a control, which need not match a card
	guessed  bool // it is seen in no known state
	dark     bool // it was made for the dark theme
	idle     bool // it has no effect
}

// paintOf returns the paint of a site, which goes by the first mark that it is seen in. behind is nil if that is not known.
func (p *plan) paintOf(s *site, kind picture.Kind, behind *style.Backdrop) *paint {
	if s.paint != nil {
		return s.paint
	}
	key := paintKey{literal: s.Color, class: kind, scripted: p.servesScript(s), idle: behind == idle}
	switch hued := s.Color.Look().Chromatic(); {
	case kind == picture.Text:
		key.guessed = p.guessing
	case hued || key.scripted: // a chart's line, its dots and its swatch are one series
		key.class = picture.Fill
	case kind == picture.Fill:
		key.field = isKnob(s) || len(s.Block.Targets) > 0 && s.Block.Targets[0].Is("input", "select", "textarea", "button")
	}
	if s.Custom() {
		key.variable = int32(slices.IndexFunc(p.catalog.variables, func(v variable) bool { return v.Name == s.Property }) + 1)
	}
	if s.node != nil && s.node.fill != s {
		key.owner = p.paintOf(s.node.fill, picture.Fill, behind)
	} else if behind != nil && !p.styles.Themed(behind.From) && (kind == picture.Text || !p.catalog.isPale(behind.Color, p.design)) {
		key.on = behind.Color
	}
	design := p.designOf(s, kind, behind)
	key.dark = design == spec.Dark
	if s.paint = p.byKey[key]; s.paint == nil {
		s.paint = arena.Keep(p.Doc.Arena, &paint{paintKey: key, use: use{color: s.Color, kind: kind, design: design}})
		if p.byKey[key], p.paints = s.paint, append(p.paints, s.paint); behind != nil && behind.From.Exists() {
			s.paint.behind = style.VariableIn(behind.From.Text())
		}
	}
	s.paint.sites = p.siteLists.Append(s.paint.sites, s)
	return s.paint
}

// designOf returns the theme that a colour was made for. That is the widget's, but for a surface that is plainly
// of the other theme, with all that is on it.
func (p *plan) designOf(s *site, kind picture.Kind, behind *style.Backdrop) spec.Theme {
	switch {
	case s.node != nil:
		return s.node.design
	case behind == nil:
	case behind.From.Written():
		if below := p.siteOf(behind.From, behind.Top); below != nil && below.paint != nil {
			return below.paint.design
		}
	case kind == picture.Fill && s.Color.A() == 255 && s.Color.Look().L > .9:
		return spec.Light
	case kind != picture.Fill && s.Color.Look().L > .6 && s.Color.Look().L < .95 && p.catalog.hasOnlyIn(s.Color, spec.Dark):
		return spec.Dark
	}
	return p.design
}

// idle stands behind the sites that paint nothing, as the overridden declarations of an exported drawing.
var idle = new(style.Backdrop)

// describe works out what a paint is used for, from its sites and the pairs in which it is on top.
func (p *plan) describe(pt *paint) {
	pt.stops = p.literals.AllowPalette && !slices.ContainsFunc(pt.pairs, func(pr *pair) bool { return pr.kind == picture.Text })
	for _, s := range pt.sites {
		pt.required, pt.pinned = pt.required || s.required, pt.pinned || s.pinned != ""
		if pt.kind == picture.Text || pt.labelled && (s.Color.A() < 255 || s.Property == "fill" && p.host.Diagram.RampClass != "") {
			pt.stops = false
		}
	}
	switch {
	case p.isMisplaced(pt):
		pt.design, pt.pale = opposite(pt.design), false
		for _, pr := range pt.pairs {
			pr.designed = max(pr.before[0], pr.before[1])
		}
	case pt.kind == picture.Text && pt.pairs != nil:
		pt.pale = p.isReversed(pt.pairs[0], pt.design)
	case !pt.labelled:
		pt.pale = p.catalog.isPale(pt.color, pt.design) && !pt.arrow && !pt.chart
	}
	// A yellow that is also a bar's must not turn brown for the sake of a text.
	shared := slices.ContainsFunc(pt.pairs, func(pr *pair) bool { return pr.kind != picture.Text })
	for _, pr := range pt.pairs {
		pr.guessed = pr.guessed || pr.apart && shared && pr.designed < p.readable
	}
	pt.pinned = pt.pinned || pt.chart && p.pass.Gate.ChartMarks() != ""
	pt.atRunTime, pt.fixed = pt.scripted && p.pass.Gate.NeedsPlainColors(), p.keepsItsColor(pt)
}

// isMisplaced reports whether a text or an arrow cannot be seen in its theme, and was plainly chosen for the other:
// white text on the host's pale node, or a dark widget's text on a pale surface.
func (p *plan) isMisplaced(pt *paint) bool {
	t, seen := slices.Index(p.Themes, pt.design), picture.FaintLine
	if pt.kind == picture.Text {
		seen = picture.Unreadable
	}
	if !pt.mustShow || pt.pairs == nil || t < 0 || slices.ContainsFunc(pt.pairs, func(pr *pair) bool { return pr.before[t] >= seen }) {
		return false
	}
	onPale := pt.pairs[0].views[t][1].color.Look().L > .8
	return pt.design != p.design || !pt.scripted && p.catalog.strength(pt.color.Look(), pt.design) < .15 && onPale == (pt.design == spec.Light)
}

// keepsItsColor reports whether a paint is content. A code block stays dark, a night sky does not turn into day,
// and a sample of linen stays linen, as does all that an illustration shows.
func (p *plan) keepsItsColor(pt *paint) bool {
	look := pt.color.Look()
	isSample := !pt.carries && !pt.idle && !look.Chromatic() && look.Chroma > .02 && look.L > .45 && look.L < .85
	return pt.panel && pt.carries && !pt.pale ||
		pt.kind == picture.Fill && (isSample || p.pass.Module.Pictorial() || pt.literal == p.Ground().Color && p.isScenery())
}

// isReversed reports whether a text is on the other side of its background than the host's text is of the page.
func (p *plan) isReversed(pr *pair, design spec.Theme) bool {
	text, behind := pr.views[max(slices.Index(p.Themes, design), 0)].colors(asWritten)
	if !slices.Contains(p.Themes, design) && pr.views[0][1].paint == nil {
		behind = p.host.TypicalPage(design)
	}
	return text.Look().L > behind.Look().L == (design == spec.Light)
}

// isPanel tells a surface with content on it from a button, a tab or a node with just a label.
func isPanel(m *picture.Mark) bool {
	if shape := m.Shape; shape != nil {
		return shape.Role == scene.Container || len(shape.Labels) > 3 || shape.Labels != nil && shape.Box.Width() > 400
	}
	n := m.Element
	return n.Is("pre", "body", "svg") || !isControl(n) && slices.ContainsFunc(n.Descendants(), func(inner *markup.Node) bool {
		return !inner.Is("span", "i", "b", "strong")
	})
}

func isControl(n *markup.Node) bool { return n.Is("button", "a", "span", "label") }

// isScenery reports whether the widget's ground is a part of what is drawn, as a night sky is.
func (p *plan) isScenery() bool {
	balance := 0
	for _, m := range p.Marks() {
		balance += [...]int{picture.Text: -2, picture.Line: 0, picture.Fill: 1}[m.Kind]
	}
	return p.design == spec.Dark && (balance > 0 || p.Doc.ByName("img") != nil)
}

// byClass reports whether a ramp class replaces the paint.
func (pt *paint) byClass() bool {
	fill := cmp.Or(pt.owner, pt)
	return fill.chosen != nil && fill.chosen.form == rampClass
}

func (pt *paint) changes() bool { return pt != nil && (pt.chosen != nil || pt.byClass()) }
