package drawing

import (
	"cmp"
	"slices"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/scene"
	"widgetlint/internal/model/style"
	"widgetlint/rules"
)

// UnpaintedShape flags what is black because nothing gave it a colour.
var UnpaintedShape = &engine.Rule{
	Rule: rules.Rule{
		ID:      "unpainted-shape",
		Concern: rules.Drawing,
		Summary: "A shape or a label that no rule paints, so that it is black",
		Reason: "A ramp class reaches only the basic shapes that carry it or are its direct children. " +
			"Anything else falls back to black: a blob on a light page, and nothing on a dark one.",
		Allows:   "Shapes that a script or an animation may paint. Connectors, which are `connector-fill`'s.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Fix:      rules.UnsafeFix,
		Example: engine.Drawn(`<g class="c-teal"><g><rect x="40" y="40" width="120" height="44"/></g></g>`,
			`<g class="c-teal"><rect x="40" y="40" width="120" height="44"/></g>`),
	},
	Advice: func(s engine.Setup) string {
		d := s.Host.Diagram
		if len(s.Host.Palette.Ramps) == 0 {
			return "Give every shape and every text a fill from the variables; without one it is black."
		}
		if d.RampClass == "" {
			return "Give every shape and every text a fill; without one it is black. Paint a node with its ramp's lightest stop, " +
				"and its text with the darkest."
		}
		return `Paint a node with <g class="` + d.ClassFor("RAMP") +
			`"> directly around its shape and labels, or with class="` + d.BoxClass +
			`" for a neutral one. The class paints ` + engine.List(d.RampShapes, "and") + " only; any other shape needs class=\"" +
			d.BoxClass + "\" or a fill of its own, or it is black."
	},
	Check: checkUnpainted,
}

func checkUnpainted(p *engine.Pass) {
	report := func(item *scene.Item, message, hint string, fix edit.Edits) {
		if n := item.Element; !p.Scripted(n) && !p.Scripted(item.Source()) && !animated(n) &&
			!misnamedRamp(p, n) {
			p.Report(engine.Problem{Span: item.Source().Tag, Message: message, Hint: hint, Fix: fix})
		}
	}
	for _, s := range p.Scenes() {
		for _, shape := range s.Shapes {
			if shape.Role != scene.Connector && shape.Element.IsShape() && shape.Filled() && !shape.Style.Fill.From.Exists() &&
				shape.Outline().Area() > scene.MinFillArea {
				hint, fix := paintShape(p, s, shape)
				report(&shape.Item, "nothing paints this <"+shape.Element.Name+">, so it is black", hint, fix)
			}
		}
		for _, label := range s.Labels {
			if slices.ContainsFunc(label.Runs, func(r scene.Run) bool { return r.Box.Sane() && !r.Style.Fill.From.Exists() }) {
				hint, fix := giveFill(label.Element, p.Host.Foreground().Var())
				if class := scene.TextClass(label, p.Host); class != "" && !isDisplay(label) {
					hint, fix = giveClass(label.Element, class)
				}
				if home := label.Home; home != nil && home.Style.Fill.From.Exists() && !p.Styles().Themed(home.Style.Fill.From) {
					hint += ", and with it give its shape a fill that follows the theme, such as " + p.Host.Surface().Var()
				}
				report(&label.Item, "nothing paints the label "+engine.Quote(label.Text)+", so it is black", hint, fix)
			}
		}
	}
}

func animated(n *markup.Node) bool {
	return slices.ContainsFunc(n.Children, func(c *markup.Node) bool { return c.Get("attributename") == "fill" })
}

// misnamedRamp reports whether n was meant to be painted by a ramp that this host does not have.
func misnamedRamp(p *engine.Pass, n *markup.Node) bool {
	unknown := func(class string) bool { return p.UnknownRamp(class) != "" }
	return slices.ContainsFunc(n.Classes, unknown) || slices.ContainsFunc(n.Parent.Classes, unknown)
}

func giveClass(n *markup.Node, class string) (string, edit.Edits) {
	return `give it class="` + class + `"`, edit.AddClass(n, class)
}

func giveFill(n *markup.Node, fill string) (string, edit.Edits) {
	return `give it fill="` + fill + `"`, edit.SetAttr(n, "fill", fill)
}

func paintShape(p *engine.Pass, s *scene.Scene, shape *scene.Shape) (hint string, fix edit.Edits) {
	const largestIcon = 64
	n, d, ramp := shape.Element, p.Host.Diagram, ""
	for around := n; around != nil && ramp == ""; around = around.Parent {
		for _, class := range around.Classes {
			ramp = cmp.Or(ramp, p.Host.RampOf(class))
		}
	}
	switch {
	case !shape.Closed && shape.Stroked() && ramp == "":
		return giveFill(n, "none")
	case !shape.Closed && shape.Headed() && d.ArrowClass != "":
		return giveClass(n, d.ArrowClass)
	case ramp != "" && n.Is(d.RampShapes...) && d.RampNeedsGroup:
		return `put it directly in <g class="` + d.ClassFor(ramp) + `">`, edit.Wrap(n, n, "g", d.ClassFor(ramp))
	case ramp != "" && n.Is(d.RampShapes...):
		return giveClass(n, d.ClassFor(ramp))
	case ramp != "":
		if shape.Labels == nil {
			return giveFill(n, p.Host.FromRamp(ramp, style.SeriesRole))
		}
		return giveFill(n, p.Host.FromRamp(ramp, style.BackgroundRole))
	case s.View.Width() <= largestIcon:
		return giveFill(n, "currentColor")
	case shape.Box.Area() < 16*scene.MinFillArea: // a dot or an arrowhead
		return giveFill(n, p.Host.Foreground().Var())
	case d.BoxClass != "":
		return giveClass(n, d.BoxClass)
	}
	return giveFill(n, p.Host.Surface().Var())
}
