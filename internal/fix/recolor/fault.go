package recolor

import (
	"cmp"
	"slices"

	"widgetlint/internal/engine"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/scene"
	"widgetlint/internal/model/style"
	"widgetlint/rules"
)

// TextRuleID is the rule whose option applies, whether or not it runs.
const TextRuleID = "text-contrast"

// MinContrast is that option.
var MinContrast = engine.Option[rules.Number]{Key: "min", Meaning: "the ratio under which it is an error; 2 by default", Least: 1, Most: 21}

// ApplyHint says how a document gets the variables that its host only offers.
const ApplyHint = "apply the variables in the host's context, with applyHostStyleVariables"

const groundHint = "remove this background, and take the colours of all that is on it from the variables"

// HardCoded is the fault of a literal that does not follow the theme: its index among those of [hardcoded.Analysis].
type HardCoded int

// Remedy implements [engine.Fault].
func (i HardCoded) Remedy(pass *engine.Pass, problem *engine.Problem) {
	p := analysis.Of(pass)
	switch s := p.sites[i]; {
	case s.paint.changes() && (s.paint.byClass() || s.paint.chosen.form != plain || p.host.Colors.Has(s.paint.chosen.designed)):
		p.remedy(s, problem)
		return
	case s.Gradient:
		problem.Hint = "replace the gradient with a flat fill"
	case s.paint.kind == picture.Fill && s.Color == p.Ground().Color:
		problem.Hint = groundHint
	default:
		problem.Hint = p.catalog.byHandHint
	}
	problem.Withheld = cmp.Or(p.sites[i].pinned, "its surface keeps its colours whole")
}

// Ground is the fault of a background behind the whole widget.
type Ground style.Paint

// Remedy implements [engine.Fault].
func (f Ground) Remedy(pass *engine.Pass, problem *engine.Problem) {
	p := analysis.Of(pass)
	if s := p.siteOf(f.From, f.Color); s != nil && s.paint.changes() {
		problem.Hint = p.hintFor(s)
	} else {
		problem.Hint = groundHint
	}
}

// FaintText is the fault of a text that cannot be read in the theme with some index.
type FaintText struct {
	Mark  *picture.Mark
	Theme int
}

// Remedy implements [engine.Fault].
func (f FaintText) Remedy(pass *engine.Pass, problem *engine.Problem) {
	p, m, worst := analysis.Of(pass), f.Mark, &f.Mark.Views[f.Theme]
	isSVG := m.Element.Space == markup.SVG
	meant, hasAttribute := color.Hex(m.Element.Get("fill"))
	switch {
	case worst.Opacity <= .95 && color.Contrast(worst.Paint.Color.Over(worst.Behind.Color, 1), worst.Behind.Color) >= p.readable:
		problem.Hint = "do not dim text with opacity; for quiet text use " + p.host.SecondaryForeground().Var()
	case p.host.Unapplied && !p.styles.IsVoid(worst.Paint.From):
		problem.Hint = "the document never applies the host's variables, so only literals and fallbacks show: " +
			"make those read in each theme, or use the variables and " + ApplyHint
	case isSVG && worst.Behind.Color == color.Black && (!worst.Behind.From.Exists() || p.styles.IsVoid(worst.Behind.From)):
		problem.Hint = "paint the shape behind it, which is black for lack of a fill"
	case p.styles.IsVoid(worst.Paint.From):
		problem.Hint = "give it a colour that is defined: its " + worst.Paint.From.Property + " names a variable that is not"
	case isSVG && hasAttribute && !worst.Paint.From.Written() && pass.Module.Pictorial() && color.Contrast(meant, worst.Behind.Color) >= p.readable:
		problem.Hint = `its class overrides the fill attribute; write style="fill:` + meant.String() + `"`
		problem.Fix, problem.Plan = p.repaintText(m, meant.String()), lastResort(new(engine.Plan))
	case !p.cures(m, f.Theme, p.readable, problem):
		p.repaint(m, problem)
	}
}

