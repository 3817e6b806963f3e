package sandbox

import (
	"cmp"
	"slices"
	"strings"

	"widgetlint/internal/engine"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/style"
)

// The images and fonts that a widget loads.

func checkImages(p *engine.Pass) {
	origins := p.Sandbox.ImageOrigins
	if slices.Contains(origins, "*") {
		return
	}
	for n := range p.ByName("img", "image", "video") {
		var address *markup.Attr
		switch n.Name {
		case "img":
			address = n.Attr("src")
		case "image":
			address = cmp.Or(n.Attr("href"), n.Attr("xlink:href"))
		case "video":
			address = n.Attr("poster")
		}
		if address != nil && isLoaded(address.Value.Value) {
			checkAddress(p, "image", address.Value.Value, address.Span, origins)
		}
	}
	for _, d := range p.Styles().WithFunctions {
		if d.Plain || !d.Written() || d.Block.Origin == style.Utility || !takesImage(d.Property) {
			continue
		}
		css.Walk(d.Values, func(v *css.Value) bool {
			if v.Kind == css.URL && isLoaded(v.Text) {
				checkAddress(p, "image", v.Text, d.SpanOf(v), origins)
			}
			return true
		})
	}
}

func takesImage(property string) bool {
	return property == "background" || property == "content" || strings.HasSuffix(property, "-image")
}

// isLoaded reports whether an address is outside the widget. "#" is what a placeholder has, and "#id" is in the widget.
func isLoaded(address string) bool { return !strings.HasPrefix(strings.TrimSpace(address), "#") }

// checkFonts flags a font of which no source can be loaded.
func checkFonts(p *engine.Pass) {
	origins := p.Sandbox.FontOrigins
	for _, rule := range p.Styles().AtRules {
		for _, d := range rule.Declarations {
			if rule.At != "font-face" || d.Property != "src" {
				continue
			}
			first := css.Find(d.Values, func(v *css.Value) bool { return v.Kind == css.URL })
			allowed := css.Find(d.Values, func(v *css.Value) bool { return v.Kind == css.URL && blocked(v.Text, origins) == "" })
			if first != nil && allowed == nil {
				checkAddress(p, "font", first.Text, rule.Block.Source.Span(first.Start, first.End), origins)
			}
		}
	}
}
