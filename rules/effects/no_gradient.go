package effects

import (
	"cmp"
	"slices"
	"strings"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/internal/model/style"
	"widgetlint/rules"
	"widgetlint/spec"
)

// NoGradient flags gradients in CSS, in SVG and on a canvas.
var NoGradient = &engine.Rule{
	Rule: rules.Rule{
		ID:      "no-gradient",
		Concern: rules.Effects,
		Core:    true,
		Summary: "A gradient in CSS, in SVG or on a canvas",
		Reason:  "A gradient flashes while the widget streams in, and clashes with the host's flat surfaces.",
		Allows: "In the illustration module, one `<linearGradient>` of two stops from one ramp, " +
			"to show a physical quantity such as heat.",
		Severity: rules.Error,
		Impact:   rules.Guideline,
		Fix:      rules.UnsafeFix,
		Example: rules.Example{
			Bad:  `<div style="background:linear-gradient(var(--color-background-info),var(--color-background-primary))">Sales</div>`,
			Good: `<div style="background:var(--color-background-info)">Sales</div>`,
		},
		Streams: true,
	},
	Advice: func(s engine.Setup) string {
		if s.Module == spec.ModuleIllustration {
			return "Use flat fills. An illustration may have one <linearGradient> of two stops from one ramp; no other gradient."
		}
		return "Use flat fills: no gradients in CSS, in SVG or on a canvas."
	},
	Check: checkGradients,
}

const gradientHarm = " flashes while the widget streams"

func checkGradients(p *engine.Pass) {
	flat := "use a flat fill, such as " + p.Host.Surface().Var()
	for d, v := range functions(p, style.IsGradient) {
		problem := engine.Problem{Span: d.SpanOf(v), Message: v.Text + "()" + gradientHarm, Hint: flat}
		if strings.HasSuffix(v.Text, "conic-gradient") { // a pie, whose data a flat fill would erase
			problem.Hint = "draw the slices as SVG paths, or as a circle with stroke-dasharray"
		} else if isStriped(v) {
			problem.Hint = "draw each band as an element of its own, with a flat fill"
		} else if fill := flatCSS(p, d, v); fill != "" {
			problem.Hint, problem.Fix = "use a flat fill: "+fill, replaceGradient(d, v, fill)
		}
		p.Report(problem)
	}
	spare := p.Module == spec.ModuleIllustration
	for n := range elements(p, "lineargradient", "radialgradient") {
		if spare && n.Name == "lineargradient" && withinOneRamp(p, n) {
			spare = false
			continue
		}
		problem := engine.Problem{
			Span: n.Tag, Message: tagOf(p, n) + gradientHarm, Hint: flat, Provisional: p.Module == spec.ModuleIllustration,
		}
		if stops := stopColors(p, n); len(stops) > 0 && !slices.ContainsFunc(stops, translucent) {
			fill := flatColor(p, stops, gradientTargets(p, n))
			problem.Hint = "use a flat fill: " + fill
			problem.Fix = removeDefinition(p, n, func(r style.Reference) edit.Edits { return edit.Value(r.Declaration, r.Value, fill) })
		}
		p.Report(problem)
	}
	for _, name := range p.Scripts().Elements {
		if strings.HasSuffix(name.Value, "Gradient") {
			p.Report(engine.Problem{Span: name.Whole(), Message: "<" + engine.Brief(name.Value) + ">" + gradientHarm, Hint: flat})
		}
	}
	for s, i := range p.Scripts().Names("createLinearGradient", "createRadialGradient", "createConicGradient") {
		if s.IsMember(i) {
			p.Report(engine.Problem{
				Span: s.Span(script.One(i)), Message: s.At(i).Text + "()" + gradientHarm,
				Hint: "give the canvas one flat colour",
			})
		}
	}
}

func translucent(c color.Color) bool { return c.A() < 255 }

// flatCSS returns the fill that can stand for a gradient, or "".
// A gradient that fades out may lie over content, which a flat fill would hide.
func flatCSS(p *engine.Pass, d style.Declaration, gradient *css.Value) string {
	var stops []color.Color
	variable := "" // that is the first stop
	for i := range gradient.Args {
		v := &gradient.Args[i]
		if c, literal := color.Literal(v); literal {
			stops = append(stops, c)
		} else if v.IsFunction("var") && stops == nil {
			variable = cmp.Or(variable, engine.Brief(d.TextOf(*v)))
		}
	}
	switch {
	case slices.ContainsFunc(stops, translucent):
		return ""
	case variable != "":
		return variable
	case stops == nil:
		return ""
	case d.SetsAlso("background-clip"): // the gradient fills the text, not the box
		if reach := p.Styles().Reach(d); len(reach) > 0 && reach[0].Parent != nil {
			if behind := p.Styles().Behind(reach[0].Parent, p.Theme()); behind.Known && p.Styles().Themed(behind.From) {
				return p.Host.FromRamp(p.Host.Colors.Nearest(stops[0]).Ramp, style.TextRole)
			}
		}
		return stops[0].String()
	}
	return flatColor(p, stops, p.Styles().Reach(d))
}

