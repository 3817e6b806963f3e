package core

import (
	"slices"
	"strings"

	"widgetlint/internal/color"
	"widgetlint/internal/css"
	"widgetlint/internal/edit"
	"widgetlint/internal/markup"
	"widgetlint/internal/script"
	"widgetlint/internal/style"
	"widgetlint/rules"
	"widgetlint/spec"
)

// NoGradient flags gradients in CSS, in SVG and on a canvas.
var NoGradient = &rules.Rule{
	ID:       "no-gradient",
	Summary:  "A gradient in CSS, in SVG or on a canvas",
	Reason:   "A gradient flashes while the widget streams in, and clashes with the host's flat surfaces.",
	Allows:   "In the illustration module, one `<linearGradient>` of two stops from one ramp, to show a physical quantity such as heat.",
	Severity: rules.Error,
	Impact:   rules.Guideline,
	Fix:      rules.UnsafeFix,
	Example: rules.Example{
		Bad:  `<div style="background:linear-gradient(var(--color-background-info),transparent)">Sales</div>`,
		Good: `<div style="background:var(--color-background-info)">Sales</div>`,
	},
	Advice: func(s rules.Setup) string {
		if s.Module == spec.ModuleIllustration {
			return "Use flat fills. An illustration may have one <linearGradient> of two stops from one ramp; no other gradient."
		}
		return "Use flat fills: no gradients in CSS, in SVG or on a canvas."
	},
	Streams: true,
	Check:   checkGradients,
}

const gradientHarm = " flashes while the widget streams"

func checkGradients(p *rules.Pass) {
	flat := "use a flat fill, such as " + p.Host.Surface().Var()
	for d, v := range functions(p, style.IsGradient) {
		problem := rules.Problem{Span: d.SpanOf(v), Message: v.Text + "()" + gradientHarm, Hint: flat}
		if strings.HasSuffix(v.Text, "conic-gradient") { // a pie, whose data a flat fill would erase
			problem.Hint = "draw the slices as SVG paths, or as a circle with stroke-dasharray"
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
		problem := rules.Problem{Span: n.Tag, Message: tagOf(p, n) + gradientHarm, Hint: flat, Provisional: p.Module == spec.ModuleIllustration}
		if stops := stopColors(p, n); len(stops) > 0 && !slices.ContainsFunc(stops, translucent) {
			fill := p.Host.Nearest(stops[0], style.BackgroundRole).Var()
			problem.Fix = removeDefinition(p, n, func(r style.Reference) edit.Edits { return edit.Value(r.Declaration, r.Value, fill) })
		}
		p.Report(problem)
	}
	for _, name := range p.Scripts().Elements {
		if strings.HasSuffix(name.Value, "Gradient") {
			p.Report(rules.Problem{Span: name.Whole(), Message: "<" + rules.Brief(name.Value) + ">" + gradientHarm, Hint: flat})
		}
	}
	for s, i := range p.Scripts().Names("createLinearGradient", "createRadialGradient", "createConicGradient") {
		if s.IsMember(i) {
			p.Report(rules.Problem{Span: s.Span(script.One(i)), Message: s.At(i).Text + "()" + gradientHarm, Hint: "give the canvas one flat colour from the palette"})
		}
	}
}

func translucent(c color.Color) bool { return c.A < 255 }

// flatCSS returns the fill that can stand for a gradient: its first colour, as a host variable.
// A gradient that fades out may lie over content, which a flat fill would hide.
func flatCSS(p *rules.Pass, d style.Declaration, gradient *css.Value) (fill string) {
	role := style.BackgroundRole
	if d.SetsAlso("background-clip") { // it paints the letters
		role = style.TextRole
	}
	for i := range gradient.Args {
		v := &gradient.Args[i]
		c, literal := color.Literal(v)
		switch {
		case literal && translucent(c) && (fill == "" || !d.HasVar):
			return ""
		case fill != "":
		case literal:
			fill = p.Host.Nearest(c, role).Var()
		case v.IsFunction("var"):
			fill = rules.Brief(d.TextOf(*v))
		}
	}
	return fill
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
func stopColors(p *rules.Pass, gradient *markup.Node) (colors []color.Color) {
	for stop := range gradient.Elements() {
		paint := p.Host.Color(css.Format(p.Styles().Value(stop, "stop-color")), p.Host.Themes[0])
		if paint.Kind != style.Solid {
			return nil
		}
		if opacity := stop.Get("stop-opacity"); opacity != "" && opacity != "1" || p.Styles().Value(stop, "stop-opacity") != nil {
			paint.Color.A = 0
		}
		colors = append(colors, paint.Color)
	}
	return colors
}

func withinOneRamp(p *rules.Pass, gradient *markup.Node) bool {
	stops := stopColors(p, gradient)
	return len(stops) == 2 && p.Host.Colors.Nearest(stops[0]).Ramp == p.Host.Colors.Nearest(stops[1]).Ramp
}
