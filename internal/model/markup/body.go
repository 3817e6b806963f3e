package markup

import "slices"

// startTag handles a start tag in HTML content.
func (p *parser) startTag(n *Node) {
	switch {
	case n.Is("html", "head", "body"):
		p.doc.PageTags = append(p.doc.PageTags, n)
		for _, around := range []*Node{p.doc.Page, p.doc.Root.Parent} {
			if around.Name == n.Name && around.Attrs == nil && !p.doc.Piece {
				around.Attrs, around.attrBits, around.Classes = n.Attrs, n.attrBits, n.Classes
			}
		}
		return
	case n.Is("frameset", "frame"), n.Name == "form" && p.form != nil, isTablePart(n.Name) && !p.makeRoomInTable(n):
		p.fault(TagDropped, n.Name, nil)
		return
	case n.Name == "image":
		n.Name = "img"
	case n.Name == "svg":
		n.Space = SVG
	case n.Name == "math":
		n.Space = MathML
	}
	p.endSiblings(n)
	if !endsParagraph(n.Name) && !isTablePart(n.Name) && !holdsRawText(n.Name) && !n.Is("link", "meta", "base", "template") {
		p.reopenFormatting()
	}
	if n.Name == "form" {
		p.form = n
	}
	if Void(n.Name) || n.SelfClosed && n.Space != HTML || n.Name == "form" && holdsOnlyTableParts(p.top()) {
		p.place(n, p.top())
		return
	}
	if n.SelfClosed {
		p.fault(SlashIgnored, n.Name, n)
	}
	p.open(n)
	p.rawText = holdsRawText(n.Name)
	if isFormatting(n.Name) {
		p.addFormatting(n)
	} else if fencesFormatting(n.Name) {
		p.formatting = append(p.formatting, nil)
	}
}

// endSiblings implies the end tags that the start tag n stands for.
func (p *parser) endSiblings(n *Node) {
	notTop := func(*Node) bool { return true }
	switch n.Name {
	case "li":
		p.end(boundsListItem, "li")
	case "dd", "dt":
		p.end(boundsListItem, "dd", "dt")
	case "button":
		p.end(boundsScope, "button")
	case "input", "select":
		p.end(boundsScope, "select")
	case "option":
		p.end(notTop, "option")
	case "optgroup":
		p.end(notTop, "option")
		p.end(notTop, "optgroup")
	case "rt", "rp":
		p.end(notTop, "rt", "rp", "rb")
	case "table":
		if i := p.tableContext(); i > 0 && holdsOnlyTableParts(p.stack[i]) {
			p.end(boundsTableScope, "table")
		}
	case "a":
		if i := p.activeFormatting("a"); i >= 0 {
			outer := p.formatting[i]
			p.endFormatting("a", false)
			p.formatting, p.stack = without(p.formatting, outer), without(p.stack, outer)
		}
	}
	if endsParagraph(n.Name) {
		p.end(boundsButtonScope, "p")
	}
	if n.Is(headings...) {
		p.end(notTop, headings...)
	}
}

// endTag handles an end tag in HTML content.
func (p *parser) endTag(name string) {
	switch {
	case name == "html" || name == "head" || name == "body":
		p.pageTag(name)
	case name == "br":
		br := p.implied("br")
		br.Tag, br.End = p.token, p.token.End
		p.startTag(br)
	case name == "p":
		if p.find(boundsButtonScope, "p") == 0 {
			p.open(p.implied("p"))
		}
		p.closeAt(p.find(boundsButtonScope, "p"))
	case name == "li":
		p.closeAt(p.find(boundsListScope, name))
	case name == "form":
		p.endForm()
	case name == "table" || isTablePart(name):
		p.closeAt(p.find(boundsTableScope, name))
	case name == "template":
		p.closeAt(p.find(func(*Node) bool { return false }, name))
	case slices.Contains(headings, name):
		p.closeAt(p.find(boundsScope, headings...))
	case endsParagraph(name) || fencesFormatting(name) || name == "button" || name == "select":
		p.closeAt(p.find(boundsScope, name))
	case isFormatting(name):
		p.endFormatting(name, true)
	default:
		p.closeAt(p.find(special, name))
	}
}

// endForm closes the form alone: what is open inside it stays open.
func (p *parser) endForm() {
	form := p.form
	p.form = nil
	if i := p.find(boundsScope, "form"); i > 0 && p.stack[i] == form {
		for p.top().Is("p", "li", "dd", "dt", "option", "optgroup") {
			p.popTo(len(p.stack) - 1)
		}
		form.EndTag, form.End = p.token, p.token.End
		p.stack = without(p.stack, form)
	}
}

func without(list []*Node, n *Node) []*Node {
	for i, other := range slices.Backward(list) {
		if other == n {
			return slices.Delete(list, i, i+1)
		}
	}
	return list
}
