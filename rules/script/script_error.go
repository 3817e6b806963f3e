package script

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"widgetlint/internal/base/span"
	"widgetlint/internal/engine"
	"widgetlint/internal/model/live"
	"widgetlint/rules"
	"widgetlint/spec"
)

// ScriptError flags a script that fails when it runs.
var ScriptError = &engine.Rule{
	Rule: rules.Rule{
		ID:      "script-error",
		Concern: rules.Script,
		Summary: "An uncaught error or rejection, a hang, a file that its CDN does not have, or a diagram that Mermaid refuses, " +
			"on loading or after a control is worked",
		Reason: "The script stops there, so the reader gets an empty chart, a dead control or a frozen frame.",
		Allows: "An error that another rule has explained, or that follows from an error on loading. " +
			"A refusal that depends on the reader's permission.",
		Severity:     rules.Error,
		Impact:       rules.Broken,
		NeedsBrowser: true,
		Example: rules.Example{
			Bad: "<p id=\"n\">0</p>\n<script>document.getElementById('n').textContent = JSON.parse('{total: 3}').total</script>",
			Good: "<p id=\"n\">0</p>\n" +
				"<script>document.getElementById('n').textContent = JSON.parse('{\"total\": 3}').total</script>",
		},
	},
	Subject: engine.Runs,
	Advice:  engine.Say("No script may throw or hang, whatever the controls are set to."),
	Check:   checkFailures,
}

func checkFailures(p *engine.Pass) {
	reported := map[live.Failure]bool{}
	for _, states := range p.States {
		for i := range states {
			state, stopped := &states[i], false
			for _, f := range state.Failures {
				if isBeyondWidget(p, f) {
					continue
				}
				key := f
				if f.Site != "" && f.Kind == live.Threw {
					key.Message = "" // it may quote a value that differs from state to state
				}
				switch {
				case reported[key]:
				case f.Kind == live.NotFound:
					reportNotFound(p, state, f.Message)
				case f.Kind == live.BadDiagram:
					reportBadDiagram(p, state, f)
				case !isExplained(p, f) && (!stopped || f.IsFatal()):
					f = locateInBabel(p, f)
					p.ReportIn(state, f.Site, describeFailure(f))
				}
				reported[key], stopped = true, true
			}
			if stopped && state.After == nil {
				break // what the controls throw from here on follows from it
			}
		}
	}
}

// reportNotFound points at where the widget spells out an address, unless a static finding does.
func reportNotFound(p *engine.Pass, state *live.State, address string) {
	problem := engine.Problem{
		Message: "the CDN answers 404 for " + engine.Clause(address),
		Hint:    "use a package, a version and a path that exist, such as a major version alone: chart.js@4",
	}
	start := strings.Index(p.Code, strings.TrimPrefix(address, "https:"))
	if start < 0 { // it is computed, or another address leads to it
		p.ReportIn(state, "", problem)
		return
	}
	start = strings.LastIndexAny(p.Code[:start], "\"'`=( ") + 1
	problem.Span = span.Span{Start: start, End: min(start+len(address), len(p.Code))}
	if !slices.ContainsFunc(p.Static, func(static engine.Problem) bool {
		return static.RuleID() == LibrarySetup.ID && static.Span.Contains(span.At(start))
	}) {
		p.ReportAt(state, problem)
	}
}

// Babel numbers the inline scripts that it compiles, from the second on.
var babelError = lazyPattern(`^(\w+): /?Inline Babel script(?: \((\d+)\))?: (.*) \((\d+):\d+\)`)

// locateInBabel moves a failure to compile a script into that script.
func locateInBabel(p *engine.Pass, f live.Failure) live.Failure {
	m := babelError().FindStringSubmatch(f.Message)
	if m == nil {
		return f
	}
	left, _ := strconv.Atoi(cmp.Or(m[2], "1"))
	for _, n := range p.Doc.ByName("script") {
		if live.IsCompiled(n) && n.Attr("src") == nil {
			if left--; left == 0 {
				f.Site, f.Message = live.Site(fmt.Sprintf("%d:%s:1", n.Index, m[4])), m[1]+": "+m[3]
			}
		}
	}
	return f
}

// isBeyondWidget reports whether a failure may be due to a reader's permission, or to a function of the host that is not known.
func isBeyondWidget(p *engine.Pass, f live.Failure) bool {
	return strings.HasPrefix(f.Message, "NotAllowedError") ||
		!p.Sandbox.KnowsBridge() && strings.HasSuffix(f.Message, " is not defined")
}

// effects gives, for a static rule, words of the errors that its fault causes on other lines.
var effects = map[string][]string{
	"script-syntax":   {"SyntaxError", "is not defined"},
	"script-order":    {"is not defined"},
	"undefined-name":  {"is not defined", "before initialization"},
	"missing-element": {"of null"},
	"library-setup":   {"date adapter", "Canvas is already in use"},
	"cdn-allowlist":   {"is not defined", "Failed to fetch"},
	"sandbox-api":     {"SecurityError", "EvalError", "Failed to fetch"},
}

// isExplained reports whether a static finding names the cause of a failure.
func isExplained(p *engine.Pass, f live.Failure) bool {
	mentions := func(words string) bool { return strings.Contains(f.Message, words) }
	callsBridge := slices.ContainsFunc(spec.AnyHost().Sandbox.BridgeFunctions(), func(f spec.BridgeFunction) bool {
		return mentions(f.Global) || f.Path != f.Global && mentions("of undefined") && strings.Contains(p.Code, f.Path)
	})
	return slices.ContainsFunc(p.Static, func(static engine.Problem) bool {
		return slices.ContainsFunc(effects[static.RuleID()], mentions) || callsBridge && static.RuleID() == "sandbox-api"
	})
}

func describeFailure(f live.Failure) engine.Problem {
	switch f.Kind {
	case live.Hung:
		return engine.Problem{
			Message: "the script runs for seconds without a break, so the widget freezes",
			Hint:    "make the loop end for every value, or do less in it",
		}
	case live.Crashed:
		return engine.Problem{
			Message: "the script runs out of memory, so the widget crashes",
			Hint:    "use smaller arrays and canvases, and make each loop that adds to one, or to the page, end for every value",
		}
	}
	return engine.Problem{
		Message: "the script stops with " + engine.Clause(strings.Join(strings.Fields(f.Message), " ")),
		Hint:    "correct what this line uses, or handle the case before it; do not just catch the error",
	}
}
