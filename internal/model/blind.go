package model

import (
	"slices"
	"strings"

	"widgetlint/internal/model/scene"
)

// Knowledge is a set of the things that the model may fail to know about a widget.
type Knowledge uint8

// The kinds of knowledge.
const (
	Code   Knowledge = 1 << iota // what its scripts say, and build
	Styles                       // the rules that apply to its HTML
	Places                       // where the parts of its drawings are
)

// BlindSpot is a part of a widget that the model cannot see into.
type BlindSpot struct {
	Hides  Knowledge
	Reason string
}

// BlindSpots returns those that hide any of some knowledge.
func (w *Widget) BlindSpots(of Knowledge) (spots []BlindSpot) {
	add := func(hides Knowledge, reason string) {
		if spot := (BlindSpot{hides, reason}); reason != "" && !slices.Contains(spots, spot) {
			spots = append(spots, spot)
		}
	}
	if of&Code != 0 {
		add(Code, w.UnreadScript())
	}
	if of&Styles != 0 && (w.Styles().LoadsFramework() || w.LoadsStylesheet()) {
		add(Styles, "it loads a stylesheet or a CSS framework, whose rules are not known")
	}
	if of&Places == 0 {
		return spots
	}
	for _, s := range w.Scenes() {
		for _, label := range s.Labels {
			if label.Mover != nil {
				add(Places, moves)
			} else if !label.Measured() {
				add(Places, "a label that is vertical, on a path or in a <foreignObject> is not measured")
			}
		}
		if slices.ContainsFunc(s.Shapes, func(shape *scene.Shape) bool { return shape.Mover != nil && shape.Headed() }) {
			add(Places, moves)
		}
	}
	return spots
}

const moves = "a script or an animation moves a part of a drawing, which is not checked against the rest"

// UnreadScript says that a script is in a language that a library compiles in the page, or returns "".
func (w *Widget) UnreadScript() string {
	for _, n := range w.Doc.ByName("script") {
		kind := strings.ToLower(strings.TrimSpace(n.Get("type")))
		switch strings.TrimPrefix(kind[strings.IndexByte(kind, '/')+1:], "x-") {
		case "babel", "jsx", "tsx", "typescript", "coffeescript", "py", "python", "mpy":
			return `a <script type="` + kind + `"> is not read, nor what it builds`
		}
	}
	return ""
}
