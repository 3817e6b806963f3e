package markup

// foreignStart handles a start tag inside SVG or MathML. It reports false if the tag is HTML.
func (p *parser) foreignStart(n *Node) bool {
	top := p.top()
	if top.Space == HTML || integrationPoint(top) {
		return false
	}
	if leavesForeignContent(n) {
		p.leaveForeignContent(n.Name)
		return false
	}
	n.Space = top.Space
	top.adopt(n)
	if !n.SelfClosed {
		p.stack = append(p.stack, n)
	}
	return true
}

// foreignEnd handles an end tag inside SVG or MathML. It reports false if the tag is HTML.
func (p *parser) foreignEnd(name string) bool {
	if name == "br" || name == "p" {
		p.leaveForeignContent(name)
		return false
	}
	for i := len(p.stack) - 1; i > 0 && p.stack[i].Space != HTML; i-- {
		if p.stack[i].Name == name {
			p.closeAt(i)
			return true
		}
	}
	return false
}

func (p *parser) leaveForeignContent(name string) {
	i := len(p.stack)
	for i > 1 && p.stack[i-1].Space != HTML && !integrationPoint(p.stack[i-1]) {
		i--
	}
	if i < len(p.stack) {
		if p.stack[i].Space == SVG {
			p.fault(EndsSVG, name, p.stack[i])
		}
		p.popTo(i)
	}
}
