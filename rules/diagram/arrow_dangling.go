package diagram

import (
	"math"
	"slices"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/relayout"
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
		Summary: "An arrow from a node whose head has nothing within 24 px, stops beside its target, or runs along its side",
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
			if source == nil {
				continue
			}
			problem, found := missesNode(s, arrow, tip)
			if !found && arrow.Nodes[tip] == nil {
				problem, found = stopsShort(s, arrow, tip, joinsNodes)
			}
			if !found || endsInDot(p, arrow, tip) {
				continue
			}
			problem.Span, problem.Message = arrow.Source().Tag, "arrow from "+engine.Quote(source.Name())+" "+problem.Message
			if s.Changes || p.MayGrow(s) {
				p.Skip("an arrow may point at something that is hidden at first, moves, or is added by a script")
			} else {
				p.Report(problem)
			}
		}
	}
}

// stopsShort finds a head that has nothing near it. joinsNodes says that some other arrow does join two nodes.
func stopsShort(s *scene.Scene, arrow *scene.Arrow, tip int, joinsNodes bool) (problem engine.Problem, found bool) {
	if !isLoose(s, arrow, tip) {
		return problem, false
	}
	end := arrow.Ends[tip]
	target, edge := s.Ahead(end, arrow.Outline().Direction(tip), arrow.Nodes[1-tip])
	frame := entered(s, arrow, tip)
	if frame != nil && (target == nil || !frame.Covers(edge)) || isTimeline(s, arrow) || target == nil && !joinsNodes {
		return problem, false
	}
	if target == nil || !isPlainTarget(s, arrow, tip, target, edge) || mayMeanRow(s, arrow, tip, target) {
		return astray(s, arrow, tip, nil, "ends at "+engine.Point(end)+", where there is nothing"), true
	}
	return astray(s, arrow, tip, target, "stops "+engine.Pixels(end.Distance(edge))+" px short of "+engine.Quote(target.Name())), true
}

func astray(s *scene.Scene, arrow *scene.Arrow, tip int, target *scene.Shape, message string) engine.Problem {
	problem := engine.Problem{Message: message, Fault: relayout.Astray{Scene: s, Line: arrow.Shape, End: tip, Target: target}}
	if target != nil {
		problem.Related = engine.MentionItem(&target.Item, "the node that it is meant for")
	}
	return problem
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
	if heading := arrow.Outline().Direction(tip); math.Abs(heading.X) > math.Abs(heading.Y) {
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
