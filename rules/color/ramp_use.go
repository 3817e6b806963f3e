package color

import (
	"cmp"
	"slices"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/base/span"
	"widgetlint/internal/engine"
	"widgetlint/internal/model"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/style"
)

// rampUse is the first place where a ramp appears.
type rampUse struct {
	ramp  string
	at    span.Span
	count int // of the places
}

// usedRamps returns the ramps in the order of their first appearance, and whether a colour off the palette had a part in that.
func usedRamps(p *engine.Pass) (used []rampUse, offPalette bool) {
	neutral, countNeutral := p.Host.Palette.Neutral, countsNeutral(p.Setup)
	note := func(ramp string, at span.Span) {
		if ramp == "" || ramp == neutral && !countNeutral {
			return
		}
		if i := slices.IndexFunc(used, func(u rampUse) bool { return u.ramp == ramp }); i < 0 {
			used = append(used, rampUse{ramp, at, 1})
		} else if used[i].count++; at.Start < used[i].at.Start {
			used[i].at = at
		}
	}
	var others []shade // off the palette
	seen := arena.Map[color.Color, bool](p.Doc.Arena)
	noteColor := func(c color.Color, at span.Span, from style.Declaration) {
		switch stop, exact := p.Host.Colors.Stop(c); {
		case seen[c]:
		case exact && (stop.Ramp != neutral || from.Exists() && isFill(from)):
			note(stop.Ramp, at)
		case !exact && c.Look().Chromatic() && !p.Host.Colors.InSeries(c):
			others = append(others, shade{c, at, ownerOf(p, from)})
			fallthrough
		case !exact:
			seen[c] = true
		}
	}
	noteClasses := func(list span.Text) {
		for class := range style.Words(list) {
			note(p.Host.RampOf(class.Value), class.Whole())
		}
	}
	for n := range p.Elements() {
		if class := n.Attr("class"); class != nil {
			noteClasses(class.Value)
		}
	}
	for _, list := range p.Scripts().Classes {
		noteClasses(list)
	}
	for _, l := range p.Styles().Literals() {
		if isCounterpart := l.Block.Themes == style.DarkOnly && !l.Custom(); !isCounterpart && !seen[l.Color] && !hostOverrides(p, l.Declaration) {
			if l.Mixed && len(l.Values) == 1 { // a reader sees the mix
				l.Color = cmp.Or(p.Styles().ColorOf(l.Declaration, p.Theme()).Color, l.Color)
			}
			noteColor(l.Color, l.SpanOf(l.Value), l.Declaration)
		}
	}
	for _, c := range p.Scripts().Colors {
		if !c.Numeric && c.A() > 0 {
			noteColor(c.Color, c.Span, style.Declaration{})
		}
	}
	inUse := slices.Clone(used)
	for _, hue := range huesOf(others) {
		if hue.isWeak() && slices.ContainsFunc(inUse, func(use rampUse) bool {
			return use.ramp != neutral && hue.Look().HueGap(p.Host.Colors.Middle(use.ramp).Look) < 25*color.Degree
		}) {
			continue
		}
		note(p.Host.Colors.Nearest(hue.Color).Ramp, hue.at)
	}
	slices.SortFunc(used, func(a, b rampUse) int { return a.at.Start - b.at.Start })
	return used, others != nil
}

func isFill(d style.Declaration) bool {
	return d.Role() == style.BackgroundRole && len(d.Block.Targets) > 0 && d.Block.Targets[0].Closest("marker") == nil
}

func paintsSVGByRule(d style.Declaration) bool {
	return d.Block.Origin == style.Sheet && (d.Property == "fill" || d.Property == "stroke")
}

// hostOverrides reports whether the host's classes paint everything that d would, so that its colour never shows.
func hostOverrides(p *engine.Pass, d style.Declaration) bool {
	if !paintsSVGByRule(d) {
		return p.Styles().OverriddenByHost(d)
	}
	overridden := false
	for _, target := range d.Targets() {
		for _, n := range model.Nearby(target) {
			if !n.IsShape() && n.Name != "text" {
				continue
			}
			if winner := p.Styles().Winner(n, p.Theme(), d.Property); winner.Exists() && !winner.Written() {
				overridden = true
			} else if n.IsShape() || d.Property == "fill" {
				return false
			}
		}
	}
	return overridden
}

// shade is a hued colour off the palette, where it first appears.
type shade struct {
	color.Color
	at    span.Span
	owner int // the same for the colours of one thing, or 0
}

// isWeak reports whether a shade is so pale, dark or dull that its hue drifts.
func (s shade) isWeak() bool { return s.Look().Chroma < .09 || s.Look().L < .45 || s.Look().L > .88 }

// ownerOf tells one thing's colours from another's: those of a rule, of an element, or of a node and its labels.
func ownerOf(p *engine.Pass, d style.Declaration) int {
	switch {
	case !d.Written() || d.Custom():
		return 0
	case d.Block.Attr == nil:
		return 1 + d.Block.Source.Span(d.Block.Declarations[0].Start, d.End).Start
	}
	if body := p.Drawn(d.Block.Node).Body(); body != nil {
		return 1 + body.Element.Tag.Start
	}
	return 1 + d.Block.Node.Tag.Start
}

// huesOf returns a shade for each hue that a reader sees. The vivid colours tell the hues. A weak one
// goes with a vivid one that is near, and all the more if they paint one thing.
func huesOf(shades []shade) (hues []shade) {
	const most = 256 // keeps the work linear
	slices.SortStableFunc(shades, func(a, b shade) int { return cmp.Compare(b.Look().Chroma, a.Look().Chroma) })
	for i, s := range shades[:min(len(shades), most)] {
		look, isWeak := s.Look(), s.isWeak()
		sameHue := func(other shade) bool {
			gap := look.HueGap(other.Look()) / color.Degree
			return gap < 8 || isWeak && (gap < 20 || gap < 50 && s.owner != 0 && s.owner == other.owner)
		}
		if j := slices.IndexFunc(hues, sameHue); j >= 0 && s.at.Start < hues[j].at.Start {
			hues[j].at = s.at
		} else if j < 0 && !slices.ContainsFunc(shades[:i], func(other shade) bool { return s.owner == other.owner && sameHue(other) }) {
			hues = append(hues, s)
		}
	}
	return hues
}
