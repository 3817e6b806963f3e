package style

import (
	"iter"
	"slices"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/spec"
)

// Winner returns the declaration of one of the properties that wins on n in a theme, if any does.
func (s *Styles) Winner(n *markup.Node, theme spec.Theme, properties ...string) Declaration {
	entries, themes := s.cascadeOf(n).entries[n.Index], only(theme)
	for i := len(entries) - 1; i >= 0; i-- {
		for _, property := range properties {
			if e := &entries[i]; e.Property == property && e.themes&themes != 0 {
				return e.Declaration
			}
		}
	}
	return Declaration{}
}

// Value returns the value of the winning declaration with its variables
// substituted, in the first theme. It is nil if there is none, or it is not known.
func (s *Styles) Value(n *markup.Node, properties ...string) []css.Value {
	d := s.Winner(n, s.Theme(), properties...)
	if !d.Exists() {
		return nil
	}
	if !d.HasVar {
		return d.Values
	}
	values, _ := s.Of(n).variables.substitute(d.Values, 0)
	return values
}

// Of returns the computed style of an element in the first theme.
func (s *Styles) Of(n *markup.Node) *Computed { return s.In(n, s.Theme()) }

// In returns the computed style of an element in one of the environment's themes.
func (s *Styles) In(n *markup.Node, theme spec.Theme) *Computed {
	c := s.cascadeOf(n)
	known := &c.light
	if theme == spec.Dark {
		known = &c.dark
	}
	if *known == nil {
		*known = arena.Of[*Computed](n.Doc.Arena).Make(len(c.entries))
	}
	computed := &(*known)[n.Index]
	if *computed == nil {
		*computed = s.compute(n, c.entries[n.Index], theme)
	}
	return *computed
}

func (s *Styles) compute(n *markup.Node, entries []entry, theme spec.Theme) *Computed {
	var parent, first *Computed
	if n.Parent == nil {
		parent = s.computer.initial(s, theme, s.Width)
	} else if parent = s.In(n.Parent, theme); len(entries) == 0 && parent.passesThrough() && !hasOwnDefaults(n) {
		return parent
	}
	if only(theme) != only(s.Theme()) && !s.variesBeyondPaint {
		first = s.Of(n)
	}
	return s.computer.compute(n, entries, parent, first)
}

// hasOwnDefaults reports whether n's style may differ from its parent's though nothing declares it.
func hasOwnDefaults(n *markup.Node) bool {
	_, directed := writtenDirection(n)
	return directed || n.Metadata() || n.Name == "foreignobject"
}

// Under computes n's style as a child of parent. A copy made by <use> inherits from the <use>.
func (s *Styles) Under(n *markup.Node, parent *Computed) *Computed {
	return s.computer.compute(n, s.cascadeOf(n).entries[n.Index], parent, nil)
}

func (s *Styles) cascadeOf(n *markup.Node) *cascade {
	if !n.Doc.Piece {
		return s.main
	}
	if s.recent == nil || s.recent.doc != n.Doc {
		s.recent = s.cascades[n.Doc]
	}
	return s.recent
}

// On yields the declarations in n's own style and presentation attributes.
func (s *Styles) On(n *markup.Node) iter.Seq[Declaration] {
	return func(yield func(Declaration) bool) {
		blocks := s.cascadeOf(n).own[n.Index]
		for j := range blocks {
			b := &blocks[j]
			for i := range b.Declarations {
				if !yield(Declaration{&b.Declarations[i], b}) {
					return
				}
			}
		}
	}
}

// Reach returns a sample of the elements that d applies to: at first or, if there are none, once a user acts.
func (s *Styles) Reach(d Declaration) []*markup.Node {
	if len(d.Block.Targets) > 0 {
		return d.Targets()
	}
	return s.WouldMatch(d.Block)
}

// OverriddenByHost reports whether d is a presentation attribute that one of the host's classes overrides.
// It shows only where the drawing is an image, without the host.
func (s *Styles) OverriddenByHost(d Declaration) bool {
	if d.Block.Origin != Attribute || len(d.Block.Targets) == 0 {
		return false
	}
	n := d.Block.Node
	if entries := s.cascadeOf(n).entries[n.Index]; len(entries) > 0 && entries[len(entries)-1].weight == weightOf(attributeLevel) {
		return false // no rule applies to it
	}
	winner := s.Winner(n, s.Theme(), d.Property)
	return winner.Exists() && !winner.Written()
}

// ColorOf returns the colour in a declaration that need not apply to anything, with the first definition of each variable.
func (s *Styles) ColorOf(d Declaration, theme spec.Theme) Paint {
	for values := range s.Readings(d) {
		for i := range values {
			if paint, ok := readPaint(&values[i], theme, color.Black); ok && !paint.current {
				paint.From = d
				return paint
			}
		}
		return Paint{}
	}
	return Paint{Kind: Unknown, From: d}
}

// Without returns the declaration of one of the properties that would win on n if d were not there.
func (s *Styles) Without(d Declaration, n *markup.Node, properties ...string) Declaration {
	for _, e := range slices.Backward(s.cascadeOf(n).entries[n.Index]) {
		if e.Declaration != d && slices.Contains(properties, e.Property) {
			return e.Declaration
		}
	}
	return Declaration{}
}

// Cascaded yields the declarations that apply to n in the first theme, weakest first.
// A stage that reads many properties walks them once, so that the cascade need not compute them for every widget.
func (s *Styles) Cascaded(n *markup.Node) iter.Seq[Declaration] {
	return func(yield func(Declaration) bool) {
		theme := only(s.Theme())
		for _, e := range s.cascadeOf(n).entries[n.Index] {
			if e.themes&theme != 0 && !yield(e.Declaration) {
				return
			}
		}
	}
}

// Resolve returns d's value on an element of this style, with its variables substituted. The value is nil if
// a variable is undefined. Resolve reports false if only the host or a script knows the value.
func (c *Computed) Resolve(d *css.Declaration) ([]css.Value, bool) {
	if !d.HasVar {
		return d.Values, true
	}
	values, result := c.variables.substitute(d.Values, 0)
	return values, result != opaque
}
