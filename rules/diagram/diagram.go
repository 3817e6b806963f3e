// Package diagram holds the rules on what a browser would show: the geometry
// of a drawing, and text against its background in each theme.
package diagram

import (
	"math"

	"widgetlint/internal/geom"
	"widgetlint/internal/scene"
	"widgetlint/rules"
	"widgetlint/spec"
)

// diagrams returns the scenes whose shapes are nodes and connectors. In art they are just shapes.
func diagrams(p *rules.Pass) []*scene.Scene {
	if p.Module == spec.ModuleArt {
		return nil
	}
	return p.Scenes()
}

// fontSlack returns how far a text of some width may be off, since the host's font is not quite Inter.
func fontSlack(width float64) float64 { return 1 + .025*width }

func mention(item *scene.Item, what string) []rules.Mention {
	return []rules.Mention{{Span: item.Source().Tag, Message: what}}
}

var directions = [...]string{geom.East: "to the right", geom.South: "down", geom.West: "to the left", geom.North: "up"}

// shortestMove words the shortest straight move that takes a box off an obstacle and to a free place, or returns "".
func shortestMove(box, obstacle geom.Box, free func(moved geom.Box) bool) (move string) {
	least := math.Inf(1)
	for heading, distance := range [...]float64{
		geom.East: obstacle.Right - box.Left, geom.South: obstacle.Bottom - box.Top, geom.West: box.Right - obstacle.Left, geom.North: box.Bottom - obstacle.Top,
	} {
		distance = math.Ceil(distance)
		if step := geom.Heading(heading).Step().Scale(distance); distance < least && free(geom.Translate(step.X, step.Y).ApplyBox(box)) {
			least, move = distance, rules.Pixels(distance)+" px "+directions[heading]
		}
	}
	return move
}
