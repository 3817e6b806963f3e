package structure

import (
	"slices"
	"strings"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model/markup"
	"widgetlint/rules"
)

// NoDocumentTags flags the tags of a whole page.
var NoDocumentTags = &engine.Rule{
	Rule: rules.Rule{
		ID:       "no-document-tags",
		Concern:  rules.Structure,
		Summary:  "A doctype, `<html>`, `<head>` or `<body>`",
		Reason:   "A widget goes into the host's page. The browser drops these tags there, and may drop the attributes that they carry.",
		Allows:   "The prolog and doctype of an SVG file. Every widget of a host that takes whole documents.",
		Severity: rules.Error,
		Impact:   rules.Guideline,
		Fix:      rules.UnsafeFix,
		Example:  rules.Example{Bad: "<!DOCTYPE html>\n<html><body><p>Sales</p></body></html>", Good: "<p>Sales</p>"},
		Streams:  true,
	},
	FragmentsOnly: true,
	Advice: func(s engine.Setup) string {
		if s.Host.Documents {
			return ""
		}
		return "Write a fragment: no doctype, <html>, <head> or <body>."
	},
	Check: checkDocumentTags,
}

func checkDocumentTags(p *engine.Pass) {
	reported := map[string]bool{}
	var fix edit.Edits
	hint := "remove the doctype, <html>, <head> and <body>, and keep the style and content inside them"
	for _, n := range p.Doc.PageTags {
		written := strings.ToLower(n.Tag.Of(p.Code))
		if reported[n.Name] || n.Name == "!doctype" && strings.Contains(written, "svg") {
			continue
		}
		if len(reported) == 0 {
			if fix = unwrapPage(p); fix == nil {
				hint += "; move their attributes to a <div> around that"
			}
		}
		reported[n.Name] = true
		p.Report(engine.Problem{Span: n.Tag, Message: "<" + n.Name + "> belongs to a whole page, and a widget is a fragment", Hint: hint, Fix: fix})
	}
}

// unwrapPage removes the page's tags, and the title and meta tags that only a page has use for.
func unwrapPage(p *engine.Pass) edit.Edits {
	edits := edit.Nothing
	for _, n := range p.Doc.PageTags {
		if slices.ContainsFunc(n.Attrs, mayShow) {
			return nil // the author needs it somewhere else
		}
		edits = edit.All(edits, edit.Delete(p.Code, n.Tag))
	}
	for n := range p.Doc.Root.Elements() {
		if n.Is("title", "meta") {
			edits = edit.All(edits, edit.RemoveElement(n))
		}
	}
	return edits
}

// mayShow reports whether the picture may depend on an attribute of a page's tag. A selector or a script can go by any, as by data-theme.
func mayShow(a markup.Attr) bool {
	switch name, _, _ := strings.Cut(a.Name, ":"); name {
	case "lang", "xml", "xmlns":
		return false
	case "dir":
		return !strings.EqualFold(a.Value.Value, "ltr")
	}
	return true
}
