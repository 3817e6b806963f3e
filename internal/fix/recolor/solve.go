package recolor

import (
	"iter"
	"math"
	"slices"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/picture"
)

// solve lets each paint take its first option that keeps its pairs, surfaces first. Where a pair then fails,
// the surface gives up its option, and those that it bears on choose again. In the end a surface that nothing works on stays, with all that is on it.
func (p *plan) solve() {
	const mostRounds, mostPaints = 64, 512
	if len(p.paints) > mostPaints {
		for _, s := range p.sites {
			s.pin("the widget has over 512 colours")
		}
		return
	}
	p.assignPairs()
	order := slices.Clone(p.paints)
	slices.SortStableFunc(order, func(a, b *paint) int { return int(b.class) - int(a.class) })
	for _, pt := range order { // each counts on the others to follow, until one cannot
		for pt.chosen = range p.options(pt) {
			break
		}
	}
	taken := arena.Map[optionKey, *paint](p.Doc.Arena)
	for range mostRounds {
		clear(taken)
		for _, pt := range order {
			if old := pt.chosen; pt.mayChooseAnew(taken) {
				if p.choose(pt, taken); pt.chosen != old {
					pt.changedAt = p.turn
				}
			}
			if pt.chosen != nil && !pt.idle {
				taken[pt.chosen.key(pt)] = pt
			}
		}
		if !p.backtrack() && !p.matchTints() {
			return
		}
	}
	for _, pt := range p.paints {
		pt.chosen = nil
	}
}

// assignPairs gives each pair to the paint on top or, if that cannot change, to those below.
func (p *plan) assignPairs() {
	for _, pr := range p.pairs {
		if top := pr.top(); top != nil {
			top.pairs = p.pairLists.Append(top.pairs, pr)
		}
	}
	for _, pt := range p.paints {
		p.describe(pt)
		if !pt.pinned {
			pt.isFaint, pt.own = p.hasFaintPair(pt), append(p.removal(pt), p.classOptions(pt)...)
		}
	}
	for _, pr := range p.pairs {
		for _, below := range pr.views[p.lead][1:] {
			if top := pr.top(); below.paint != nil && (top == nil || top.pinned) {
				below.paint.pairs = append(below.paint.pairs, pr)
			}
		}
	}
}

// options yields what a paint could become, the best first. nil is to stay as it is.
func (p *plan) options(pt *paint) iter.Seq[*option] {
	return func(yield func(*option) bool) {
		all := func(list []option) bool {
			for i := range list {
				if p.isAvailable(pt, &list[i]) && !yield(&list[i]) {
					return false
				}
			}
			return true
		}
		switch {
		case pt.pinned || !pt.required && !yield(nil):
		case all(pt.own) && all(p.partners(pt)):
			// A mark that is too faint gets stronger by steps. On a surface that is the same in every theme, only a fixed colour can help.
			for step := 0; step == 0 || step <= mostSteps && pt.isFaint && pt.mustShow && !p.isOnFixed(pt); step++ {
				if !all(p.catalog.options(pt.use, step)) {
					return
				}
			}
			p.fixedColors(pt, yield)
		}
	}
}

// isOnFixed reports whether a text's first background is, under the present choices, the same in two themes.
func (p *plan) isOnFixed(pt *paint) bool {
	if pt.kind != picture.Text || len(p.Themes) == 1 || pt.pairs == nil {
		return false
	}
	_, first := pt.pairs[0].views[0].colors(0)
	_, second := pt.pairs[0].views[1].colors(1)
	return first == second
}

// mayChooseAnew reports whether anything has changed that a paint's last choice went by.
func (pt *paint) mayChooseAnew(taken map[optionKey]*paint) bool {
	return pt.choseAt == 0 || pt.changedSince(pt.choseAt) || pt.chosen != nil && merges(pt, taken[pt.chosen.key(pt)], pt.chosen) ||
		slices.ContainsFunc(pt.pairs, func(pr *pair) bool { return pr.changedSince(pt.choseAt) })
}

func (pt *paint) changedSince(turn int) bool {
	return pt != nil && (pt.changedAt > turn || pt.owner != nil && pt.owner.changedAt > turn)
}

