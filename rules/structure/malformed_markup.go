package structure

import (
	"slices"
	"strings"

	"widgetlint/internal/base/span"
	"widgetlint/internal/engine"
	"widgetlint/internal/model"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/scene"
	"widgetlint/rules"
)

// MalformedMarkup flags markup that a browser builds differently than it reads.
var MalformedMarkup = &engine.Rule{
	Rule: rules.Rule{
		ID:      "malformed-markup",
		Concern: rules.Structure,
		Summary: "Markup that a browser builds differently than it reads",
		Reason: "An HTML tag such as `<br>` ends the SVG around it; an unclosed quote or comment swallows the next tags; " +
			"a shape left open hides those after it; `<div/>` stays open; content in a table but outside a cell moves in front " +
			"of the table. A shape of negative size is not drawn. `document.write` on a click replaces the whole widget. " +
			"An SVG file that is not well-formed XML does not open as an image.",
		Allows: "End tags that HTML lets one leave out, and stray ones that change nothing. A template's statements in a table. " +
			"What only XML forbids, in an SVG without `xmlns`, beside other content or in a model's output: HTML reads those.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Example: engine.Drawn(`<text class="t" x="40" y="40">Sales<br>Costs</text>`,
			`<text class="t" x="40" y="40">Sales<tspan x="40" dy="1.3em">Costs</tspan></text>`),
	},
	Advice: engine.Say("No HTML tags inside SVG: break a line with <tspan x dy>, not <br>. Close every shape with />."),
	Check:  checkMarkup,
}

func checkMarkup(p *engine.Pass) {
	readsAsWritten := true
	checkTree(p, func(problem engine.Problem) {
		readsAsWritten = false
		p.Report(problem)
	})
	if readsAsWritten { // or else XML would most likely fail for the same mistake
		checkXML(p)
	}
	checkSizes(p)
	checkLateWrites(p)
}

// checkTree reports where the HTML parser builds something else than is written.
func checkTree(p *engine.Pass, report func(engine.Problem)) {
	for _, n := range p.Doc.Comments {
		if model.SwallowsMarkup(n.Tag.Of(p.Code)) {
			report(engine.Problem{
				Span: n.Tag, Message: `this comment is not closed with "-->", and swallows the markup after it`,
				Hint: "remove the comment's own words, and keep the markup",
			})
		}
	}
	quoteAt := checkTags(p, report)
	tables := map[*markup.Node]bool{}
	for _, f := range p.Doc.Faults {
		problem := engine.Problem{Span: f.Span}
		switch tag := "<" + engine.Brief(f.Name) + ">"; {
		case f.Span.Start >= quoteAt: // nothing after a runaway quote reads as it was meant
			return
		case f.Kind == markup.EndsSVG:
			problem.Message = tag + " ends the SVG here, so nothing after it is drawn"
			problem.Hint = "close the <svg> first, or wrap the HTML in <foreignObject>"
			if f.Name == "br" {
				problem.Hint = `start a new line with <tspan x="…" dy="1.3em">`
			} else if slices.Contains([]string{"b", "strong", "i", "em", "span", "sub", "sup", "code", "small", "u"}, f.Name) {
				problem.Hint = "write <tspan> in its place"
			}
			problem.Related = []engine.Mention{{Span: f.Node.Tag, Message: "the SVG starts here"}}
		case f.Kind == markup.SlashIgnored && swallows(f.Node):
			problem.Message = "HTML ignores the slash in <" + engine.Brief(f.Name) + "/>, so what follows ends up inside it"
			problem.Hint = "write " + tag + "</" + engine.Brief(f.Name) + ">"
		case f.Kind == markup.MovedOutOfTable && f.Name == "" && p.Template():
			continue
		case f.Kind == markup.MovedOutOfTable && !tables[f.Node]:
			tables[f.Node] = true
			problem.Message, problem.Hint = "this is in a table but in no cell, so the browser moves it in front of the table",
				"put it in a <td>, or outside the table"
		case f.Kind == markup.TagDropped && !tables[nil]:
			tables[nil] = true
			problem.Message, problem.Hint = "the browser drops "+tag+" here",
				"table parts need a <table> around them, and a form cannot hold a form"
		default:
			continue
		}
		report(problem)
	}
}

