package recolor

import (
	"math"
	"slices"

	"widgetlint/internal/model/color"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/style"
)

// solve chooses an option for each paint. Surfaces choose before what is on them. Where that
// leaves a pair worse off, its surface gives up that option, and all choose again.
func (p *Plan) solve() {
	const mostRounds, mostRivals, mostPaints = 32, 64, 512
	if len(p.paints) > mostPaints { // no variable tells that many colours apart
		return
	}
	for _, pt := range p.paints {
		pt.options = p.optionsFor(pt)
	}
	p.linkSeries()
	order := p.choosingOrder()
	for range mostRounds {
		categories := p.fixedCategories()
		for i, pt := range order {
			p.settled = order[max(i-mostRivals, 0):i]
			p.choose(pt, categories)
		}
		if !p.backtrack() && !p.matchSeries() {
			return
		}
	}
	for _, pt := range p.paints {
		pt.chosen = nil
	}
}

// choosingOrder puts surfaces first, and among those of a kind the colours that have only one ramp to go to.
func (p *Plan) choosingOrder() []*paint {
	for _, pt := range p.paints {
		ramps := p.host.Colors.RampsLike(pt.color)
		if !p.host.Colors.Has(pt.color) {
			pt.rank = 1 + len(ramps)
		}
		if pt.kind != picture.Fill || !pt.labelled {
			pt.rank += 100
		}
		if pt.kind == picture.Text && len(ramps) > 0 && ramps[0] == "red" {
			pt.rank = 100 // an alarm gets the vivid shade, and a neighbouring hue the dull one
		}
	}
	order := slices.Clone(p.paints)
	slices.SortStableFunc(order, func(a, b *paint) int { return a.rank - b.rank })
	return order
}

// fixedCategories returns the colours that no choice changes, from which the chosen ones must stay apart.
func (p *Plan) fixedCategories() *picture.Categories[*paint] {
	if p.fixed == nil {
		p.fixed = &picture.Categories[*paint]{Arena: p.Doc.Arena}
		marks := p.Marks()
		for i := range marks {
			v := &marks[i].Views[p.lead]
			if s := p.siteOf(v.Paint.From, v.Paint.Color); v.Paint.Kind == style.Solid && v.Paint.From.Exists() &&
				(s == nil || s.paint == nil) {
				shade := picture.Shade(marks[i].Kind, v)
				p.fixed.Add(marks[i].Kind, shade, shade, nil)
			}
		}
	}
	return p.fixed.Clone()
}

func (p *Plan) choose(pt *paint, categories *picture.Categories[*paint]) {
	if pt.chosen = nil; pt.owner != nil && pt.byClass() {
		return
	}
	options := pt.options[min(pt.rejected, len(pt.options)):]
	if backdrop, ok := p.literalBehind(pt); ok && pt.rejected == 0 && !pt.labelled {
		if stops := p.stopsOn(pt, backdrop); stops != nil {
			options = slices.Concat(stops, options)
		}
	}
	if pt.rejected == 0 && len(options) > 0 && pt.kind == picture.Text && pt.variable == 0 && len(p.host.Suggest.Pairs) > 0 {
		options = append(p.pairedOption(pt, p.writtenBehind(pt)), options...)
	}
	for _, ambitious := range []bool{true, false} {
		for i := range options {
			pt.chosen = &options[i]
			if p.fits(pt, ambitious) && !(ambitious && p.crowds(pt)) && p.claim(pt, categories) {
				return
			}
		}
		if pt.labelled && pt.kind != picture.Text { // ambition asks no more of it
			break
		}
	}
	pt.chosen = nil
	p.claim(pt, categories)
}

// literalBehind returns the backdrop of the paint's first pair, if that is the same in every theme.
func (p *Plan) literalBehind(pt *paint) (color.Color, bool) {
	if len(pt.pairs) == 0 || pt.pairs[0].guessed || pt.pairs[0].views[p.lead].depth < 2 {
		return color.Transparent, false
	}
	behind := &pt.pairs[0].views[p.lead].layers[1]
	if behind.site != nil && behind.site.paint.chosen != nil {
		chosen := behind.site.paint.chosen
		return chosen.colors[0], chosen.literal
	}
	return behind.color, behind.literal && behind.color.A() == 255
}

// writtenBehind returns the value that will be behind a text, or "".
func (p *Plan) writtenBehind(pt *paint) string {
	if p.followsSurface(pt) {
		return pt.pairs[0].views[p.lead].layers[1].site.paint.chosen.text
	}
	if mark := pt.sites[0].mark; mark != nil && mark.Views[0].Behind.From.Exists() {
		return mark.Views[0].Behind.From.Text()
	}
	return ""
}

// fits reports whether the chosen option keeps the paint's hue and all its pairs.
func (p *Plan) fits(pt *paint, ambitious bool) bool {
	if !pt.chosen.exact && !picture.KeepsHue(pt.color, pt.chosen.colors[p.lead]) && p.Themes[p.lead] == p.design {
		return false
	}
	return !slices.ContainsFunc(pt.pairs, func(pr *pair) bool { return !p.holds(pr, ambitious && !pt.chosen.exact && !pt.labelled) })
}

