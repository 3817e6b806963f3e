package script

import (
	"regexp"
	"strings"
	"sync"

	"widgetlint/internal/engine"
	"widgetlint/internal/model/live"
	"widgetlint/rules"
)

// BadValue flags a value on screen that only a programmer should see.
var BadValue = &engine.Rule{
	Rule: rules.Rule{
		ID:      "bad-value",
		Concern: rules.Script,
		Summary: "`NaN`, `Infinity`, `undefined`, `[object Object]`, `Invalid Date` or an unrounded float on screen, " +
			"on loading or after a control is worked",
		Reason:       "The reader gets a word from the script's insides, or 0.30000000000000004, where a figure should be.",
		Allows:       "A value that the source spells out, other than in a comparison. Digits that it asks for with `toFixed`.",
		Severity:     rules.Error,
		Impact:       rules.Broken,
		NeedsBrowser: true,
		Example: rules.Example{
			Bad:  "<p id=\"n\">0</p>\n<script>document.getElementById('n').textContent = 0.1 + 0.2</script>",
			Good: "<p id=\"n\">0</p>\n<script>document.getElementById('n').textContent = (0.1 + 0.2).toFixed(1)</script>",
		},
	},
	Subject: engine.Runs,
	Advice:  engine.Say("Round each number that is shown, and guard divisions at a slider's ends."),
	Check:   checkValues,
}

func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	badValue = lazyPattern(`\b(?:NaN|Infinity|undefined|Invalid Date)|\[object [A-Z]\w+\]|\d+\.\d{12,20}\b`)
	// asValue matches where code tests for one of the words or assigns it, which does not spell it out for a reader.
	asValue    = lazyPattern(`(?:[=!]==?\s*['"]?|[=(\[]\s*-?|\bis|\breturn\s+-?)(?:NaN|Infinity|undefined)\b`)
	manyDigits = lazyPattern(`\.to(?:Fixed|Precision|Exponential)\(\s*(?:\d\d|[A-Za-z_+])`)
)

func checkValues(p *engine.Pass) {
	type fault struct {
		site live.Site
		hint string
	}
	spelled := sync.OnceValue(func() string { return asValue().ReplaceAllString(p.Code, "") })
	reported := map[fault]bool{}
	for _, states := range p.States {
		for i := range states {
			for _, text := range states[i].Texts {
				value := badValue().FindString(text.Text)
				if value == "" || strings.Contains(spelled(), value) || isFloat(value) && manyDigits().MatchString(p.Code) {
					continue
				}
				if key := (fault{text.Site, valueHint(value)}); !reported[key] {
					reported[key] = true
					p.ReportIn(&states[i], text.Site, engine.Problem{Message: describeValue(text.Text, value), Hint: key.hint})
				}
			}
		}
	}
}

func isFloat(value string) bool { return strings.Contains(value, ".") }

func describeValue(text, value string) string {
	if text = strings.TrimSpace(text); text == value {
		return "the reader sees " + value
	}
	return "the reader sees " + value + " in " + engine.Quote(text)
}

func valueHint(value string) string {
	switch {
	case isFloat(value):
		return "round it, as with toFixed(2) or toLocaleString()"
	case value == "NaN", value == "Infinity":
		return `guard the division by 0 or the missing number, and show "–" unless Number.isFinite(value)`
	case value == "undefined":
		return "correct the key or the index that finds nothing, or give it a default with ??"
	case value == "Invalid Date":
		return `give the date in the form "2026-01-15"`
	}
	return "show one of the object's fields, not the object"
}
