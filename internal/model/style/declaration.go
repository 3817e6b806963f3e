package style

import (
	"slices"

	"widgetlint/internal/base/span"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
)

// Origin says how a declaration came to be in the widget.
type Origin uint8

const (
	// Sheet is a <style> element, or a whole .css file.
	Sheet Origin = iota
	// Inline is a style attribute.
	Inline
	// Attribute is a presentation attribute, such as fill="red".
	Attribute
	// Utility is a host's class that the widget names.
	Utility
	// Scripted is a style that a script gives to an element.
	Scripted
	// Library is an option of a chart library that draws SVG or HTML.
	Library
	// Canvas is a setting of a drawing context or of Chart.js.
	Canvas
	// HostSheet is the browser's or the host's own stylesheet. No rule judges it.
	HostSheet
)

// Block is a run of declarations that apply together.
type Block struct {
	Origin       Origin
	Built        bool // it is inside a script's string
	ValueOnly    bool // Source is just a value; the property is named outside it
	Keyframe     bool
	Print        bool   // it is for paper, which has no theme
	Themes       Themes // the themes that its media queries and selectors confine it to
	Source       span.Text
	Declarations []css.Declaration

	Node      *markup.Node   // the element that carries the attribute or class, or the <style>
	Attr      *markup.Attr   // of Inline and Attribute
	Class     span.Text      // of Utility: the class as the widget names it
	Selectors []css.Selector // of Sheet
	Targets   []*markup.Node // the elements that it matches before any script or user acts

	place int // of its first declaration in [Styles.All], from 1; 0 if it is not there
}

// Declaration is a declaration together with where it stands and what it applies to.
// The zero value is no declaration.
type Declaration struct {
	*css.Declaration
	Block *Block
}

// Exists reports whether d is a declaration.
func (d Declaration) Exists() bool { return d.Block != nil }

// Written reports whether d comes from the widget's own code and not from the host.
func (d Declaration) Written() bool {
	return d.Exists() && d.Block.Origin != Utility && d.Block.Origin != HostSheet
}

// Sample is how many of a rule's elements, or of a variable's uses, are looked at.
// In real widgets the rest are alike, and the bound keeps the work linear on very large input.
const Sample = 64

// Targets returns a sample of the elements that d applies to.
func (d Declaration) Targets() []*markup.Node {
	return d.Block.Targets[:min(len(d.Block.Targets), Sample)]
}

// Neighbours returns a sample of the declarations in d's block, which may include d.
func (d Declaration) Neighbours() []css.Declaration {
	return d.Block.Declarations[:min(len(d.Block.Declarations), Sample)]
}

// SetsAlso reports whether d's block also declares one of the properties.
func (d Declaration) SetsAlso(properties ...string) bool { return d.Neighbour(properties...).Exists() }

// Neighbour returns the last declaration of one of the properties in d's block, if there is one.
func (d Declaration) Neighbour(properties ...string) Declaration {
	for i := len(d.Neighbours()) - 1; i >= 0; i-- {
		if other := &d.Block.Declarations[i]; slices.Contains(properties, other.Property) {
			return Declaration{other, d.Block}
		}
	}
	return Declaration{}
}

// Span returns where d stands in the widget; for a host's class, where the widget names it.
func (d Declaration) Span() span.Span {
	switch d.Block.Origin {
	case Utility:
		return d.Block.Class.Whole()
	case Attribute:
		return d.Block.Attr.Span
	}
	return d.Block.Source.Span(d.Start, d.End)
}

// SpanOf returns where v, one of d's own values, stands in the widget.
func (d Declaration) SpanOf(v *css.Value) span.Span {
	if d.Block.Origin == Utility {
		return d.Span()
	}
	return d.Block.Source.Span(v.Start, v.End)
}

// TextOf returns a run of d's own values as they are written.
func (d Declaration) TextOf(values ...css.Value) string {
	if len(values) == 0 {
		return ""
	}
	return d.Block.Source.Value[values[0].Start:values[len(values)-1].End]
}

// Text returns d's value as it is written.
func (d Declaration) Text() string { return d.TextOf(d.Values...) }

// String names d for a message: `box-shadow: 0 1px red`, or `class "shadow-sm"`.
func (d Declaration) String() string {
	if d.Block.Origin == Utility {
		return `class "` + d.Block.Class.Value + `"`
	}
	return d.Property + ": " + css.Format(d.Values)
}

// presentationProperty returns the CSS property that an attribute of n sets, or "".
func presentationProperty(n *markup.Node, attr string) string {
	switch {
	case n.Space == markup.SVG && isPresentation(attr), n.Name == "font" && attr == "color":
		return attr
	case attr == "bgcolor":
		return "background-color"
	}
	return ""
}

func isPresentation(attr string) bool {
	switch attr {
	case "fill", "fill-opacity", "fill-rule", "stroke", "stroke-width", "stroke-opacity", "stroke-dasharray",
		"color", "stop-color", "flood-color", "lighting-color", "opacity", "display", "visibility", "overflow",
		"font-size", "font-weight", "font-family", "letter-spacing", "word-spacing", "writing-mode", "direction",
		"text-anchor", "dominant-baseline", "alignment-baseline", "baseline-shift", "transform-origin",
		"filter", "mask", "clip-path", "marker-start", "marker-mid", "marker-end":
		return true
	}
	return false
}
