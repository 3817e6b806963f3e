package fix

import (
	"slices"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/gate"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/picture"
	"widgetlint/rules"
)

// change is a step from one version to another.
type change struct {
	before, after *version
	back          rewind
}

const pastLimit gate.Reason = "it would take the widget past a limit"

// harmOf returns the first harm that a change does, or "". It lints the new version with an engine's rules.
func (r *round) harmOf(c change, e *engine.Engine) gate.Reason {
	switch {
	case c.harmsPicture(r.stage):
		return "something would show less well, or lose its hue or its fit"
	case c.noticed():
		return "a script or a selector would find something else"
	case !c.after.lint(e):
		return pastLimit
	}
	var brought gate.Reason
	for _, p := range newProblems(c.before.found.Problems, c.after.found.Problems, c.back) {
		if !c.excuses(&p, r.stage) {
			r.objected[p.RuleID()], brought = true, gate.Reason("it would bring a finding of "+p.RuleID())
		}
	}
	if brought != "" {
		return brought
	}
	return c.harmAsImage(r.stage)
}

// excuses reports whether a change may bring a problem, since the picture is better with it than it was.
func (c change) excuses(p *engine.Problem, stage engine.Stage) bool {
	if tolerates := p.Rule().Tolerates; tolerates != nil {
		return tolerates(stage, p)
	}
	// An arrow that nothing painted took the wrong way before, and now a layout can see that.
	at := c.back.offset(p.Span.Start)
	return stage != engine.Layout && p.Rule().Concern == rules.Diagram && slices.ContainsFunc(c.before.Doc.ByName("line", "path", "polyline"),
		func(n *markup.Node) bool { return n.Tag.Start == at && !c.before.Styles().Of(n).Stroke.Shows() })
}

// harmsPicture reports whether something shows less well at any of the widths.
func (c change) harmsPicture(stage engine.Stage) bool {
	for i, narrow := range c.before.narrower {
		if (change{narrow, c.after.narrower[i], c.back}).harmsPicture(stage) {
			return true
		}
	}
	return picture.Harmed(c.before.picture, c.after.picture, c.origin, stage == engine.Colors || stage == engine.Hues)
}

// harmAsImage returns the harm to an SVG file that is shown without a host. A layout moves things onto other ground on purpose.
func (c change) harmAsImage(stage engine.Stage) gate.Reason {
	switch image := c.before.image(); {
	case image == nil:
	case stage != engine.Layout && !image.NeedsHost() && c.after.image() != nil && picture.Redrawn(image, c.after.image(), c.origin):
		return "the file would look different as an image"
	case !c.after.wellFormed() && c.before.wellFormed():
		return "the file would no longer be well-formed XML"
	}
	return ""
}

// origin returns the offset that an element of the new code had in the old. It reports false if the change created it.
func (c change) origin(n *markup.Node) (int, bool) {
	if n.Tag.Len() == 0 {
		return 0, false
	}
	return c.back.origin(n.Tag.Start)
}
