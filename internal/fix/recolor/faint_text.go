package recolor

import (
	"math"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/style"
)

// ApplyHint says how a document gets the variables that its host only offers.
const ApplyHint = "apply the variables in the host's context, with applyHostStyleVariables"

// FaintText is the fault of a text that cannot be read in the theme of one of its views.
type FaintText struct {
	Mark  *picture.Mark
	Worst *picture.View
}

// Remedy implements [engine.Fault]. If the plan replaces the text's colour or its background, that is the cure.
func (f FaintText) Remedy(p *engine.Pass, problem *engine.Problem) {
	m, worst := f.Mark, f.Worst
	undimmed := color.Contrast(worst.Paint.Color.Over(worst.Behind.Color, 1), worst.Behind.Color)
	switch ink, ground := replaced(p, worst.Paint.From, worst.Paint.Color), replaced(p, worst.Behind.From, worst.Behind.Top); {
	case m.Element.Closest("canvas") != nil:
		problem.Hint = canvasHint(p, m)
	case worst.Opacity <= .95 && undimmed >= picture.Readable:
		problem.Hint = "do not dim text with opacity; for quiet text use " + p.Host.SecondaryForeground().Var()
	case p.Host.Unapplied && !p.Styles().IsVoid(worst.Paint.From):
		problem.Hint = "the document never applies the host's variables, so only literals and fallbacks show: " +
			"make those read in each theme, or use the variables and " + ApplyHint
	case ink != nil:
		ink.remedy(problem)
	case ground != nil:
		ground.remedy(problem)
		problem.Hint = "for its background, " + problem.Hint
	default:
		problem.Hint, problem.Fix = contrastHint(p, m, worst), contrastFix(p, m, worst)
	}
	if onlyInDark := worst == &m.Views[1] && !(m.Views[0].Contrast() < picture.Readable); onlyInDark && !problem.Fixable() {
		problem.Plan = counterparts.Of(p)
	}
}

// contrastHint says how to make a text readable in every theme, without changing its hue.
func contrastHint(p *engine.Pass, m *picture.Mark, worst *picture.View) string {
	property := "color"
	if m.Element.Space == markup.SVG {
		property = "fill"
		if worst.Behind.Color == color.Black && (!worst.Behind.From.Exists() || p.Styles().IsVoid(worst.Behind.From)) {
			return "paint the shape behind it, which is black for lack of a fill"
		}
		if meant, ok := color.Hex(m.Element.Get("fill")); ok && !worst.Paint.From.Written() && p.Module.Pictorial() &&
			color.Contrast(meant, worst.Behind.Color) >= picture.Readable {
			return `its class overrides the fill attribute; write style="fill:` + meant.String() + `"`
		}
	}
	if p.Styles().IsVoid(worst.Paint.From) {
		return "give it a colour that is defined: its " + property + " names a variable that is not"
	}
	if text, ok := readable(p, m); ok {
		if m.Element.Doc.Piece && worst.Behind.From.Written() { // in another state or row it may have another background
			return "wherever it gets this background, also give it " + property + ":" + text
		}
		return `write style="` + property + ":" + text + `"`
	}
	if !worst.Behind.Color.Look().Chromatic() {
		return "make what is behind it " + p.Host.Surface().Var() + ", and the text " + p.Host.Foreground().Var()
	}
	ramp := p.Host.Colors.Nearest(worst.Behind.Color).Ramp
	if class := p.Host.Diagram.ClassFor(ramp); m.Label != nil && class != "" {
		return `put the shape and the label in <g class="` + class + `">, and remove their own fills`
	}
	return "make what is behind it " + ForRamp(p.Host, ramp, picture.Fill, true) + ", and the text " + p.Host.Foreground().Var()
}

// canvasHint names a literal, since a canvas reads no variable.
func canvasHint(p *engine.Pass, m *picture.Mark) string {
	least := func(foreground color.Color) float64 {
		ratio := math.Inf(1)
		for i := range p.Themes {
			behind := m.Views[i].Behind
			if !behind.Known {
				behind = p.Styles().Behind(m.Element.Closest("canvas"), p.Themes[i])
			}
			ratio = min(ratio, color.Contrast(foreground, behind.Color))
		}
		return ratio
	}
	for _, hex := range []string{"#888780", "#2C2C2A", "#F1EFE8"} {
		if foreground, _ := color.Hex(hex); least(foreground) >= picture.Readable {
			return "write '" + hex + "', which reads in every theme"
		}
	}
	return "choose the colour by theme, with matchMedia('(prefers-color-scheme: dark)').matches"
}

// contrastFix gives a text a colour that reads. It does so only where the element's own tag sets
// its colour or its background, so that no other element and no state of a class depends on the edit.
func contrastFix(p *engine.Pass, m *picture.Mark, worst *picture.View) edit.Edits {
	n := m.Element
	if n.Doc.Piece || m.Latent || p.Scripted(n) || worst.Opacity <= .95 {
		return nil
	}
	inTag := func(d style.Declaration) bool { return d.Written() && d.Block.Attr != nil && d.Block.Node == n }
	own, inherited := worst.Paint.From, !worst.Paint.From.Written() && n.Space == markup.HTML
	if !inTag(own) && !(inherited && inTag(worst.Behind.From)) || p.Styles().IsVoid(own) || p.Styles().IsVoid(worst.Behind.From) {
		return nil
	}
	switch text, ok := readable(p, m); {
	case !ok:
		return nil
	case inherited:
		return edit.AddStyle(n, "color:"+text)
	default:
		return edit.Values(own, text)
	}
}
