package recolor

import (
	"cmp"
	"slices"
	"strings"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/fix/gate"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/script"
	"widgetlint/internal/model/style"
)

// What the first frame does not show: hover and selected states, and whatever a script builds or
// styles. Where the elements are known, a declaration is paired with what surrounds them.
// Where they are not, each unplaced text is paired with each unplaced surface that it can be read on now.

// unplaced collects the colours whose place is not known.
type unplaced struct {
	texts    unplacedList[themed[layer]]
	surfaces unplacedList[themed[stack]]
}

// unplacedList keeps the pairing linear. Only the listed colours are paired with all of the other kind.
// The rest repeat a listed one at another site, and are paired only with the other kind's listed ones.
type unplacedList[T comparable] struct{ listed, repeats []T }

// mostUnplaced is how many colours of a kind are listed as they come. As many again are, if they look new.
const mostUnplaced = 48

// add reports false if there is no room for a colour. look returns one without its sites.
func (l *unplacedList[T]) add(c T, look func(T) T) bool {
	switch own := look(c); {
	case slices.Contains(l.listed, c):
	case len(l.listed) >= mostUnplaced && slices.ContainsFunc(l.listed, func(other T) bool { return look(other) == own }):
		l.repeats = append(l.repeats, c)
	case len(l.listed) < 2*mostUnplaced:
		l.listed = append(l.listed, c)
	default:
		return false
	}
	return true
}

func (l *unplaced) addText(text themed[layer]) {
	look := func(text themed[layer]) themed[layer] {
		text[0].site, text[1].site = nil, nil
		return text
	}
	if !l.texts.add(text, look) {
		text[0].site.pin(gate.UnknownPair)
	}
}

func (l *unplaced) addSurface(surface themed[stack]) {
	look := func(surface themed[stack]) themed[stack] {
		surface[0].layers[0].site, surface[1].layers[0].site = nil, nil
		return surface
	}
	if surface[0].depth > 0 && !l.surfaces.add(surface, look) {
		surface[0].layers[0].site.pin(gate.UnknownPair)
	}
}

func (p *Plan) addLatent() {
	var l unplaced
	l.surfaces.listed = arena.Of[themed[stack]](p.Doc.Arena).Reserve(mostUnplaced + 1)
	for i := range p.sites {
		for _, use := range p.sites[i].uses {
			if s := &p.sites[i]; s.pinned == "" && (s.mark == nil || len(s.uses) > 1 && len(use.Block.Targets) == 0) {
				p.guess(use, p.same(layer{s, s.Color, true, 1}), &l)
			}
		}
	}
	for _, d := range p.styles.All { // the colours that stay have their say too
		if len(d.Block.Targets) == 0 && !d.Custom() && d.TakesColor() && kindOfUse(d) != picture.Line && p.byUse.Get(d) == nil {
			if top, ok := p.layersOf(d); ok {
				p.guess(d, top, &l)
			}
		}
	}
	for _, n := range append(p.Doc.ByName("canvas"), p.MermaidTargets()...) { // what is drawn there may be dark or light, in any theme
		p.pairUp(picture.Text, p.same(layer{nil, color.Black, true, 1}), p.behind(n), true)
		p.pairUp(picture.Text, p.same(layer{nil, color.White, true, 1}), p.behind(n), true)
	}
	if len(p.Scripts().All) > 0 {
		p.addScripted(&l)
	}
	p.cross(&l)
}

func (p *Plan) same(l layer) (all themed[layer]) {
	for i := range p.Themes {
		all[i] = l
	}
	return all
}

// layersOf returns the colour of a declaration, if it has a known one.
func (p *Plan) layersOf(d style.Declaration) (top themed[layer], ok bool) {
	if !d.Exists() {
		return top, false
	}
	for i, theme := range p.Themes {
		paint := p.styles.ColorOf(d, theme)
		if paint.Kind != style.Solid || !paint.Shows() {
			return top, false
		}
		top[i] = p.layerOf(paint, 1)
	}
	return top, true
}

func (p *Plan) behind(n *markup.Node) (all themed[stack]) {
	for i, theme := range p.Themes {
		all[i] = p.stackOf(new(p.styles.Behind(n, theme)))
	}
	return all
}