// swallows reports whether a self-closed HTML element holds anything. Shapes
// that fell out of an SVG do too, but the tag that ended it is the one fault.
func swallows(n *markup.Node) bool {
	fellOutOfSVG := n.IsShape() || n.Is("use", "stop", "g", "image", "animate", "animatetransform") || strings.HasPrefix(n.Name, "fe")
	return !fellOutOfSVG && n.EndTag.Len() == 0 && slices.ContainsFunc(n.Children, func(c *markup.Node) bool {
		return !c.Blank() && c.Kind != markup.Comment
	})
}

// checkTags reports faults inside tags, and returns where the first runaway quote is, or the end of the code.
func checkTags(p *engine.Pass, report func(engine.Problem)) (quoteAt int) {
	unclosedShape := false
	for _, n := range p.Doc.Written() {
		if problem, runaway := tagFault(n); problem != nil {
			if report(*problem); runaway {
				return n.Tag.Start
			}
		}
		if hasDoubledBracket(p.Code, n) {
			report(engine.Problem{
				Span:    span.Span{Start: n.Tag.Start - 1, End: n.Tag.Start},
				Message: `a second "<" before <` + engine.Brief(n.Name) + "> shows as text", Hint: "remove it",
			})
		}
		holdsNoShapes := n.Space == markup.SVG && (n.IsShape() || n.Is("text", "use", "image"))
		if holdsNoShapes && !unclosedShape &&
			slices.ContainsFunc(n.Children, func(c *markup.Node) bool { return scene.Drawable(c) && c.Name != "a" }) {
			unclosedShape = true // the rest are most likely inside this one
			report(engine.Problem{
				Span: n.Tag, Message: "this <" + n.Name + "> is not closed, so the shapes after it are inside it and are not drawn",
				Hint: "end the tag with />, or write </" + n.Name + ">",
			})
		}
	}
	if unclosedQuote(p) {
		report(engine.Problem{
			Span: p.Doc.Cut, Message: "a quote in this tag is never closed, and swallows the rest of the widget", Hint: "close the quote",
		})
	}
	return len(p.Code)
}

// hasDoubledBracket reports whether a tag starts with "<<". Before an inline tag, the first may be a less-than sign.
func hasDoubledBracket(code string, n *markup.Node) bool {
	return !n.Implied && n.Tag.Start > 0 && code[n.Tag.Start-1] == '<' &&
		n.Is("style", "script", "link", "svg", "div", "section", "table", "canvas", "p", "h1", "h2", "h3", "ul", "ol")
}

func tagFault(n *markup.Node) (problem *engine.Problem, runaway bool) {
	if n.Implied {
		return nil, false
	}
	if strings.IndexByte(n.Name, '<') >= 0 {
		return &engine.Problem{Span: n.Tag, Message: `"<" before a letter opens a tag here`, Hint: "in text, write &lt;"}, false
	}
	for i := 0; n.OddAttrs && i < len(n.Attrs); i++ {
		switch a := &n.Attrs[i]; {
		case a.Quote == 0 && strings.HasPrefix(a.Value.Value, `\"`):
			return &engine.Problem{
				Span: a.Span, Message: "the quotes have backslashes before them, so the browser does not take them for quotes",
				Hint: "escape the widget's code once, not twice",
			}, true
		case strings.HasPrefix(a.Name, "<"):
			return &engine.Problem{
				Span: n.Tag, Message: "this <" + engine.Brief(n.Name) + `> lacks its ">", and swallows the next tag`,
				Hint: `end the tag with ">"`,
			}, false
		case i == 0 || !strings.ContainsAny(a.Name, `"'`) || strings.Trim(a.Name, `"';,`) == "":
			continue
		}
		// The remains of a value were read as attributes. The quoted value before them is at fault.
		culprit := n.Attrs[i-1]
		for j := i - 1; j >= 0 && n.Attrs[j].Quote == 0; j-- {
			culprit = n.Attrs[max(j-1, 0)]
		}
		if value := culprit.Value.Value; strings.Contains(value, ">") && strings.Contains(value, "<") || strings.HasSuffix(value, "=") {
			return &engine.Problem{
				Span: culprit.Span, Message: "the quote of " + engine.Brief(culprit.Name) + " is not closed, and swallows what follows",
				Hint: "close the quote",
			}, true
		}
		return &engine.Problem{
			Span: culprit.Span, Message: "a quote inside " + engine.Brief(culprit.Name) + " ends its value early",
			Hint: "inside the value, use the other kind of quote or &quot;",
		}, false
	}
	return nil, false
}
