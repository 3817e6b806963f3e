// Package picture lists what a reader sees of a widget in each theme: every text, line and
// filled shape with its colour and what is behind it. It also says when a change harms one.
package picture

import (
	"math"
	"slices"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/model"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/scene"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// Kind is what a mark is to the eye.
type Kind uint8

// The kinds of mark.
const (
	Text Kind = iota
	Line
	Fill
)

// Mark is one thing that a reader sees, or will see after a click.
type Mark struct {
	Kind    Kind
	Element *markup.Node
	Shape   *scene.Shape // of a line or a fill in SVG
	Label   *scene.Label // of text in SVG
	Words   string       // of text in SVG and of a placeholder; for a chart's mark, what it is

	Latent   bool // it is hidden at first, or a script builds or fills it
	Outlined bool // it is a fill that need not stand out, since it has an outline or is the ground; or it is such an outline

	// Views has one view for each of the host's themes, in their order.
	Views [2]View
}

// Unplaced reports whether a mark is in a script's markup and on no background of that, so that the page is only assumed.
func (m *Mark) Unplaced() bool { return m.Element.Doc.Piece && !m.Views[0].Behind.From.Written() }

// FaintestTheme returns the index of the theme in which a mark has the least contrast.
func (m *Mark) FaintestTheme() int {
	if first := m.Views[0].Contrast(); math.IsNaN(first) || m.Views[1].Contrast() < first {
		return 1
	}
	return 0
}

// View is a mark in one theme. The zero value shows nothing.
type View struct {
	Paint   style.Paint
	Opacity float64
	Behind  style.Backdrop
	Haloed  bool // a stroke around the letters makes them readable on anything
}

// Color returns what the paint looks like on its backdrop.
func (v *View) Color() color.Color { return v.Paint.Color.Over(v.Behind.Color, v.Opacity) }

// Contrast returns the contrast ratio with the backdrop, or NaN if either colour is not known.
func (v *View) Contrast() float64 {
	if !v.Behind.Known {
		return math.NaN()
	}
	return v.likelyContrast()
}

// Concealed reports whether a text is hidden on purpose, as a spoiler is: it has its background's colour, and cannot be selected.
func (v *View) Concealed() bool {
	from := v.Paint.From
	return v.Paint.Color == v.Behind.Top && from.Written() && from.Block == v.Behind.From.Block && from.SetsAlso("user-select")
}

// likelyContrast also takes a backdrop that is only likely. That is too little for a finding, but enough to withhold a fix.
func (v *View) likelyContrast() float64 {
	if v.Paint.Kind != style.Solid || v.Paint.Color.A() == 0 || !v.Behind.HasColor() || v.Haloed {
		return math.NaN()
	}
	return color.Contrast(v.Color(), v.Behind.Color)
}

// Picture is a widget's marks. Each list is made on first use.
type Picture struct {
	*model.Widget
	Themes []spec.Theme

	shown, all []Mark
	later      [][]Mark
	rules      *stateRules
}

// Of returns the picture of a widget.
func Of(w *model.Widget) *Picture { return &Picture{Widget: w, Themes: w.Environment().Themes} }

// Texts returns the text that is on screen when the widget first shows.
func (p *Picture) Texts() []Mark {
	if p.shown == nil {
		count := 0 // a mark is large, so the list must not grow by copying
		for _, n := range p.Doc.Written() {
			if holdsOwnText(n) {
				count++
			}
		}
		for _, s := range p.Scenes() {
			for _, label := range s.Labels {
				count += len(label.Runs)
			}
		}
		p.shown = arena.Of[Mark](p.Doc.Arena).Reserve(count + len(p.Doc.Elements)) // the rest is for [Picture.Marks]
		for _, n := range p.Doc.Written() {
			if holdsOwnText(n) && p.isShown(n) {
				p.shown = p.appendText(p.shown, n, false)
			}
		}
		for _, s := range p.Scenes() {
			p.shown = p.appendLabels(p.shown, s)
		}
	}
	return p.shown
}

// Marks returns all marks, the latent ones too.
func (p *Picture) Marks() []Mark {
	if p.all == nil {
		p.all = p.Texts()
		p.shown = slices.Clip(p.shown)
		for _, doc := range p.Documents() {
			p.all = p.appendBoxes(p.all, doc)
		}
		for _, s := range p.Scenes() {
			p.all = p.appendShapes(p.all, s)
		}
	}
	return p.all
}
