package fix

import (
	"iter"
	"slices"
	"strings"

	"widgetlint/internal/base/span"
	"widgetlint/internal/fix/gate"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/scene"
	"widgetlint/internal/model/style"
)

// This file guesses which fixes did a harm. A wrong guess costs time or a fix, but lets no harm through.

// verdict says which fixes may have done the harm at a site.
type verdict struct {
	site
	reason   gate.Reason
	suspects []*candidate
	certain  bool // there is one suspect, and no reason to try it alone
}

func suspectsOf(verdicts iter.Seq[verdict]) map[*candidate]bool {
	var all []*candidate
	for v := range verdicts {
		all = append(all, v.suspects...)
	}
	return setOf(all)
}

// blame returns a verdict on each harm that some fixes did to a version.
func (v *version) blame(fixes []*candidate, harms []harm) (verdicts []verdict) {
	marks, all := map[int][]*picture.Mark{}, v.picture.Marks()
	for i := range all {
		marks[all[i].Element.Tag.Start] = append(marks[all[i].Element.Tag.Start], &all[i])
	}
	prints := footprintsOf(fixes, v.Styles())
	for _, h := range harms {
		verdicts = append(verdicts, judge(h, v.causesOf(h, marks[h.Start]), prints))
	}
	return verdicts
}

// judge suspects the fixes that touch the likeliest causes, and first those of the harm's own kind.
func judge(h harm, c causes, prints footprints) verdict {
	alike := func(fixes []*candidate) []*candidate {
		return slices.DeleteFunc(fixes, func(fix *candidate) bool { return fix.ofColor != h.ofColor })
	}
	all := prints.at(slices.Concat(c.direct, c.near, c.far))
	suspects, plain := alike(prints.at(c.direct)), h.rival == nil
	if len(suspects) == 0 {
		suspects, plain = alike(prints.at(c.near)), !h.ofColor // a colour also depends on all that is behind it
	}
	if len(suspects) == 0 {
		suspects, plain = alike(slices.Clone(all)), false
	}
	if len(suspects) == 0 {
		suspects = prints.at(c.near)
	}
	if len(suspects) == 0 {
		suspects = all
	}
	return verdict{h.site, h.reason, suspects, len(all) == 1 || len(suspects) == 1 && plain}
}

// causes are the places where an edit may do a harm.
type causes struct {
	direct []span.Span // the declarations that set what has changed
	near   []span.Span // where the harm shows
	far    []span.Span // what is around that
}

// causesOf returns the causes of a harm to an element, which has the given marks.
func (v *version) causesOf(h harm, marks []*picture.Mark) causes {
	c := causes{near: append(h.related, h.Span)}
	for _, m := range marks {
		if c.far = append(c.far, v.surroundings(m)...); h.ofColor {
			c.direct = append(c.direct, paints(m)...)
		} else if size := v.Styles().Winner(m.Element, v.Styles().Theme(), "font-size", "font"); size.Written() {
			c.direct = append(c.direct, size.Span())
		}
	}
	if h.rival != nil {
		c.far = slices.Concat(c.far, paints(h.rival), v.surroundings(h.rival))
	}
	if h.ofColor && marks == nil {
		c.far = append(c.far, page)
		const soon = 500 // a script paints an element soon after it makes it
		if strings.HasPrefix(v.Code[h.Start:], "document.createElement") {
			c.far = append(c.far, span.Span{Start: h.Start, End: h.Start + soon})
		}
	}
	return c
}

// paints returns the declarations that paint a mark and its backdrop.
func paints(m *picture.Mark) (places []span.Span) {
	for _, view := range m.Views {
		for _, from := range []style.Declaration{view.Paint.From, view.Behind.From} {
			if from.Written() {
				places = append(places, from.Span())
			}
		}
	}
	return places
}

// surroundings returns a mark's element, its ancestors, and the shapes that it touches.
func (v *version) surroundings(m *picture.Mark) (places []span.Span) {
	for n := m.Element; n != nil; n = n.Parent {
		places = append(places, tagOf(n))
	}
	var item *scene.Item
	drawn := v.Drawn(m.Element)
	switch {
	case drawn.Label != nil:
		item = &drawn.Label.Item
	case drawn.Shape != nil:
		item = &drawn.Shape.Item
	default:
		return places
	}
	for shape := range drawn.Scene.ShapeIndex.Touching(item.Box) {
		places = append(places, shape.Element.Tag)
	}
	return places
}
