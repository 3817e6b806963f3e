package recolor

import (
	"cmp"
	"slices"
	"strings"

	"widgetlint/internal/analysis/hardcoded"
	"widgetlint/internal/base/arena"
	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/style"
)

// change is the replacements of a group of paints, which only work together.
type change struct {
	*engine.Plan
	sites  []*site
	unsafe bool
}

// write gives each site its hint, and each group its change.
func (p *Plan) write() {
	p.formGroups()
	for _, pt := range p.paints {
		if !pt.changes() {
			for _, s := range pt.sites {
				s.hint = p.hintToStay(s)
			}
			continue
		}
		first := pt.leader()
		if first.change == nil {
			first.change = &change{Plan: engine.PlanOf(func() edit.Edits { return p.edits(first.change.sites) })}
		}
		c, hint := first.change, p.hintFor(pt)
		pt.change, c.sites = c, append(c.sites, pt.sites...)
		for _, s := range pt.sites {
			if s.hint, c.unsafe = hint, c.unsafe || !isPlain(s); takesNoVariable(s) {
				s.hint = `write style="` + s.Property + ":" + pt.chosen.text + `" in its place`
			}
		}
	}
}

// takesNoVariable holds for an HTML attribute, such as that of <font color>.
func takesNoVariable(s *site) bool {
	return s.Block.Origin == style.Attribute && s.Block.Node.Space != markup.SVG
}

// remedy fills in a problem that the site's replacement would end.
func (s *site) remedy(problem *engine.Problem) {
	problem.Hint = s.hint
	if c := s.paint.change; c != nil {
		problem.Plan, problem.Safe = c.Plan, !c.unsafe
	} else {
		problem.Withheld = cmp.Or(s.pinned, "no colour of the host's keeps the picture")
	}
}

// edits writes the replacements of some sites, but for those that the widget has asked to be left alone.
func (p *Plan) edits(sites []*site) edit.Edits {
	edits := edit.Nothing
	for _, s := range sites {
		if at := s.SpanOf(s.Value); !p.pass.Silenced(hardcoded.RuleID, at.Start) && p.pass.Gate.Text(at) == "" {
			edits = edit.All(edits, p.editsFor(s))
		}
	}
	return edits
}

// isPlain reports whether a site's replacement takes no judgement.
func isPlain(s *site) bool {
	if s.paint.byClass() {
		return cmp.Or(s.paint.owner, s.paint).chosen.exact
	}
	knob := s.kind == picture.Fill && !s.labelled && (s.mark == nil || s.mark.Shape == nil) // it may have to stay white
	return s.paint.chosen.exact && !s.Custom() && !knob
}

func (p *Plan) editsFor(s *site) edit.Edits {
	switch chosen := s.paint.chosen; {
	case takesNoVariable(s):
		return nil
	case s.paint.byClass():
		if s.node.edits == nil {
			s.node.edits = p.classEdits(s.node, p.host.Diagram.ClassFor(s.node.fill.paint.chosen.ramp))
		}
		return s.node.edits
	case chosen.remove:
		return edit.RemoveDeclarations(s.Declaration)
	case chosen.literal && chosen.colors[0] == s.Color:
		return edit.Nothing
	default:
		return edit.Value(s.Declaration, s.Value, chosen.text)
	}
}

func (p *Plan) hintFor(pt *paint) (hint string) {
	fill := cmp.Or(pt.owner, pt)
	switch {
	case pt.byClass():
		hint = p.hintForRamp(fill.chosen.ramp)
	case pt.chosen.remove:
		return "remove this definition; the host has " + p.redefined[pt.variable-1] + " in both themes"
	case pt.chosen.literal && pt.chosen.colors[0] == pt.color:
		return "keep it, and take the text on it from the same ramp"
	default:
		fill, hint = pt, "write "+pt.chosen.text
		if p.followsSurface(pt) {
			hint += ", and change its background with it"
		}
	}
	if slices.ContainsFunc(fill.sites, func(s *site) bool { return s.excused }) {
		hint += "; do the same to the swatch that repeats this fill"
	}
	return hint
}

func (p *Plan) hintForRamp(ramp string) string {
	hint := p.rampHints[ramp]
	if hint == "" {
		last := "remove their fill and stroke"
		if p.image {
			last = "keep their old colours only as fill and stroke attributes, which the class overrides"
		}
		hint = `put the node and its labels in <g class="` + p.host.Diagram.ClassFor(ramp) + `">, give the labels the class ` +
			strings.Join(p.host.Diagram.TextClasses(), "/") + ", and " + last
		p.rampHints[ramp] = hint
	}
	return hint
}

// followsSurface reports whether the paint is text on a surface that changes too.
func (p *Plan) followsSurface(pt *paint) bool {
	return pt.kind == picture.Text && len(pt.pairs) > 0 && !pt.pairs[0].guessed && pt.pairs[0].views[p.lead].layers[1].moves()
}

// groundHint is the hint for a background behind the whole widget that the plan does not replace.
const groundHint = "remove this background, and take the colours of all that is on it from the variables"

// hintToStay says what to do about a literal for which no replacement keeps the picture.
func (p *Plan) hintToStay(s *site) string {
	switch {
	case s.Gradient:
		return "replace the gradient with a flat fill"
	case s.kind == picture.Fill && s.Color == p.ground:
		return groundHint
	case len(p.host.Themes) == 1:
		return "no variable keeps the picture here: take this colour, and those next to it, from the nearest variables"
	case p.stayHint == "":
		p.stayHint = "no variable keeps the picture here: set this colour in a class, and give that a second one under " +
			p.host.Root.DarkSelector()
	}
	return p.stayHint
}

// formGroups joins the paints that only work together: a mark and what is behind it, a series, and one colour in one role.
func (p *Plan) formGroups() {
	alike := arena.Map[paintKey, *paint](p.Doc.Arena)
	for _, pt := range p.paints {
		if pt.owner != nil && pt.byClass() {
			join(pt.owner, pt)
		} else if key := (paintKey{color: pt.color, kind: pt.kind, idle: pt.idle}); pt.changes() {
			alike[key] = cmp.Or(alike[key], pt)
			join(alike[key], pt)
		}
	}
	for _, pt := range p.paints {
		if pt.dots != nil && pt.changes() && pt.dots.changes() {
			join(pt, pt.dots)
		}
	}
	for _, pr := range p.pairs {
		var first *paint
		view := &pr.views[p.lead]
		for _, l := range view.layers[:view.depth] {
			if l.site != nil && l.site.paint.changes() {
				first = cmp.Or(first, l.site.paint)
				join(first, l.site.paint)
			}
		}
	}
}

func (p *paint) leader() *paint {
	if p.group == nil {
		return p
	}
	p.group = p.group.leader()
	return p.group
}

func join(a, b *paint) {
	if a, b = a.leader(), b.leader(); a != b {
		b.group = a
	}
}
