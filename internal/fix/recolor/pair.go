package recolor

import (
	"slices"

	"widgetlint/internal/fix/gate"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/style"
)

// layer is one coat of colour.
type layer struct {
	site    *site // nil if the plan cannot change it
	color   color.Color
	literal bool // the widget spells it out, so it is the same in every theme
	opacity float32
}

// stack is a mark and what is under it, from the top down to the first opaque layer.
type stack struct {
	layers [4]layer
	depth  int
}

// themed is a value for each of the host's themes.
type themed[T any] [2]T

// pair is a mark on its backdrop. It must keep its contrast.
type pair struct {
	pairKey
	before themed[float64] // the contrast as written
}

type pairKey struct {
	kind     picture.Kind
	views    themed[stack]
	outlined bool // it is a fill that need not stand out by itself
	guessed  bool // a script or a click may bring the two together
}

func (p *Plan) layerOf(paint style.Paint, opacity float64) layer {
	if !paint.From.Written() {
		return layer{color: paint.Color, opacity: float32(opacity)}
	}
	return layer{p.siteOf(paint.From, paint.Color), paint.Color, !paint.From.HasVar || !p.styles.Themed(paint.From), float32(opacity)}
}

// stackOf returns the layers of a backdrop. It is empty if that is not known.
func (p *Plan) stackOf(b *style.Backdrop) (s stack) {
	if b.HasColor() {
		p.addBackdrop(&s, b)
	}
	return s
}

// addBackdrop puts a backdrop's layers below those that s has. It leaves room for one on top of them.
func (p *Plan) addBackdrop(s *stack, b *style.Backdrop) {
	for room := len(s.layers) - 2; b.Below != nil && room > 0; b, room = b.Below, room-1 {
		s.add(p.layerOf(style.Paint{Color: b.Top, From: b.From}, b.Opacity))
	}
	s.add(p.layerOf(style.Paint{Color: b.Color, From: b.From}, 1))
}

func (s *stack) add(below layer) { s.layers[s.depth], s.depth = below, s.depth+1 }

// under returns s with a layer on top. The stack stays empty if it is not known.
func (s stack) under(top layer) stack {
	if s.depth == 0 {
		return s
	}
	if s.depth == len(s.layers) { // drop the lowest but one, which shows least
		s.layers[s.depth-2], s.depth = s.layers[s.depth-1], s.depth-1
	}
	copy(s.layers[1:], s.layers[:s.depth])
	s.layers[0], s.depth = top, s.depth+1
	return s
}

// asWritten stands in the place of a theme's index, for the colours before any choice.
const asWritten = -1

// in returns the layer's colour in a theme under the current choices.
func (l *layer) in(theme int) color.Color {
	if theme != asWritten && l.moves() {
		return l.site.paint.chosen.colors[theme]
	}
	return l.color
}

// colors returns how the top layer shows in a theme, and what is behind it.
func (s *stack) colors(theme int) (top, behind color.Color) {
	top = s.layers[s.depth-1].in(theme).Opaque()
	for i := s.depth - 2; i >= 0; i-- {
		behind, top = top, s.layers[i].in(theme).Over(top, float64(s.layers[i].opacity))
	}
	return top, behind
}

func (s *stack) contrast(theme int) float64 { return color.Contrast(s.colors(theme)) }

// equal is like ==, but skips the layers that are not in use.
func (k *pairKey) equal(other *pairKey) bool {
	for t := range k.views {
		a, b := &k.views[t], &other.views[t]
		if a.depth != b.depth || !slices.Equal(a.layers[:a.depth], b.layers[:a.depth]) {
			return false
		}
	}
	return k.kind == other.kind && k.outlined == other.outlined && k.guessed == other.guessed
}

func (pr *pair) measure() {
	for t := range pr.views {
		if view := &pr.views[t]; view.depth > 0 {
			pr.before[t] = view.contrast(asWritten)
		}
	}
}

// addPair records a pair, unless the plan has no say in it.
func (p *Plan) addPair(pr *pair) {
	changeable := false
	for i := range p.Themes {
		view := &pr.views[i]
		for j := range view.layers[:view.depth] {
			if s := view.layers[j].site; s != nil {
				changeable, s.seen = true, s.seen || j == 0
				s.carries = s.carries || j == 1 && !pr.guessed
				s.labelled = s.labelled || j == 1 && pr.kind == picture.Text && !pr.guessed
			}
		}
	}
	if changeable {
		p.pairs = p.pairLists.Append(p.pairs, pr)
	}
}

// addMarks records a pair for each mark of the picture.
func (p *Plan) addMarks() {
	marks := p.Marks()
	p.pairs = p.pairLists.Reserve(len(marks) + 64)
	for i := range marks {
		m, pr := &marks[i], p.newPairs.New()
		pr.kind, pr.outlined = m.Kind, m.Outlined
		for t := range p.Themes {
			if v := &m.Views[t]; t > 0 && *v == m.Views[0] && t != p.lead { // a literal on a literal
				pr.views[t] = pr.views[0]
			} else if v.Paint.Shows() {
				p.fillView(&pr.views[t], m, t)
			}
		}
		p.addPair(pr)
	}
}

// fillView stacks a mark on its backdrop in one theme, if both are known.
func (p *Plan) fillView(view *stack, m *picture.Mark, theme int) {
	v := &m.Views[theme]
	if v.Paint.Kind == style.Unknown {
		// Text in a colour that a script works out may need the very backdrop that it has.
		if s := p.stackOf(&v.Behind).layers[0].site; s != nil && m.Kind == picture.Text && !p.styles.Themed(v.Paint.From) {
			s.pin(gate.UnknownPair)
		}
		return
	}
	top := p.layerOf(v.Paint, v.Opacity)
	if v.Behind.HasColor() {
		view.add(top)
		p.addBackdrop(view, &v.Behind)
	}
	if s := top.site; s != nil {
		if s.mark == nil {
			s.mark = m
		}
		// Text that cannot be read where it seems to be is meant for a place that a script or a position gives it.
		misplaced := view.depth > 0 && (m.Latent || !v.Behind.Known) && theme == p.lead && view.contrast(asWritten) < 1.5
		if s.onImage = s.onImage || view.depth == 0; m.Kind == picture.Text && v.Concealed() {
			s.pin(gate.Spoiler)
			view.layers[1].site.pin(gate.Spoiler)
		} else if m.Kind == picture.Text && (view.depth == 0 || misplaced) {
			s.pin(gate.UnknownPair)
		}
	}
}
