package diagram

import (
	"fmt"
	"math"
	"slices"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/repair"
	"widgetlint/internal/model"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/scene"
	"widgetlint/rules"
	"widgetlint/spec"
)

// ArrowDangling flags an arrow that leads from a node into empty space.
var ArrowDangling = &engine.Rule{
	Rule: rules.Rule{
		ID:      "arrow-dangling",
		Concern: rules.Diagram,
		Summary: "An arrow from a node whose head has nothing within 24 px",
		Reason:  "The reader has to guess where it leads.",
		Allows: "Axes and timelines. An arrow to a label, a line, a container or the edge of the drawing. " +
			"Drawings in which something is hidden, moves or is added by a script. The art, illustration and chart modules.",
		Severity: rules.Warning,
		Impact:   rules.Broken,
		Fix:      rules.UnsafeFix,
		Example: engine.Drawn(twoNodes+`<line class="arr" x1="160" y1="62" x2="230" y2="62" marker-end="url(#arrow)"/>`,
			twoNodes+levelArrow+`class="arr"/>`),
	},
	Needs:  model.Places,
	Advice: engine.Say("End each arrow 2 px before the edge of its target."),
	Check:  checkDangling,
}

// pointingReach is how far before something an arrow may stop and still point at it.
const pointingReach = 24

// flowcharts returns the scenes in which an arrow is meant to join two things. Elsewhere it may be a force, a flow or an axis.
func flowcharts(p *engine.Pass) []*scene.Scene {
	if p.Module.Pictorial() || p.Module == spec.ModuleChart {
		return nil
	}
	return p.Drawings()
}

func checkDangling(p *engine.Pass) {
	for _, s := range flowcharts(p) {
		if len(s.Nodes) < 2 {
			continue
		}
		arrows := s.Arrows()
		joinsNodes := slices.ContainsFunc(arrows, func(a scene.Arrow) bool {
			return a.Nodes[0] != nil && a.Nodes[1] != nil && a.Nodes[0] != a.Nodes[1]
		})
		for i := range arrows {
			arrow := &arrows[i]
			tip := arrow.Tip()
			if arrow.Heads[0] && arrow.Nodes[1] != nil {
				tip = 0
			}
			source := arrow.Nodes[1-tip]
			if source == nil || arrow.Nodes[tip] != nil || !isLoose(s, arrow, tip) || endsInDot(p, arrow, tip) {
				continue
			}
			end := arrow.Ends[tip]
			target, edge := s.Ahead(end, arrow.Outline().Direction(tip), source)
			if frame := entered(s, arrow, tip); frame != nil && (target == nil || !frame.Covers(edge)) {
				continue
			}
			if isTimeline(s, arrow) || target == nil && !joinsNodes {
				continue
			}
			problem := engine.Problem{
				Span:    arrow.Source().Tag,
				Message: fmt.Sprintf("arrow from %s ends at %s, where there is nothing", engine.Quote(source.Name()), pair(end)),
				Hint:    "lead it to the edge of its target, set a label at its head, or remove it",
			}
			if target != nil && isPlainTarget(s, arrow, tip, target, edge) && !mayMeanRow(s, arrow, tip, target) {
				problem.Message = fmt.Sprintf("arrow from %s stops %s px short of %s", engine.Quote(source.Name()),
					engine.Pixels(end.Distance(edge)), engine.Quote(target.Name()))
				problem.Hint, problem.Related = "lead it on to "+pair(edge), engine.MentionItem(&target.Item, "the node that it points at")
				if arrow.DrawnHead == nil {
					problem.Fix = repair.Redraw(arrow.Shape, repair.Extend(arrow.Shape, tip, edge))
				}
			}
			if s.Changes || mayGrow(p, s) {
				p.Skip("an arrow may point at something that is hidden at first, moves, or is added by a script")
			} else {
				p.ReportOn("", problem, &arrow.Item)
			}
		}
	}
}

// isLoose reports whether nothing is near an arrow's tip. The edge of the drawing counts, since the page goes on beyond it.
func isLoose(s *scene.Scene, arrow *scene.Arrow, tip int) bool {
	end, tail := arrow.Ends[tip], arrow.Ends[1-tip]
	if len(arrow.Outline()) > 1 || arrow.Clipped || !s.View.Has(end.Add(arrow.Outline().Direction(tip).Scale(pointingReach))) {
		return false
	}
	if hasLabelNear(s, end, func(*scene.Label) bool { return true }) {
		return false
	}
	for shape := range s.ShapeIndex.Touching(geom.Around(end).Grow(pointingReach, pointingReach)) {
		if shape == arrow.Shape || shape == arrow.DrawnHead {
			continue
		}
		inside := shape.Role != scene.Container && shape.Closed && shape.Covers(end) && !shape.Covers(tail)
		if inside || shape.Outline().Distance(end) <= pointingReach {
			return false
		}
	}
	return true
}