func (p *Plan) textOf(n *markup.Node) (all themed[layer]) {
	for i, theme := range p.Themes {
		all[i] = p.layerOf(p.styles.In(n, theme).Color, 1)
	}
	return all
}

func onTop(top themed[layer], below themed[stack]) themed[stack] {
	return themed[stack]{below[0].under(top[0]), below[1].under(top[1])}
}

// asSurface is onTop for what others are painted on. If it is opaque, what lies below need not be known.
func asSurface(top themed[layer], below themed[stack]) (surface themed[stack]) {
	if top[0].color.A() < 255 {
		return onTop(top, below)
	}
	for i := range top {
		surface[i].layers[0], surface[i].depth = top[i], 1
	}
	return surface
}

func (p *Plan) pairUp(kind picture.Kind, top themed[layer], below themed[stack], guessed bool) {
	p.addGuess(pairKey{kind: kind, guessed: guessed}, top, below)
}

func (p *Plan) addGuess(pr pairKey, top themed[layer], below themed[stack]) {
	if s := top[0].site; s != nil && below[p.lead].depth == 0 {
		if s.onImage = true; pr.kind == picture.Text {
			s.pin(gate.UnknownPair)
		}
	}
	pr.views = onTop(top, below)
	p.addPair(p.newPairs.Copy(&pair{pairKey: pr}))
}

// guess pairs the colour of a declaration that paints no known mark.
func (p *Plan) guess(d style.Declaration, top themed[layer], l *unplaced) {
	const enough = 6
	kind, reach := kindOfUse(d), p.styles.Reach(d)
	if len(reach) > 0 && reach[0].Space == markup.SVG && !strings.HasPrefix(d.Property, "background") {
		switch n := reach[0]; {
		case len(d.Block.Targets) > 0 && p.isIdle(n):
			return
		case n.Closest("marker") != nil: // an arrowhead goes with its line
			if s := top[0].site; s != nil {
				s.kind = picture.Line
			}
			p.pairUp(picture.Line, top, p.behind(p.Doc.Root), false)
			return
		case n.Closest("pattern") != nil:
			if s := top[0].site; s != nil {
				s.onImage = true
			}
			return
		}
		reach = nil
	}
	reach = reach[:min(len(reach), enough)]
	switch kind {
	case picture.Text:
		p.guessText(d, top, reach, l)
	case picture.Fill:
		p.guessFill(d, top, reach, l)
	default:
		for _, n := range reach {
			p.pairUp(picture.Line, top, p.behind(cmp.Or(n.Parent, n)), false)
		}
		if len(reach) == 0 {
			p.pairUp(picture.Line, top, p.behind(p.Doc.Root), false)
		}
	}
}

// isIdle reports whether all that an SVG element paints is in the picture, so that a declaration without a mark has no effect.
// An exported drawing has a few on every element.
func (p *Plan) isIdle(n *markup.Node) bool {
	return !n.Doc.Piece && !n.InDefinition() && p.styles.Of(n).Shown() && !(n.Is("g", "svg") && p.Named(n))
}

func (p *Plan) guessText(d style.Declaration, top themed[layer], reach []*markup.Node, l *unplaced) {
	if own := d.Neighbour("background", "background-color"); own.Exists() {
		if surface, ok := p.layersOf(own); ok {
			p.pairUp(picture.Text, top, asSurface(surface, p.behind(p.Doc.Root)), false)
			return
		}
		if paint := p.styles.ColorOf(own, p.Themes[0]); paint.Kind == style.Unknown && !p.styles.Themed(own) {
			p.pairUp(picture.Text, top, themed[stack]{}, false)
			return
		}
	}
	for _, n := range reach {
		if below := p.behind(n); below[p.lead].depth > 0 && new(below[p.lead].under(top[p.lead])).contrast(asWritten) >= 1.5 {
			p.pairUp(picture.Text, top, below, false)
		} else {
			l.addText(top)
		}
	}
	if len(reach) == 0 {
		l.addText(top)
	}
}

