package script

import (
	"slices"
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
	Advice: func(s engine.Setup) string {
		return "A canvas cannot read var(): give it " + canvasColor(s) + ", or an element's colour from getComputedStyle, " +
			"which follows the theme."
	},
	Check: checkCanvasVariables,
}

// canvasColor names the literal that a canvas may be given on a host.
func canvasColor(s engine.Setup) string {
	if len(s.Host.Palette.Ramps) == 0 {
		return "a mid-tone hex colour"
	}
	return "a hex colour from the palette"
}

func checkCanvasVariables(p *engine.Pass) {
	if !slices.ContainsFunc(p.Scripts().All, func(s *script.Script) bool { return strings.Contains(s.Source.Value, "var(--") }) {
		return
	}
	for _, literal := range p.Scripts().Origins(canvasValues(p.Scripts())).Literals {
		text := literal.Script.Content(literal.From)
		_, name, found := strings.Cut(text.Value, "var(--")
		if !found || strings.ContainsAny(text.Value, "<;") {
			continue
		}
		name, _, _ = strings.Cut(name, ")")
		name, _, _ = strings.Cut("--"+name, ",")
		read := "getComputedStyle(document.body).getPropertyValue('" + engine.Brief(name) + "')"
		if space := p.Host.ChannelSpace(name); space != "" {
			read = "`" + space + "(${" + read + "})`"
		}
		p.Report(engine.Problem{
			Span: text.Whole(), Message: "a canvas cannot read var(" + engine.Brief(name) + ")",
			Hint: "write " + canvasColor(p.Setup) + ", or " + read,
		})
	}
}

// canvasValues returns the expressions that are given to a drawing context or to Chart.js.
func canvasValues(scripts *script.Scripts) (values []*script.Node) {
	for n := range scripts.Named("fillStyle", "strokeStyle", "shadowColor", "font") {
		if n.Kind == script.Member && n.Kids[0].Name != "style" && n.Assigned() != nil {
			values = append(values, n.Assigned())
		}
	}
	for call := range scripts.Calls("addColorStop") {
		values = append(values, call.Arg(1))
	}
	charts := scripts.Constructs("Chart")
	if charts == nil {
		return values
	}
	for _, chart := range charts {
		values = append(values, chart.Arg(1))
	}
	for n := range scripts.Named("defaults") {
		if n.Path("Chart", "defaults") {
			for n.Leads(script.Member) {
				n = n.Parent
			}
			values = append(values, n.Assigned())
		}
	}
	for n := range scripts.Named("datasets", "scales", "plugins") { // of a config that is put together elsewhere
		values = append(values, n.Assigned())
		if n.Leads(script.Property) {
			values = append(values, n.Parent.Last())
		}
	}
	return values
}
