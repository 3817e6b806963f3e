package structure

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"widgetlint/internal/engine"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/markup"
)

// The parts of malformed-markup that only SVG has.

// checkXML reports why a file that is opened as an image shows an error instead. An HTML parser forgives all of it.
func checkXML(p *engine.Pass) {
	if !p.SVGFile || p.Image() == nil {
		return
	}
	if fault := markup.CheckXML(p.Code); fault != nil {
		p.ReportUnless(p.TemplateDoubt(), engine.Problem{
			Span: fault.Span, Message: fault.Cause + ", so the file is not well-formed XML and does not open as an image", Hint: fault.Remedy,
		})
	}
}

// checkSizes reports shapes that are not drawn because of a negative size.
func checkSizes(p *engine.Pass) {
	for n := range p.ByName("rect") {
		checkSize(p, n, "width", "x")
		checkSize(p, n, "height", "y")
	}
	for n := range p.ByName("circle") {
		checkSize(p, n, "r", "")
	}
}

// checkSize judges one attribute. start names the one that the size is measured from, if any.
func checkSize(p *engine.Pass, n *markup.Node, name, start string) {
	a := n.Attr(name)
	if a == nil || n.Space != markup.SVG || !strings.HasPrefix(a.Value.Value, "-") {
		return
	}
	size, err := strconv.ParseFloat(strings.TrimRight(a.Value.Value, "px%"), 64)
	animated := slices.ContainsFunc(n.Children, func(c *markup.Node) bool { return c.Get("attributename") == name })
	if err != nil || size == 0 || animated || p.Named(n) || p.Styles().Winner(n, p.Theme(), name).Exists() {
		return
	}
	hint := name + `="` + a.Value.Value[1:] + `"`
	from, err := strconv.ParseFloat(cmp.Or(n.Get(start), "0"), 64)
	if start != "" && err == nil && !strings.HasSuffix(a.Value.Value, "%") {
		hint = start + `="` + geom.Format(from+size) + `" ` + hint
	} else if start != "" {
		hint += ", and move its " + start + " back by as much"
	}
	p.Report(engine.Problem{
		Span: a.Span, Message: "a <" + n.Name + "> with " + engine.Brief(a.Span.Of(p.Code)) + " is not drawn", Hint: "write " + hint,
	})
}