// crowds reports whether, in some theme, a text's new colour would come much nearer to that of a text with another hue.
// Orange and red both turn salmon on a dark page.
func (p *Plan) crowds(pt *paint) bool {
	was := pt.color.Look()
	if pt.kind != picture.Text || pt.chosen.exact || pt.chosen.literal || !was.Chromatic() {
		return false
	}
	return slices.ContainsFunc(p.settled, func(other *paint) bool {
		if other.kind != picture.Text || other.chosen == nil || other.chosen.literal {
			return false
		}
		theirs := other.color.Look()
		if !theirs.Chromatic() || was.HueGap(theirs) < 12*color.Degree {
			return false
		}
		for t := range p.Themes {
			if pt.chosen.colors[t].Look().Difference(other.chosen.colors[t].Look()) < min(.07, .8*was.Difference(theirs)) {
				return true
			}
		}
		return false
	})
}

// claim records the paint's change of colour, unless that would make it look like another.
func (p *Plan) claim(pt *paint, categories *picture.Categories[*paint]) bool {
	if len(pt.pairs) == 0 || pt.pairs[0].views[p.lead].depth == 0 {
		return true
	}
	view := &pt.pairs[0].views[p.lead]
	before, after := pt.color.Opaque(), view.layers[0].in(p.lead).Opaque()
	if pt.kind == picture.Fill {
		before, _ = view.colors(asWritten)
		after, _ = view.colors(p.lead)
	}
	if _, merges := categories.Rival(pt.kind, before, after); merges && pt.chosen != nil {
		return false
	}
	categories.Add(pt.kind, before, after, pt)
	return true
}

// holds reports whether a pair keeps its contrast in every theme. If ambitious, it must
// also reach in every theme about what it has in the one that it was designed for.
func (p *Plan) holds(pr *pair, ambitious bool) bool {
	lead := &pr.views[p.lead]
	if lead.depth == 0 {
		return true
	}
	top := lead.layers[0].site
	if top != nil && top.paint.byClass() { // the host's own pairing, which is made for a surface that follows the theme
		return top.paint.owner != nil || len(p.Themes) == 1 || !lead.isFixedBelow()
	}
	designed, moves := pr.before[p.lead], top != nil && top.paint.chosen != nil
	if !moves && !slices.ContainsFunc(lead.layers[1:lead.depth], layer.moves) {
		return true
	}
	// An application may have further themes, under names that were not recognized.
	varies := moves && (top.paint.chosen.varies(len(p.Themes)) || p.host.CSS != nil && !top.paint.chosen.literal)
	if varies && !pr.guessed && lead.isFixedBelow() {
		return false // on a surface that is the same in every theme, a mark must be too
	}
	hostLacksDesign := p.Themes[p.lead] != p.design
	for t := range p.Themes {
		view := &pr.views[t]
		if view.depth == 0 {
			continue
		}
		before, after := pr.before[t], view.contrast(t)
		switch {
		case pr.kind == picture.Text && after < min(before, picture.Readable):
			return false
			// A light card on what stays dark.
		case pr.kind == picture.Fill && moves && !top.paint.chosen.literal && after > 2*max(before, designed) && after > 3:
			return false
		case pr.kind == picture.Line && moves && top.paint.connector && before > comfortable && after < picture.Readable:
			return false // a strong arrow does not become a hairline
		case pr.kind == picture.Fill && (pr.outlined || hostLacksDesign):
		case after < picture.LeastContrast(pr.kind, before, designed), ambitious && after < aim(pr.kind, designed):
			return false
		}
	}
	return pr.kind != picture.Text || pr.guessed || p.keepsPolarity(lead, designed) && p.matchesSurface(lead)
}

func (l layer) moves() bool { return l.site != nil && l.site.paint.chosen != nil }

// isFixedBelow reports whether the backdrop will be the same in every theme.
func (s *stack) isFixedBelow() bool {
	return s.depth > 1 && !slices.ContainsFunc(s.layers[1:s.depth], func(l layer) bool {
		return !l.literal || l.moves() && !l.site.paint.chosen.literal
	})
}

// comfortable is the contrast that WCAG asks of small text.
const comfortable = 4.5

func aim(kind picture.Kind, designed float64) float64 {
	if kind == picture.Text {
		return max(picture.Readable, min(.9*designed, comfortable))
	}
	return min(1+.5*(designed-1), 2)
}

// keepsPolarity reports whether light text stays light, and dark text dark, unless its surface changed sides.
func (p *Plan) keepsPolarity(view *stack, contrast float64) bool {
	text, surface := view.colors(asWritten)
	newText, newSurface := view.colors(p.lead)
	was, is := surface.Look().L, newSurface.Look().L
	return contrast < 2 || math.Abs(was-is) > .2 || (text.Look().L > was) == (newText.Look().L > is)
}

// matchesSurface reports whether text on a surface that becomes a palette stop is of the same ramp, as the guideline asks.
func (p *Plan) matchesSurface(view *stack) bool {
	surface := &view.layers[1]
	if !surface.moves() || !surface.site.paint.chosen.literal {
		return true
	}
	want, _ := p.host.Colors.Stop(surface.in(0))
	have, _ := p.host.Colors.Stop(view.layers[0].in(0))
	return have.Ramp == want.Ramp
}

// backtrack makes the surface under each pair that does not hold give up its option. It reports whether any did.
func (p *Plan) backtrack() (retry bool) {
	blamed := map[*paint]bool{}
	for _, pr := range p.pairs {
		if p.holds(pr, false) {
			continue
		}
		view := &pr.views[p.lead]
		at := slices.IndexFunc(view.layers[1:view.depth], layer.moves) + 1 // or else the mark itself
		blamed[view.layers[at].site.paint] = true
	}
	for pt := range blamed {
		for pt.rejected < len(pt.options) && pt.options[pt.rejected] != *pt.chosen {
			pt.rejected++
		}
		pt.rejected++
	}
	return len(blamed) > 0
}