// FaintArrow is the fault of an arrow that does not show in the theme with some index.
type FaintArrow struct {
	Arrow *scene.Arrow
	Mark  picture.Mark
	Theme int
}

// Remedy implements [engine.Fault].
func (f FaintArrow) Remedy(pass *engine.Pass, problem *engine.Problem) {
	undimmed := f.Mark.Views[f.Theme]
	if undimmed.Opacity = 1; undimmed.Contrast() >= picture.FaintLine {
		problem.Hint = "remove its opacity; for a quiet arrow use a thin or a dashed line"
	} else if p := analysis.Of(pass); !p.cures(&f.Mark, f.Theme, picture.FaintLine, problem) {
		p.repaintArrow(f.Arrow, &f.Mark, problem)
	}
}

// FaintMark is the fault of a chart's mark that does not show in the theme with some index.
type FaintMark struct {
	Mark  *picture.Mark
	Theme int
}

// Remedy implements [engine.Fault].
func (f FaintMark) Remedy(pass *engine.Pass, problem *engine.Problem) {
	if p := analysis.Of(pass); !p.cures(f.Mark, f.Theme, picture.FaintLine, problem) {
		problem.Hint = "write '" + f.Mark.Views[f.Theme].Paint.Color.Look().Midtone().String() + "', which shows in every theme"
	}
}

// cures reports whether the plan gives a mark some contrast in every theme, and if so fills in its problem.
func (p *plan) cures(m *picture.Mark, theme int, least float64, problem *engine.Problem) bool {
	v := &m.Views[theme]
	own, below := p.siteOf(v.Paint.From, v.Paint.Color), p.siteOf(v.Behind.From, v.Behind.Top)
	pr, _ := p.pairOf(m)
	for t := range p.Themes {
		if pr.before[t] > 0 && pr.views[t].contrast(t) < least && (own == nil || !own.paint.byClass()) {
			return false
		}
	}
	switch {
	case own != nil && own.paint.changes():
		p.remedy(own, problem)
	case below != nil && below.paint.changes():
		p.remedy(below, problem)
		problem.Hint = "for its background, " + problem.Hint
	}
	return problem.Plan != nil
}

// remedy fills in a problem that a site's replacement would end.
func (p *plan) remedy(s *site, problem *engine.Problem) {
	problem.Hint, problem.Plan, problem.Safe = p.hintFor(s), s.paint.change.Plan, !s.paint.change.unsafe
}

func (p *plan) hintFor(s *site) string {
	pt := s.paint
	if takesNoVariable(s) {
		return `write style="` + s.Property + ":" + p.valueFor(s) + `" in its place`
	} else if pt.hint == "" || s.inString {
		pt.hint = p.wordChoice(s)
	}
	return pt.hint
}

func (p *plan) wordChoice(s *site) (hint string) {
	pt, fill := s.paint, s.paint
	switch o := pt.chosen; {
	case pt.byClass():
		fill, hint = cmp.Or(pt.owner, pt), "remove their fill and stroke"
		if p.needsFallback() {
			hint = "keep their old colours only as fill and stroke attributes, which the class overrides"
		}
		hint = `put the node and its labels in <g class="` + p.host.Diagram.ClassFor(fill.chosen.ramp) + `">, give the labels the class ` +
			p.catalog.textClasses + ", and " + hint
	case o.form == removal:
		return "remove this definition; the host has " + s.Property + " in both themes"
	case o.form == plain && o.designed == pt.literal:
		return "keep it, and take the text on it from the same ramp"
	case o.form == ownVariable:
		hint = "write " + p.valueFor(s) + ", and add the rule " + p.definitions([]*paint{pt})
	default:
		hint = "write " + p.valueFor(s)
	}
	if !pt.byClass() && pt.kind == picture.Text && len(pt.pairs) > 0 && !pt.pairs[0].guessed && pt.pairs[0].views[p.lead][1].paint.changes() {
		hint += ", and change its background with it"
	}
	if fill.labelled && slices.ContainsFunc(fill.sites, func(s *site) bool { return !s.required && !s.inString }) {
		hint += "; do the same to the swatch that repeats this fill"
	}
	return hint
}
