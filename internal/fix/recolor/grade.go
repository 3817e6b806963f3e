package recolor

import (
	"math"
	"slices"

	"widgetlint/internal/model/color"
	"widgetlint/internal/model/picture"
)

// grade is how far a pair falls short, in its worse theme. Each grade weighs more than many of the one before.
type grade int

const (
	asDesigned grade = 0
	weaker     grade = 1 // than it was designed, though it shows
	faint      grade = 1 << 10
	unreadable grade = 1 << 20
	harmed     grade = 1 << 30 // it is worse than it was, or half themed
)

// comfortable is the contrast that WCAG asks of small text.
const comfortable = 4.5

// grade judges a pair under the present choices.
func (p *plan) grade(pr *pair) (worst grade) {
	var tops, backdrops themed[color.Color]
	top, moves := pr.top(), false
	if top != nil && top.owner != nil && top.byClass() { // the host's own pairing
		return asDesigned
	}
	// A fill need not stand out if it has an outline, as a class gives it, or if its design cannot be seen on this host.
	judged := pr.kind != picture.Fill || !pr.outlined && p.Themes[p.lead] == p.design && (top == nil || !top.byClass())
	for t := range p.Themes {
		if pr.before[t] == 0 {
			continue
		}
		for _, c := range &pr.views[t] {
			moves = moves || c.paint.changes()
		}
		tops[t], backdrops[t] = pr.views[t].colors(t)
		before, after := pr.before[t], color.Contrast(tops[t], backdrops[t])
		switch {
		case pr.kind != picture.Text && after > max(2*before, pr.loudest()):
			return harmed
		case !judged:
		case after < picture.LeastContrast(pr.kind, pr.outlined, before, pr.designed), pr.kind == picture.Text && after < min(before, p.readable):
			return harmed
		case after < p.needed(pr) && after < picture.Unreadable:
			worst = unreadable
		case after < p.needed(pr):
			worst = max(worst, faint)
		case after < pr.meant():
			worst = max(worst, weaker)
		}
	}
	if moves && !pr.guessed && len(p.Themes) > 1 && !p.isWhole(pr, tops[p.lead], backdrops) {
		return harmed
	}
	return worst
}

// hasFaintPair reports whether one of a paint's pairs is faint, or worse, under the present choices.
func (p *plan) hasFaintPair(pt *paint) bool {
	return slices.ContainsFunc(pt.pairs, func(pr *pair) bool { return p.grade(pr) >= faint })
}

// needed returns the contrast under which a rule would report a pair, or 0.
func (p *plan) needed(pr *pair) float64 {
	top := &pr.views[p.lead][0]
	if pr.before[p.lead] == 0 { // it is known in the other theme only
		top = &pr.views[1-p.lead][0]
	}
	switch dimmed := top.percent < 95 || top.color.Alpha() < .95; {
	case pr.guessed || dimmed && (pr.kind != picture.Text || pr.designed < p.readable):
	case pr.kind == picture.Text:
		return p.readable
	case pr.kind == picture.Line && (pr.chart || top.paint != nil && top.paint.arrow):
		return 1.1 * picture.FaintLine
	}
	return 0
}

// meant returns the contrast that carries a pair's design over to any theme.
func (pr *pair) meant() float64 {
	if pr.kind == picture.Text {
		return min(.85*pr.designed, comfortable)
	}
	return min(1+.5*(pr.designed-1), 2)
}

// loudest returns the contrast past which a quiet card or rule would glare. A vivid colour is meant to stand out.
func (pr *pair) loudest() float64 {
	if pr.views[0][0].color.Look().Chroma < .12 {
		return max(2*pr.designed, 3)
	} else if pr.designed < picture.FaintLine {
		return 5.5
	}
	return math.Inf(1)
}

// isWhole reports whether a mark and its surface follow the theme together, or keep their colours together.
func (p *plan) isWhole(pr *pair, shown color.Color, backdrops themed[color.Color]) bool {
	switch top, below := pr.top(), pr.views[p.lead][1].paint; {
	case top.changes() && !top.chosen.literal():
		return backdrops[0] != backdrops[1]
	case pr.kind != picture.Text || !below.changes() || below.color.A() < 255:
		return true
	case below.chosen.form == plain && below.required: // the guideline wants text from the same ramp on a palette stop
		text, _ := p.host.Colors.Stop(shown)
		surface, _ := p.host.Colors.Stop(backdrops[0])
		return text.Ramp == surface.Ramp
	default: // a solid button follows only with its label
		return top == nil || below.pale || below.chosen.literal()
	}
}
