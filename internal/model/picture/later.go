package picture

import (
	"slices"
	"strings"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/model"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/internal/model/style"
)

// LaterTexts visits the text that a script or a click brings on screen, and text whose colours they change.
func (p *Picture) LaterTexts(visit func(*Mark)) {
	if p.later == nil && p.hasOwnColors() {
		p.later = p.findLaterTexts()
	}
	for _, marks := range p.later {
		for i := range marks {
			visit(&marks[i])
		}
	}
}

// findLaterTexts returns the hidden texts, and then those of each variant.
func (p *Picture) findLaterTexts() [][]Mark {
	store := arena.Of[Mark](p.Doc.Arena)
	marks := store.Reserve(len(p.Doc.Elements))
	for _, n := range p.Doc.Written() {
		if holdsOwnText(n) && !p.isShown(n) && p.showsAsItIs(n) {
			marks = p.appendText(marks, n, true)
		}
	}
	all, mermaid := [][]Mark{store.Trim(marks)}, len(p.Variants()) > 0 && p.UsesMermaid()
	for _, v := range p.Variants() {
		marks = store.Trim(p.appendVariant(store.Reserve(len(v.Root.Doc.Elements)), v, mermaid))
		for i := range marks {
			for j, theme := range p.Themes {
				if v.Theme != "" && theme != v.Theme || isOnlyDimmed(marks[i].Views[j]) {
					marks[i].Views[j] = View{}
				}
			}
		}
		all = append(all, marks)
	}
	return all
}

// LaterBoxes visits the backgrounds that scripts bring on screen. A mark is valid only during its visit.
func (p *Picture) LaterBoxes(visit func(*Mark)) {
	if !p.hasOwnColors() {
		return
	}
	var box Mark
	for _, v := range p.Variants() {
		for _, n := range v.Root.Subtree() {
			if v.Theme == "" && n.Space == markup.HTML && p.Styles().Of(n).Background.Shows() && !p.isUncertain(n) {
				box = p.boxOf(n, true)
				visit(&box)
			}
		}
	}
}

// isOnlyDimmed reports whether text would be readable without its opacity. A script dims what is done with or ruled out.
func isOnlyDimmed(v View) bool {
	dimmed := v.Opacity < 1
	v.Opacity = 1
	return dimmed && v.Contrast() >= Readable
}

// hasOwnColors reports whether anything is painted other than by the host, whose colours suit each other.
func (p *Picture) hasOwnColors() bool {
	for range p.Scripts().Calls("fillText") {
		return true
	}
	return len(p.Styles().Literals()) > 0 || p.Scripts().MaySpellColors || p.Scripts().ComputesBackground
}

func (p *Picture) appendVariant(marks []Mark, v model.Variant, mermaid bool) []Mark {
	var shapes []*markup.Node // of the present <svg>
	for _, n := range v.Root.Subtree() {
		switch {
		case n.Name == "svg" && n.Parent.Space != markup.SVG:
			shapes = shapes[:0]
		case n.Space == markup.SVG && (n.IsShape() || n.Is("image", "use", "foreignobject")):
			shapes = append(shapes, n)
		case !n.OwnsWords() || isDisabled(n) || p.isUncertain(n) || !p.isShown(n) && !p.showsAsItIs(n):
		case mermaid && n.Name == "div" && n.ShownText() == script.Hole: // its drawing, and no words
		case holdsOwnText(n):
			marks = p.appendText(marks, n, true)
		case n.Is("text", "tspan"):
			marks = p.appendBuiltLabel(marks, n, shapes)
		}
	}
	return marks
}

// isDisabled reports whether n is in a control that is faint on purpose.
func isDisabled(n *markup.Node) bool {
	control := n.Closest("button", "fieldset")
	return control != nil && control.Attr("disabled") != nil
}

// isUncertain reports whether a script styles n, or an element around it, in a way that is not known.
func (p *Picture) isUncertain(n *markup.Node) bool {
	untraced := p.Evaluated().Untraced
	for ; n != nil && n.Doc.Piece; n = n.Parent {
		for i := range n.Attrs {
			if a := &n.Attrs[i]; script.HasHole(a.Name) || a.Name == "class" && script.HasHole(a.Value.Value) ||
				a.Name == "style" && hasUnknownDeclaration(a.Value.Value) {
				return true
			}
		}
		if slices.ContainsFunc(untraced, func(name string) bool { return isFoundBy(n, name) }) {
			return true
		}
	}
	return false
}

