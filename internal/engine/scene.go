package engine

import (
	"math"

	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/scene"
	"widgetlint/spec"
)

// What the rules on SVG have in common.

// Diagrams returns the scenes whose shapes are nodes and connectors. In art they are just shapes.
func (p *Pass) Diagrams() []*scene.Scene {
	if p.Module == spec.ModuleArt {
		return nil
	}
	return p.Scenes()
}

// MentionItem returns a drawn item as the other place of a problem.
func MentionItem(item *scene.Item, what string) []Mention {
	return []Mention{{Span: item.Source().Tag, Message: what}}
}

// Direction words a heading as a move, such as "to the left".
func Direction(h geom.Heading) string {
	return [...]string{geom.East: "to the right", geom.South: "down", geom.West: "to the left", geom.North: "up"}[h]
}

// ShortestMove words the shortest straight move that takes a box off an obstacle and to a free place, or returns "".
func ShortestMove(box, obstacle geom.Box, free func(moved geom.Box) bool) (move string) {
	least := math.Inf(1)
	for heading, distance := range [...]float64{
		geom.East: obstacle.Right - box.Left, geom.South: obstacle.Bottom - box.Top, geom.West: box.Right - obstacle.Left,
		geom.North: box.Bottom - obstacle.Top,
	} {
		distance = math.Ceil(distance)
		if step := geom.Heading(heading).Step().Scale(distance); distance < least && free(geom.Translate(step.X, step.Y).ApplyBox(box)) {
			least, move = distance, Pixels(distance)+" px "+Direction(geom.Heading(heading))
		}
	}
	return move
}