func (p *Plan) guessFill(d style.Declaration, top themed[layer], reach []*markup.Node, l *unplaced) {
	if s := top[0].site; s != nil && d.Property == "fill" && d.Block.Origin == style.Scripted && !s.Color.Look().Chromatic() {
		s.pin(gate.UnknownPair) // it may be for a shape or for the text on one
	}
	below := p.behind(p.Doc.Root)
	if len(reach) > 0 && reach[0].Parent != nil {
		below = p.behind(reach[0].Parent)
	}
	p.addGuess(pairKey{kind: picture.Fill, outlined: d.SetsAlso(style.BorderProperties...)}, top, below)
	surface := asSurface(top, below)
	if text, ok := p.layersOf(d.Neighbour("color")); ok {
		if p.pairUp(picture.Text, text, surface, false); top[0].color.Look().Chromatic() {
			return // a badge, with no other text on it
		}
	}
	if len(reach) == 0 && !d.SetsAlso("height") {
		l.addSurface(surface)
	}
	for _, n := range reach {
		for _, inner := range append([]*markup.Node{n}, n.Descendants()[:min(len(n.Descendants()), 16)]...) {
			ownColor := d.SetsAlso("color") && p.styles.Of(inner).Color == p.styles.Of(n).Color
			if inner.OwnsWords() && !ownColor && !stylesPseudoElement(d) && (inner == n || !p.styles.Of(inner).Background.Shows()) {
				p.pairUp(picture.Text, p.textOf(inner), surface, false)
			}
		}
	}
}

func stylesPseudoElement(d style.Declaration) bool {
	return slices.ContainsFunc(d.Block.Selectors, func(s css.Selector) bool { return s.PseudoElement() != "" })
}

// addScripted adds the text that scripts build or restyle, the surfaces that they can put it on, and their own colours.
func (p *Plan) addScripted(l *unplaced) {
	l.addText(p.textOf(p.Doc.Root))
	marks := p.Marks()
	for i := range marks {
		m, v := &marks[i], &marks[i].Views[0]
		if v.Paint.Kind != style.Solid || !m.Element.Doc.Piece && !p.Scripted(m.Element) {
			continue
		}
		var top themed[layer]
		var below themed[stack]
		for t := range p.Themes {
			top[t], below[t] = p.layerOf(m.Views[t].Paint, 1), p.stackOf(&m.Views[t].Behind)
		}
		onOwnSurface := v.Behind.From.Exists() && (v.Paint.Color.Look().Chromatic() || v.Behind.Color.Look().Chromatic())
		if m.Kind == picture.Text && !onOwnSurface {
			l.addText(top)
		} else if m.Kind == picture.Fill && !v.Paint.Color.Look().Chromatic() {
			l.addSurface(asSurface(top, below))
		}
	}
	for _, n := range p.Doc.Written() {
		if (n.Attr("id") != nil || p.Named(n)) && (len(n.Descendants()) == 0 || n.Space == markup.SVG) &&
			!(p.styles.Of(n).Background.Shows() && p.styles.Of(n).Background.Color.Look().Chromatic()) {
			l.addSurface(p.behind(n))
		}
	}
	p.addScriptColors(l)
}

// addScriptColors adds the colours in a script's tables, where the script gives some element a colour that is not known.
func (p *Plan) addScriptColors(l *unplaced) {
	computesFill := slices.ContainsFunc(p.styles.All, func(d style.Declaration) bool {
		return d.Block.Built && d.TakesColor() && !d.Custom() && kindOfUse(d) == picture.Fill && script.HasHole(d.Text())
	}) || p.Scripts().ComputesBackground
	for _, c := range p.Scripts().Colors {
		top := p.same(layer{nil, c.Color, true, 1})
		if l.addText(top); computesFill {
			l.addSurface(asSurface(top, p.behind(p.Doc.Root)))
		}
	}
}

func (p *Plan) cross(l *unplaced) {
	surfaces := append(l.surfaces.listed, p.behind(p.Doc.Root))
	for _, text := range l.texts.listed {
		p.place(text, surfaces, l.surfaces.repeats)
	}
	for _, text := range l.texts.repeats {
		p.place(text, surfaces)
	}
}

// place pairs an unplaced text with each surface that it can be read on.
func (p *Plan) place(text themed[layer], lists ...[]themed[stack]) {
	placed := false
	for _, surfaces := range lists {
		for _, surface := range surfaces {
			if view := surface[p.lead].under(text[p.lead]); view.depth > 0 && view.contrast(asWritten) >= 2 {
				placed = true
				p.pairUp(picture.Text, text, surface, true)
			}
		}
	}
	if s := text[0].site; s != nil && !placed && s.mark == nil {
		s.pin(gate.UnknownPair)
	}
}
