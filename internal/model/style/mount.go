package style

import (
	"widgetlint/internal/base/arena"
	"widgetlint/internal/model/markup"
)

// Mount resolves the cascade for a piece that [markup.Document.Mount] has put into the widget.
// Its declarations are not added to All, and no rule gains its elements as targets.
// Mount reports false once all such pieces together have matched too much.
func (s *Styles) Mount(piece *markup.Document) bool {
	if s.mountWork == nil {
		s.mountWork = newBudget(0)
	}
	work, err := s.work, s.err
	s.work, s.mounting = s.mountWork, true
	defer func() { s.work, s.err, s.mounting = work, err, false }()

	c := s.newCascade(piece)
	index := newElementIndex(piece, s.Host.Root)
	for around := piece.First().Parent; around != nil; around = around.Parent {
		for _, class := range around.Classes {
			if s.Host.RampOf(class) != "" && index.byClass[class] == nil {
				index.classes = append(index.classes, class) // its rules reach into the piece
			}
		}
	}
	c.match(s.groups, index)
	return s.work.left > 0 && s.err == err
}

func (s *Styles) newCascade(doc *markup.Document) *cascade {
	s.cascades[doc] = arena.Keep(doc.Arena, &cascade{
		styles: s, doc: doc, own: s.addElements(doc), store: arena.Of[entry](doc.Arena),
	})
	return s.cascades[doc]
}
