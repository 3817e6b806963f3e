package recolor

import (
	"cmp"
	"hash/maphash"
	"math"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/fix/gate"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/scene"
	"widgetlint/internal/model/style"
)

// themed is a value for each of the host's themes.
type themed[T any] [2]T

// coat is one layer of colour.
type coat struct {
	paint   *paint // nil if the plan cannot change it
	color   color.Color
	percent uint32 // of opacity. A whole number lets a pair be hashed in one go.
}

// stack is a mark and what is under it, down to the first opaque coat. The rest is zero, and all of it if the backdrop is not known.
type stack [4]coat

// pair is a mark on its backdrop.
type pair struct {
	pairKey
	before   themed[float64] // the contrast as written
	designed float64         // and in the theme that the mark was made for
}

type pairKey struct {
	views    themed[stack]
	kind     picture.Kind
	outlined bool
	guessed  bool // a script or a click may bring the two together
	apart    bool // it is a text whose colour can be swapped where a script uses it
	chart    bool // it is a chart's mark, which has to show
}

var seed = maphash.MakeSeed()

// asWritten stands in the place of a theme's index, for the colours before any choice.
const asWritten = -1

// colors returns how the top coat shows in a theme under the present choices, and what is behind it.
func (s *stack) colors(theme int) (top, behind color.Color) {
	for i := len(s) - 1; i >= 0; i-- {
		c := s[i].color
		if c == 0 && top == 0 { // past the last coat
			continue
		}
		if pt := s[i].paint; theme != asWritten && pt != nil && pt.chosen != nil {
			c = pt.chosen.colors[theme]
		}
		if behind, top = top, c; c.A() < 255 || s[i].percent != 100 {
			top = c.Over(behind, float64(s[i].percent)/100)
		}
	}
	return top, behind
}

func (s *stack) contrast(theme int) float64 { return color.Contrast(s.colors(theme)) }

func (pr *pair) top() *paint { return cmp.Or(pr.views[0][0].paint, pr.views[1][0].paint) }

func (p *plan) coatOf(from style.Declaration, c color.Color, opacity float64, kind picture.Kind, behind *style.Backdrop) coat {
	own := coat{color: c, percent: uint32(math.Round(100 * opacity))}
	if s := p.siteOf(from, c); s != nil {
		own.paint = p.paintOf(s, kind, behind)
	}
	return own
}

// pairOf returns the pair of a mark. It reports false if some colour is not known.
func (p *plan) pairOf(m *picture.Mark) (pr pair, known bool) {
	pr.kind, pr.outlined, known = m.Kind, m.Outlined, true
	for i := range p.Themes {
		t := i ^ p.lead // a paint goes by the theme that it was made for
		v, s := &m.Views[t], &pr.views[t]
		switch {
		case !v.Paint.Shows():
			continue
		case i > 0 && *v == m.Views[p.lead]: // a literal on a literal
			*s, pr.before[t] = pr.views[p.lead], pr.before[p.lead]
			continue
		case v.Paint.Kind == style.Unknown || !v.Behind.HasColor():
			known = false
			continue
		}
		s[0] = p.coatOf(v.Paint.From, v.Paint.Color, v.Opacity, m.Kind, &v.Behind)
		depth, b := 1, &v.Behind
		for ; b.Below != nil && depth < len(s)-1; depth, b = depth+1, b.Below {
			s[depth] = p.coatOf(b.From, b.Top, b.Opacity, picture.Fill, b.Below)
		}
		s[depth] = p.coatOf(b.From, b.Color, 1, picture.Fill, nil)
		pr.before[t] = s.contrast(asWritten)
	}
	pr.designed = pr.before[p.lead]
	return pr, known
}

// addMark records the pair of a mark. Where one side is not known, the other may need the very colour that it has.
func (p *plan) addMark(m *picture.Mark, guessed bool) {
	if !hasOwnColor(&m.Views[0]) && !hasOwnColor(&m.Views[1]) {
		return
	}
	pr, known := p.pairOf(m)
	pr.guessed, pr.chart = guessed, m.Kind == picture.Line && m.Words != ""
	v, view := &m.Views[p.lead], &pr.views[p.lead]
	pr.apart = m.Kind == picture.Text && m.Element.Doc.Piece && p.useOf(v.Paint.From, v.Paint.Color) != nil
	if reason := gate.UnknownPair; !known || v.Concealed() {
		if known {
			reason = gate.Spoiler
		}
		if p.siteOf(v.Paint.From, v.Paint.Color).pin(reason); m.Kind == picture.Text && !p.styles.Themed(v.Paint.From) {
			p.siteOf(v.Behind.From, v.Behind.Top).pin(reason)
		}
		return
	}
	if pt := view[0].paint; pt != nil {
		if m.Kind == picture.Fill && m.Element != p.Doc.Root {
			p.noteTile(m, p.siteOf(v.Paint.From, v.Paint.Color))
		}
		pt.chart = pt.chart || pr.chart
		pt.panel = pt.panel || m.Kind == picture.Fill && (isPanel(m) || !isControl(m.Element) && p.catalog.strength(pt.color.Look(), pt.design) > .8)
		pt.mustShow = pt.mustShow || m.Kind == picture.Text || pr.chart
		pt.arrow = pt.arrow || m.Shape != nil && m.Shape.Role == scene.Connector && m.Kind == picture.Line
		pt.mustShow = pt.mustShow || pt.arrow
		pt.glares = pt.glares || m.Kind == picture.Line && !m.Outlined && max(pr.before[0], pr.before[1]) > 2*pr.designed
	}
	if surface := view[1].paint; surface != nil && !guessed {
		if surface.carries = true; m.Kind == picture.Text && !surface.labelled {
			surface.labelled, surface.pale = true, p.catalog.isPale(surface.color, surface.design)
			if pr.designed >= picture.Unreadable && surface.color.A() == 255 {
				surface.pale = !p.isReversed(&pr, surface.design)
			}
		}
	}
	// A map would put so large a key on the heap.
	if hash := maphash.Comparable(seed, pr.pairKey); p.known[hash] == nil || p.known[hash].pairKey != pr.pairKey {
		p.known[hash] = arena.Keep(p.Doc.Arena, &pr)
		p.pairs = p.pairLists.Append(p.pairs, p.known[hash])
	}
}

func hasOwnColor(v *picture.View) bool {
	return v.Paint.From.Written() || v.Behind.From.Written() || v.Behind.Below != nil
}
