// Package model is the model that rules ask questions of: one widget's tree,
// scripts, styles and scenes, each computed once, on first use.
package model

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/base/span"
	"widgetlint/internal/input"
	"widgetlint/internal/model/graph"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/scene"
	"widgetlint/internal/model/script"
	"widgetlint/internal/model/script/eval"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// Widget is one widget in one environment. All spans in it are offsets in Code.
type Widget struct {
	Code       string
	Doc        *markup.Document
	Carrier    input.Carrier
	SVGFile    bool
	Generated  bool // a model wrote it
	Unfinished bool

	env       style.Env
	scripts   *script.Scripts
	styles    *style.Styles
	scenes    []*scene.Scene
	graphs    map[*scene.Scene]*graph.Graph
	laidOut   bool
	content   []*markup.Node
	grounds   *[]style.Paint
	wrappers  *[]*markup.Node
	drawn     []Drawn // by element
	counted   map[*markup.Node]bool
	template  *string
	evaluated *eval.Result
	states    []Variant
	variants  []Variant
	err       error
}

// New parses the code of a widget, or of a later version of it. The model lives in an arena, which may be nil.
// New fails only past a limit.
func New(code string, from *input.Widget, unfinished bool, env style.Env, memory *arena.Arena) (*Widget, error) {
	text := code
	if from.Carrier == input.Stylesheet {
		text = ""
	}
	doc, err := markup.Parse(span.Plain(text), memory)
	return &Widget{
		Code: code, Doc: doc, Carrier: from.Carrier, SVGFile: from.SVGFile, Generated: from.Generated, Unfinished: unfinished, env: env,
	}, err
}

// Err returns the limit that a stage has met. What the stages returned since is incomplete.
func (w *Widget) Err() error { return w.err }

// Refuse notes that the widget is past a limit.
func (w *Widget) Refuse(err error) { w.err = cmp.Or(w.err, err) }

// Environment returns the host, themes and width that the widget is judged in.
func (w *Widget) Environment() style.Env { return w.env }

// Scripts returns the widget's code and what it builds.
func (w *Widget) Scripts() *script.Scripts {
	if w.scripts == nil {
		scripts, err := script.Read(w.Doc)
		if w.scripts, w.err = scripts, cmp.Or(w.err, err); scripts == nil {
			w.scripts = &script.Scripts{}
		}
	}
	return w.scripts
}

// Styles returns the widget's declarations and their cascade.
func (w *Widget) Styles() *style.Styles {
	if w.styles == nil {
		var sheet span.Text
		if w.Carrier == input.Stylesheet {
			sheet = span.Plain(w.Code)
		}
		styles, err := style.Read(w.Doc, w.Scripts(), sheet, w.env)
		w.styles, w.err = styles, cmp.Or(w.err, err)
	}
	return w.styles
}

// Scenes returns the layout of each outermost <svg>.
func (w *Widget) Scenes() []*scene.Scene {
	if !w.laidOut {
		scenes, err := scene.Build(w.Doc, w.Scripts(), w.Styles())
		w.scenes, w.laidOut, w.err = scenes, true, cmp.Or(w.err, err)
	}
	return w.scenes
}

// Graph returns what a scene says as a diagram, or nil if it is too large to be read. Only a suspected fault is worth the time.
func (w *Widget) Graph(s *scene.Scene) *graph.Graph {
	if w.graphs == nil {
		w.graphs = map[*scene.Scene]*graph.Graph{}
	}
	if w.graphs[s] == nil {
		w.graphs[s] = graph.Read(s)
	}
	return w.graphs[s]
}

// Documents returns the widget's own tree, and then those that its scripts build.
func (w *Widget) Documents() []*markup.Document {
	return append([]*markup.Document{w.Doc}, w.Scripts().Markup...)
}

// Elements yields the elements of all of the widget's documents.
func (w *Widget) Elements() iter.Seq[*markup.Node] {
	return func(yield func(*markup.Node) bool) {
		for _, doc := range w.Documents() {
			for _, n := range doc.Written() {
				if !yield(n) {
					return
				}
			}
		}
	}
}

// ByName yields those of [Widget.Elements] that have one of the names.
func (w *Widget) ByName(names ...string) iter.Seq[*markup.Node] {
	return func(yield func(*markup.Node) bool) {
		for _, doc := range w.Documents() {
			for _, n := range doc.ByName(names...) {
				if n.Index > doc.Root.Index && !yield(n) {
					return
				}
			}
		}
	}
}

// NamedModule returns the module that the widget's first element names, if any.
func (w *Widget) NamedModule() (spec.Module, error) {
	const attribute = "data-widgetlint-module"
	first := w.Doc.First()
	if first == nil {
		return "", nil
	}
	module := spec.Module(strings.ToLower(strings.TrimSpace(first.Get(attribute))))
	if err := module.Check(); err != nil {
		return "", fmt.Errorf("%s: %w", attribute, err)
	}
	return module, nil
}

// Scripted reports whether a script names n or an element around it, and so may change it.
func (w *Widget) Scripted(n *markup.Node) bool {
	if len(w.Scripts().All) == 0 {
		return false
	}
	for ; n != nil; n = n.Parent {
		if w.Named(n) {
			return true
		}
	}
	return false
}

// Named reports whether a script names n by its id or by one of its classes.
// The class of the host's icon font does not count, since a script spells that to make icons of its own.
func (w *Widget) Named(n *markup.Node) bool {
	scripts := w.Scripts()
	return scripts.NamesElement(n) && (scripts.Mentions(n.Get("id")) || slices.ContainsFunc(n.Classes, func(class string) bool {
		return class != w.Styles().Host.Icons.Class() && scripts.Mentions(class)
	}))
}

// Drawn is what an SVG element became in a scene: a shape, a label or, if it is not shown, neither.
type Drawn struct {
	Scene *scene.Scene
	Shape *scene.Shape
	Label *scene.Label
}

// Body returns the shape, or the one that the label stands on, or nil.
func (d Drawn) Body() *scene.Shape {
	if d.Label != nil {
		return d.Label.Home
	}
	return d.Shape
}

// Drawn returns the first thing that an element draws. A tspan gives its label.
func (w *Widget) Drawn(n *markup.Node) Drawn {
	if w.drawn == nil {
		w.drawn = arena.Of[Drawn](w.Doc.Arena).Make(len(w.Doc.Elements))
		for _, s := range w.Scenes() {
			for _, shape := range slices.Backward(s.Shapes) {
				w.drawn[shape.Element.Index] = Drawn{Scene: s, Shape: shape}
			}
			for _, label := range slices.Backward(s.Labels) {
				w.drawn[label.Element.Index] = Drawn{Scene: s, Label: label}
			}
		}
	}
	if n.Is("tspan", "textpath") {
		n = n.Closest("text")
	}
	if n == nil || n.Doc != w.Doc {
		return Drawn{}
	}
	return w.drawn[n.Index]
}

// MayGrow reports whether a script may add something to a scene.
func (w *Widget) MayGrow(s *scene.Scene) bool {
	scripts := w.Scripts()
	return len(scripts.Markup)+len(scripts.Elements) > 0 || w.Scripted(s.Root)
}
