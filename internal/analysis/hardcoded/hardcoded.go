// Package hardcoded tells the colours that should follow the theme from those that may be written out.
// The rule that reports them and the colour planner both go by it.
package hardcoded

import (
	"slices"
	"strings"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/engine"
	"widgetlint/internal/model"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/internal/model/style"
	"widgetlint/rules"
)

// RuleID is the rule whose options and ignore attributes apply, whether or not it runs.
const RuleID = "no-hardcoded-color"

// AllowPalette is that rule's option.
var AllowPalette = engine.Option[rules.Bool]{Key: "allow-palette", Meaning: "`false` ends the exceptions for palette stops"}

// Literals are a widget's literal colours.
type Literals struct {
	HardCoded    []style.Literal
	Allowed      []style.Literal // they do not follow the theme either, but may be written out
	AllowPalette bool
}

// Analysis sorts a widget's literals.
var Analysis = engine.NewAnalysis(sortLiterals)

// judge decides on the literals of one widget.
type judge struct {
	*engine.Pass
	allowPalette bool
	themed       themedRules
	inScripts    map[color.Color]bool
	backgrounds  map[string]bool // the ramps that some background or fill is painted from
}

func sortLiterals(p *engine.Pass) (sorted Literals) {
	sorted.AllowPalette = bool(AllowPalette.Or(p.SetupOf(RuleID), true))
	j := &judge{Pass: p, allowPalette: sorted.AllowPalette, themed: findThemedRules(p), inScripts: map[color.Color]bool{}}
	for _, c := range p.Scripts().Colors {
		j.inScripts[c.Opaque()] = true
	}
	for _, l := range p.Styles().Literals() {
		if l.Block.Origin == style.Library {
			j.inScripts[l.Color.Opaque()] = true
		}
	}
	literals := arena.Of[style.Literal](p.Doc.Arena)
	sorted.HardCoded = literals.Reserve(len(p.Styles().Literals()))
	for _, l := range p.Styles().Literals() {
		switch {
		case j.isExempt(l):
		case p.Module.Pictorial() || l.Block.Origin == style.Library || j.excused(l):
			sorted.Allowed = literals.Append(sorted.Allowed, l)
		default:
			sorted.HardCoded = append(sorted.HardCoded, l)
		}
	}
	return sorted
}

// isExempt reports whether a literal follows the theme in its own way, or is none of the widget's colours.
func (j *judge) isExempt(l style.Literal) bool {
	isDefault := j.Host.OptionalVariables && l.Custom() && j.Host.Defines(l.Property) // which MCP Apps asks a document to give
	return l.Block.Origin == style.Utility || l.Block.Origin == style.Canvas || l.Paired || l.Shadow || isDefault ||
		j.colorsShadow(l.Declaration) || j.isScrim(l.Declaration, l.Color) || j.themed.covers(l.Declaration) || j.Styles().OverriddenByHost(l.Declaration)
}

func (j *judge) excused(l style.Literal) bool {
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
func (j *judge) onScriptedSurface(d style.Declaration) bool {
	if !d.Block.Built || d.Property != "color" || len(d.Block.Targets) == 0 {
		return false
	}
	background := j.Styles().Of(d.Block.Targets[0]).Background
	return background.Kind == style.Unknown && script.HasHole(background.From.Text())
}

func (j *judge) colorsShadow(d style.Declaration) bool {
	if d.Property == "flood-color" {
		return d.Block.Node != nil && d.Block.Node.Name == "fedropshadow"
	}
	return (d.Property == "box-shadow" || d.Property == "text-shadow") && j.Styles().ShadowOf(d) == style.Shadow
}

// isScrim reports whether c is the translucent black that dims a page behind a dialog.
func (j *judge) isScrim(d style.Declaration, c color.Color) bool {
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
func (j *judge) isSwatch(d style.Declaration) bool {
	return !slices.ContainsFunc(d.Targets(), func(n *markup.Node) bool {
		drawn := j.Drawn(n)
		// An empty element's text colour is for the words that a script puts there. A swatch made of text is a sign such as ●.
		forWords := d.Property == "color" && n.Space == markup.HTML && n.ShownText() == "" && len(n.Descendants()) == 0 && !n.HasClass("ti")
		return forWords || model.HoldsText(n) || drawn.Shape != nil && drawn.Shape.Labels != nil
	})
}
