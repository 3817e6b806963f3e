package color

import (
	"slices"
	"strings"
	"unicode"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/scene"
)

// The fix for too many ramps. It is offered only where a colour tells a reader nothing but that a step is another step.

// statusRamps say that something is good, doubtful or bad.
var statusRamps = []string{"red", "green", "amber"}

// alarmingRamps are near enough to red that a whole flow in one of them seems to have failed.
var alarmingRamps = []string{"coral", "pink", "orange"}

// mergeableSteps returns the ramps that each paint one step of a flow, and the ramp that they can all take.
// It returns nil unless that brings the widget within the limit.
func mergeableSteps(p *engine.Pass, used []rampUse, limit int) (steps []rampUse, into string) {
	if len(p.Scenes()) != 1 {
		return nil, ""
	}
	neutral := p.Host.Palette.Neutral
	for _, use := range used {
		switch {
		case use.ramp == neutral:
		case slices.Contains(statusRamps, use.ramp):
			if !paintsOutcomes(p, use) { // it would stand out among the merged steps, as if it meant something
				return nil, ""
			}
		case use.count == 1 && paintsOneStep(p, use):
			steps = append(steps, use)
		default: // it marks a kind of thing, and then the others do too
			return nil, ""
		}
	}
	if len(steps) < 2 || len(used)-len(steps)+1 > limit || mentionsColor(p, used) || !formOneChain(p, steps) {
		return nil, ""
	}
	calm := max(slices.IndexFunc(steps, func(step rampUse) bool { return !slices.Contains(alarmingRamps, step.ramp) }), 0)
	into = steps[calm].ramp
	return slices.Delete(steps, calm, calm+1), into
}

// paintsOneStep reports whether a ramp's one use is a class that paints a single node, which an arrow joins to the others.
func paintsOneStep(p *engine.Pass, use rampUse) bool {
	s, class, painted := p.Scenes()[0], p.Host.Diagram.ClassFor(use.ramp), 0
	for _, shape := range s.Shapes {
		if !hasRampClass(shape, class) || !shape.Closed {
			continue
		}
		if painted++; shape.Role != scene.Node || !s.Connected(shape) {
			return false
		}
	}
	return painted == 1 && use.at.Of(p.Code) == class && !p.Styles().OwnClass(class) && !p.Scripts().Mentions(class)
}

// formOneChain reports whether the arrows lead from each step to the next. In a map of services they fan out, or go both ways.
func formOneChain(p *engine.Pass, steps []rampUse) bool {
	s, next, reached := p.Scenes()[0], map[*scene.Shape][]*scene.Shape{}, map[*scene.Shape]bool{}
	for _, arrow := range s.Arrows() {
		from, to := arrow.Nodes[0], arrow.Nodes[1]
		if arrow.Heads[0] && arrow.Heads[1] {
			return false
		} else if arrow.Heads[0] {
			from, to = to, from
		}
		if from != nil && to != nil && from != to {
			next[from] = append(next[from], to)
		}
	}
	isStep := func(node *scene.Shape) bool {
		return slices.ContainsFunc(steps, func(step rampUse) bool { return hasRampClass(node, p.Host.Diagram.ClassFor(step.ramp)) })
	}
	// The chain goes on to the one node that is a step or leads further. In a chain of three or more, a side branch may end at once, as in "Failed".
	for _, start := range s.Shapes {
		count := 0
		clear(reached)
		for node := start; node != nil && isStep(start) && !reached[node]; {
			if reached[node] = true; isStep(node) {
				count++
			}
			onward := slices.DeleteFunc(slices.Clone(next[node]), func(n *scene.Shape) bool {
				return reached[n] || len(steps) > 2 && !isStep(n) && next[n] == nil
			})
			if node = nil; len(onward) == 1 {
				node = onward[0]
			}
		}
		if count == len(steps) {
			return true
		}
	}
	return false
}

// paintsOutcomes reports whether no arrow leaves the nodes of a ramp, as none leaves "Done" or "Failed".
func paintsOutcomes(p *engine.Pass, use rampUse) bool {
	s, class := p.Scenes()[0], p.Host.Diagram.ClassFor(use.ramp)
	return !slices.ContainsFunc(s.Connectors, func(arrow *scene.Shape) bool {
		from := s.NodeAt(arrow.Outline().Ends()[0])
		return from != nil && hasRampClass(from, class)
	})
}

func hasRampClass(shape *scene.Shape, class string) bool {
	return shape.Element.HasClass(class) || shape.Element.Parent.HasClass(class)
}

// mentionsColor reports whether any text names one of the ramps, or speaks of colours.
func mentionsColor(p *engine.Pass, used []rampUse) bool {
	words := []string{"color", "colour", "legend", "orange", "violet"}
	for _, use := range used {
		words = append(words, use.ramp)
	}
	for _, n := range p.Doc.Elements {
		if !n.Is("script", "style") && slices.ContainsFunc(n.Children, func(c *markup.Node) bool {
			return slices.ContainsFunc(strings.FieldsFunc(strings.ToLower(c.Data.Value),
				func(r rune) bool { return !unicode.IsLetter(r) }), func(word string) bool {
				return slices.Contains(words, strings.TrimSuffix(word, "s")) || strings.Contains(word, "色")
			})
		}) {
			return true
		}
	}
	return false
}

func mergeHint(p *engine.Pass, steps []rampUse, into string) string {
	var classes []string
	for _, step := range steps {
		classes = append(classes, p.Host.Diagram.ClassFor(step.ramp))
	}
	return "write " + p.Host.Diagram.ClassFor(into) + " for " + engine.List(classes, "and")
}

func mergeSteps(p *engine.Pass, steps []rampUse, into string) (edits edit.Edits) {
	for _, step := range steps {
		edits = append(edits, edit.Replace(step.at, p.Host.Diagram.ClassFor(into))...)
	}
	return edits
}
