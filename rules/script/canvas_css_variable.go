package script

import (
	"strings"

	"widgetlint/internal/engine"

	"widgetlint/internal/model/script"
	"widgetlint/rules"
)

// CanvasCSSVariable flags a variable that is handed to a canvas.
var CanvasCSSVariable = &engine.Rule{
	Rule: rules.Rule{
		ID:       "canvas-css-variable",
		Concern:  rules.Script,
		Summary:  "A `var()` handed to a canvas or to Chart.js",
		Reason:   "A canvas cannot read CSS variables. It keeps its last colour, which is usually black.",
		Allows:   "A variable's name or `var()` given to a function of the widget's, which may resolve it. Libraries that draw SVG.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Example: rules.Example{
			Bad:  "<canvas id=\"c\"></canvas>\n<script>c.getContext('2d').fillStyle = 'var(--color-text-info)'</script>",
			Good: "<canvas id=\"c\"></canvas>\n<script>c.getContext('2d').fillStyle = '#378ADD'</script>",
		},
	},
	Advice: engine.Say("A canvas cannot read var(): give it hex colours from the palette. For ticks and labels, " +
		"a mid gray reads in both themes."),
	Check: checkCanvasVariables,
}

func checkCanvasVariables(p *engine.Pass) {
	charts := len(p.Scripts().Constructs("Chart")) > 0
	var painted map[string]bool // names whose values reach a canvas
	for _, s := range p.Scripts().All {
		for i := range s.Tokens {
			if t := &s.Tokens[i]; !t.Textual() || !strings.Contains(t.Text, "var(--") || strings.ContainsAny(t.Text, "<;") {
				continue
			}
			if painted == nil {
				painted = namesOnCanvas(p, charts)
			}
			if start := valueStart(s, i); reachesCanvas(s, i, charts) || painted[declaredAs(s, start)] {
				text := s.Content(i)
				name, _, _ := strings.Cut(text.Value[strings.Index(text.Value, "var(")+len("var("):], ")")
				name, _, _ = strings.Cut(name, ",")
				p.Report(engine.Problem{
					Span: text.Whole(), Message: "a canvas cannot read var(" + engine.Brief(name) + ")",
					Hint: "write a hex colour from the palette, or getComputedStyle(document.body).getPropertyValue('" +
						engine.Brief(name) + "')",
				})
			}
		}
	}
}

// declaredAs returns the name of a variable's value, or "colours.sales" for that of a key in a variable's object.
func declaredAs(s *script.Script, value int) string {
	if key := s.Key(value - 2); key != "" && s.Reads(s.Parent(value)-1, "=") {
		return s.Owner(s.Parent(value)) + "." + key
	}
	if s.Reads(value-1, "=") && !s.IsMember(value-2) {
		return s.Owner(value)
	}
	return ""
}

func namesOnCanvas(p *engine.Pass, charts bool) map[string]bool {
	names := map[string]bool{}
	for _, s := range p.Scripts().All {
		for i := range s.Tokens {
			if t := &s.Tokens[i]; t.Name() && !s.IsMember(i) && s.Key(i) == "" && !s.Reads(i+1, "(") && reachesCanvas(s, i, charts) {
				if names[t.Text] = true; s.Reads(i+1, ".") {
					names[t.Text+"."+s.At(i+2).Text] = true
				}
			}
		}
	}
	return names
}

// valueStart returns where the value starts that token i is in, as an array's item or a branch of a condition.
func valueStart(s *script.Script, i int) int {
	const reach = 64
	for s.Reads(s.Parent(i), "[") {
		i = s.Parent(i)
	}
	for j := i; j > s.Parent(i) && j > i-reach; j = min(j-1, s.Pair(max(j-1, 0))) {
		if s.Owner(j) != "" {
			return j
		}
		if before := s.At(j - 1).Text; before == "," || before == ";" {
			break
		}
	}
	return i
}

// reachesCanvas reports whether the value at token i is given, as it is, to a drawing context or to Chart.js.
func reachesCanvas(s *script.Script, i int, charts bool) bool {
	start := valueStart(s, i)
	owner := s.Owner(start)
	switch {
	case s.Callee(i) == "addColorStop":
		return true
	case s.IsMember(start-2) && s.At(start-4).Text == "style":
		return false
	case s.IsMember(start - 2):
		return owner == "fillStyle" || owner == "strokeStyle" || owner == "shadowColor" || owner == "font" ||
			charts && (s.Reads(start-6, "Chart", ".", "defaults") || s.Reads(start-8, "Chart", ".", "defaults"))
	case !charts || s.Key(start-2) == "":
		return false
	}
	// An option of a chart: directly in the call, or in a config with its well-known keys.
	for open := s.Parent(start); s.Reads(open, "{") || s.Reads(open, "["); open = s.Parent(open) {
		if key := s.Owner(open); key == "datasets" || key == "scales" || key == "plugins" || s.Callee(open) == "Chart" {
			return true
		}
	}
	return false
}