// isStriped reports whether a gradient has hard edges or spans distant hues like a colour scale.
// Such a gradient shows data, which a flat fill would erase.
func isStriped(gradient *css.Value) bool {
	var stops []color.Look
	last := "" // the position of the stop before
	for stop := range css.Split(gradient.Args) {
		if len(stop) == 0 {
			continue
		}
		if c, literal := color.Literal(&stop[0]); literal {
			stops = append(stops, c.Look())
		} else if !stop[0].IsFunction("var") {
			continue // the direction
		}
		position := css.Format(stop[1:min(len(stop), 2)])
		if position != "" && position == last || len(stop) > 2 {
			return true
		}
		last = position
	}
	return strings.HasPrefix(gradient.Text, "repeating") || len(stops) > 1 && distantHues(stops[0], stops[len(stops)-1])
}

func distantHues(a, b color.Look) bool {
	return a.Chromatic() && b.Chromatic() && a.HueGap(b) > 100*color.Degree
}

func gradientTargets(p *engine.Pass, gradient *markup.Node) (targets []*markup.Node) {
	references := p.Styles().ReferencesTo("#" + gradient.Get("id"))
	for _, r := range references[:min(len(references), style.Sample)] {
		targets = append(targets, r.Targets()...)
	}
	return targets
}

// flatColor returns one colour for a gradient's stops. It keeps their hue, and suits the text on the elements that they paint.
func flatColor(p *engine.Pass, stops []color.Color, targets []*markup.Node) string {
	var texts []style.Paint
	for _, n := range targets {
		if shape := p.Drawn(n).Shape; shape != nil && shape.Labels != nil {
			texts = append(texts, shape.Labels[0].Style.Fill)
		} else if i := slices.IndexFunc(model.Nearby(n), (*markup.Node).OwnsWords); i >= 0 {
			texts = append(texts, p.Styles().Of(model.Nearby(n)[i]).Color)
		}
	}
	c := stops[(len(stops)-1)/2]
	ramps, hued := p.Host.Colors.RampsLike(c), c.Look().Chromatic()
	switch {
	case slices.ContainsFunc(texts, func(text style.Paint) bool { return !p.Styles().Themed(text.From) }):
		// The text was chosen for these colours. no-hardcoded-color then changes the two together.
		contrast := func(c color.Color) float64 { return color.Contrast(c, texts[0].Color.Opaque()) }
		return slices.MaxFunc(stops, func(a, b color.Color) int { return cmp.Compare(contrast(a), contrast(b)) }).String()
	case texts != nil && (!hued || slices.ContainsFunc(targets, p.Surrounds)):
		return p.Host.Surface().Var()
	case hued && ramps != nil && (texts != nil || c.Look().L > .88):
		return p.Host.FromRamp(ramps[0], style.BackgroundRole)
	case hued && ramps != nil && p.Host.Colors.Nearest(c).Ramp == ramps[0]:
		return strings.ToUpper(p.Host.Colors.Nearest(c).Color.String())
	}
	return c.String()
}

func replaceGradient(d style.Declaration, gradient *css.Value, fill string) edit.Edits {
	switch {
	case strings.Contains(fill, "…") || len(slices.Collect(css.Split(d.Values))) > 1:
		return nil
	case d.Property == "background" || d.Custom():
		return edit.Value(d, gradient, fill)
	case d.Property == "background-image":
		return edit.Declaration(d, "background-color:"+fill)
	}
	return nil
}

// stopColors returns the colours of a gradient element's stops, or nil if one is not known.
func stopColors(p *engine.Pass, gradient *markup.Node) (colors []color.Color) {
	for stop := range gradient.Elements() {
		paint := p.Host.Color(css.Format(p.Styles().Value(stop, "stop-color")), p.Theme())
		if paint.Kind != style.Solid {
			return nil
		}
		if opacity := stop.Get("stop-opacity"); opacity != "" && opacity != "1" || p.Styles().Value(stop, "stop-opacity") != nil {
			paint.Color = paint.Color.WithA(0)
		}
		colors = append(colors, paint.Color)
	}
	return colors
}

func withinOneRamp(p *engine.Pass, gradient *markup.Node) bool {
	stops := stopColors(p, gradient)
	return len(stops) == 2 && p.Host.Colors.Nearest(stops[0]).Ramp == p.Host.Colors.Nearest(stops[1]).Ramp
}
