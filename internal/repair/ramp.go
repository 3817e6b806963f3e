package repair

import (
	"slices"

	"widgetlint/internal/color"
	"widgetlint/internal/edit"
	"widgetlint/internal/markup"
	"widgetlint/internal/scene"
	"widgetlint/internal/style"
	"widgetlint/spec"
)

// RampClass is a ramp's class in the place of the colours painted on a node and its labels.
type RampClass struct {
	Class   string
	Replace []style.Declaration // what the class makes needless
	Edits   edit.Edits
	Exact   bool // the light theme looks just as it did
}

// AsRampClass returns the class for a labelled shape whose own fill is a palette stop or has a hue.
func AsRampClass(shape *scene.Shape, styles *style.Styles) (r RampClass, ok bool) {
	const mostLabels = 32
	host, fill := styles.Host, shape.Style.Fill
	if host.Diagram.RampClass == "" || shape.Labels == nil || len(shape.Labels) > mostLabels || shape.Use != nil ||
		!shape.Element.Is(host.Diagram.RampShapes...) || !ownLiteral(fill, shape.Element) {
		return r, false
	}
	if _, isStop := host.Colors.Stop(fill.Color); !isStop && !fill.Color.Look().Chromatic() || fill.Color.A < 255 && !shape.Stroked() {
		return r, false
	}
	ramp := host.Colors.Nearest(fill.Color).Ramp
	is := func(paint style.Paint, stops spec.Stops) bool {
		stop, ok := host.Colors.Stop(paint.Color)
		return ok && paint.Color.A == 255 && stop.Ramp == ramp && stop.Level == stops.Light
	}
	r = RampClass{Class: host.Diagram.ClassFor(ramp), Exact: is(fill, host.Diagram.RampFill) && is(shape.Style.Stroke, host.Diagram.RampStroke)}
	r.Replace = literalPaints(styles, shape.Element, "fill", "stroke")
	holder := giveClass(shape, r.Class, host)
	labels := edit.Nothing
	for _, label := range shape.Labels {
		n := label.Element
		if !ownLiteral(label.Style.Fill, n) && label.Style.Fill.From.Exists() && label.Style.Fill.From.HasVar || n.Name != "text" {
			continue
		}
		if holder == nil { // the class cannot reach the label, so it gets the page's text colour
			labels = edit.All(labels, SetPaint(n, label.Style.Fill, "fill", host.Ink().Var()))
			continue
		}
		r.Replace = append(r.Replace, literalPaints(styles, n, "fill")...)
		r.Exact = r.Exact && (is(label.Style.Fill, host.Diagram.RampTitle) || is(label.Style.Fill, host.Diagram.RampSubtitle))
		if !HasTextClass(n, host) {
			labels = edit.All(labels, edit.AddClass(n, TextClass(label, host)))
			r.Exact = r.Exact && (label.Style.FontSize == 14 || label.Style.FontSize == 12)
		}
	}
	if holder == nil {
		holder, r.Exact = edit.AddClass(shape.Element, r.Class), false
	}
	r.Edits = edit.All(holder, labels, edit.RemoveDeclarations(r.Replace...))
	return r, true
}

func ownLiteral(paint style.Paint, n *markup.Node) bool {
	return paint.Kind == style.Solid && paint.From.Written() && paint.From.Block.Attr != nil && paint.From.Block.Node == n && !paint.From.HasVar
}

// literalPaints returns the declarations on n itself that give the properties a literal colour, overridden ones too.
func literalPaints(styles *style.Styles, n *markup.Node, properties ...string) (list []style.Declaration) {
	for d := range styles.On(n) {
		if slices.Contains(properties, d.Property) && len(d.Values) == 1 {
			if _, literal := color.Literal(&d.Values[0]); literal {
				list = append(list, d)
			}
		}
	}
	return list
}

// giveClass puts the class on a group that holds just the shape and its labels,
// and makes one if they are neighbours. It is nil if they are apart.
func giveClass(shape *scene.Shape, class string, host *style.Host) edit.Edits {
	n, parent := shape.Element, shape.Element.Parent
	isLabel := func(other *markup.Node) bool {
		return slices.ContainsFunc(shape.Labels, func(l *scene.Label) bool { return l.Element == other })
	}
	if slices.ContainsFunc(shape.Labels, func(l *scene.Label) bool { return l.Element.Parent != parent }) {
		return nil
	}
	alone := parent.Name == "g" && !slices.ContainsFunc(parent.Classes, func(c string) bool { return c != class && host.RampOf(c) != "" })
	for sibling := range parent.Elements() {
		if alone = alone && (sibling == n || isLabel(sibling) || sibling.Name != "text" && !sibling.Is(host.Diagram.RampShapes...)); !alone {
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
