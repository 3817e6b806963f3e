package recolor

import (
	"slices"

	"widgetlint/internal/fix/gate"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// The pairs come from what is known best to what is known least: the first frame, the states that scripts bring about,
// and then declarations that paint nothing in either, such as a hover colour.

// unplaced are the colours whose place is not known, and the surfaces that they may come to be on.
type unplaced struct {
	texts    []themed[style.Paint]
	surfaces []themed[style.Backdrop]
	quiet    []*picture.Mark // rules and tints, which must not glare on a plain card that a script fills
	cards    []themed[style.Backdrop]
	marks    []*picture.Mark // that were paired with the page, for want of a place
}

func (p *plan) addPairs() {
	marks, built := p.Marks(), map[int]bool{}
	for _, texts := range []bool{false, true} { // a surface has its paint before anything stands on it
		for i := range marks {
			if m := &marks[i]; m.Kind == picture.Text == texts && !m.Element.Doc.Piece {
				if p.addMark(m, m.Latent && texts && !m.Element.OwnsWords()); texts && m.Label == nil && m.Views[0].Behind.Likely {
					p.addOnSiblings(m)
				}
			}
		}
	}
	add := func(m *picture.Mark) {
		built[m.Element.Tag.Start] = true
		if p.addMark(m, false); len(p.Themes) > 1 && m.Views[0].Paint.Shows() != m.Views[1].Paint.Shows() {
			p.pinChosenByTheme(m)
		}
	}
	if len(p.Scripts().All) > 0 {
		p.LaterBoxes(add)
		p.LaterTexts(add)
		p.ChartMarks(add)
		p.addRepeats()
	}
	u := unplaced{surfaces: []themed[style.Backdrop]{p.behind(p.Doc.Root)}}
	for i := range marks {
		switch m := &marks[i]; {
		case m.Kind == picture.Fill && m.Shape == nil && isPanel(m) && p.mayBeFilled(m.Element):
			if u.surfaces = append(u.surfaces, p.behind(m.Element)); !m.Views[0].Paint.Color.Look().Chromatic() {
				u.cards = append(u.cards, p.behind(m.Element))
			}
		case !m.Element.Doc.Piece || m.Kind != picture.Text:
		case !m.Unplaced() && (!built[m.Element.Tag.Start] || m.Views[0].Contrast() > 0):
			p.addMark(m, !m.Element.OwnsWords())
			u.marks = append(u.marks, m)
		case built[m.Element.Tag.Start]:
		default:
			u.texts = append(u.texts, themed[style.Paint]{m.Views[0].Paint, m.Views[1].Paint})
		}
	}
	for _, d := range p.styles.All {
		if !d.Custom() && d.TakesColor() {
			p.addState(d, built, &u)
		}
	}
	p.guessing = true
	p.cross(&u)
	p.addOnGround(u.marks)
	for _, n := range append(p.Doc.ByName("canvas"), p.MermaidTargets()...) { // what is drawn there may be dark or light
		for b := new(p.behind(n)[p.lead]); b != nil; b = b.Below {
			p.siteOf(b.From, b.Top).pin(gate.UnknownPair)
		}
	}
	p.pinSwitched()
	byFramework := slices.ContainsFunc(p.Texts(), func(m picture.Mark) bool { // such a text may inherit any colour, or be on any
		return m.Views[0].Paint.Kind == style.Unknown && !m.Views[0].Paint.From.Written()
	})
	for _, s := range p.sites {
		if byFramework {
			s.pin(gate.UnknownPair)
		}
		if s.paint == nil {
			p.paintOf(s, p.kindOf(s), idle)
		}
	}
}

// pinSwitched keeps the values of a variable that gets another in a state that is not known, as in a theme of the widget's own.
func (p *plan) pinSwitched() {
	siteOf := func(d style.Declaration) *site { return p.siteOf(d, p.styles.ColorOf(d, p.Themes[p.lead]).Color) }
	done := map[string]bool{}
	for _, d := range p.styles.All {
		if !d.Custom() || done[d.Property] || len(d.Block.Targets) > 0 && p.styles.Winner(d.Block.Targets[0], p.Themes[p.lead], d.Property) == d {
			continue // what wins as written has been seen
		}
		if s := siteOf(d); s != nil && (s.paint == nil || s.Declaration != d) && len(p.styles.Uses(d)) > 0 {
			done[d.Property] = true
			for _, definition := range p.styles.Definitions(d.Property) {
				siteOf(definition).pin(gate.UnknownPair)
			}
		}
	}
}

// pinChosenByTheme keeps the strings that paint a mark in one theme only, since its script has others for the other theme.
func (p *plan) pinChosenByTheme(m *picture.Mark) {
	for _, v := range &m.Views {
		for _, s := range []*site{p.siteOf(v.Paint.From, v.Paint.Color), p.siteOf(v.Behind.From, v.Behind.Top)} {
			if s != nil && (s.inString || s.Block.Built) && !(m.Views[0].Contrast() < p.readable || m.Views[1].Contrast() < p.readable) {
				s.pin("the script chooses it by theme")
			}
		}
	}
}

// addOnSiblings pairs a positioned text with the boxes that it may lie on, as a label does on a progress bar.
func (p *plan) addOnSiblings(m *picture.Mark) {
	for sibling := range m.Element.Parent.Elements() {
		if sibling.Nth <= 4 && sibling != m.Element && p.styles.Of(sibling).Background.Shows() {
			p.addMark(markOf(picture.Text, m.Element, themed[style.Paint]{m.Views[0].Paint, m.Views[1].Paint}, p.behind(sibling)), false)
		}
	}
}

// mayBeFilled reports whether a script may put something into an element.
func (p *plan) mayBeFilled(n *markup.Node) bool {
	inside := n.Descendants()
	return n.Doc.Piece || p.Scripted(n) || len(p.Scripts().All) > 0 && slices.ContainsFunc(inside[:min(len(inside), style.Sample)], p.Named)
}

func inThemes[T any](p *plan, of func(spec.Theme) T) (all themed[T]) {
	for i, theme := range p.Themes {
		all[i] = of(theme)
	}
	return all
}

func (p *plan) behind(n *markup.Node) themed[style.Backdrop] {
	return inThemes(p, func(theme spec.Theme) style.Backdrop { return p.styles.Behind(n, theme) })
}

func (p *plan) colorOf(d style.Declaration) themed[style.Paint] {
	return inThemes(p, func(theme spec.Theme) style.Paint { return p.styles.ColorOf(d, theme) })
}

func painted(below themed[style.Backdrop], top themed[style.Paint]) themed[style.Backdrop] {
	return themed[style.Backdrop]{below[0].Painted(top[0], 1), below[1].Painted(top[1], 1)}
}

func markOf(kind picture.Kind, n *markup.Node, top themed[style.Paint], below themed[style.Backdrop]) *picture.Mark {
	return &picture.Mark{Kind: kind, Element: n, Views: [2]picture.View{
		{Paint: top[0], Opacity: 1, Behind: below[0]}, {Paint: top[1], Opacity: 1, Behind: below[1]},
	}}
}

// addState pairs the colour of a declaration with what surrounds the elements that it would apply to.
func (p *plan) addState(d style.Declaration, built map[int]bool, u *unplaced) {
	const enough = 6
	kind, targets := kindOf(d), d.Block.Targets
	if len(targets) > 0 && p.isSettled(targets[0], kind, built) {
		return
	}
	top := p.colorOf(d)
	own := p.siteOf(d, top[p.lead].Color)
	wasSeen := own != nil && own.paint != nil && !own.Custom() && (d.Block.Built || len(targets) > 0)
	if top[p.lead].Kind != style.Solid || wasSeen || own == nil && kind == picture.Line {
		return
	}
	reach := p.styles.Reach(d)
	matchesNothing := len(reach) == 0
	if d.Block.Keyframe {
		reach = p.animated()
	}
	if len(reach) > 0 && reach[0].Space == markup.SVG || d.Property == "fill" || d.Property == "stroke" {
		p.addDrawnState(own, kind, top, reach, u)
		return
	}
	background := d.Neighbour("background", "background-color")
	if len(reach) == 0 && kind == picture.Text && !background.Exists() {
		u.texts = append(u.texts, top)
		return
	} else if len(reach) == 0 {
		reach = []*markup.Node{p.Doc.Root}
	}
	for _, n := range reach[:min(len(reach), enough)] {
		around, inside := p.behind(p.Doc.Root), p.behind(n)
		if n != p.Doc.Root && n.Parent != nil {
			around = p.behind(n.Parent)
		}
		if background.Exists() {
			inside = painted(around, p.colorOf(background))
		}
		m := markOf(kind, n, top, around)
		switch kind {
		case picture.Text:
			if m = markOf(kind, n, top, inside); !background.Exists() && m.Views[p.lead].Contrast() < picture.FaintLine {
				u.texts = append(u.texts, top) // it is meant for a background that another state brings
				continue
			}
		case picture.Fill:
			m.Outlined = d.SetsAlso(style.BorderProperties...)
		case picture.Line:
			m.Outlined = true
		}
		if n.Doc.Piece || matchesNothing {
			u.marks = append(u.marks, new(*m))
		}
		if kind != picture.Text && (n == p.Doc.Root || m.Unplaced()) && p.designedContrast(m) < picture.FaintLine {
			u.quiet = append(u.quiet, new(*m))
		}
		if p.addMark(m, false); kind == picture.Fill {
			p.addTextsOn(d, n, inside, u)
		} else if kind == picture.Line && m.Views[p.lead].Contrast() > 1.05 { // a border goes with its box too, unless it is a gap
			m.Kind, m.Views[0].Behind, m.Views[1].Behind = picture.Fill, inside[0], inside[1]
			p.addMark(m, false)
		}
	}
}

// animated returns a sample of the elements that a keyframe may apply to.
func (p *plan) animated() (elements []*markup.Node) {
	for _, d := range p.styles.All {
		if (d.Property == "animation" || d.Property == "animation-name") && len(elements) < style.Sample {
			elements = append(elements, p.styles.Reach(d)...)
		}
	}
	return elements
}

// addTextsOn pairs a state's background with the texts that an element has.
func (p *plan) addTextsOn(d style.Declaration, n *markup.Node, surface themed[style.Backdrop], u *unplaced) {
	if n == p.Doc.Root {
		if !d.SetsAlso("height", "color") {
			u.surfaces = append(u.surfaces, surface)
		}
		return
	}
	for _, inner := range append([]*markup.Node{n}, n.Descendants()[:min(len(n.Descendants()), 16)]...) {
		recolored := d.SetsAlso("color") && p.styles.Of(inner).Color == p.styles.Of(n).Color
		if inner.OwnsWords() && !recolored && !stylesPseudoElement(d) && p.styles.Behind(inner, p.Themes[0]) == p.styles.Behind(n, p.Themes[0]) {
			text := inThemes(p, func(theme spec.Theme) style.Paint { return p.styles.In(inner, theme).Color })
			p.addMark(markOf(picture.Text, inner, text, surface), false)
		}
	}
}

// addDrawnState pairs a colour in SVG that no shape or label of the first frame has.
func (p *plan) addDrawnState(own *site, kind picture.Kind, top themed[style.Paint], reach []*markup.Node, u *unplaced) {
	switch {
	case own == nil:
	case len(reach) > 0 && reach[0].Closest("marker") != nil: // an arrowhead goes with its line
		if i := slices.IndexFunc(p.paints, func(pt *paint) bool { return pt.arrow && pt.literal == own.Color }); i >= 0 && own.paint == nil {
			own.paint, p.paints[i].sites = p.paints[i], append(p.paints[i].sites, own)
		} else {
			p.addMark(markOf(picture.Line, reach[0], top, p.ground()), false)
		}
	case len(reach) > 0 && reach[0].InDefinition(),
		len(reach) == 0 && kind == picture.Fill && own.Block.Origin != style.Sheet && !own.Color.Look().Chromatic():
		own.pin(gate.UnknownPair) // a pattern; or it may be for a shape or for the text on one
	case kind == picture.Text:
		u.texts = append(u.texts, top)
	default:
		p.addMark(markOf(kind, p.Doc.Root, top, p.ground()), false)
	}
}

// ground returns what is behind all of the widget's content.
func (p *plan) ground() themed[style.Backdrop] {
	own := p.Ground()
	return painted(p.behind(p.Doc.Root), themed[style.Paint]{own, own})
}

// isSettled reports whether the marks have all that an element paints of some kind, so that a colour without one has no effect.
// A border is no mark.
func (p *plan) isSettled(n *markup.Node, kind picture.Kind, built map[int]bool) bool {
	if n.Space == markup.SVG {
		return !n.Doc.Piece && !n.InDefinition() && p.styles.Of(n).Shown() && !(n.Is("g", "svg") && p.Named(n))
	}
	return kind != picture.Line && (!n.Doc.Piece || built[n.Tag.Start]) && !p.Scripted(n)
}

// cross pairs the colours whose place is not known with each surface that they may be meant for.
func (p *plan) cross(u *unplaced) {
	const most = 48 // keeps the work linear
	if len(p.Scripts().All) > 0 {
		u.texts = append(u.texts, inThemes(p, func(theme spec.Theme) style.Paint { return p.styles.In(p.Doc.Root, theme).Color }))
	}
	surfaces := slices.CompactFunc(u.surfaces, func(a, b themed[style.Backdrop]) bool { return a[0].From == b[0].From })
	for _, m := range u.quiet[:min(len(u.quiet), most)] {
		for _, card := range u.cards[:min(len(u.cards), most)] {
			if m.Views[0].Behind, m.Views[1].Behind, m.Outlined = card[0], card[1], true; p.designedContrast(m) < picture.FaintLine {
				p.addMark(m, true)
			}
		}
	}
	for _, text := range slices.Compact(u.texts) {
		placed := false
		u.marks = append(u.marks, markOf(picture.Text, p.Doc.Root, text, p.behind(p.Doc.Root)))
		for _, surface := range surfaces[:min(len(surfaces), most)] {
			if m := markOf(picture.Text, p.Doc.Root, text, surface); p.designedContrast(m) >= picture.Unreadable {
				placed = true
				p.addMark(m, true)
			}
		}
		if s := p.siteOf(text[p.lead].From, text[p.lead].Color); s != nil && s.paint == nil && !placed {
			s.pin(gate.UnknownPair)
		}
	}
}

// designedContrast returns a mark's contrast in the theme that it was made for, though the host may lack that.
func (p *plan) designedContrast(m *picture.Mark) float64 {
	v := m.Views[p.lead]
	if p.Themes[p.lead] != p.design && !v.Behind.From.Written() {
		v.Behind.Color = p.host.TypicalPage(p.design)
	}
	return v.Contrast()
}

func stylesPseudoElement(d style.Declaration) bool {
	return slices.ContainsFunc(d.Block.Selectors, func(s css.Selector) bool { return s.PseudoElement() != "" })
}

// kindOf returns what a site that paints no known mark is for. Of an unused variable, only its colour tells.
func (p *plan) kindOf(s *site) picture.Kind {
	if !s.Custom() {
		return kindOf(s.Declaration)
	} else if uses := p.styles.Uses(s.Declaration); len(uses) > 0 {
		return kindOf(uses[0])
	} else if p.catalog.isPale(s.Color, p.design) {
		return picture.Fill
	}
	return picture.Text
}

func kindOf(d style.Declaration) picture.Kind {
	forText := func(s css.Selector) bool {
		return slices.Contains([]string{"text", "tspan"}, s.Compounds[len(s.Compounds)-1].Type)
	}
	switch role := d.Role(); {
	case role == style.BorderRole:
		return picture.Line
	case role == style.TextRole, d.Property == "fill" && len(d.Block.Targets) == 0 &&
		(d.SetsAlso("font-size", "font", "text-anchor") || slices.ContainsFunc(d.Block.Selectors, forText)):
		return picture.Text
	}
	return picture.Fill
}
