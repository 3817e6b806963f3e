package scene

import "widgetlint/internal/model/markup"

// setMoversApart makes a part of each group that moves as one, and leaves its items without a place in the scene itself.
func (b *builder) setMoversApart() {
	s := b.scene
	var parts map[*markup.Node]*Scene
	partOf := func(item *Item) *Scene {
		if parts == nil {
			parts = map[*markup.Node]*Scene{}
		}
		if parts[item.Mover] == nil {
			parts[item.Mover] = &Scene{Root: s.Root, View: s.View, Changes: true}
			s.Parts = append(s.Parts, parts[item.Mover])
		}
		return parts[item.Mover]
	}
	for _, label := range s.Labels {
		if label.Mover != nil {
			part := partOf(&label.Item)
			part.Labels, label.Moves = append(part.Labels, b.labels.Copy(label)), true
		}
	}
	for _, shape := range s.Shapes {
		if part := parts[shape.Mover]; part != nil { // without a label there is nothing to check
			part.Shapes = append(part.Shapes, b.shapes.Copy(shape))
		}
		shape.Moves = shape.Mover != nil
	}
	for _, part := range s.Parts {
		part.classify(b.lists, b.styles.Host.Diagram.ArrowClass)
	}
}
