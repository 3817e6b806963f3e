package style

import (
	"strings"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/base/bloom"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/spec"
)

// elementIndex narrows down the elements that a selector has to be tried on.
type elementIndex struct {
	doc           *markup.Document
	byID, byClass map[string][]*markup.Node
	byAttribute   map[[2]string][]*markup.Node
	hidden        []*markup.Node // by the attribute, for which the browser's own sheet asks in every widget
	byPosition    map[int][]*markup.Node
	lists         *arena.Store[*markup.Node]
	classes       []string     // in order of first use
	mayHave       bloom.Filter // of byClass: a piece has few of the classes that the rules name
}

func newElementIndex(doc *markup.Document, root spec.Root) *elementIndex {
	x := arena.Keep(doc.Arena, &elementIndex{
		classes: arena.Of[string](doc.Arena).Reserve(32), doc: doc, lists: arena.Of[*markup.Node](doc.Arena),
		byID: arena.Map[string, []*markup.Node](doc.Arena), byClass: arena.Map[string, []*markup.Node](doc.Arena),
	})
	for class := range strings.FieldsSeq(root.Light["class"] + " " + root.Dark["class"]) {
		x.byClass[class] = doc.Elements[:1:1]
		x.mayHave.Add(class)
	}
	for _, n := range doc.Elements {
		if id := n.Get("id"); id != "" {
			x.byID[id] = x.lists.Append(x.byID[id], n)
		}
		if n.Attr("hidden") != nil {
			x.hidden = x.lists.Append(x.hidden, n)
		}
		for _, class := range n.Classes {
			list := x.byClass[class]
			if list == nil {
				x.classes = append(x.classes, class)
				x.mayHave.Add(class)
			}
			if list == nil || list[len(list)-1] != n {
				x.byClass[class] = x.lists.Append(list, n)
			}
		}
	}
	return x
}

// candidates returns a superset of the elements that s matches.
func (x *elementIndex) candidates(s *css.Selector) []*markup.Node {
	last := len(s.Compounds) - 1
	best := x.fitting(&s.Compounds[last])
	for i := last - 1; i >= 0 && len(best) > 0; i-- {
		anchors := x.fitting(&s.Compounds[i])
		if len(anchors) == 0 {
			return nil
		}
		switch combinator := s.Compounds[i+1].Combinator; {
		case len(anchors) >= len(best):
		case combinator == ' ' || combinator == '>':
			if inside, ok := descendantsOf(anchors, len(best)); ok {
				best = inside
			}
		case combinator == '+' && i+1 == last:
			best = nil
			for _, anchor := range anchors {
				if anchor.Next != nil {
					best = append(best, anchor.Next)
				}
			}
		}
	}
	return best
}

// fitting returns the shortest indexed list that includes every element that c matches.
func (x *elementIndex) fitting(c *css.Compound) []*markup.Node {
	const few = 256 // up to this many elements, a scan is cheaper than indexing attributes or positions
	best := x.doc.Elements
	if c.Type != "" {
		if best = x.doc.ByName(c.Type); best == nil {
			return nil
		}
	}
	for i := range c.Tests {
		list := best
		switch t := &c.Tests[i]; {
		case t.Kind == css.ID:
			list = x.byID[t.Name]
		case t.Kind == css.Class && !x.mayHave.MayHave(t.Name):
			return nil
		case t.Kind == css.Class:
			list = x.byClass[t.Name]
		case t.Kind == css.Attribute && t.Name == "hidden":
			list = x.hidden
		case t.Kind == css.Attribute && t.Operator == "=" && !t.AnyCase && t.Name != "type" && len(best) > few:
			list = x.withAttribute(t.Name, t.Value)
		case t.Kind == css.PseudoClass && t.Name == "nth-child" && t.Step == 0 && t.Args == nil && len(best) > few:
			list = x.atPosition(t.At)
		case t.Name == "root" && t.Kind == css.PseudoClass:
			list = x.doc.Elements[:1]
		case t.Name == "is" && len(t.Args) == 1 && i == 0: // the parent of a nested rule
			list = x.fitting(&t.Args[0].Compounds[len(t.Args[0].Compounds)-1])
		}
		if len(list) < len(best) {
			best = list
		}
	}
	return best
}

func (x *elementIndex) withAttribute(name, value string) []*markup.Node {
	if x.byAttribute == nil {
		x.byAttribute = map[[2]string][]*markup.Node{}
		for _, n := range x.doc.Elements {
			for i := range n.Attrs {
				key := [2]string{n.Attrs[i].Name, n.Attrs[i].Value.Value}
				x.byAttribute[key] = append(x.byAttribute[key], n)
			}
		}
	}
	return append(x.doc.Elements[:1:1], x.byAttribute[[2]string{name, value}]...) // the root's attributes are the host's
}

func (x *elementIndex) atPosition(nth int) []*markup.Node {
	if x.byPosition == nil {
		x.byPosition = map[int][]*markup.Node{}
		for _, n := range x.doc.Elements {
			x.byPosition[max(n.Nth, 1)] = append(x.byPosition[max(n.Nth, 1)], n)
		}
	}
	return x.byPosition[nth]
}

// descendantsOf returns the elements inside anchors, unless there are limit or more.
func descendantsOf(anchors []*markup.Node, limit int) (inside []*markup.Node, ok bool) {
	if len(anchors) == 1 {
		return anchors[0].Descendants(), len(anchors[0].Descendants()) < limit
	}
	covered := -1
	for _, anchor := range anchors {
		if anchor.Index > covered {
			if len(inside)+len(anchor.Descendants()) >= limit {
				return nil, false
			}
			inside, covered = append(inside, anchor.Descendants()...), anchor.Last
		}
	}
	return inside, true
}
