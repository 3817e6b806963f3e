package layout

import (
	"cmp"
	"slices"

	"widgetlint/internal/engine"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/style"
	"widgetlint/rules"
	"widgetlint/spec"
)

// NoHiddenContent flags content that nobody can ever see.
var NoHiddenContent = &engine.Rule{
	Rule: rules.Rule{
		ID:      "no-hidden-content",
		Concern: rules.Layout,
		Summary: "Content hidden with `display: none` or `opacity: 0` that no script or rule reveals",
		Reason:  "It streams in unseen, so the widget seems to stall, and it never shows afterwards.",
		Allows: "Anything in a widget whose scripts change classes or styles. " +
			"Elements that another rule or a lasting animation shows. Inputs, and elements without words.",
		Severity: rules.Warning,
		Impact:   rules.Broken,
		Example:  rules.Example{Bad: "<p>Sales</p>\n<p style=\"display:none\">Costs</p>", Good: "<p>Sales</p>\n<p>Costs</p>"},
	},
	Advice: engine.Say("Hide nothing with display: none or opacity: 0 unless a script reveals it; a fade-in needs forwards."),
	Check:  checkHiddenContent,
}

func checkHiddenContent(p *engine.Pass) {
	// Scripts pick elements by computed ids, so one that restyles anything may reveal anything.
	if p.Scripts().HasName("display", "hidden", "classList", "className", "cssText", "setAttribute", "removeAttribute",
		"toggleAttribute", "dataset", "cloneNode") {
		return
	}
	checkUndisplayed(p)
	checkTransparent(p)
}

func checkUndisplayed(p *engine.Pass) {
	styles := p.Styles()
	var revealed subjects
	for _, n := range p.Doc.Written() {
		if !styles.Of(n).Undisplayed || styles.Of(n.Parent).Undisplayed || n.Metadata() || n.Is("option", "label") {
			continue
		}
		d := styles.Winner(n, p.Theme(), "display")
		if !d.Exists() || d.Block.Origin == style.HostSheet && !n.HasClass("hidden") || !markup.HasWords(n.ShownText()) ||
			p.Scripted(n) || shownInSomeTheme(p, n) {
			continue
		}
		if revealed == nil {
			revealed = subjectsOf(styles, func(d style.Declaration) bool {
				return d.Property == "display" && css.Keyword(d.Values) != "none"
			})
		}
		if !revealed.has(n) {
			p.Report(engine.Problem{
				Span: n.Tag, Message: engine.Quote(n.ShownText()) + " is hidden, and nothing reveals it", Hint: "show it, or remove it",
			})
		}
	}
}

func shownInSomeTheme(p *engine.Pass, n *markup.Node) bool {
	return slices.ContainsFunc(p.Themes, func(theme spec.Theme) bool { return !p.Styles().In(n, theme).Undisplayed })
}

// subjects are types, ids and classes, written as in a selector.
type subjects map[string]bool

func (s subjects) has(n *markup.Node) bool {
	return s[n.Name] || s["*"] || s["#"+n.Get("id")] || slices.ContainsFunc(n.Classes, func(c string) bool { return s["."+c] })
}

// subjectsOf returns what the rules with a certain kind of declaration are for.
func subjectsOf(styles *style.Styles, counts func(style.Declaration) bool) subjects {
	found := subjects{}
	for _, d := range styles.All {
		if d.Block.Selectors == nil || !counts(d) {
			continue
		}
		for _, s := range d.Block.Selectors {
			subject, named := s.Compounds[len(s.Compounds)-1], false
			for _, t := range subject.Tests {
				if t.Kind == css.ID || t.Kind == css.Class {
					found[map[css.TestKind]string{css.ID: "#", css.Class: "."}[t.Kind]+t.Name], named = true, true
				}
			}
			if !named {
				found[cmp.Or(subject.Type, "*")] = true
			}
		}
	}
	return found
}
