package markup

// The element categories of the HTML standard's parser.

var headings = []string{"h1", "h2", "h3", "h4", "h5", "h6"}

// Void reports whether an HTML element never has content or an end tag.
func Void(name string) bool {
	switch name {
	case "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "track", "wbr":
		return true
	}
	return false
}

func holdsRawText(name string) bool {
	switch name {
	case "script", "style", "textarea", "title", "iframe", "noembed", "noframes", "noscript", "xmp", "plaintext":
		return true
	}
	return false
}

func endsParagraph(name string) bool {
	switch name {
	case "address", "article", "aside", "blockquote", "center", "details", "dialog", "dir", "div", "dl",
		"fieldset", "figcaption", "figure", "footer", "header", "hgroup", "main", "menu", "nav", "ol", "p",
		"search", "section", "summary", "ul", "h1", "h2", "h3", "h4", "h5", "h6", "pre", "listing", "form",
		"li", "dd", "dt", "table", "hr", "xmp", "plaintext":
		return true
	}
	return false
}

func isFormatting(name string) bool {
	switch name {
	case "a", "b", "big", "code", "em", "font", "i", "nobr", "s", "small", "strike", "strong", "tt", "u":
		return true
	}
	return false
}

func fencesFormatting(name string) bool {
	switch name {
	case "td", "th", "caption", "template", "object", "applet", "marquee":
		return true
	}
	return false
}

func isTablePart(name string) bool {
	switch name {
	case "caption", "colgroup", "col", "thead", "tbody", "tfoot", "tr", "td", "th":
		return true
	}
	return false
}

func holdsOnlyTableParts(n *Node) bool {
	return n.Space == HTML && n.Is("table", "thead", "tbody", "tfoot", "tr", "colgroup")
}

// special elements stop a stray end tag from closing what is around them.
func special(n *Node) bool {
	if n.Space != HTML {
		return integrationPoint(n)
	}
	return endsParagraph(n.Name) && n.Name != "dialog" || fencesFormatting(n.Name) || isTablePart(n.Name) || n.Is("button", "select")
}

// integrationPoint reports whether a foreign element's content is HTML again.
func integrationPoint(n *Node) bool {
	return n.Space == SVG && n.Is("foreignobject", "desc", "title") ||
		n.Space == MathML && n.Is("mi", "mo", "mn", "ms", "mtext")
}

// leavesForeignContent reports whether a start tag ends the SVG or MathML around it.
func leavesForeignContent(n *Node) bool {
	switch n.Name {
	case "b", "big", "blockquote", "body", "br", "center", "code", "dd", "div", "dl", "dt", "em", "embed",
		"h1", "h2", "h3", "h4", "h5", "h6", "head", "hr", "i", "img", "li", "listing", "menu", "meta", "nobr",
		"ol", "p", "pre", "ruby", "s", "small", "span", "strong", "strike", "sub", "sup", "table", "tt", "u", "ul", "var":
		return true
	}
	return n.Name == "font" && (n.Attr("color") != nil || n.Attr("face") != nil || n.Attr("size") != nil)
}