func (pr *pair) changedSince(turn int) bool {
	for i := range pr.views[0] {
		if pr.views[0][i].paint.changedSince(turn) || pr.views[1][i].paint.changedSince(turn) {
			return true
		}
	}
	return false
}

// choose gives a paint the first of the options under which its pairs fall short least. Without one that does no harm, it stays.
func (p *plan) choose(pt *paint, taken map[optionKey]*paint) {
	p.turn++
	if pt.chosen, pt.choseAt = nil, p.turn; pt.byClass() {
		return
	}
	var best *option
	least, index := harmed, -1
	pt.choice = math.MaxInt - 1
	for o := range p.options(pt) {
		if pt.chosen, index = o, index+1; index < pt.rejected {
			continue
		} else if o != nil && merges(pt, taken[o.key(pt)], o) {
			pt.choseAt = 0 // the other may let go of it
			continue
		} else if o != nil && o.strengthened && least < faint {
			break // it changes the design, and so is only for a cure
		}
		var sum grade
		for i := 0; i < len(pt.pairs) && sum < least; i++ {
			// A colour that stays, that the host has or that cures need only show.
			if g := p.grade(pt.pairs[i]); g != weaker || o != nil && !o.exact && !o.strengthened {
				sum += g
			}
		}
		if sum < least && (o == nil || !o.strengthened || sum/faint < least/faint) {
			if best, least, pt.choice = o, sum, index; least == asDesigned {
				break
			}
		}
	}
	pt.chosen = best
}

// reject makes a paint give up its present option.
func (pt *paint) reject() { pt.rejected, pt.choseAt = pt.choice+1, 0 }

// merges reports whether two paints that a reader can tell apart would come to be one. Shades of one hue may share its class.
func merges(pt, other *paint, o *option) bool {
	if other == nil {
		return false
	}
	a, b := pt.color.Look(), other.color.Look()
	return a.Chromatic() && a.HueGap(b) > 10*color.Degree || o.form != rampClass && a.Difference(b) > .06 && (a.Chromatic() || pt.kind == picture.Fill)
}

// backtrack makes surfaces give up their options: those that break a pair, and those that hold back a text. It reports whether any did.
func (p *plan) backtrack() (retry bool) {
	for _, pr := range p.pairs {
		view, top := &pr.views[p.lead], pr.top()
		var blamed *paint
		if i := slices.IndexFunc(view[1:], func(c coat) bool { return c.paint.changes() }); p.grade(pr) == harmed {
			blamed = view[i+1].paint // or else the mark itself
		} else if below := view[1].paint; pr.kind == picture.Text && below != nil && below.isOptional() && p.isHeldBack(top) {
			blamed = below
		}
		if blamed != nil && blamed.rejected <= blamed.choice {
			blamed.reject()
			retry = true
		}
	}
	return retry
}

// isHeldBack reports whether a text does not follow the theme, though it is hard-coded or faint.
func (p *plan) isHeldBack(pt *paint) bool {
	if pt == nil || pt.pinned || pt.byClass() || pt.chosen != nil && !pt.chosen.literal() {
		return false
	}
	return pt.required && pt.chosen == nil || pt.isFaint && p.hasFaintPair(pt)
}

// matchTints asks all tints to follow the theme if one does, so that a row of badges is no patchwork. It reports whether any is to.
func (p *plan) matchTints() (retry bool) {
	if !slices.ContainsFunc(p.paints, func(pt *paint) bool { return pt.isTint() && pt.changes() && !pt.chosen.literal() }) {
		return false
	}
	for _, pt := range p.paints {
		if pt.isTint() && pt.isOptional() {
			pt.reject()
			retry = true
		}
	}
	return retry
}

// isTint reports whether a paint is a pale, hued surface under text, other than a node with a ramp class.
func (pt *paint) isTint() bool {
	return pt.labelled && pt.pale && pt.color.Look().Chromatic() && pt.color.A() == 255 && !pt.byClass()
}

// isOptional reports whether a paint is the same in every theme by its own choice.
func (pt *paint) isOptional() bool {
	return pt.chosen != nil && pt.chosen.literal() || pt.chosen == nil && !pt.required && pt.rejected == 0 && !pt.pinned
}
