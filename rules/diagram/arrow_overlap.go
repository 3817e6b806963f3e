package diagram

import (
	"fmt"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/engine"
	"widgetlint/internal/fix/relayout"
	"widgetlint/internal/model"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/graph"
	"widgetlint/internal/model/scene"
	"widgetlint/rules"
)

func thereAndBack(there, back int) string {
	return twoNodes + fmt.Sprintf(`<line class="arr" x1="160" y1="%[1]d" x2="278" y2="%[1]d" marker-end="url(#arrow)"/>
<line class="arr" x1="280" y1="%[2]d" x2="162" y2="%[2]d" marker-end="url(#arrow)"/>
<text class="ts" x="220" y="48" text-anchor="middle">Asks</text>
<text class="ts" x="220" y="86" text-anchor="middle">Answers</text>`, there, back)
}

// ArrowOverlap flags two arrows that are drawn on one line.
var ArrowOverlap = &engine.Rule{
	Rule: rules.Rule{
		ID:      "arrow-overlap",
		Concern: rules.Diagram,
		Summary: "Two arrows that share a stretch and cannot be told apart",
		Reason:  "The reader cannot tell which head, or which label, belongs to which.",
		Allows: "A fan from one source or into one target. A bus from each source to each target. " +
			"Two unlabelled arrows that read as one with two heads. The art, illustration and chart modules.",
		Severity: rules.Warning,
		Impact:   rules.Broken,
		Fix:      rules.UnsafeFix,
		Example:  engine.Drawn(thereAndBack(62, 62), thereAndBack(54, 70)),
	},
	Needs: model.Places,
	Advice: engine.Say("Give each arrow its own lane, 12 px from the next. " +
		"Only arrows with one source or one target may share a trunk."),
	Check: checkArrowOverlap,
}

const (
	sameLane        = 2  // lines that are no farther apart read as one
	shortestStretch = 20 // a shorter one reads as a crossing
)

func checkArrowOverlap(p *engine.Pass) {
	const mostPairs = 10_000 // of edges, for one arrow: outlines are compared edge by edge
	for _, s := range flowcharts(p) {
		all := s.Arrows()
		arrows := arena.Of[*scene.Arrow](p.Doc.Arena).Reserve(len(all))
		for i := range all {
			if a := &all[i]; a.Nodes != [2]*scene.Shape{} {
				arrows = append(arrows, a)
			}
		}
		if len(arrows) < 2 {
			continue
		}
		index := geom.NewIndex(p.Doc.Arena, arrows, func(a *scene.Arrow) geom.Box { return a.Box.Grow(sameLane, sameLane) })
		for _, arrow := range arrows {
			pairs := 0
			for other := range index.Touching(arrow.Box) {
				if other.Order >= arrow.Order || isFan(arrow, other) {
					continue
				}
				if pairs += arrow.Outline().Size() * other.Outline().Size(); pairs > mostPairs {
					break
				}
				run := sharedRun(s, arrow, other)
				if run.length < shortestStretch || readAsMeant(p, s, index, arrow, other, run) {
					continue
				}
				p.ReportUnless(p.MayVary(arrow.Source(), other.Source()), engine.Problem{
					Span:    arrow.Source().Tag,
					Message: fmt.Sprintf("arrow %s shares %s px with the one %s", route(arrow), engine.Pixels(run.length), route(other)),
					Fault:   relayout.SharedLane{Scene: s, Line: arrow.Shape, Other: other.Shape},
					Related: engine.MentionItem(&other.Item, "the other arrow"),
				})
				break
			}
		}
	}
}

// run is where two arrows lie on each other, outside the nodes.
type run struct {
	length  float64
	longest geom.Stretch
	opposed bool // they point in opposite directions there
}

func sharedRun(s *scene.Scene, a, b *scene.Arrow) (r run) {
	for _, stretch := range a.Outline().Shared(b.Outline(), sameLane) {
		middle := stretch.From.Toward(stretch.To, .5)
		if node := s.NodeAt(middle); node != nil && node.Covers(middle) {
			continue
		}
		length := stretch.From.Distance(stretch.To)
		if r.length += length; length > r.longest.From.Distance(r.longest.To) {
			r.longest, r.opposed = stretch, stretch.Opposed == (a.Tip() == b.Tip())
		}
	}
	return r
}

// readAsMeant reports whether a reader gets the right story from two arrows although they lie on each other.
func readAsMeant(p *engine.Pass, s *scene.Scene, index *geom.Index[*scene.Arrow], a, b *scene.Arrow, r run) bool {
	if !r.opposed {
		return leads(index, a.Nodes[1-a.Tip()], b.Nodes[b.Tip()]) && leads(index, b.Nodes[1-b.Tip()], a.Nodes[a.Tip()]) // a bus
	}
	const heads = 20
	coincide := r.length > max(a.Outline().Length(), b.Outline().Length())-heads
	first, second := a.Style.Stroke.Color, b.Style.Stroke.Color
	alike := a.Style.Dashed == b.Style.Dashed && (first == second || !first.Look().Chromatic() && !second.Look().Chromatic())
	return coincide && alike && labelsOn(p.Graph(s), a, b) < 2
}

// labelsOn counts the labels that name some arrows.
func labelsOn(g *graph.Graph, arrows ...*scene.Arrow) (count int) {
	for _, a := range arrows {
		if g != nil && g.Line(a.Shape) != nil {
			count += len(g.LabelsOf(g.Line(a.Shape)))
		}
	}
	return count
}

// isFan reports whether two arrows have one source or one target. For arrows with two heads, any end is both.
func isFan(a, b *scene.Arrow) bool {
	if twoHeads := [2]bool{true, true}; a.Heads == twoHeads && b.Heads == twoHeads && (meet(a, 0, b, 1) || meet(a, 1, b, 0)) {
		return true
	}
	return meet(a, 1-a.Tip(), b, 1-b.Tip()) || meet(a, a.Tip(), b, b.Tip())
}

// meet reports whether two ends are on one node, or one of them branches off the other's line.
func meet(a *scene.Arrow, aEnd int, b *scene.Arrow, bEnd int) bool {
	if a.Nodes[aEnd] != nil && b.Nodes[bEnd] != nil {
		return a.Nodes[aEnd] == b.Nodes[bEnd]
	}
	const onLine = 4
	return a.Nodes[aEnd] == nil && b.Outline().Distance(a.Ends[aEnd]) < onLine ||
		b.Nodes[bEnd] == nil && a.Outline().Distance(b.Ends[bEnd]) < onLine
}

// leads reports whether some arrow goes from one node to another.
func leads(index *geom.Index[*scene.Arrow], from, to *scene.Shape) bool {
	if from == nil || to == nil {
		return false
	}
	for a := range index.Touching(from.Box.Grow(scene.Reach, scene.Reach)) {
		if a.Nodes[1-a.Tip()] == from && a.Nodes[a.Tip()] == to {
			return true
		}
	}
	return false
}

// route words where an arrow leads, such as `from "Till" to "Bank"`.
func route(a *scene.Arrow) string {
	place := func(end int) string {
		if a.Nodes[end] == nil {
			return engine.Point(a.Ends[end])
		}
		return engine.Quote(a.Nodes[end].Name())
	}
	return "from " + place(1-a.Tip()) + " to " + place(a.Tip())
}
