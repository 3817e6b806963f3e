package structure

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"widgetlint/internal/base/span"
	"widgetlint/internal/engine"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/style"
	"widgetlint/rules"
)

// LeakedSource flags code that a reader is shown as if it were text.
var LeakedSource = &engine.Rule{
	Rule: rules.Rule{
		ID:      "leaked-source",
		Concern: rules.Structure,
		Summary: "CSS or TeX that is shown as text",
		Reason:  "Rules outside <style> style nothing, and no host typesets TeX, so the reader gets the raw code.",
		Allows: "Code samples: text in <code>, <pre> or a monospace font, and CSS that stands in an element of its own. Prices. " +
			"TeX in a widget that loads KaTeX or MathJax, or is about LaTeX.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Example:  rules.Example{Bad: `<p>Area: $$\pi r^2$$</p>`, Good: `<p>Area: πr<sup>2</sup></p>`},
	},
	Advice: engine.Say("TeX is not typeset: write maths with Unicode, <sup> and <sub>. Keep all CSS inside <style>."),
	Check:  checkLeaks,
}

func checkLeaks(p *engine.Pass) {
	typesets := sync.OnceValue(func() bool { return p.Spells("katex", "mathjax", "temml", "mathlive", "latex") })
	for _, n := range p.Content() {
		if n.Kind != markup.Text || !mayBeSource(n.Data.Value) || isSample(p, n.Parent) && !besideStyle(p, n) {
			continue
		}
		text := n.Data.Value
		if isLeakedCSS(p, n) {
			p.Report(engine.Problem{
				Span: trimmed(p, n), Message: "the CSS " + engine.Quote(strings.TrimSpace(text)) + " is outside <style>, and shows as text",
				Hint: "move it into the <style> element",
			})
		} else if at := formula().FindStringIndex(text); at != nil && !isSample(p, n.Parent) && !typesets() && !p.Named(n.Parent) {
			problem := engine.Problem{
				Span:    n.Data.Span(at[0], at[1]),
				Message: "the TeX " + engine.Brief(text[at[0]:at[1]]) + " is not typeset, and shows as it is",
				Hint:    "write it with Unicode signs, <sup> and <sub>, or in MathML",
			}
			if n.Parent.Space == markup.SVG {
				problem.Hint = "write it with Unicode signs, such as π, × and ²"
			}
			p.Report(problem)
		}
	}
}

// mayBeSource makes several searches, which together are faster than one for any of the signs.
func mayBeSource(text string) bool {
	return strings.IndexByte(text, '{') >= 0 || strings.IndexByte(text, '}') >= 0 ||
		strings.IndexByte(text, '\\') >= 0 || strings.IndexByte(text, '^') >= 0
}

// formula matches TeX between its delimiters, and the commands with arguments that mean nothing else.
// A single dollar sign needs a command or a braced script after it, so that two prices make no formula.
var formula = sync.OnceValue(func() *regexp.Regexp {
	const sign = `(?:\\[a-zA-Z]{2,}|[\^_]\{)`
	return regexp.MustCompile(`\$\$[^$]*(?:` + sign + `|\w\^\w)[^$]*\$\$` +
		`|\$(?:[^$\s][^$\n]*)?` + sign + `(?:[^$\n]*[^$\s])?\$(?:\W|$)` +
		`|\\\(.*?(?:` + sign + `|\w\^\w).*?\\\)|\\\[.*?(?:` + sign + `|\w\^\w).*?\\\]` +
		`|\\(?:[dt]?frac|sqrt|mathbf|mathbb|mathrm)\{[^}]*\}`)
})

// isSample reports whether an element shows code on purpose, or is not seen.
func isSample(p *engine.Pass, n *markup.Node) bool {
	c := p.Styles().Of(n)
	return c.Monospace || c.KeepsSpaces || c.Undisplayed || n.Space == markup.MathML ||
		n.Closest("pre", "code", "kbd", "samp", "tt", "textarea", "xmp", "noscript", "template") != nil || p.ForScreenReaders(n)
}

// isLeakedCSS reports whether a text has style rules, and stands where only a mistake puts them. Beside a tag of a <style>,
// one rule is enough. Elsewhere it must be nothing but rules: in no element, or with rules for the widget's own classes.
func isLeakedCSS(p *engine.Pass, n *markup.Node) bool {
	text, beside := strings.TrimSpace(n.Data.Value), besideStyle(p, n)
	if !beside && !strings.HasSuffix(text, "}") || !strings.Contains(text, ":") {
		return false
	}
	if before, _, closes := strings.Cut(text, "}"); beside && closes && !strings.Contains(before, "{") {
		text = "*{" + text // the element has ended in mid-rule
	}
	parsed, err := css.Parse(strings.TrimLeft(text, "} \t\r\n"))
	if err != nil {
		return false
	}
	styling, matching := 0, 0
	for _, r := range css.NewReader(nil).Sheet(parsed.Values) {
		selectors := css.ParseSelectors(r.Prelude, nil)
		if r.At != "" && len(r.Rules)+len(r.Declarations) > 0 || selectors != nil && len(r.Declarations) > 0 {
			styling++
		}
		if len(r.Declarations) > 0 && slices.ContainsFunc(r.Prelude, isDot) && len(p.Styles().Select(selectors)) > 0 {
			matching++
		}
	}
	const ownRules = 3
	return styling > 0 && (beside || n.Parent == p.Doc.Root || matching >= ownRules || matching > 0 && amongBlocks(n))
}

func isDot(v css.Value) bool { return v.IsDelim(".") }

// besideStyle reports whether a text comes right after a </style>, or runs up to a stray one.
func besideStyle(p *engine.Pass, n *markup.Node) bool {
	const endTag = "</style>"
	around := p.Code[max(n.Tag.Start-len(endTag), 0):min(n.Tag.End+len(endTag), len(p.Code))]
	return strings.Contains(strings.ToLower(around), endTag)
}

// amongBlocks reports whether a text stands loose between blocks, and not in an element of its own.
func amongBlocks(n *markup.Node) bool {
	return slices.ContainsFunc(n.Parent.Children[:min(len(n.Parent.Children), style.Sample)], func(sibling *markup.Node) bool {
		return sibling.Is("style", "div", "section", "table", "p", "h1", "h2", "h3", "ul", "ol")
	})
}

// trimmed returns where a text stands, without the white space around it.
func trimmed(p *engine.Pass, n *markup.Node) span.Span {
	written := n.Tag.Of(p.Code)
	return span.Span{
		Start: n.Tag.End - len(strings.TrimLeft(written, " \t\r\n")), End: n.Tag.Start + len(strings.TrimRight(written, " \t\r\n")),
	}
}
