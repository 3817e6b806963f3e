package fix

import (
	"slices"

	"widgetlint/internal/base/span"
	"widgetlint/internal/engine"
	"widgetlint/internal/fix/gate"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/picture"
)

// change is a step from one version to another.
type change struct {
	before, after *version
	back          rewind
}

// harm is one thing that a change makes worse. Its spans are in the old code.
type harm struct {
	site
	reason  gate.Reason
	related []span.Span
	rival   *picture.Mark // what a mark has come to look like
}

// site tells one harm from another, over several tries.
type site struct {
	span.Span
	ofColor bool
}

// everywhere marks harm that cannot be traced to a place. It overlaps no edit, so the fixes are then bisected.
var everywhere = []span.Span{{Start: -2, End: -1}}

// harmsInHost returns what the change makes worse, but for what shows only without a host: see redrawn.
// added are the problems that it brings.
func (c change) harmsInHost(added []engine.Problem, recolors bool) (harms []harm) {
	for _, p := range added {
		h := harm{site: site{p.Span, p.Rule().OfColor()}, reason: gate.Reason("it would bring a finding of " + p.RuleID())}
		for _, m := range p.Related {
			h.related = append(h.related, m.Span)
		}
		harms = append(harms, h)
	}
	return slices.Concat(harms, c.faded(recolors), harmsAt(c.noticed(), "a script or a selector would find something else"))
}

// faded returns the harm to marks that a reader sees less well.
func (c change) faded(recolors bool) []harm {
	return harmsTo(picture.Harmed(c.before.picture, c.after.picture, c.origin, recolors),
		"something would show less well, or lose its hue or its fit")
}

// redrawn returns the harm to an SVG file that looks different without a host.
// A layout changes no paint, and moves things onto other ground on purpose.
func (c change) redrawn(stage engine.Stage) (harms []harm) {
	if image := c.before.image(); stage != engine.Layout && image != nil && !image.NeedsHost() && c.after.image() != nil {
		harms = harmsTo(picture.Redrawn(image, c.after.image(), c.origin), "the file would look different as an image")
	}
	if len(harms) == 0 && !c.after.wellFormed() && c.before.wellFormed() {
		return harmsAt(everywhere, "the file would no longer be well-formed XML")
	}
	return harms
}

func harmsTo(marks []picture.Harm, reason gate.Reason) (harms []harm) {
	for _, m := range marks {
		harms = append(harms, harm{site: site{m.Mark.Element.Tag, !m.Outgrown}, reason: reason, rival: m.Rival})
	}
	return harms
}

func harmsAt(places []span.Span, reason gate.Reason) (harms []harm) {
	for _, place := range places {
		harms = append(harms, harm{site: site{Span: place}, reason: reason})
	}
	return harms
}

// origin returns the offset that an element of the new code had in the old. It reports false if the change created it.
func (c change) origin(n *markup.Node) (int, bool) {
	if n.Tag.Len() == 0 {
		return 0, false
	}
	return c.back.origin(n.Tag.Start)
}
