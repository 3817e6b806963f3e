package picture

import (
	"math"
	"slices"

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

// recoloring is how the colour of a mark changes.
type recoloring struct {
	kind          Kind
	before, after color.Color
}

// merges reports whether two marks of a kind that a reader could tell apart by colour now look alike.
func (r recoloring) merges(other recoloring) bool {
	if r.kind != other.kind || r.before == r.after && other.before == other.after {
		return false
	}
	type looks struct{ before, after color.Look }
	a, b := looks{r.before.Look(), r.after.Look()}, looks{other.before.Look(), other.after.Look()}
	hued := a.before.Chromatic() && b.before.Chromatic()
	gapBefore := a.before.HueGap(b.before)
	sameHue := a.after.Chromatic() == b.after.Chromatic() &&
		(!a.after.Chromatic() || a.after.HueGap(b.after) < min(6*color.Degree, gapBefore/2+color.Degree))
	shadeBefore, shadeAfter := math.Abs(a.before.L-b.before.L), math.Abs(a.after.L-b.after.L)
	switch {
	case !sameHue:
		return false
	case hued && gapBefore > 28*color.Degree:
		return true
	case hued && gapBefore > 12*color.Degree && shadeBefore < .15: // the shades of one colour drift as far
		return shadeAfter < .06
	}
	return r.kind == Fill && shadeBefore > .06 && shadeAfter < .015
}

// categories are the changes of colour in one widget, among which two may merge.
type categories []recoloring

// add records a change, and reports whether it merges with an earlier one.
func (c *categories) add(r recoloring) (merged bool) {
	const most = 256 // no reader tells more colours apart, and the bound keeps the work linear
	if len(*c) == most || slices.Contains(*c, r) {
		return false
	}
	*c = append(*c, r)
	return slices.ContainsFunc(*c, r.merges)
}
