package effects

import (
	"iter"
	"slices"
	"strings"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/style"
)

// This file has the helpers that the gradient, shadow and blur rules share.

// functions yields the CSS functions that satisfy match, in every declaration.
func functions(p *engine.Pass, match func(*css.Value) bool) iter.Seq2[style.Declaration, *css.Value] {
	return func(yield func(style.Declaration, *css.Value) bool) {
		more := true
		for _, d := range p.Styles().WithFunctions {
			if d.Plain {
				continue
			}
			css.Walk(d.Values, func(v *css.Value) bool {
				if more && v.Kind == css.Function && match(v) {
					more = yield(d, v)
					return false
				}
				return more
			})
		}
	}
}

// elements yields the SVG elements with one of the names, those that scripts build too.
func elements(p *engine.Pass, names ...string) iter.Seq[*markup.Node] {
	return func(yield func(*markup.Node) bool) {
		for n := range p.ByName(names...) {
			if n.Space == markup.SVG && !yield(n) {
				return
			}
		}
	}
}

// tagOf returns "<linearGradient>" as the widget spells it.
func tagOf(p *engine.Pass, n *markup.Node) string {
	if name := p.Code[n.Tag.Start:n.Tag.End]; len(name) > len(n.Name) && name[0] == '<' {
		return name[:1+len(n.Name)] + ">"
	}
	return "<" + n.Name + ">"
}

// removeDefinition removes a gradient or a filter, and rewrites each reference to it:
// a shape whose filter is missing is not drawn at all.
func removeDefinition(p *engine.Pass, n *markup.Node, rewrite func(style.Reference) edit.Edits) edit.Edits {
	id := n.Get("id")
	if p.Gate.Element(n) != "" || id != "" && n.Doc.ByID(id) != n {
		return nil
	}
	edits := edit.RemoveElement(n)
	for _, r := range p.Styles().ReferencesTo("#" + id) {
		edits = edit.All(edits, rewrite(r))
	}
	return edits
}

// removePrimitive removes a blur or a shadow from its filter. The filter goes
// too if the rest of it only served that effect, by offsetting, tinting and merging.
func removePrimitive(p *engine.Pass, primitive *markup.Node) edit.Edits {
	const mostPrimitives = 16
	filter := primitive.Parent
	if filter.Name != "filter" || len(filter.Descendants()) > mostPrimitives {
		return nil
	}
	siblings := slices.Collect(filter.Elements())
	offset := slices.ContainsFunc(siblings, func(n *markup.Node) bool { return n.Name == "feoffset" })
	for _, n := range siblings {
		if !offset && !n.Is("fegaussianblur", "fedropshadow", "femerge", "feflood", "fecomposite", "feblend") {
			return edit.RemoveElement(primitive)
		}
	}
	return removeDefinition(p, filter, func(r style.Reference) edit.Edits { return edit.RemoveFunction(r.Declaration, r.Value) })
}

// judgeFilter adjusts a primitive's hint and fix to the purpose that its filter serves on the elements that use it.
func judgeFilter(p *engine.Pass, primitive *markup.Node, problem *engine.Problem) {
	if problem.Withhold(p.Gate.Element(primitive)) {
		problem.Hint += ", and the script's use of it"
		return
	}
	references := p.Styles().ReferencesTo("#" + primitive.Parent.Get("id"))
	onlyBlurs := primitive.Name == "fegaussianblur" && primitive.Prev == nil && primitive.Next == nil
	for _, r := range references[:min(len(references), style.Sample)] {
		if onlyBlurs {
			deviations := geom.Numbers(primitive.Get("stddeviation"))
			judgeBlur(p, r.Declaration, slices.Max(append(deviations, 0)), problem)
		} else if problem.Withhold(p.Gate.Shadow(r.Declaration)) {
			problem.Hint = "remove the filter and the references to it, and give a stroke to the shapes that had it"
		}
	}
}

// reportPrimitives reports a filter primitive, whether it is written or made by a script.
func reportPrimitives(p *engine.Pass, name, harm, hint string, inert func(*markup.Node) bool) {
	for n := range elements(p, strings.ToLower(name)) {
		if !inert(n) {
			problem := engine.Problem{Span: n.Tag, Message: "<" + name + ">" + harm, Hint: hint, Fix: removePrimitive(p, n), Safe: true}
			judgeFilter(p, n, &problem)
			p.Report(problem)
		}
	}
	for _, made := range p.Scripts().Elements {
		if made.Value == name {
			p.Report(engine.Problem{Span: made.Whole(), Message: "<" + name + ">" + harm, Hint: hint})
		}
	}
}
