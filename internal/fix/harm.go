package fix

import (
	"slices"

	"widgetlint/internal/base/span"
	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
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

// harm is why a change is not made. The zero value is none.
type harm struct {
	reason gate.Reason
	cure   edit.Edits // of the old code, which may avert it
}

// harmOf returns the first harm that a change does. It lints the new version with an engine's rules.
func (r *round) harmOf(c change, e *engine.Engine) harm {
	switch {
	case c.harmsPicture(r.stage):
		return harm{reason: "something would show less well, or lose its hue or its fit"}
	case c.noticed():
		return harm{reason: "a script or a selector would find something else"}
	case !c.after.lint(e):
		return harm{reason: pastLimit}
	}
	made := engine.Change{Stage: r.stage, Mends: c.after.tally()[allBroken] < c.before.tally()[allBroken]}
	brought := slices.DeleteFunc(newProblems(c.before.found.Problems, c.after.found.Problems, c.back), func(p engine.Problem) bool {
		return c.excuses(&p, made)
	})
	if r.stage == engine.Ordinary && picture.Enlarged(c.before.picture, c.after.picture, c.origin) {
		brought = append(c.squeezed(), brought...)
	}
	if len(brought) == 0 {
		return harm{reason: c.harmAsImage(r.stage)}
	}
	for i := range brought {
		r.objected[brought[i].RuleID()] = true
	}
	return harm{gate.Reason("it would bring a finding of " + brought[len(brought)-1].RuleID()), r.cureFor(brought, c.back)}
}

// squeezed returns what may have ceased to fit, or have come to fit less well, at any of the widths.
func (c change) squeezed() (problems []engine.Problem) {
	for i, narrow := range c.before.narrower {
		problems = append(problems, change{narrow, c.after.narrower[i], c.back}.squeezed()...)
	}
	for _, p := range c.after.doubts() {
		if !slices.ContainsFunc(c.before.doubts(), func(old engine.Problem) bool { return old.Message == p.Message }) {
			problems = append(problems, p)
		}
	}
	return problems
}

// cureFor returns the problems' own fixes as edits of the old code, or nil unless each has one that may be applied.
// Only what a reader would see broken is cured: one guideline is no reason to give up a design to another.
func (r *round) cureFor(brought []engine.Problem, back rewind) (cure edit.Edits) {
	for i := range brought {
		p := &brought[i]
		if !r.fixer.mayApply(p) || p.Plan != nil || p.Impact() != rules.Broken {
			return nil
		}
		for _, e := range p.Fix {
			start, isOld := back.origin(e.Start)
			if end, _ := back.origin(e.End); !isOld || end-start != e.Len() || e.MovedFrom > 0 {
				return nil
			}
			cure = append(cure, span.Edit{Span: span.Span{Start: start, End: start + e.Len()}, Text: e.Text})
		}
	}
	return cure
}

// excuses reports whether a change may bring a problem, since the picture is better with it than it was.
func (c change) excuses(p *engine.Problem, made engine.Change) bool {
	if tolerates := p.Rule().Tolerates; tolerates != nil {
		return tolerates(made, p)
	}
	// An arrow that nothing painted took the wrong way before, and now a layout can see that.
	at := c.back.offset(p.Span.Start)
	return made.Stage != engine.Layout && p.Rule().Concern == rules.Diagram && slices.ContainsFunc(c.before.Doc.ByName("line", "path", "polyline"),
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
