package color

import (
	"widgetlint/internal/analysis/hardcoded"
	"widgetlint/internal/base/arena"
	"widgetlint/internal/engine"
	"widgetlint/internal/fix/recolor"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/style"
	"widgetlint/rules"
	"widgetlint/spec"
)

// NoHardcodedColor flags colours that do not follow the theme.
var NoHardcodedColor = &engine.Rule{
	Rule: rules.Rule{
		ID:      hardcoded.RuleID,
		Concern: rules.Color,
		Core:    true,
		Summary: "A hex, named or functional colour that does not follow the theme",
		Reason:  "A colour that was chosen for a white page stays the same on a dark one, where it glares or vanishes.",
		Allows: "`none`, `transparent`, `currentColor` and the like. The fallback of a defined variable or of `--series-N`, and a document's default for a variable of MCP Apps. " +
			"Paint in a mask or clip path, or under `@media print`. " +
			"A colour with a counterpart for the other theme, or in a `color-mix()` with a quarter or more of a variable that " +
			"follows the theme. " +
			"A presentation attribute that a host's class overrides. A palette stop as a stroke, " +
			"a border or the fill of a mark without text, in a rule that matches nothing, " +
			"or as a background under text from the same ramp; but a labelled SVG node takes a ramp class where the host has them. " +
			"Colours that a script gives to a canvas or a chart library, and legend swatches that repeat them. " +
			"A translucent black scrim behind a modal. " +
			"The colour of a shadow, which is `no-shadow`'s to judge. Everything in the art and illustration modules.",
		Severity: rules.Error,
		Impact:   rules.Guideline,
		Fix:      rules.EitherFix,
		Takes:    []rules.Option{hardcoded.AllowPalette.Describe()},
		Example:  rules.Example{Bad: `<p style="color:#333">Sales</p>`, Good: `<p style="color:var(--color-text-secondary)">Sales</p>`},
		Streams:  true,
	},
	Advice: func(s engine.Setup) string {
		switch {
		case s.Module.Pictorial():
			return "In art and illustration, things may have their own colours; elsewhere use the variables."
		case !bool(hardcoded.AllowPalette.Or(s, true)):
			return "Take every colour from the variables; write literals only for a canvas."
		case len(s.Host.Palette.Ramps) == 0:
			return "Take colours from the variables. Write a literal only for a canvas, " +
				"or as a mid-tone for a stroke, a border or a mark without text."
		}
		return "Take colours from the variables. Write a literal only from the palette, and only for a stroke, a border, " +
			"a mark without text, a canvas, " +
			"or a lightest-stop background under dark text of the same ramp" + labelledShapes(s.Host.Diagram)
	},
	// A text on a fixed background needs a fixed colour, a layout may uncover a box, and a swatch loses its excuse when a script's colour changes.
	Tolerates: func(c engine.Change, p *engine.Problem) bool {
		return c.Stage == engine.Hues || c.Stage != engine.Ordinary && p.Fixable()
	},
	Check: checkColors,
}

func labelledShapes(d spec.Diagram) string {
	if d.RampClass == "" {
		return "."
	}
	return "; an SVG shape with a label takes a ramp class instead."
}

func checkColors(p *engine.Pass) {
	messages := arena.Map[*css.Value, string](p.Doc.Arena) // an exported diagram has the same few colours on every element
	for i, l := range hardcoded.Analysis.Of(p).HardCoded {
		message := messages[l.Value]
		if message == "" {
			message = engine.Brief(l.Property) + " " + engine.Brief(l.TextOf(*l.Value)) + " does not follow the theme"
			messages[l.Value] = message
		}
		p.Report(engine.Problem{
			Span: l.SpanOf(l.Value), Message: message, Fault: recolor.HardCoded(i),
			// A later rule, script or label may excuse any colour but that of words already shown.
			Provisional: l.Block.Origin != style.Inline || l.Property != "color" || l.HasVar || l.Block.Built ||
				p.Host.Colors.Has(l.Color) || !l.Block.Node.OwnsWords(),
		})
	}
}
