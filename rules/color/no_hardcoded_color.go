package color

import (
	"slices"
	"strings"

	"widgetlint/internal/engine"
	"widgetlint/internal/model"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/fix/recolor"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/internal/model/style"
	"widgetlint/rules"
	"widgetlint/spec"
)

var allowPalette = engine.Option[rules.Bool]{Key: "allow-palette", Meaning: "`false` ends the exceptions for palette stops"}

// NoHardcodedColor flags colours that do not follow the theme.
var NoHardcodedColor = &engine.Rule{
	Rule: rules.Rule{
		ID:      "no-hardcoded-color",
		Concern: rules.Color,
		Core:    true,
		Summary: "A hex, named or functional colour that does not follow the theme",
		Reason:  "A colour that was chosen for a white page stays the same on a dark one, where it glares or vanishes.",
		Allows: "`none`, `transparent`, `currentColor` and the like. The fallback of a defined variable or of `--series-N`, and a document's default for a variable of MCP Apps. " +
			"Paint in a mask or clip path. " +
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
		Takes:    []rules.Option{allowPalette.Describe()},
		Example:  rules.Example{Bad: `<p style="color:#333">Sales</p>`, Good: `<p style="color:var(--color-text-secondary)">Sales</p>`},
		Streams:  true,
	},
	Advice: func(s engine.Setup) string {
		switch {
		case s.Module.Pictorial():
			return "In art and illustration, things may have their own colours; elsewhere use the variables."
		case !bool(allowPalette.Or(s, true)):
			return "Take every colour from the variables; write literals only for a canvas."
		case len(s.Host.Palette.Ramps) == 0:
			return "Take colours from the variables. Write a literal only for a canvas, " +
				"or as a mid-tone for a stroke, a border or a mark without text."
		}
		return "Take colours from the variables. Write a literal only from the palette, and only for a stroke, a border, " +
			"a mark without text, a canvas, " +
			"or a lightest-stop background under dark text of the same ramp" + labelledShapes(s.Host.Diagram)
	},
	Check: checkColors,
}

func labelledShapes(d spec.Diagram) string {
	if d.RampClass == "" {
		return "."
	}
	return "; an SVG shape with a label takes a ramp class instead."
}

// colorJudge decides on the literals of one widget.
type colorJudge struct {
	*engine.Pass
	allowPalette bool
	themed       themedRules
	inScripts    map[color.Color]bool
	backgrounds  map[string]bool       // the ramps that some background or fill is painted from
	messages     map[*css.Value]string // an exported diagram has the same few colours on every element
}

func checkColors(p *engine.Pass) {
	if p.Module.Pictorial() {
		return
	}
	j := &colorJudge{
		Pass: p, allowPalette: bool(allowPalette.Or(p.Setup, true)), themed: findThemedRules(p),
		inScripts: map[color.Color]bool{}, messages: arena.Map[*css.Value, string](p.Doc.Arena),
	}
	for _, c := range p.Scripts().Colors {
		j.inScripts[c.Opaque()] = true
	}
	for _, l := range p.Styles().Literals() {
		if l.Block.Origin == style.Library {
			j.inScripts[l.Color.Opaque()] = true
		}
	}
	literals := arena.Of[style.Literal](p.Doc.Arena)
	hardCoded, excused := literals.Reserve(len(p.Styles().Literals())), []style.Literal(nil)
	for _, l := range p.Styles().Literals() {
		if j.excused(l) {
			excused = literals.Append(excused, l)
		} else {
			hardCoded = append(hardCoded, l)
		}
	}
	if len(hardCoded) == 0 {
		return
	}
	options := recolor.Options{AllowPalette: j.allowPalette, OmitEdits: p.OmitEdits}
	p.Recoloring = recolor.New(p.Picture, hardCoded, excused, options, p.ColorCache())
	for i, l := range hardCoded {
		p.Report(j.problem(l, p.Recoloring.Remedy(i)))
	}
}

func (j *colorJudge) problem(l style.Literal, remedy recolor.Remedy) engine.Problem {
	message := j.messages[l.Value]
	if message == "" {
		message = engine.Brief(l.Property) + " " + engine.Brief(l.TextOf(*l.Value)) + " does not follow the theme"
		j.messages[l.Value] = message
	}
	return engine.Problem{
		Span: l.SpanOf(l.Value), Message: message, Hint: remedy.Hint, Fix: remedy.Edits, Safe: remedy.Safe, Group: remedy.Group,
		// A later rule, script or label may excuse any colour but that of words already shown.
		Provisional: l.Block.Origin != style.Inline || l.Property != "color" || l.HasVar || l.Block.Built ||
			j.Host.Colors.Has(l.Color) || !l.Block.Node.OwnsWords(),
	}
}

