// Package diagram holds the rules on what a browser would show: the geometry
// of a drawing, and text against its background in each theme.
package diagram

import (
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