// endsInDot reports whether the marker at an end is a dot or a square, which closes a line and points at nothing.
func endsInDot(p *engine.Pass, arrow *scene.Arrow, end int) bool {
	return slices.ContainsFunc(arrow.MarkerShapes(p.Styles(), end), func(n *markup.Node) bool {
		return n.Is("circle", "ellipse", "rect")
	})
}

// mayGrow reports whether a script may add something to the scene.
func mayGrow(p *engine.Pass, s *scene.Scene) bool {
	scripts := p.Scripts()
	return len(scripts.Markup)+len(scripts.Elements) > 0 || p.Scripted(s.Root)
}

// entered returns a container that an arrow leads into from outside, or nil.
func entered(s *scene.Scene, arrow *scene.Arrow, tip int) *scene.Shape {
	for shape := range s.ShapeIndex.At(arrow.Ends[tip]) {
		if shape.Role == scene.Container && shape.Covers(arrow.Ends[tip]) && !shape.Covers(arrow.Ends[1-tip]) {
			return shape
		}
	}
	return nil
}

// isTimeline reports whether an arrow is a straight line with milestones or ticks on it.
func isTimeline(s *scene.Scene, arrow *scene.Arrow) bool {
	const longestTick = 32
	if min(arrow.Box.Width(), arrow.Box.Height()) > 1 {
		return false
	}
	for shape := range s.ShapeIndex.Touching(arrow.Box) {
		small := max(shape.Box.Width(), shape.Box.Height()) <= longestTick
		if small && shape != arrow.DrawnHead && shape.Role != scene.Connector && shape.Role != scene.Plate {
			return true
		}
	}
	return len(s.Crossed(arrow.Shape)) > 0
}

// isPlainTarget reports whether the node ahead of an arrow can only be the one that it was meant for:
// the arrow has come about half the way, no other node is nearer, and nothing lies in between.
func isPlainTarget(s *scene.Scene, arrow *scene.Arrow, tip int, target *scene.Shape, edge geom.Point) bool {
	end := arrow.Ends[tip]
	gap := end.Distance(edge)
	if gap > max(1.25*arrow.Outline().Length(), 3*pointingReach) {
		return false
	}
	for node := range s.NodeIndex.Touching(geom.Around(end).Grow(gap, gap)) {
		if node != target && node != arrow.Nodes[1-tip] && node.Box.Distance(end) < gap/2 {
			return false
		}
	}
	for label := range s.LabelIndex.Along(end, edge) {
		if label.Home != target {
			return false
		}
	}
	for shape := range s.ShapeIndex.Along(end, edge) {
		if shape.Closed && shape != arrow.DrawnHead && !shape.Covers(end) && !shape.Box.Grow(1, 1).Holds(target.Box) {
			return false
		}
	}
	return true
}

// mayMeanRow reports whether an arrow may point at a whole row or column: the target has a peer there that no arrow leads to.
func mayMeanRow(s *scene.Scene, arrow *scene.Arrow, tip int, target *scene.Shape) bool {
	const aligned, farthest, mostPeers = 2, 60, 2
	box, peers := target.Box, 0
	across := box.Grow(farthest, 0)
	isPeer := func(b geom.Box) bool {
		return math.Abs(b.Top-box.Top) < aligned && math.Abs(b.Bottom-box.Bottom) < aligned
	}
	if end := arrow.Ends[tip]; box.Top <= end.Y && end.Y <= box.Bottom {
		across = box.Grow(0, farthest)
		isPeer = func(b geom.Box) bool {
			return math.Abs(b.Left-box.Left) < aligned && math.Abs(b.Right-box.Right) < aligned
		}
	}
	for node := range s.NodeIndex.Touching(across) {
		if node == target || !isPeer(node.Box) {
			continue
		}
		if peers++; peers > mostPeers || !isLedTo(s, node) {
			return true
		}
	}
	return false
}

// isLedTo reports whether an arrow ends on a node, or stops short on its way there.
func isLedTo(s *scene.Scene, node *scene.Shape) bool {
	const mostLines = 16
	tried := 0
	for line := range s.ShapeIndex.Touching(node.Box.Grow(3*pointingReach, 3*pointingReach)) {
		if line.Role != scene.Connector {
			continue
		}
		if tried++; tried > mostLines {
			break
		}
		for i, end := range line.Outline().Ends() {
			if line.Headed() && !line.Markers()[i] {
				continue
			}
			at := s.NodeAt(end)
			if at == nil && !hasLabelNear(s, end, (*scene.Label).Free) {
				at, _ = s.Ahead(end, line.Outline().Direction(i), nil)
			}
			if at == node {
				return true
			}
		}
	}
	return false
}

// hasLabelNear reports whether an arrow that ends at a point may point at a label of some kind.
func hasLabelNear(s *scene.Scene, end geom.Point, counts func(*scene.Label) bool) bool {
	for label := range s.LabelIndex.Touching(geom.Around(end).Grow(pointingReach, pointingReach)) {
		if counts(label) && label.Box.Distance(end) <= pointingReach {
			return true
		}
	}
	return false
}
