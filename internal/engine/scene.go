package engine

import (
	"slices"

	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/scene"
	"widgetlint/spec"
)

// What the rules on SVG have in common.

// Diagrams returns the scenes whose shapes are nodes and connectors. In art they are just shapes.
func (p *Pass) Diagrams() []*scene.Scene {
	if p.Module == spec.ModuleArt {
		return nil
	}
	return p.Drawings()
}

// Drawings returns the scenes, and the parts of them that move as one.
func (p *Pass) Drawings() []*scene.Scene {
	all := slices.Clip(p.Scenes())
	for _, s := range p.Scenes() {
		all = append(all, s.Parts...)
	}
	return all
}

// MentionItem returns a drawn item as the other place of a problem.
func MentionItem(item *scene.Item, what string) []Mention {
	return []Mention{{Span: item.Source().Tag, Message: what}}
}

// Direction words a heading as a move, such as "to the left".
func Direction(h geom.Heading) string {
	return [...]string{geom.East: "to the right", geom.South: "down", geom.West: "to the left", geom.North: "up"}[h]
}

// Move words a displacement, such as "12 px down".
func Move(by geom.Point) string {
	if by.X != 0 && by.Y != 0 {
		return Move(geom.Point{X: by.X}) + " and " + Move(geom.Point{Y: by.Y})
	}
	return Pixels(by.Distance(geom.Point{})) + " px " + Direction(geom.HeadingOf(by))
}

// Edge names the side of a box that faces a heading.
func Edge(h geom.Heading) string {
	return [...]string{geom.East: "right", geom.South: "bottom", geom.West: "left", geom.North: "top"}[h]
}

// varies reports whether a script or an animation may change how an SVG element looks.
func (p *Pass) varies(n *markup.Node) bool {
	if slices.ContainsFunc(n.Children, func(c *markup.Node) bool { return c.Is("animate", "set") }) {
		return true
	}
	for ; n.Name != "svg"; n = n.Parent {
		if p.Named(n) || p.Styles().Value(n, "animation", "animation-name") != nil {
			return true
		}
	}
	return false
}

// Point words a position, such as "120,48".
func Point(p geom.Point) string { return geom.Format(p.X) + "," + geom.Format(p.Y) }