func (j *colorJudge) excused(l style.Literal) bool {
	origin := l.Block.Origin
	if origin == style.Utility || origin == style.Library || origin == style.Canvas || l.Paired || l.Shadow ||
		j.themed.covers(l.Declaration) || j.Styles().OverriddenByHost(l.Declaration) {
		return true
	}
	if j.Host.OptionalVariables && l.Custom() && j.Host.Defines(l.Property) { // the default that MCP Apps asks a document to give
		return true
	}
	onPalette, inScript := j.allowPalette && j.Host.Colors.Has(l.Color), j.inScripts[l.Color.Opaque()]
	excusedIn := func(use style.Declaration) bool {
		return j.colorsShadow(use) || j.onScriptedSurface(use) || j.isScrim(use, l.Color) || onPalette && j.paletteFits(use, l.Color) ||
			inScript && j.isSwatch(use)
	}
	if !l.Custom() {
		return excusedIn(l.Declaration)
	}
	uses := j.Styles().Uses(l.Declaration)
	hasOffsets := len(l.Values) > 2 && l.Values[1].Numeric() // which a border has not
	if len(uses) == 0 && hasOffsets && j.Styles().ShadowOf(l.Declaration) == style.Shadow {
		return true // removing the last shadow must bring no finding
	}
	if len(uses) == 0 { // only a script can read it, to hand it to a canvas
		return onPalette || inScript || j.Scripts().Mentions(l.Property) && l.Block.Origin != style.Scripted
	}
	return !slices.ContainsFunc(uses, func(use style.Declaration) bool { return !excusedIn(use) })
}

// onScriptedSurface reports whether d colours text on a background that a script works out. No variable is known to read there.
func (j *colorJudge) onScriptedSurface(d style.Declaration) bool {
	if !d.Block.Built || d.Property != "color" || len(d.Block.Targets) == 0 {
		return false
	}
	background := j.Styles().Of(d.Block.Targets[0]).Background
	return background.Kind == style.Unknown && script.HasHole(background.From.Text())
}

func (j *colorJudge) colorsShadow(d style.Declaration) bool {
	if d.Property == "flood-color" {
		return d.Block.Node != nil && d.Block.Node.Name == "fedropshadow"
	}
	return (d.Property == "box-shadow" || d.Property == "text-shadow") && j.Styles().ShadowOf(d) == style.Shadow
}

// isScrim reports whether c is the translucent black that dims a page behind a dialog.
func (j *colorJudge) isScrim(d style.Declaration, c color.Color) bool {
	if c.Opaque() != color.Black || c.Alpha() < .2 || c.Alpha() > .9 || d.Role() != style.BackgroundRole {
		return false
	}
	names := strings.ToLower(selectorText(d.Block.Selectors))
	for _, n := range d.Targets() {
		names += strings.ToLower(n.Get("class") + n.Get("id"))
		if drawn := j.Drawn(n); drawn.Shape != nil && drawn.Shape.Box.Area() > drawn.Scene.View.Area()/3 {
			return true
		}
		for child := range n.Elements() {
			if j.Styles().Of(child).Background.Shows() {
				return true
			}
		}
		if !model.HoldsText(n) && j.Styles().Value(n, "inset") != nil {
			return true
		}
	}
	return slices.ContainsFunc([]string{"overlay", "backdrop", "scrim", "modal"}, func(word string) bool {
		return strings.Contains(names, word)
	})
}

// isSwatch reports whether d colours only marks without words, as a legend does.
func (j *colorJudge) isSwatch(d style.Declaration) bool {
	return !slices.ContainsFunc(d.Targets(), func(n *markup.Node) bool {
		drawn := j.Drawn(n)
		// An empty element's text colour is for the words that a script puts there. A swatch made of text is a sign such as ●.
		forWords := d.Property == "color" && n.Space == markup.HTML && n.ShownText() == "" && len(n.Descendants()) == 0 && !n.HasClass("ti")
		return forWords || model.HoldsText(n) || drawn.Shape != nil && drawn.Shape.Labels != nil
	})
}
