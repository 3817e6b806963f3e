package recolor

import (
	"slices"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/scene"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// node is an SVG shape whose colours, and those of its labels, a ramp class can replace.
type node struct {
	shape    *scene.Shape
	fill     *site
	design   spec.Theme
	grouped  bool                // the class goes on a group with the labels
	labels   []*scene.Label      // those that the class would colour
	replaced []style.Declaration // what the class makes needless
	unlined  []style.Declaration // what would hide the class's stroke, without which its pale fill does not show
	edits    edit.Edits
}

// findNodes finds the labelled shapes that a ramp class can paint, and the swatches that repeat their fill.
func (p *plan) findNodes() {
	if p.host.Diagram.RampClass == "" {
		return
	}
	fills := map[color.Color]bool{}
	for _, labelled := range []bool{true, false} {
		for _, s := range p.Scenes() {
			for _, shape := range s.Shapes {
				if fill := shape.Style.Fill; shape.Labelled() == labelled && ownLiteral(fill, shape.Element) {
					if own := p.siteOf(fill.From, fill.Color); own != nil && (labelled && own.required || !labelled && fills[own.Color]) {
						fills[own.Color] = true
						p.addNode(own, shape)
					}
				}
			}
		}
	}
}

func (p *plan) addNode(fill *site, shape *scene.Shape) {
	const mostLabels, mostDeclarations = 32, 80 // removing those takes more than linear time
	n := shape.Element
	stop, isStop := p.host.Colors.Stop(fill.Color)
	design := p.design
	if fill.Color.Look().L > .85 {
		design = spec.Light
	} else if isStop && stop.Level == p.host.Diagram.RampFill.Dark && shape.Style.Stroke.Color == p.stopIn(stop.Ramp, p.host.Diagram.RampStroke, spec.Dark) {
		design = spec.Dark // as an export bakes it in
	}
	switch {
	case !p.catalog.isPale(fill.Color, design) || shape.Use != nil || !n.Is(p.host.Diagram.RampShapes...) || len(shape.Labels) > mostLabels:
		return
	case !isStop && (!fill.Color.Look().Chromatic() || shape.Role == scene.Plate), fill.Color.A() < 255 && !shape.Stroked():
		return
	case shape.Stroked() && (!goesWith(shape.Style.Stroke, fill.Color) || !ownLiteral(shape.Style.Stroke, n)): // a red outline on a blue node means something
		return
	case shape.Style.Fill == p.Ground(): // the whole drawing would take the hue
		return
	case p.pass.Gate.Element(n) != "": // a script may set its fill, which the class would override
		return
	}
	nd := arena.Keep(p.Doc.Arena, &node{shape: shape, fill: fill, design: design, replaced: p.appendPaints(nil, n, "fill", "stroke")})
	if !shape.Stroked() {
		for d := range p.styles.On(n) {
			if d.Property == "stroke" || d.Property == "stroke-width" {
				nd.unlined = append(nd.unlined, d)
			}
		}
	}
	// On a group the class colours all labels, so it goes there only if that suits each.
	nd.grouped = shape.Labelled() && p.grouping(shape, "") != nil && !slices.ContainsFunc(shape.Labels, func(label *scene.Label) bool {
		own := label.Style.Fill
		return own.From.Written() && !(label.Element.Name == "text" && ownLiteral(own, label.Element) && goesWith(own, fill.Color) && p.keepsSize(label, 1))
	})
	for _, label := range shape.Labels {
		if nd.grouped && label.Style.Fill.From.Written() {
			nd.labels, nd.replaced = append(nd.labels, label), p.appendPaints(nd.replaced, label.Element, "fill")
		}
	}
	if len(nd.replaced)+len(nd.unlined) > mostDeclarations {
		return
	}
	for _, d := range nd.replaced {
		if s := p.byDeclaration.Get(d); s != nil {
			s.node = nd
		}
	}
}

// goesWith reports whether a stroke's or a label's colour may give way to the ramp of the fill.
func goesWith(paint style.Paint, fill color.Color) bool {
	look := paint.Color.Look()
	return paint.Kind == style.Solid && (!look.Chromatic() || fill.Look().Chromatic() && look.HueGap(fill.Look()) < 50*color.Degree)
}

// keepsSize reports whether a label would stay as large, to within some pixels, with a text class, which beats its attributes.
func (p *plan) keepsSize(label *scene.Label, pixels float64) bool {
	return scene.HasTextClass(label.Element, p.host) || p.Drawn(label.Element).Scene.ClassKeepsSize(label, p.styles, pixels)
}

func ownLiteral(paint style.Paint, n *markup.Node) bool {
	return paint.Kind == style.Solid && paint.From.Written() && paint.From.Block.Attr != nil &&
		paint.From.Block.Node == n && !paint.From.HasVar
}

// appendPaints appends the declarations on n itself that set the properties, overridden ones too.
func (p *plan) appendPaints(list []style.Declaration, n *markup.Node, properties ...string) []style.Declaration {
	for d := range p.styles.On(n) {
		if slices.Contains(properties, d.Property) && len(d.Values) == 1 && !d.Values[0].IsIdent("none") {
			list = append(list, d)
		}
	}
	return list
}

// classOptions returns the ramp classes that have the hue of a paint's nodes.
func (p *plan) classOptions(pt *paint) (options []option) {
	if !pt.labelled || slices.ContainsFunc(pt.sites, func(s *site) bool { return s.node == nil || s.node.fill != s }) {
		return nil
	}
	// A pale fill has little hue to go by, so the stroke has the first say.
	ramps := p.host.Colors.RampsLike(pt.color)
	if stroke := pt.sites[0].node.shape.Style.Stroke; !p.host.Colors.Has(pt.color) && stroke.Color.Look().Chromatic() {
		ramps = p.host.Colors.RampsLike(stroke.Color)
	}
	for _, ramp := range ramps {
		fill := func(theme spec.Theme) color.Color { return p.stopIn(ramp, p.host.Diagram.RampFill, theme) }
		o := option{form: rampClass, ramp: ramp, exact: true, designed: fill(pt.design), other: fill(opposite(pt.design)), colors: inThemes(p, fill)}
		fits := o.designed.Look().Difference(pt.color.Look()) < 1.5*mostDrift
		for _, s := range pt.sites {
			keepsHues, exact := p.compare(s.node, ramp, pt.design)
			fits, o.exact = fits && keepsHues, o.exact && exact
		}
		if fits {
			options = append(options, o)
		}
	}
	return options
}

func (p *plan) stopIn(ramp string, stops spec.Stops, theme spec.Theme) color.Color {
	level := stops.Light
	if theme == spec.Dark {
		level = stops.Dark
	}
	return p.host.Colors.Ramp(ramp)[slices.Index(p.host.Palette.Stops, level)].Color
}

// compare reports whether a ramp's class keeps the hues of a node's stroke and labels, and whether it has their very colours.
func (p *plan) compare(nd *node, ramp string, design spec.Theme) (keepsHues, exact bool) {
	d, look := &p.host.Diagram, nd.shape.Style
	stop := func(stops spec.Stops) color.Color { return p.stopIn(ramp, stops, design) }
	keepsHues = !nd.shape.Stroked() || picture.KeepsHue(look.Stroke.Color, stop(d.RampStroke))
	exact = design == p.Themes[0] && nd.unlined == nil && look.Fill.Color == stop(d.RampFill) &&
		(look.Stroke.Color == stop(d.RampStroke) || nd.shape.Labels == nil) && len(nd.labels) == len(nd.shape.Labels)
	for _, label := range nd.labels {
		c := label.Style.Fill.Color
		keepsHues = keepsHues && picture.KeepsHue(c, stop(d.RampTitle))
		exact = exact && (c == stop(d.RampTitle) || c == stop(d.RampSubtitle)) && p.keepsSize(label, 0)
	}
	return keepsHues, exact
}

// classEdits gives a node a ramp's class in the place of its colours. In an image file the old
// colours stay as attributes, which the class overrides wherever there is a host.
func (p *plan) classEdits(nd *node, class string) edit.Edits {
	var first edit.Edits
	if nd.grouped {
		first = p.grouping(nd.shape, class)
	}
	if first == nil && p.host.Diagram.RampNeedsGroup {
		first = edit.Wrap(nd.shape.Element, nd.shape.Element, "g", class)
	} else if first == nil {
		first = edit.AddClass(nd.shape.Element, class)
	}
	edits := edit.All(make(edit.Edits, 0, 32), first) // on the stack, since what is kept is a copy
	for _, label := range nd.labels {
		if !scene.HasTextClass(label.Element, p.host) {
			edits = edit.All(edits, edit.AddClass(label.Element, scene.TextClass(label, p.host)))
		}
	}
	needless := slices.DeleteFunc(slices.Clone(nd.replaced), func(d style.Declaration) bool { return slices.Contains(nd.unlined, d) })
	if p.needsFallback() {
		needless = slices.DeleteFunc(needless, func(d style.Declaration) bool { return d.Block.Origin == style.Attribute })
		for i, d := range needless {
			overridden := func(later style.Declaration) bool { return later.Block == d.Block && later.Property == d.Property }
			if !slices.ContainsFunc(needless[i+1:], overridden) {
				edits = edit.All(edits, edit.SetAttr(d.Block.Node, d.Property, d.Text()))
			}
		}
	}
	return slices.Clone(edit.All(edits, edit.RemoveDeclarations(append(needless, nd.unlined...)...)).Sort())
}

// grouping puts the class on a group that holds just the shape and its labels,
// and makes one if they are neighbours. It is nil if they are apart.
func (p *plan) grouping(shape *scene.Shape, class string) edit.Edits {
	n, parent := shape.Element, shape.Element.Parent
	isLabel := func(other *markup.Node) bool {
		return slices.ContainsFunc(shape.Labels, func(l *scene.Label) bool { return l.Element == other })
	}
	if slices.ContainsFunc(shape.Labels, func(l *scene.Label) bool { return l.Element.Parent != parent }) {
		return nil
	}
	alone := parent.Name == "g" && !slices.ContainsFunc(parent.Classes, func(c string) bool { return p.host.RampOf(c) != "" })
	for sibling := range parent.Elements() {
		if alone = alone && (sibling == n || isLabel(sibling) ||
			sibling.Name != "text" && !sibling.Is(p.host.Diagram.RampShapes...)); !alone {
			break
		}
	}
	if alone {
		return edit.AddClass(parent, class)
	}
	last := n
	for left := len(shape.Labels); left > 0; {
		if last = last.Next; last == nil || !isLabel(last) && last.Name != "line" {
			return nil
		} else if isLabel(last) {
			left--
		}
	}
	return edit.Wrap(n, last, "g", class)
}
