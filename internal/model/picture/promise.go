package picture

import (
	"math"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/model/color"
)

// The promises that a change of colour has to keep. Fixes are planned by them and checked against them.

// Contrast ratios.
const (
	// Readable is the least at which text can be read with ease.
	Readable = 3
	// Unreadable is the one under which text is not just faint, but gone.
	Unreadable = 2
	// Under these a line is hard to see, and is not seen at all.
	FaintLine, InvisibleLine = 1.5, 1.25
	visibleEdge              = 1.2
)

// LeastContrast returns the contrast that a mark must keep in a theme. before is what it
// had there, and designed what it had in the theme that its colours were chosen for.
// A pale card or border that glares on a dark page may become as quiet as it is on a light one. A line by itself must still show.
func LeastContrast(kind Kind, outlined bool, before, designed float64) float64 {
	keep := func(ratio, share, enough float64) float64 { return min(1+share*(ratio-1), enough) }
	switch meant := min(before, designed); {
	case kind == Text:
		return max(min(.85*before, 2.8), min(.6*before, 4.1))
	case kind == Line && !outlined:
		return max(keep(before, .6, 1.45), keep(meant, .6, 2), keep(before, .3, 2.05))
	case meant < 1.08 || kind == Fill && outlined: // it was not meant to stand out
		return 1
	case kind == Line:
		return keep(meant, .5, 2)
	default:
		return keep(meant, .4, 1.4)
	}
}

// KeepsHue reports whether a colour that had a hue still has that one.
func KeepsHue(before, after color.Color) bool {
	was, is := before.Look(), after.Look()
	switch {
	case !was.Chromatic():
		return true
	case is.Chroma < .03: // a tint, whose hue is faint
		return is.Chroma >= .009 && (is.L > .85 || was.Chroma < .07) && was.HueGap(is) <= 40*color.Degree
	case was.Chroma < .03:
		return was.HueGap(is) <= 40*color.Degree
	}
	return was.HueGap(is) <= 30*color.Degree
}

// Change is how the colour of a mark changes.
type Change struct{ Before, After color.Look }

// Merges reports whether two marks of a kind that a reader could tell apart by colour now look alike.
func Merges(kind Kind, a, b Change) bool {
	hued := a.Before.Chromatic() && b.Before.Chromatic()
	gapBefore := a.Before.HueGap(b.Before)
	sameHue := a.After.Chromatic() == b.After.Chromatic() &&
		(!a.After.Chromatic() || a.After.HueGap(b.After) < min(6*color.Degree, gapBefore/2+color.Degree))
	shadeBefore, shadeAfter := math.Abs(a.Before.L-b.Before.L), math.Abs(a.After.L-b.After.L)
	switch {
	case !sameHue:
		return false
	case hued && gapBefore > 28*color.Degree:
		return true
	case hued && gapBefore > 12*color.Degree && shadeBefore < .15: // the shades of one colour drift as far
		return shadeAfter < .06
	}
	return kind == Fill && shadeBefore > .06 && shadeAfter < .015
}

// Categories collects the changes of colour in one widget, to find two that merge.
type Categories[T comparable] struct {
	Arena *arena.Arena // may be nil
	seen  []category[T]
}

type category[T comparable] struct {
	kind          Kind
	before, after color.Color
	Change
	owner T
}

// Rival returns the owner of an earlier change that this one would merge with.
func (c *Categories[T]) Rival(kind Kind, before, after color.Color) (rival T, merged bool) {
	change := Change{before.Look(), after.Look()}
	for i := range c.seen {
		other := &c.seen[i]
		if other.kind == kind && (before != after || other.before != other.after) && Merges(kind, change, other.Change) {
			return other.owner, true
		}
	}
	return rival, false
}

// Add records a change, and reports whether it is a new one.
func (c *Categories[T]) Add(kind Kind, before, after color.Color, owner T) bool {
	const most = 256 // no reader tells more colours apart, and the bound keeps the work linear
	for i := range c.seen {
		if other := &c.seen[i]; other.before == before && other.after == after && other.kind == kind {
			return false
		}
	}
	if len(c.seen) == most {
		return false
	}
	if len(c.seen) == cap(c.seen) {
		c.seen = c.memory().Grow(c.seen, 16)
	}
	c.seen = append(c.seen, category[T]{kind, before, after, Change{before.Look(), after.Look()}, owner})
	return true
}

func (c *Categories[T]) memory() *arena.Store[category[T]] { return arena.Of[category[T]](c.Arena) }

// Clone returns a copy that can be added to.
func (c *Categories[T]) Clone() *Categories[T] {
	return &Categories[T]{c.Arena, c.memory().Clone(c.seen)}
}
