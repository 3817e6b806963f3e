package scene

import (
	"cmp"
	"math"
	"slices"

	"widgetlint/internal/model/geom"
)

// grazeDepth is how far a line may dip into a node and still only touch it.
const grazeDepth = 2

// Crossed returns the first few nodes that a connector enters and leaves again, in the order in which it meets them.
func (s *Scene) Crossed(connector *Shape) []*Shape {
	const enough = 4
	var crossed, tried []*Shape
	for p, q := range connector.Outline().Edges() {
		from := len(crossed)
		for node := range s.NodeIndex.Along(p, q) {
			if _, _, enters := node.Box.Grow(-grazeDepth, -grazeDepth).Clip(p, q); !enters || node.TitleBar || slices.Contains(tried, node) {
				continue
			}
			if tried = append(tried, node); passesThrough(connector.Outline(), node) {
				crossed = append(crossed, node)
			}
			if len(crossed) == enough || len(tried) == 4*enough {
				break
			}
		}
		slices.SortFunc(crossed[from:], func(a, b *Shape) int {
			return cmp.Compare(p.Distance(a.Box.Center()), p.Distance(b.Box.Center()))
		})
		if len(crossed) == enough || len(tried) == 4*enough {
			break
		}
	}
	return crossed
}

// passesThrough walks each run of the line, looking for shallow, then deep, then shallow again.
// It does so at two depths, because an arrow may start a few pixels inside its own node.
func passesThrough(line geom.Outline, node *Shape) bool {
	const mostSamples = 256 // for each straight piece
	for _, run := range line {
		var stage [2]int // for each depth: 0 at first, 1 after a shallow point, 2 after a deep one that followed it
		visit := func(depth float64) (through bool) {
			for i, limit := range [2]float64{grazeDepth, 2 * grazeDepth} {
				if deep := depth > limit+1e-6; !deep && stage[i] == 2 {
					return true
				} else if deep == (stage[i] == 1) && stage[i] < 2 {
					stage[i]++
				}
			}
			return false
		}
		for i := 1; i < len(run); i++ {
			p, q := run[i-1], run[i]
			from, to, meets := node.Box.Clip(p, q)
			if !meets {
				if visit(-1) {
					return true
				}
				continue
			}
			p, q = p.Toward(q, from), p.Toward(q, to)
			length := p.Distance(q)
			for at := 0.; ; {
				depth := node.Depth(p.Toward(q, at/max(length, 1e-9)))
				if visit(depth) {
					return true
				}
				if at == length {
					break
				}
				// The depth cannot change by more than the step, so no threshold is jumped.
				safe := min(math.Abs(depth-grazeDepth), math.Abs(depth-2*grazeDepth))
				at = min(at+max(safe, .5, length/mostSamples), length)
			}
		}
	}
	return false
}

// Rides reports whether a node was set on a line on purpose: a pill or a step
// number on an arrow, or a milestone on an axis that joins nothing. crossed counts the nodes on the line.
func (s *Scene) Rides(node, line *Shape, crossed int) bool {
	const smallestBox, offCenter = 40, 4
	isChip := !node.Filled() && node.Box.Height() <= maxPlateHeight
	if !isChip && (node.Order < line.Order || !node.Filled()) || line.Outline().Distance(node.Box.Center()) > offCenter {
		return false
	}
	if node.Box.Width() < smallestBox && node.Box.Height() < smallestBox || node.Box.Height() < BadgeHeight {
		return true
	}
	ends := line.Outline().Ends()
	return (node.Element.Name == "circle" || crossed > 1) && min(line.Box.Width(), line.Box.Height()) == 0 &&
		s.NodeAt(ends[0]) == nil && s.NodeAt(ends[1]) == nil
}
