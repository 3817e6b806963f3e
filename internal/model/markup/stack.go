package markup

import "slices"

func (p *parser) top() *Node { return p.stack[len(p.stack)-1] }

// open puts n into the current element and makes it the current one.
func (p *parser) open(n *Node) {
	p.place(n, p.top())
	p.stack = append(p.stack, n)
}

// popTo ends the elements from stack[i] up, where the current token starts.
func (p *parser) popTo(i int) {
	i = max(i, 1)
	for _, n := range slices.Backward(p.stack[i:]) {
		n.End = max(n.End, p.token.Start)
		if n.Space == HTML && fencesFormatting(n.Name) {
			p.dropFormattingToMarker()
		}
	}
	p.stack = p.stack[:i]
}

// closeAt ends stack[i] with the current token, which is its end tag.
func (p *parser) closeAt(i int) {
	if i > 0 {
		p.stack[i].EndTag, p.stack[i].End = p.token, p.token.End
		p.popTo(i)
	}
}

// find returns the index of the nearest open HTML element with one of the names.
// It is 0 if there is none, or if an element that bounds the search comes first.
func (p *parser) find(bounds func(*Node) bool, names ...string) int {
	for i := len(p.stack) - 1; i > 0; i-- {
		n := p.stack[i]
		if n.Space == HTML && n.Is(names...) {
			return i
		}
		if bounds(n) {
			break
		}
	}
	return 0
}

// end implies the end tag of the nearest element that find finds.
func (p *parser) end(bounds func(*Node) bool, names ...string) {
	if i := p.find(bounds, names...); i > 0 {
		p.popTo(i)
	}
}

func boundsScope(n *Node) bool {
	if n.Space != HTML {
		return integrationPoint(n)
	}
	return fencesFormatting(n.Name) || n.Is("table", "select")
}

func boundsButtonScope(n *Node) bool { return boundsScope(n) || n.Name == "button" }

func boundsListScope(n *Node) bool { return boundsScope(n) || n.Is("ul", "ol") }

func boundsTableScope(n *Node) bool { return n.Space == HTML && n.Is("table", "template") }

func boundsListItem(n *Node) bool { return special(n) && !n.Is("address", "div", "p") }
