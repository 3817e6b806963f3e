package engine

import (
	"slices"

	"widgetlint/internal/base/span"
	"widgetlint/internal/model"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/rules"
)

// A check that cannot be sure reports nothing, and says so in [Checked.Skipped].

// Skip notes that the rule could not check all of the widget.
func (p *Pass) Skip(reason string) { p.skipped = withSkip(p.skipped, p.rule.ID, reason) }

// ReportUnless reports a problem if doubt is "". Otherwise it is no more than a suspicion, and the rule is skipped for that reason.
func (p *Pass) ReportUnless(doubt string, problem Problem) {
	if doubt == "" {
		p.Report(problem)
	} else {
		p.Skip(doubt)
	}
}

// TemplateDoubt says why a browser may get more or other markup than the code has, or returns "".
func (p *Pass) TemplateDoubt() string { return templateDoubt(p.Widget) }

func templateDoubt(m *model.Widget) string {
	if sign := m.TemplateSign(); sign != "" {
		return "it is a template, which fills in " + Quote(sign)
	}
	return ""
}

// CodeDoubt says why a browser may get other code than a script has, or returns "".
func (p *Pass) CodeDoubt(s *script.Script) string {
	if sign := p.PlaceholderInCode(s); sign != "" {
		return "a template fills in " + Quote(sign) + " in a script"
	}
	return ""
}

// MayVary says that a script or an animation may change how one of some SVG elements looks, or returns "".
func (p *Pass) MayVary(elements ...*markup.Node) string {
	if slices.ContainsFunc(elements, p.varies) {
		return "a script or an animation may change what looks like a fault in a drawing"
	}
	return ""
}

// placeholderDoubt says that a template fills in the very script or label that a problem is about, or returns "".
func (p *Pass) placeholderDoubt(problem *Problem) string {
	if p.Widget == nil || p.rule.Impact != rules.Broken || !p.Template() {
		return ""
	}
	if p.rule.Concern == rules.Script {
		for _, s := range p.Scripts().All {
			if s.Source.Whole().Contains(problem.Span) {
				return p.CodeDoubt(s)
			}
		}
	}
	isFilledIn := func(at span.Span) bool {
		n := p.Doc.ElementAt(at)
		return n != nil && slices.ContainsFunc(model.Nearby(n), func(n *markup.Node) bool { return p.PlaceholderIn(n) != "" })
	}
	if p.rule.Needs&model.Places != 0 && p.rule.Concern != rules.Color &&
		(isFilledIn(problem.Span) || slices.ContainsFunc(problem.Related, func(m Mention) bool { return isFilledIn(m.Span) })) {
		return p.TemplateDoubt()
	}
	return ""
}

// withBlindSpots adds the rules that need something which the model does not know.
func (e *Engine) withBlindSpots(skipped []rules.Skip, m *model.Widget) []rules.Skip {
	var needed model.Knowledge
	for _, rule := range e.Rules {
		needed |= rule.Needs
	}
	for _, spot := range m.BlindSpots(needed) {
		for _, rule := range e.Rules {
			if rule.Needs&spot.Hides != 0 {
				skipped = withSkip(skipped, rule.ID, spot.Reason)
			}
		}
	}
	return skipped
}

func withSkip(skipped []rules.Skip, rule, reason string) []rules.Skip {
	i := slices.IndexFunc(skipped, func(s rules.Skip) bool { return s.Reason == reason })
	if i < 0 {
		return append(skipped, rules.Skip{Rules: []string{rule}, Reason: reason})
	}
	if !slices.Contains(skipped[i].Rules, rule) {
		skipped[i].Rules = append(skipped[i].Rules, rule)
	}
	return skipped
}
