package effects

import (
	"slices"
	"strings"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/fix/gate"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/internal/model/style"
	"widgetlint/rules"
)

// NoShadow flags shadows and glows.
var NoShadow = &engine.Rule{
	Rule: rules.Rule{
		ID:      "no-shadow",
		Concern: rules.Effects,
		Core:    true,
		Summary: "A shadow: `box-shadow`, `text-shadow`, `drop-shadow()`, `<feDropShadow>` or a canvas's `shadowBlur` or offset",
		Reason:  "A shadow flickers while the widget streams in, and turns to smudge on a dark page.",
		Allows: "`none`. A ring (`0 0 0 2px`, in every layer) in a `:focus` rule or on a form control. " +
			"Shadows where the host allows them: on claude.ai, inside `form.elicit`.",
		Severity: rules.Error,
		Impact:   rules.Guideline,
		Fix:      rules.EitherFix,
		Example: rules.Example{
			Bad:  `<div style="padding:1rem;box-shadow:0 2px 8px var(--color-border-primary)">Sales</div>`,
			Good: `<div style="padding:1rem;border:0.5px solid var(--color-border-tertiary)">Sales</div>`,
		},
		Streams: true,
	},
	Advice:       engine.Say("No shadows or glows; set things apart with a thin border. A focus ring (box-shadow: 0 0 0 2px) is fine."),
	FixesPartial: true,
	Check:        checkShadows,
}

const shadowHarm = " casts a shadow, which flickers while the widget streams"

func checkShadows(p *engine.Pass) {
	for d := range p.Styles().Declaring("box-shadow", "text-shadow") {
		kind := p.Styles().ShadowOf(d)
		if kind == style.NoShadow || kind == style.Ring && ringAllowed(d) || shadowAllowed(p, d) {
			continue
		}
		problem := engine.Problem{Span: d.Span(), Message: engine.Brief(d.String()) + shadowHarm}
		problem.Provisional = kind == style.Ring || d.HasVar && !castsOwnShadow(d) || curable(p, d)
		switch {
		case d.Property == "text-shadow":
			problem.Hint, problem.Fix, problem.Safe = textShadowRemedy(p, d)
		case kind == style.Ring:
			problem.Message = engine.Brief(d.String()) + " is a ring, which is only for focus and form controls"
			problem.Hint, problem.Fix = "draw it as a border or an outline", ringAsOutline(d)
		case p.Gate.Value(d) == gate.ScriptReads:
			problem.Hint, problem.Withheld = "draw a border in its place, here and where the script reads it", gate.ScriptReads
		default:
			problem.Hint, problem.Fix, problem.Safe = boxShadowRemedy(p, d)
			problem.Standalone = hasOwnBorder(d) && problem.Fix != nil && problem.Fix[0].Text == ""
		}
		p.Report(problem)
	}
	for d, v := range functions(p, func(v *css.Value) bool { return v.Text == "drop-shadow" }) {
		if style.ShadowLayer(v.Args) != style.NoShadow && !shadowAllowed(p, d) {
			problem := engine.Problem{
				Span: d.SpanOf(v), Message: engine.Brief(d.TextOf(*v)) + shadowHarm, Hint: "remove it",
				Fix: edit.RemoveFunction(d, v), Safe: true, Provisional: curable(p, d),
			}
			if problem.Withhold(p.Gate.Shadow(d)) {
				problem.Hint = "remove it, and show the same with a stroke or a border"
			}
			p.Report(problem)
		}
	}
	reportPrimitives(p, "feDropShadow", shadowHarm, "remove the filter and the references to it", p.Host.AllowsShadows)
	for s, i := range p.Scripts().Names("shadowBlur", "shadowOffsetX", "shadowOffsetY") {
		value, set := s.Assigned(i)
		if s.Key(i) != "" && s.IsOption(i) {
			value, set = s.Expression(i+2), true
		} else if !s.IsMember(i) {
			continue
		}
		if single := value.To == value.From+1; set && !(single && s.At(value.From).Text == "0") {
			problem := engine.Problem{
				Span: s.Span(script.Range{From: i, To: value.To}), Message: s.At(i).Text + shadowHarm, Hint: "remove it",
			}
			if single {
				problem.Fix, problem.Safe = edit.Replace(s.Span(value), "0"), true
			}
			p.Report(problem)
		}
	}
}

// hasOwnBorder reports whether a box's style attribute also gives it a border.
// On any other, a later rule or element decides whether a border must take the shadow's place.
func hasOwnBorder(d style.Declaration) bool {
	border := d.Neighbour(style.BorderProperties...)
	return d.Block.Origin == style.Inline && !d.Block.Built && border.Exists() && style.DrawsLine(border.Values)
}

func ringAllowed(d style.Declaration) bool {
	b := d.Block
	if b.Origin == style.Scripted { // the element is unknown, and may be a control
		return true
	}
	if len(b.Targets) > 0 && !slices.ContainsFunc(b.Targets, func(n *markup.Node) bool { return !n.IsControl() }) {
		return true
	}
	return len(b.Selectors) > 0 && slices.ContainsFunc(b.Selectors, func(s css.Selector) bool { return forFocusOrControl(s, 0) })
}

func forFocusOrControl(s css.Selector, depth int) bool {
	const deepest = 4 // of nested rules
	outerMatches := func(outer css.Selector) bool { return forFocusOrControl(outer, depth+1) }
	for i, c := range s.Compounds {
		if i == len(s.Compounds)-1 && (&markup.Node{Name: c.Type}).IsControl() {
			return true
		}
		for _, t := range c.Tests {
			focus := t.Kind == css.PseudoClass && strings.HasPrefix(t.Name, "focus")
			sliderThumb := t.Kind == css.PseudoElement && strings.HasSuffix(t.Name, "thumb")
			if focus || sliderThumb || t.Name == "is" && depth < deepest && slices.ContainsFunc(t.Args, outerMatches) {
				return true
			}
		}
	}
	return false
}

func shadowAllowed(p *engine.Pass, d style.Declaration) bool {
	targets := d.Block.Targets
	if len(targets) == 0 && len(d.Block.Selectors) > 0 {
		targets = p.Styles().WouldMatch(d.Block)
	}
	return len(targets) > 0 && !slices.ContainsFunc(targets, func(n *markup.Node) bool { return !p.Host.AllowsShadows(n) })
}

// curable reports whether later input could excuse a declaration: by
// defining its class, or by giving its rule elements where shadows are allowed.
func curable(p *engine.Pass, d style.Declaration) bool {
	unusedRule := d.Block.Origin == style.Sheet && len(d.Block.Targets) == 0
	return d.Block.Origin == style.Utility || unusedRule && p.Host.ShadowSelector != ""
}

func castsOwnShadow(d style.Declaration) bool {
	return slices.ContainsFunc(slices.Collect(css.Split(d.Values)), func(layer []css.Value) bool {
		return style.ShadowLayer(layer) == style.Shadow
	})
}
