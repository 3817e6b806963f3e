package hardcoded

import (
	"slices"

	"widgetlint/internal/model"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/scene"
	"widgetlint/internal/model/style"
)

// Where a palette stop may be written as a literal: wherever it reads well on both pages.

// paletteFits reports whether the stop c may be used as d uses it, on every element that d paints.
func (j *judge) paletteFits(d style.Declaration, c color.Color) bool {
	ramp, role := j.Host.Colors.Nearest(c).Ramp, d.Role()
	if len(d.Block.Targets) == 0 && role == style.BackgroundRole && d.Block.Origin == style.Sheet {
		// A hover colour has to change with the colour that it stands in for.
		return !slices.ContainsFunc(j.Styles().WouldMatch(d.Block), func(n *markup.Node) bool {
			resting := j.Styles().Of(n)
			return n.OwnsWords() && !j.Styles().Themed(resting.Background.From) && !j.Styles().Themed(resting.Color.From) &&
				j.rampOf(resting.Color) == "" && !d.SetsAlso("color")
		})
	}
	return !slices.ContainsFunc(d.Targets(), func(n *markup.Node) bool {
		switch {
		case n.Space == markup.SVG && (d.Property == "fill" || d.Property == "stroke"):
			return slices.ContainsFunc(model.Nearby(n), func(painted *markup.Node) bool {
				return !j.fitsSVG(d, painted, painted == n, ramp)
			})
		case n.Space == markup.SVG || role == style.BorderRole:
			return false
		}
		return slices.ContainsFunc(model.Nearby(n), func(holder *markup.Node) bool {
			return j.showsText(holder) && !j.fitsHTML(d, n, holder, ramp)
		})
	})
}

func (j *judge) showsText(n *markup.Node) bool {
	switch n.Get("type") {
	case "range", "checkbox", "radio", "color":
		return false
	}
	return n.Space == markup.HTML && (n.OwnsWords() || n.Is("input", "textarea", "select"))
}

// rampOf returns the ramp of a paint that is a palette literal, or "".
func (j *judge) rampOf(paint style.Paint) string {
	if paint.Kind != style.Solid || !paint.From.Exists() || paint.From.Block.Origin == style.HostSheet || !j.Host.Colors.Has(paint.Color) {
		return ""
	}
	return j.Host.Colors.Nearest(paint.Color).Ramp
}

// fitsHTML reports whether text in holder still reads if d, which is on n, stays as it is.
func (j *judge) fitsHTML(d style.Declaration, n, holder *markup.Node, ramp string) bool {
	foreground, surface := j.Styles().Of(holder).Color, holder
	for surface.Parent != nil && !j.Styles().Of(surface).Background.Shows() {
		surface = surface.Parent
	}
	background := j.Styles().Of(surface).Background
	if d.Role() == style.BackgroundRole {
		return surface != n || j.rampOf(foreground) == ramp || foreground.Kind == style.Unknown
	}
	if foreground.From != d || background.Kind == style.Unknown {
		return true
	}
	return j.rampOf(background) == ramp || n.Doc.Piece && !background.Shows() && j.paintsBackground(ramp)
}

// fitsSVG reports whether d may paint n, which it names directly or through a group.
func (j *judge) fitsSVG(d style.Declaration, n *markup.Node, direct bool, ramp string) bool {
	look := j.Styles().Of(n)
	if !direct && look.Fill.From != d && look.Stroke.From != d {
		return true
	}
	drawn := j.Drawn(n)
	node := drawn.Body()
	classes := j.Host.Diagram.RampClass != "" && node != nil && node.Element.Is(j.Host.Diagram.RampShapes...) // none can paint a path
	switch {
	case d.Property == "stroke":
		return drawn.Shape == nil || !classes || !drawn.Shape.Labelled() || j.rampOf(look.Fill) == ""
	case drawn.Shape != nil && drawn.Shape.Labelled():
		return !classes && !slices.ContainsFunc(drawn.Shape.Labels, func(l *scene.Label) bool { return j.rampOf(l.Style.Fill) != ramp })
	case !n.Is("text", "tspan", "textpath") || !n.OwnsWords():
		return true
	case drawn.Label == nil:
		return n.Doc.Piece && j.paintsBackground(ramp)
	}
	return !classes && drawn.Label.Home != nil && j.rampOf(drawn.Label.Home.Style.Fill) == ramp
}

// paintsBackground reports whether the widget has any surface of a ramp, which markup that a script builds may end up on.
func (j *judge) paintsBackground(ramp string) bool {
	if j.backgrounds == nil {
		j.backgrounds = map[string]bool{}
		for _, l := range j.Styles().Literals() {
			if stop, ok := j.Host.Colors.Stop(l.Color); ok && l.Role() == style.BackgroundRole && stop.Level <= 200 {
				j.backgrounds[stop.Ramp] = true
			}
		}
	}
	return j.backgrounds[ramp]
}