// isFoundBy reports whether an id, a class or a tag, which may have holes, can be n's.
func isFoundBy(n *markup.Node, name string) bool {
	id := n.Get("id")
	prefix, _, _ := strings.Cut(name, script.Hole)
	known, _, partly := strings.Cut(id, script.Hole)
	return name == n.Name || n.HasClass(name) || n.Attr(name) != nil ||
		id != "" && (script.Fits(id, name) || partly && strings.HasPrefix(prefix, known))
}

func hasUnknownDeclaration(declarations string) bool {
	for declaration := range strings.SplitSeq(declarations, ";") {
		property, value, _ := strings.Cut(declaration, ":")
		if script.HasHole(property) || strings.TrimSpace(property) == "opacity" && script.HasHole(value) {
			return true
		}
		// `${color}20` makes a hex colour sheer, and a var() invalid.
		if _, after, ok := strings.Cut(value, ")"); ok && after != "" && strings.ContainsAny(after[:1], "0123456789abcdefABCDEF") {
			return true
		}
	}
	return false
}

// showsAsItIs reports whether hidden text can be revealed, and will then have the colours that it has now.
func (p *Picture) showsAsItIs(n *markup.Node) bool {
	if n.Closest("template", "noscript", "datalist") != nil {
		return false
	}
	for ; n.Parent != nil && (n.Doc.Piece || !p.Evaluated().Repainted[n]); n = n.Parent {
		if p.isShown(n.Parent) {
			return !p.mayBeRepainted(n) && (len(p.Scripts().All) > 0 || n.Parent.Name == "details" || p.stateRules().reveal)
		}
	}
	return false
}

// stateRules is what the rules for other states than the first one do.
type stateRules struct {
	reveal  bool
	repaint map[string][]css.Compound // by each class and id that they name beside another class or a state
	// repaintedAsShown has the classes and ids that one rule both shows and paints, such as ".open .answer".
	repaintedAsShown map[string]bool
}

func (p *Picture) stateRules() *stateRules {
	if p.rules != nil {
		return p.rules
	}
	p.rules = &stateRules{repaint: map[string][]css.Compound{}, repaintedAsShown: map[string]bool{}}
	for _, b := range p.Styles().Sheets {
		reveals := declares(b, "display", "visibility", "opacity", "clip-path") && len(b.Targets) == 0 && !b.Keyframe
		p.rules.reveal = p.rules.reveal || reveals
		for i := 0; i < len(b.Selectors) && declares(b, "color", "background", "background-color"); i++ {
			if subject := b.Selectors[i].Compounds[len(b.Selectors[i].Compounds)-1]; reveals && len(subject.Tests) == 1 {
				p.rules.repaintedAsShown[subject.Tests[0].Name] = true
			}
			for _, c := range b.Selectors[i].Compounds {
				for j := 0; j < len(c.Tests) && len(c.Tests) > 1; j++ {
					if list := p.rules.repaint[c.Tests[j].Name]; len(list) < style.Sample {
						p.rules.repaint[c.Tests[j].Name] = append(list, c)
					}
				}
			}
		}
	}
	return p.rules
}

func declares(b *style.Block, properties ...string) bool {
	return slices.ContainsFunc(b.Declarations, func(d css.Declaration) bool { return slices.Contains(properties, d.Property) })
}

// mayBeRepainted reports whether the class or the state that reveals n may bring other colours.
func (p *Picture) mayBeRepainted(n *markup.Node) bool {
	lacks := func(t css.Test) bool { return t.Kind == css.Class && !n.HasClass(t.Name) || t.Kind == css.Attribute }
	asksMore := func(c css.Compound) bool { return slices.ContainsFunc(c.Tests, lacks) }
	repaints := func(name string) bool {
		return slices.ContainsFunc(p.stateRules().repaint[name], asksMore) || p.stateRules().repaintedAsShown[name]
	}
	return repaints(n.Get("id")) || slices.ContainsFunc(n.Classes, repaints)
}
