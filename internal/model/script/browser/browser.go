// Package browser knows the names that a browser gives to a script. They come from tables that are
// generated from the npm packages globals and @mdn/browser-compat-data.
package browser

import (
	_ "embed"
	"strings"

	"widgetlint/internal/model/markup"
)

//go:generate go test -run TestTables -update

// Each table is sorted, and has a name on each line. A member that only some elements have starts with their kind: "input.value".
var (
	//go:embed globals.txt
	globals string
	//go:embed members.txt
	members string
)

// Global reports whether the language or the browser defines a global of this name.
func Global(name string) bool { return has(globals, name) }

// InHandler reports whether an event handler finds the name on its element, its form or the document.
func InHandler(name string, element *markup.Node) bool {
	switch {
	case has(members, name):
		return true
	case element.Space == markup.SVG:
		return name == "evt" || has(members, "svg."+name)
	case element.Closest("form") != nil && has(members, "form."+name):
		return true
	case element.Is("div", "span", "li", "td", "tr", "p", "i", "label"):
		return false
	case element.Is("button", "input", "select", "textarea"):
		return has(members, element.Name+"."+name)
	}
	return has(members, "other."+name)
}

// has searches the table as it is, so that nothing is built at start-up.
func has(table, name string) bool {
	for table != "" {
		start := strings.LastIndexByte(table[:len(table)/2], '\n') + 1
		line, rest, _ := strings.Cut(table[start:], "\n")
		switch strings.Compare(name, strings.TrimSuffix(line, "\r")) {
		case 0:
			return true
		case -1:
			table = table[:start]
		default:
			table = rest
		}
	}
	return false
}
