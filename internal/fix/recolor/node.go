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
	labels   []*scene.Label      // those that the class would colour
	replaced []style.Declaration // what the class makes needless
	unlined  []style.Declaration // what would hide the class's stroke, without which its pale fill does not show
	edits    edit.Edits
}

// findNodes finds the labelled shapes that a ramp class can paint, and the swatches that repeat their fill.
func (p *Plan) findNodes() {
	if p.host.Diagram.RampClass == "" {
		return
	}
	fills := map[color.Color]bool{}
	for _, labelled := range []bool{true, false} {
		for i := range p.sites {
			s := &p.sites[i]
			if s.mark == nil || s.mark.Kind != picture.Fill || s.mark.Shape == nil || s.mark.Shape.Labelled() != labelled {
				continue
			}
			if labelled && !s.excused || !labelled && fills[s.Color] {
				fills[s.Color] = true
				p.addNode(s)
			}
		}
	}
}

func (p *Plan) addNode(fill *site) {
	const mostLabels, mostDeclarations = 32, 80 // removing those takes more than linear time
	shape, n := fill.mark.Shape, fill.mark.Element
	_, isStop := p.host.Colors.Stop(fill.Color)
	switch {
	case !ownLiteral(shape.Style.Fill, n) || shape.Use != nil || !n.Is(p.host.Diagram.RampShapes...) || len(shape.Labels) > mostLabels:
		return
	case !isStop && (!fill.Color.Look().Chromatic() || shape.Role == scene.Plate), fill.Color.A() < 255 && !shape.Stroked():
		return
	case shape.Stroked() && !goesWith(shape.Style.Stroke, fill.Color): // a red outline on a blue node means something
		return
	case p.pass.Gate.Element(n) != "": // a script may set its fill, which the class would override
		return
	}
	nd := arena.Keep(p.Doc.Arena, &node{shape: shape, fill: fill, replaced: p.appendLiterals(nil, n, "fill", "stroke")})
	if !shape.Stroked() {
		for d := range p.styles.On(n) {
			if d.Property == "stroke" || d.Property == "stroke-width" {
				nd.unlined = p.useLists.Append(nd.unlined, d)
			}
		}
	}
	if shape.Labelled() && p.grouping(shape, "") != nil {
		for _, label := range shape.Labels {
			if label.Element.Name == "text" && ownLiteral(label.Style.Fill, label.Element) && goesWith(label.Style.Fill, fill.Color) &&
				p.keepsSize(label) {
				nd.labels, nd.replaced = append(nd.labels, label), p.appendLiterals(nd.replaced, label.Element, "fill")
			}
		}
	}
	if len(nd.replaced)+len(nd.unlined) > mostDeclarations {
		return
	}
	for _, d := range nd.replaced {
		for _, s := range p.byUse.Get(d) {
			s.node = nd
		}
	}
}

// goesWith reports whether a stroke's or a label's colour may give way to the ramp of the fill.
func goesWith(paint style.Paint, fill color.Color) bool {
	look := paint.Color.Look()
	return paint.Kind == style.Solid && (!look.Chromatic() || fill.Look().Chromatic() && look.HueGap(fill.Look()) < 50*color.Degree)
}

// keepsSize reports whether a label would stay as large with a text class, which beats its attributes.
func (p *Plan) keepsSize(label *scene.Label) bool {
	return scene.HasTextClass(label.Element, p.host) || scene.ClassKeepsSize(label, p.styles, 1)
}

func ownLiteral(paint style.Paint, n *markup.Node) bool {
	return paint.Kind == style.Solid && paint.From.Written() && paint.From.Block.Attr != nil &&
		paint.From.Block.Node == n && !paint.From.HasVar
}

// appendLiterals appends the declarations on n itself that give the properties a literal colour, overridden ones too.
func (p *Plan) appendLiterals(list []style.Declaration, n *markup.Node, properties ...string) []style.Declaration {
	for d := range p.styles.On(n) {
		if slices.Contains(properties, d.Property) && len(d.Values) == 1 {
			if _, literal := color.Literal(&d.Values[0]); literal {
				list = p.useLists.Append(list, d)
			}
		}
	}
	return list
}

// classOptions returns the ramp classes that have the hue of a paint's nodes.
func (p *Plan) classOptions(pt *paint) (options []option) {
	if !pt.nodes || !pt.labelled {
		return nil
	}
	// A pale fill has little hue to go by, so the stroke has the first say.
	ramps := p.host.Colors.RampsLike(pt.color)
	if stroke := pt.sites[0].node.shape.Style.Stroke; !p.host.Colors.Has(pt.color) && stroke.Color.Look().Chromatic() {
		ramps = p.host.Colors.RampsLike(stroke.Color)
	}
	for _, ramp := range ramps {
		o := option{ramp: ramp, exact: true}
		for i, theme := range p.Themes {
			o.colors[i] = p.stopIn(ramp, p.host.Diagram.RampFill, theme)
		}
		fits := true
		for _, s := range pt.sites {
			keepsHues, exact := p.compare(s.node, ramp)
			fits, o.exact = fits && keepsHues, o.exact && exact
		}
		if fits {
			options = append(options, o)
		}
	}
	return options
}

func (p *Plan) stopIn(ramp string, stops spec.Stops, theme spec.Theme) color.Color {
	level := stops.Light
	if theme == spec.Dark {
		level = stops.Dark
	}
	return p.host.Colors.Ramp(ramp)[slices.Index(p.host.Palette.Stops, level)].Color
}

// compare reports whether a ramp's class keeps the hues of a node's stroke and labels, and whether it has their very colours.
func (p *Plan) compare(nd *node, ramp string) (keepsHues, exact bool) {
	d, look := &p.host.Diagram, nd.shape.Style
	stop := func(stops spec.Stops) color.Color { return p.stopIn(ramp, stops, p.design) }
	keepsHues = !nd.shape.Stroked() || picture.KeepsHue(look.Stroke.Color, stop(d.RampStroke))
	exact = p.design == p.Themes[0] && nd.unlined == nil && look.Fill.Color == stop(d.RampFill) &&
		(look.Stroke.Color == stop(d.RampStroke) || nd.shape.Labels == nil) && len(nd.labels) == len(nd.shape.Labels)
	for _, label := range nd.labels {
		c := label.Style.Fill.Color
		keepsHues = keepsHues && picture.KeepsHue(c, stop(d.RampTitle))
		exact = exact && (c == stop(d.RampTitle) || c == stop(d.RampSubtitle)) &&
			(scene.HasTextClass(label.Element, p.host) || scene.ClassKeepsSize(label, p.styles, 0))
	}
	return keepsHues, exact
}

// classEdits gives a node a ramp's class in the place of its colours. In an image file the old
// colours stay as attributes, which the class overrides wherever there is a host.
func (p *Plan) classEdits(nd *node, class string) edit.Edits {
	var first edit.Edits
	if nd.shape.Labelled() {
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
	needless := slices.DeleteFunc(p.useLists.Clone(nd.replaced), func(d style.Declaration) bool { return slices.Contains(nd.unlined, d) })
	if p.image {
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
func (p *Plan) grouping(shape *scene.Shape, class string) edit.Edits {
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
