package style

import (
	"iter"
	"slices"

	"widgetlint/internal/model/color"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/spec"
)

// This file serves rules whose selectors and properties are not known in advance.

// Selection tests selectors on any of a widget's elements, within a limit on the work.
type Selection struct {
	matcher
	host spec.Root
}

// NewSelection returns a selection in which is decides each pseudo-class that CSS gives no meaning at rest.
func (s *Styles) NewSelection(is func(pseudoClass string, n *markup.Node) bool) *Selection {
	return &Selection{matcher{work: newBudget(len(s.main.doc.Source.Value)), other: is}, s.Host.Root}
}

// Themes returns the themes in which one of the selectors matches n.
func (s *Selection) Themes(selectors []css.Selector, n *markup.Node) (themes Themes) {
	for i := range selectors {
		themes |= s.themes(&selectors[i], n, s.host)
	}
	if s.Exhausted() { // a search that was cut short would pass under :not()
		return 0
	}
	return themes
}

// Exhausted reports whether the limit was reached. Nothing has matched since.
func (s *Selection) Exhausted() bool { return s.work.left <= 0 }

// Has reports whether a theme is in the set.
func (t Themes) Has(theme spec.Theme) bool { return t&only(theme) != 0 }

// Ranked yields the declarations that apply to n in a theme, the strongest first.
func (s *Styles) Ranked(n *markup.Node, theme spec.Theme) iter.Seq[Declaration] {
	return func(yield func(Declaration) bool) {
		for _, e := range slices.Backward(s.cascadeOf(n).entries[n.Index]) {
			if e.themes.Has(theme) && !yield(e.Declaration) {
				return
			}
		}
	}
}

// Substitute is [Computed.Resolve] for a part of a value.
func (c *Computed) Substitute(values []css.Value) ([]css.Value, bool) {
	return c.Resolve(&css.Declaration{Values: values, HasVar: css.HasVar(values)})
}

// ColorsIn returns the colours that a value paints on an element of this style, a gradient's stops too.
// It reports false if one of them is not known.
func (c *Computed) ColorsIn(values []css.Value) (colors []color.Color, known bool) {
	values, known = c.Substitute(values)
	css.Walk(values, func(v *css.Value) bool {
		if v.Kind == css.URL || IsGradient(v) || v.IsFunction("drop-shadow") {
			return true
		}
		paint, isPaint := readPaint(v, c.theme, c.Color.Color)
		if paint = c.Source(paint); isPaint && paint.Kind == Unknown {
			known = false
		} else if paint.Shows() {
			colors = append(colors, paint.Color)
		}
		return false
	})
	return colors, known
}
