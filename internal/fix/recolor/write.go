package recolor

import (
	"cmp"
	"slices"
	"strings"

	"widgetlint/internal/analysis/hardcoded"
	"widgetlint/internal/base/arena"
	"widgetlint/internal/base/span"
	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// change is the replacements of a group of paints, which only work together.
type change struct {
	*engine.Plan
	paints []*paint
	unsafe bool
}

// write gives each group of paints its change. A group is a surface and what is on it, and all that has one colour in one role.
// All tints are in one group, and so is all that needs a variable of the widget's own, since those share a rule.
func (p *plan) write() {
	alike := arena.Map[paintKey, *paint](p.Doc.Arena)
	for _, pt := range p.paints {
		if key := (paintKey{literal: pt.literal, class: pt.class, idle: pt.idle}); pt.owner != nil && pt.byClass() {
			join(pt.owner, pt)
		} else if pt.changes() {
			if alike[key] = join(alike[key], pt); pt.chosen.form == ownVariable || pt.isTint() && !pt.chosen.exact {
				alike[paintKey{}] = join(alike[paintKey{}], pt)
			}
		}
	}
	for _, pr := range p.pairs {
		var first *paint
		for _, c := range &pr.views[p.lead] {
			if c.paint.changes() && (len(p.Themes) > 1 || p.Themes[0] != p.design) {
				first = join(first, c.paint)
			}
		}
	}
	for _, pt := range p.paints {
		if first := pt.leader(); pt.changes() {
			if first.change == nil {
				first.change = &change{Plan: engine.PlanOf(func() edit.Edits { return p.edits(first.change.paints) })}
				first.change.Stage = engine.Colors
			}
			c := first.change
			pt.change, c.paints, c.unsafe = c, append(c.paints, pt), c.unsafe || !isPlain(pt)
		}
	}
}

func (pt *paint) leader() *paint {
	if pt.group == nil {
		return pt
	}
	pt.group = pt.group.leader()
	return pt.group
}

// join puts b into the group of a, which may be nil, and returns the leader.
func join(a, b *paint) *paint {
	if a, b = cmp.Or(a, b).leader(), b.leader(); a != b {
		b.group = a
	}
	return a
}

// isPlain reports whether a replacement takes no judgement.
func isPlain(pt *paint) bool {
	if pt.byClass() {
		return cmp.Or(pt.owner, pt).chosen.exact
	}
	return pt.chosen.exact && !pt.scripted && !slices.ContainsFunc(pt.sites, func(s *site) bool {
		knob := pt.kind == picture.Fill && !pt.labelled && s.Property != "fill" // it may have to stay white
		return s.Custom() || knob
	})
}

// edits writes the replacements of some paints, but for the sites that the widget has asked to be left alone.
func (p *plan) edits(paints []*paint) edit.Edits {
	edits, defined := edit.Nothing, []*paint(nil)
	for _, pt := range paints {
		for _, s := range pt.sites {
			if !p.pass.Silenced(hardcoded.RuleID, s.at.Start) && p.pass.Gate.Text(s.at) == "" {
				edits = edit.All(edits, p.editsFor(s))
			}
		}
		if pt.chosen != nil && pt.chosen.form == ownVariable {
			defined = append(defined, pt)
		}
	}
	if defined != nil {
		edits = edit.All(edits, p.addRule(p.definitions(defined)))
	}
	return edits
}

func (p *plan) editsFor(s *site) edit.Edits {
	switch chosen := s.paint.chosen; {
	case s.paint.byClass():
		if s.node.edits == nil {
			s.node.edits = p.classEdits(s.node, p.host.Diagram.ClassFor(s.node.fill.paint.chosen.ramp))
		}
		return s.node.edits
	case chosen.form == removal:
		return edit.RemoveDeclarations(s.Declaration)
	case chosen.form == plain && chosen.designed == s.Color:
		return edit.Nothing
	case s.inString && s.paint.atRunTime && chosen.form != plain:
		return edit.Replace(span.Span{Start: s.at.Start - 1, End: s.at.End + 1}, p.valueFor(s))
	case s.inString:
		return edit.Replace(s.at, p.valueFor(s))
	case takesNoVariable(s):
		return edit.All(edit.RemoveAttr(s.Block.Node, s.Block.Attr.Name), edit.AddStyle(s.Block.Node, s.Property+":"+p.valueFor(s)))
	}
	return edit.Value(s.Declaration, s.Value, p.valueFor(s))
}

// valueFor returns what is written in a site's place. For a canvas that is an expression. It reads the text's colour from
// an element, since a variable's own text may be light-dark() or bare channels.
func (p *plan) valueFor(s *site) string {
	chosen := s.paint.chosen
	if !s.inString || !s.paint.atRunTime || chosen.form == plain {
		return p.spell(chosen, s.Color)
	}
	quote := p.Code[s.at.Start-1 : s.at.Start]
	text := quote + chosen.spell(s.Color, func(color.Color) string { return quote + "+getComputedStyle(document.body).color+" + quote }) + quote
	if strings.HasPrefix(text, quote+quote) {
		return strings.Trim(text, quote+"+")
	}
	return "(" + text + ")"
}

// takesNoVariable holds for an HTML attribute, such as that of <font color>.
func takesNoVariable(s *site) bool {
	return s.Block.Origin == style.Attribute && s.Block.Node.Space != markup.SVG && !s.inString
}

// definitions returns the rules that define the widget's own variables. They ask for an <html>, so an image file stays as it is.
func (p *plan) definitions(paints []*paint) string {
	var light, dark []string
	for _, pt := range paints {
		o := pt.chosen
		inLight, inDark := o.colors[slices.Index(p.Themes, spec.Light)], o.colors[slices.Index(p.Themes, spec.Dark)]
		if dark = append(dark, o.name()+":"+inDark.String()); p.isImage && inLight != pt.literal {
			light = append(light, o.name()+":"+inLight.String())
		}
	}
	rule := func(selector string, declarations []string) string {
		if slices.Sort(declarations); declarations == nil {
			return ""
		}
		return selector + "{" + strings.Join(slices.Compact(declarations), ";") + "}"
	}
	selector, inLight := p.host.Root.DarkSelector(), "html"+spec.Root{Dark: p.host.Root.Light}.DarkSelector()
	if strings.HasPrefix(selector, "@") {
		return rule(inLight, light) + selector + "{" + rule("html", dark) + "}"
	}
	return rule(inLight, light) + rule("html"+selector, dark)
}

// addRule puts a rule into the widget's first stylesheet or, without one, into a new one at its start.
func (p *plan) addRule(rule string) edit.Edits {
	if sheets := p.Doc.ByName("style"); len(sheets) > 0 && sheets[0].EndTag.Len() > 0 && sheets[0].Attr("media") == nil &&
		!strings.Contains(p.Code[sheets[0].Tag.End:sheets[0].EndTag.Start], "]]>") {
		return edit.Insert(sheets[0].EndTag.Start, rule+edit.Newline(p.Code[sheets[0].Tag.Start:sheets[0].EndTag.Start]))
	}
	first := p.Doc.First()
	if first == nil || p.WholePage() || p.pass.Gate.NewElement() != "" {
		return nil
	} else if first.Name == "svg" { // the host takes it for a drawing only if it starts so
		return edit.Insert(first.Tag.End, "<style>"+rule+"</style>")
	}
	return edit.Insert(first.Tag.Start, "<style>"+rule+"</style>"+edit.Newline(p.Code))
}
