package graph

import (
	"slices"

	"widgetlint/internal/model/scene"
)

// hasAxes reports whether a long level line and a long upright one meet and lead nowhere, in a drawing that is no network of nodes.
func (g *Graph) hasAxes() bool {
	const long, network = 80, 2
	var level, upright []*Line
	joining := 0
	for _, l := range g.Lines {
		switch loose := slices.Contains(l.Ends[:], End{}); {
		case l.Role == scene.Connector && l.Ends[0].On.IsNode() && l.Ends[1].On.IsNode():
			joining++
		case loose && l.Box.Height() == 0 && l.Box.Width() > long:
			level = append(level, l)
		case loose && l.Box.Width() == 0 && l.Box.Height() > long:
			upright = append(upright, l)
		}
	}
	return joining < network && slices.ContainsFunc(level, func(x *Line) bool {
		return slices.ContainsFunc(upright, func(y *Line) bool { return x.Box.Gap(y.Box) < 2 })
	})
}

// hasOutlines reports whether many of the large shapes are drawn freely, and are not the diamonds and cylinders that arrows join.
func (g *Graph) hasOutlines() bool {
	const large = 1500 // square pixels
	free := 0
	for _, p := range g.Parts {
		joined := func(l *Line) bool {
			return l.Role == scene.Connector && l.Headed() && (l.Ends[0].On == p || l.Ends[1].On == p)
		}
		if p.Shape != nil && p.Element.Is("path", "polygon") && p.Box.Area() > large && !slices.ContainsFunc(g.Lines, joined) {
			free++
		}
	}
	return free > max(len(g.Scene.Nodes)/3, 1)
}
