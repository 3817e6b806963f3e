package style

import (
	"slices"

	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
)

// An underlay is a positioned child, ::before or ::after that fills an element and paints, and so acts as its background.

// winnerOf returns the declaration of one of the properties that wins on some box, if any does.
type winnerOf func(properties ...string) Declaration

// besideUnderlay reports whether n's parent has an underlay, which n can be painted over if it is positioned.
func (s *Styles) besideUnderlay(n *markup.Node) bool {
	return s.isPositioned(n.Parent) && s.anyBoxIn(n.Parent, n, s.isUnderlay)
}

// hasSunkUnderlay reports whether a negative z-index puts an underlay behind all the content of a positioned element.
func (s *Styles) hasSunkUnderlay(n *markup.Node) bool {
	return s.anyBoxIn(n, nil, func(winner winnerOf) bool {
		z := winner("z-index")
		return z.Exists() && len(z.Values) == 1 && z.Values[0].Number < 0 && s.isUnderlay(winner)
	})
}

// anyBoxIn tests an element's pseudo-elements and its first children, but for one.
func (s *Styles) anyBoxIn(n, except *markup.Node, test func(winnerOf) bool) bool {
	for child := range n.Elements() {
		if child.Nth > nearbySiblings {
			break
		}
		winner := func(properties ...string) Declaration { return s.Winner(child, s.Theme(), properties...) }
		if child != except && test(winner) && s.Of(child).Shown() {
			return true
		}
	}
	return slices.ContainsFunc(s.pseudoElements(n), test)
}

func (s *Styles) isPositioned(n *markup.Node) bool {
	position := css.Keyword(s.Value(n, "position"))
	return position != "" && position != "static"
}

func (s *Styles) isUnderlay(winner winnerOf) bool {
	const faint = .25 // a glow or a tint leaves the contrast about as it is
	spans := func(from, to, size string) bool {
		d := winner(size)
		return winner("inset").Exists() && !d.Exists() || winner(from).Exists() && winner(to).Exists() ||
			d.Exists() && len(d.Values) == 1 && d.Values[0].Kind == css.Percentage
	}
	position, background, opacity := winner("position"), winner("background", "background-color", "background-image"), winner("opacity")
	if !position.Exists() || css.Keyword(position.Values) != "absolute" || !background.Exists() ||
		!spans("left", "right", "width") || !spans("top", "bottom", "height") ||
		opacity.Exists() && len(opacity.Values) == 1 && s.Width.Length(&opacity.Values[0], 0, 1) < faint {
		return false
	}
	if image := css.Find(background.Values, isImage); image != nil {
		return !isSheer(image)
	}
	paint := s.ColorOf(background, s.Theme())
	return paint.Kind == Unknown || paint.Color.Alpha() >= faint
}

// pseudoElements returns the ::before and ::after of an element, in any state.
// Their rules are not ranked: the last that declares a property wins.
func (s *Styles) pseudoElements(n *markup.Node) (boxes []winnerOf) {
	m := matcher{work: s.work, anyState: true}
	for _, name := range [...]string{"before", "after"} {
		var blocks []*Block
		for _, r := range s.rulesForPseudoElements() {
			if r.name == name && m.matches(r.selector, n) {
				blocks = append(blocks, r.block)
			}
		}
		if blocks != nil {
			boxes = append(boxes, func(properties ...string) Declaration { return lastIn(blocks, properties) })
		}
	}
	return boxes
}

// PlacesLine reports whether n, or its ::before or ::after, is a line that is placed by coordinates,
// as those are that join the boxes of a tree or the steps of a timeline.
func (s *Styles) PlacesLine(n *markup.Node) bool {
	isLine := func(winner winnerOf) bool {
		const thickest = 4 // px
		position := winner("position")
		if !position.Exists() || css.Keyword(position.Values) != "absolute" {
			return false
		}
		thin := func(size string) bool {
			d := winner(size)
			return d.Exists() && len(d.Values) == 1 && s.Width.Length(&d.Values[0], rootFontSize, anyBox) <= thickest
		}
		return thin("width") != thin("height") || winner("border-top", "border-right", "border-bottom", "border-left").Exists()
	}
	return isLine(func(properties ...string) Declaration { return s.Winner(n, s.Theme(), properties...) }) ||
		slices.ContainsFunc(s.pseudoElements(n), isLine)
}

func lastIn(blocks []*Block, properties []string) Declaration {
	for _, b := range slices.Backward(blocks) {
		if d := (Declaration{Block: b}).Neighbour(properties...); d.Exists() {
			return d
		}
	}
	return Declaration{}
}
