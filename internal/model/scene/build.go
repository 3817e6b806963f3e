package scene

import (
	"errors"
	"slices"
	"strings"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

const (
	maxCopies     = 100_000   // elements drawn through <use>
	maxPoints     = 4_000_000 // in all outlines, with curves flattened, and characters in all labels
	maxUseNest    = markup.MaxDepth
	bytesPerPoint = 8   // a copy reads its source again, however little that draws
	maxLines      = 200 // of a label that is measured
)

var (
	errTooManyCopies = errors.New("<use> draws more than the limit of 100,000 elements, or nests deeper than 512 levels")
	errTooManyPoints = errors.New("the drawing has more than the limit of 4 million points and characters")
)

// Build lays out each outermost <svg> of doc that is shown. It fails only past a limit.
func Build(doc *markup.Document, scripts *script.Scripts, styles *style.Styles) ([]*Scene, error) {
	var scenes []*Scene
	var b *builder
	for _, n := range doc.ByName("svg") {
		if n.Space != markup.SVG || n.Parent.Space == markup.SVG && n.Parent.Name != "foreignobject" ||
			styles.Of(n).Undisplayed {
			continue
		}
		if b == nil {
			b = newBuilder(doc.Arena, scripts, styles)
		}
		b.scene = arena.Keep(doc.Arena, &Scene{Root: n, pile: Pile{layers: arena.Of[layer](doc.Arena).Reserve(8)}})
		b.scene.View, b.scene.HasViewBox = ViewBox(n)
		root := &frame{Item: Item{Element: n, Matrix: geom.Identity}, viewport: geom.Point{X: float64(styles.Width), Y: 150}}
		root.Look = b.look(n, root)
		if !b.scene.HasViewBox {
			b.scene.View = geom.Rect(0, 0, b.lengthOr(root, "width", root.viewport.X), b.lengthOr(root, "height", root.viewport.Y))
		}
		root.viewport = geom.Point{X: b.scene.View.Width(), Y: b.scene.View.Height()}
		b.children(root)
		if b.err != nil {
			return nil, b.err
		}
		b.setMoversApart()
		b.scene.classify(b.lists, styles.Host.Diagram.ArrowClass)
		scenes = append(scenes, b.scene)
	}
	return scenes, nil
}

// ViewBox returns an element's viewBox, if it has a valid one.
func ViewBox(n *markup.Node) (geom.Box, bool) {
	v := geom.Numbers(n.Get("viewbox"))
	if len(v) != 4 || v[2] <= 0 || v[3] <= 0 {
		return geom.Box{}, false
	}
	view := geom.Rect(v[0], v[1], v[2], v[3])
	return view, view.Sane()
}

type builder struct {
	styles         *style.Styles
	scripts        *script.Scripts
	scene          *Scene
	order          int
	using          []*markup.Node // the targets of the <use> elements being drawn
	copies, points int
	err            error

	shapes *arena.Store[Shape]
	labels *arena.Store[Label]
	runs   *arena.Store[Run]
	lines  *arena.Store[geom.Box]
	lists  lists
	tracer *tracer
	// Reused from one label to the next.
	pieces []piece
	text   []byte
}

// lists is the memory for a scene's lists.
type lists struct {
	shapes *arena.Store[*Shape]
	labels *arena.Store[*Label]
}

func newBuilder(memory *arena.Arena, scripts *script.Scripts, styles *style.Styles) *builder {
	return &builder{
		styles: styles, scripts: scripts, shapes: arena.Of[Shape](memory),
		labels: arena.Of[Label](memory), runs: arena.Of[Run](memory), lines: arena.Of[geom.Box](memory),
		lists:  lists{arena.Of[*Shape](memory), arena.Of[*Label](memory)},
		tracer: newTracer(memory), pieces: arena.Of[piece](memory).Reserve(8),
	}
}

// frame is an element being drawn, with what it hands down to its children.
type frame struct {
	Item
	viewport geom.Point // the size that percentages refer to
}

func (b *builder) look(n *markup.Node, parent *frame) (look Look) {
	for i, theme := range b.styles.Themes {
		var computed *style.Computed
		if parent.Use == nil {
			computed = b.styles.In(n, theme)
		} else {
			computed = b.styles.Under(n, parent.In(theme))
		}
		if i == 0 {
			look = Look{computed, computed, computed}
		}
		if theme == spec.Dark {
			look.dark = computed
		} else {
			look.light = computed
		}
	}
	return look
}

func (b *builder) children(parent *frame) {
	for n := range parent.Element.Elements() {
		b.draw(n, parent)
		if parent.Element.Name == "switch" {
			break
		}
	}
}

func (b *builder) draw(n *markup.Node, parent *frame) {
	if parent.Use != nil {
		if b.copies++; b.copies > maxCopies || len(b.using) > maxUseNest {
			b.err = errTooManyCopies
		}
		if b.spend(n.Tag.Len() / bytesPerPoint); n.Is("text", "foreignobject") || len(n.Children) > 64 {
			b.spend(n.Outer().Len() / bytesPerPoint)
		}
	}
	if b.err != nil || !Drawable(n) && !(n.Name == "symbol" && parent.Element.Name == "use") {
		return
	}
	f := new(*parent)
	b.enter(f, n, parent)
	b.scene.Changes = b.scene.Changes || f.Mover != nil || !f.Style.Shown()
	if f.Style.Undisplayed {
		return
	}
	switch n.Name {
	case "g", "a", "switch":
		b.children(f)
	case "svg", "symbol":
		b.nested(f, parent)
	case "use":
		b.use(f)
	case "text":
		b.addLabel(b.layOut(f))
	case "foreignobject":
		f.Box = f.Matrix.ApplyBox(b.rect(f))
		b.addLabel(&Label{Item: f.Item, Text: n.ShownText()})
	default:
		b.addShape(f)
	}
}

// Drawable reports whether n is an SVG element that is drawn where it stands, or groups such elements.
func Drawable(n *markup.Node) bool {
	switch n.Name {
	case "text", "g", "use", "svg", "a", "switch", "image", "foreignobject":
		return n.Space == markup.SVG
	}
	return n.Space == markup.SVG && n.IsShape()
}

// enter turns f, a copy of its parent's frame, into that of n.
func (b *builder) enter(f *frame, n *markup.Node, parent *frame) {
	b.order++
	f.Element, f.Order, f.Look = n, b.order, b.look(n, parent)
	if f.Style.Reshaped || n.Attr("transform") != nil {
		f.Matrix = parent.Matrix.Times(b.transform(f))
		f.Clipped = f.Clipped || b.refers(f, "clip-path")
		f.Masked = f.Masked || b.refers(f, "mask")
	}
	movesParent := func(child *markup.Node) bool {
		return child.Name == "animatemotion" || child.Name == "animatetransform"
	}
	if b.scripts.MayMove(n) || slices.ContainsFunc(n.Children, movesParent) {
		f.Mover = n
	}
}

func (b *builder) refers(f *frame, property string) bool {
	values := b.styles.Value(f.Element, property)
	return len(values) > 0 && !values[0].IsIdent("none")
}

// nested draws an inner <svg>, or a <symbol> in the viewport that its <use> gives it.
func (b *builder) nested(f, parent *frame) {
	port := geom.Rect(b.length(f, "x"), b.length(f, "y"), b.lengthOr(f, "width", f.viewport.X), b.lengthOr(f, "height", f.viewport.Y))
	if parent.Element.Name == "use" {
		port = geom.Rect(port.Left, port.Top, b.lengthOr(parent, "width", port.Width()), b.lengthOr(parent, "height", port.Height()))
	}
	view, ok := ViewBox(f.Element)
	if !ok {
		view = geom.Rect(0, 0, port.Width(), port.Height())
	}
	f.Matrix = f.Matrix.Times(geom.Fit(view, port, f.Element.Get("preserveaspectratio")))
	f.viewport, f.Clipped = geom.Point{X: view.Width(), Y: view.Height()}, true
	b.children(f)
}

func (b *builder) use(f *frame) {
	href := f.Element.Href()
	if href == nil {
		return
	}
	id, local := strings.CutPrefix(strings.TrimSpace(href.Value.Value), "#")
	target := f.Element.Doc.ByID(id)
	if !local || target == nil || slices.Contains(b.using, target) || target.Index <= f.Element.Index && f.Element.Index <= target.Last {
		return // a browser draws nothing for a cycle
	}
	f.Matrix, f.Use = f.Matrix.Times(geom.Translate(b.length(f, "x"), b.length(f, "y"))), f.Source()
	b.using = append(b.using, target)
	b.draw(target, f)
	b.using = b.using[:len(b.using)-1]
}

func (b *builder) spend(points int) {
	if b.points += points; b.points > maxPoints {
		b.err = errTooManyPoints
	}
}

func (b *builder) addShape(f *frame) {
	shape := b.shapes.New()
	shape.Item = f.Item
	if own, ok := b.rounded(f); ok {
		shape.own, shape.tracer, shape.Closed = own, b.tracer, true
		shape.rounded, shape.upright = own.Transformed(&f.Matrix)
	} else if path := b.path(f); len(path) > 0 {
		shape.outline, shape.Closed = b.tracer.trace(path, &f.Matrix), path[len(path)-1].Op == 'Z'
	}
	if shape.upright && shape.rounded.Sane() { // few of these are ever asked for their outline
		shape.Box, shape.points = shape.rounded.Box, shape.rounded.Size()
	} else {
		shape.Box, shape.points = shape.Outline().Box(), shape.Outline().Size()
	}
	b.spend(shape.points)
	if shape.Box.Sane() && f.Style.Shown() {
		if reach := f.Style.StrokeWidth * f.Matrix.Zoom() / 2; shape.Stroked() && reach < 1e6 {
			shape.reach = reach
		}
		b.scene.Shapes = b.lists.shapes.Append(b.scene.Shapes, shape)
	}
}

func (b *builder) addLabel(l *Label) {
	l.words = markup.HasWords(l.Text)
	b.spend(len(l.Text))
	if !l.Box.Sane() || len(l.Lines) > maxLines {
		l.Moves = true
	}
	if l.Text != "" && l.Style.Shown() {
		b.scene.Labels = b.lists.labels.Append(b.scene.Labels, l)
	}
}
