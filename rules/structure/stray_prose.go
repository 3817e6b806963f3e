package structure

import (
	"slices"
	"strings"
	"unicode/utf8"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model/markup"
	"widgetlint/rules"
)

// StrayProse flags chat that leaked into the widget.
var StrayProse = &engine.Rule{
	Rule: rules.Rule{
		ID:       "stray-prose",
		Concern:  rules.Structure,
		Summary:  "Chat narration or a Markdown fence around the widget's code",
		Reason:   "The host renders all that it is given, so the remark or the backticks show above or below the widget.",
		Allows:   "Text inside any element. Bare text that is no sentence, or that runs on into inline elements. A template.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Fix:      rules.UnsafeFix,
		Example:  rules.Example{Bad: "Here is the corrected card.\n<div>Users: 12</div>", Good: "<div>Users: 12</div>"},
	},
	Advice: engine.Say("The widget is code only, and complete. Explain in your reply, not around the code, " +
		"and put no Markdown fence around it."),
	Check: checkProse,
}

func checkProse(p *engine.Pass) {
	top := slices.DeleteFunc(slices.Clone(p.Doc.Root.Children), func(n *markup.Node) bool { return n.Blank() || n.Kind == markup.Comment })
	for i, n := range top {
		if n.Kind != markup.Text || i > 0 && i < len(top)-1 && !strings.Contains(n.Data.Value, "```") {
			continue
		}
		if isLeakedCSS(p, n) {
			continue
		}
		at := trimmed(p, n)
		problem := engine.Problem{Span: at, Hint: "remove it; say it in the reply, outside the widget", Fix: edit.Delete(p.Code, at)}
		switch text := strings.TrimSpace(n.Data.Value); {
		case strings.HasPrefix(text, "```") || strings.Contains(text, "\n```"):
			problem.Message, problem.Hint = "a Markdown fence would show in the widget", "remove the backticks and any text around them"
		case len(top) == 1 && isSentence(text):
			problem.Message, problem.Hint, problem.Fix = "the widget is only the remark "+engine.Quote(text),
				"send the widget's code, and say this in the reply", nil
		case len(top) > 1 && isSentence(text) && standsApart(top[max(i-1, 0)]) && standsApart(top[min(i+1, len(top)-1)]):
			problem.Message = "the remark " + engine.Quote(text) + " would show in the widget"
		default:
			continue
		}
		problem.Withhold(p.Gate.Prose(n.Data.Value))
		p.ReportUnless(p.TemplateDoubt(), problem)
	}
}

func isSentence(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(text)
	words := len(strings.Fields(text))
	return words >= 3 && strings.ContainsRune(".!?:", last) || words >= 10 ||
		utf8.RuneCountInString(text) >= 6 && strings.ContainsRune("。！？：", last)
}

// standsApart reports whether text beside n is not a part of the same line.
func standsApart(n *markup.Node) bool {
	return n.Kind == markup.Text ||
		n.Is("div", "svg", "style", "script", "section", "main", "article", "h1", "h2", "h3", "p", "table", "canvas", "link", "meta",
			"title", "form", "figure", "header")
}
