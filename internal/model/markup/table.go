package markup

import "slices"

// tableContext returns the index of the nearest open part of a table, or -1.
func (p *parser) tableContext() int {
	for i, n := range slices.Backward(p.stack) {
		if n.Space == HTML && (isTablePart(n.Name) || n.Is("table", "template")) {
			return i
		}
	}
	return -1
}

// makeRoomInTable ends and implies elements until the table part n fits
// into the current one. It reports false if n has no place here.
func (p *parser) makeRoomInTable(n *Node) bool {
	for {
		i := p.tableContext()
		if i < 0 {
			return false
		}
		p.popTo(i + 1)
		cell, between := n.Is("td", "th"), ""
		switch context := p.stack[i]; {
		case context.Name == "template",
			context.Name == "tr" && cell,
			context.Name == "colgroup" && n.Name == "col",
			context.Is("thead", "tbody", "tfoot") && n.Name == "tr":
			return true
		case context.Is("thead", "tbody", "tfoot") && cell:
			between = "tr"
		case context.Name == "table" && (cell || n.Name == "tr"):
			between = "tbody"
		case context.Name == "table" && n.Name == "col":
			between = "colgroup"
		case context.Name == "table":
			return true
		case i == 0:
			return false
		}
		if between == "" {
			p.popTo(i)
		} else {
			p.open(p.implied(between))
		}
	}
}

// place appends n to parent, unless parent is a table that cannot hold it:
// then n goes in front of the table.
func (p *parser) place(n, parent *Node) {
	table := (*Node)(nil)
	if holdsOnlyTableParts(parent) && !isTablePart(n.Name) && !n.Is("script", "style", "template", "form") {
		table = parent.Closest("table")
	}
	if table == nil || table == p.doc.Root {
		parent.adopt(n)
		return
	}
	p.fault(MovedOutOfTable, n.Name, table)
	n.Parent = table.Parent
	for i, sibling := range slices.Backward(n.Parent.Children) {
		if sibling == table {
			n.Parent.Children = slices.Insert(n.Parent.Children, i, n)
			break
		}
	}
}
