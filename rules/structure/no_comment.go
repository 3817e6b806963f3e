package structure

import (
	"cmp"
	"strings"

	"widgetlint/internal/base/span"
	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model"
	"widgetlint/internal/model/markup"
	"widgetlint/rules"
)

// NoComment flags comments in all three languages.
var NoComment = &engine.Rule{
	Rule: rules.Rule{
		ID:      "no-comment",
		Concern: rules.Structure,
		Core:    true,
		Summary: "An HTML, CSS or JavaScript comment",
		Reason:  "Nobody reads a widget's code, and each comment makes the reader wait longer for the picture.",
		Allows: "Look-alikes in strings, URLs, regular expressions, templates and text. An XML prolog and CDATA marks. " +
			"A licence notice. A directive to a framework. In a file, any comment that is not plainly prose or dead code.",
		Severity: rules.Error,
		Impact:   rules.Guideline,
		Fix:      rules.SafeFix,
		Example:  rules.Example{Bad: "<!-- The total -->\n<p>Sales: 12</p>", Good: "<p>Sales: 12</p>"},
		Streams:  true,
	},
	FragmentsOnly: true,
	FixesPartial:  true,
	Advice:        engine.Say("No comments in HTML, CSS or JavaScript."),
	Check:         checkComments,
}

func checkComments(p *engine.Pass) {
	const harm = " comment delays the widget and shows nothing"
	const inHTML, inCSS, inScript = "HTML" + harm, "CSS" + harm, "JavaScript" + harm
	noticeEnd := -1
	report := func(message string, at span.Span, fix edit.Edits) {
		text := at.Of(p.Code)
		continues := 0 <= noticeEnd && noticeEnd <= at.Start && strings.HasPrefix(text, "//") && isOneBreak(p.Code[noticeEnd:at.Start])
		if continues || model.IsNotice(text) {
			noticeEnd = at.End
		} else if standsForLogic(p, at) {
			p.Report(engine.Problem{Span: at, Message: message, Hint: "write the code that it stands for, and then remove it"})
		} else if p.IsRemark(at) && !strings.Contains(text, "<![CDATA[") && !strings.Contains(text, "]]>") { // XML needs those
			problem := engine.Problem{
				Span: at, Message: message, Hint: "remove it", Fix: fix, Safe: true, Standalone: true,
			}
			if fix == nil {
				problem.Withhold("what is on each side of it would join into a tag or an entity")
			}
			if message == inHTML && problem.Withhold(p.Gate.Comment()) {
				problem.Hint = "remove it, and correct the script where it counts child nodes"
			}
			p.Report(problem)
		}
	}
	for _, n := range p.Doc.Comments {
		if !model.SwallowsMarkup(n.Tag.Of(p.Code)) {
			report(inHTML, n.Tag, removeHTMLComment(p.Code, n))
		}
	}
	for _, at := range p.Styles().Comments {
		between := ""
		if at.Start > 0 && at.End < len(p.Code) && inWord(p.Code[at.Start-1]) && inWord(p.Code[at.End]) {
			between = " "
		}
		report(inCSS, at, removeComment(p.Code, at, between))
	}
	for _, s := range p.Scripts().All {
		for _, c := range s.Comments {
			at := s.Source.Span(c.Start, c.End)
			if fault := s.Syntax().Error; fault != nil && fault.Span.Start < at.Start {
				break // after a stray quote, "//" may be part of an address
			}
			fix := removeComment(p.Code, at, " ")
			// A line break inside a comment ends a statement like any other.
			if text := at.Of(p.Code); strings.Contains(c.Of(s.Source.Value), "\n") && edit.WithLine(p.Code, at) == at {
				fix = edit.Replace(at, cmp.Or(edit.Newline(text), "\n"))
			}
			report(inScript, at, fix)
		}
	}
}

func isOneBreak(gap string) bool {
	return len(gap) < 80 && strings.TrimSpace(gap) == "" && strings.Count(gap, "\n") == 1
}

func inWord(c byte) bool { return !strings.ContainsRune(" \t\r\n{}()[];:,.>\"'<", rune(c)) }

// removeComment takes out a comment, leaving between if its neighbours would otherwise touch.
func removeComment(code string, at span.Span, between string) edit.Edits {
	switch line := edit.WithLine(code, at); {
	case line != at:
		at, between = line, ""
	case at.End == len(code) || markup.IsSpace(code[at.End]):
		at.Start, between = len(strings.TrimRight(code[:at.Start], " \t")), ""
	case at.Start == 0 || markup.IsSpace(code[at.Start-1]):
		between = ""
	}
	return edit.Replace(at, between)
}

// removeHTMLComment returns nil if the text on each side would then read differently.
func removeHTMLComment(code string, n *markup.Node) edit.Edits {
	before := code[max(n.Tag.Start-len("&CounterClockwise"), 0):n.Tag.Start]
	if i := strings.LastIndexAny(before, "<&>; \n"); i >= 0 && (before[i] == '<' || before[i] == '&') {
		return nil
	}
	if n.Parent.Closest("pre") != nil {
		return edit.Replace(n.Tag, "")
	}
	return edit.Delete(code, n.Tag)
}
