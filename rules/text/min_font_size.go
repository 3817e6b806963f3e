package text

import (
	"math"
	"slices"
	"sort"
	"strings"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/fix/relayout"
	"widgetlint/internal/model"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/scene"
	"widgetlint/internal/model/style"
	"widgetlint/rules"
)

// MinFontSize flags text that is too small to read.
var MinFontSize = &engine.Rule{
	Rule: rules.Rule{
		ID:      "min-font-size",
		Concern: rules.Text,
		Summary: "Text under 11 px",
		Reason:  "It cannot be read on an ordinary screen, and still less on a phone.",
		Allows: "A size of 0. Icons. Text that is hidden for screen readers. SVG text that its viewBox or a transform enlarges " +
			"to 11 px or more.",
		Severity: rules.Error,
		Impact:   rules.Guideline,
		Fix:      rules.UnsafeFix,
		Example:  rules.Example{Bad: `<p style="font-size:9px">Excludes tax</p>`, Good: `<p style="font-size:12px">Excludes tax</p>`},
		Takes:    []rules.Option{minSize.Describe()},
		Streams:  true,
	},
	Advice: func(s engine.Setup) string { return "No text under " + geom.Format(smallestSize(s)) + " px." },
	Check:  checkFontSizes,
}

var minSize = engine.Option[rules.Number]{Key: "min", Meaning: "the smallest size allowed, in px; 11 by default", Least: 1, Most: 100}

const usualMinSize = 11

// smallestSize rounds up to the tenth of a pixel that a fix writes.
func smallestSize(s engine.Setup) float64 {
	return math.Ceil(10*float64(minSize.Or(s, usualMinSize))-1e-6) / 10
}

func checkFontSizes(p *engine.Pass) {
	smallest := smallestSize(p.Setup)
	least := geom.Format(smallest)
	for _, n := range p.Doc.ByName("small") {
		if !n.OwnsWords() || p.Styles().Winner(n, p.Theme(), "font-size", "font").Written() {
			continue
		}
		if size := p.Styles().Of(n).FontSize; size < smallest-.01 && p.Styles().Of(n.Parent).FontSize >= smallest {
			p.Report(engine.Problem{
				Span: n.Tag, Message: "<small> shrinks this text to " + engine.Pixels(math.Floor(size)) + " px, under the minimum of " + least,
				Hint: "remove the <small>", Provisional: true,
			})
		}
	}
	if smallest > usualMinSize {
		checkHostSizes(p, smallest)
	}
	for _, d := range p.Styles().All {
		if d.Property != "font-size" && d.Property != "font" {
			continue
		}
		size, own := smallestOf(p, d)
		if !(size > 0 && size < smallest-.01) || enlargedOrIcon(p, d, size) || outOfSight(p, d) {
			continue
		}
		absolute := own != nil && (own.Text == "px" || own.Text == "rem")
		inlineHTML := d.Block.Origin == style.Inline && d.Block.Node.Space == markup.HTML
		problem := engine.Problem{
			Span: d.Span(), Message: "font size " + geom.Format(math.Floor(10*size)/10) + " px is under the minimum of " + least,
			Hint: "write " + least + "px or more",
			// A later rule may change what a relative size refers to, and later markup may scale the text.
			Provisional: !absolute || !inlineHTML || mayBeHidden(d.Block.Node),
			Plan:        p.Together(int(10 * size)), // texts of one size are fixed together, so that they still match
		}
		switch {
		case !d.Written():
			problem.Hint = "remove " + d.String() + ", or use a larger one"
		case own != nil && own.Kind == css.Number:
			problem.Hint, problem.Fix = "write "+least+" or more", edit.Value(d, own, least)
		case own != nil:
			problem.Fix = edit.Value(d, own, least+"px")
		}
		makeRoom(p, &problem, d.Block.Targets, size)
		p.Report(problem)
	}
}

// checkHostSizes reports text that the host's own rules set under a raised minimum, as its class for subtitles may.
func checkHostSizes(p *engine.Pass, smallest float64) {
	least := geom.Format(smallest)
	for _, n := range p.Doc.Written() {
		d, size := p.Styles().Winner(n, p.Theme(), "font-size", "font"), p.Styles().Of(n).FontSize
		if !d.Exists() || d.Written() || !(size > 0 && size < smallest-.01) || !model.HoldsText(n) || n.Is("small", "sub", "sup") ||
			p.Styles().OutOfSight(n) || n.Space == markup.SVG && size*zoomOf(p, n) >= smallest {
			continue
		}
		// A utility class is among the widget's declarations, and is reported there.
		if slices.ContainsFunc(n.Classes, func(class string) bool {
			return !p.Host.Diagram.Has(class) && p.Host.ClassFontSize(class) == size
		}) {
			continue
		}
		problem := engine.Problem{
			Span: n.Tag, Message: "the host sets this text at " + geom.Format(math.Floor(10*size)/10) + " px, under the minimum of " + least,
			Hint: `add style="font-size:` + least + `px"`, Fix: edit.AddStyle(n, "font-size:"+least+"px"),
			Provisional: true, Plan: p.Together(int(10 * size)),
		}
		makeRoom(p, &problem, []*markup.Node{n}, size)
		p.Report(problem)
	}
}

// makeRoom hands the fix of a drawing's labels to the diagram planner, since their boxes may have to grow.
func makeRoom(p *engine.Pass, problem *engine.Problem, targets []*markup.Node, size float64) {
	if s := soleScene(p, targets); s != nil && problem.Fix != nil && !problem.Withhold(p.Gate.Edits(problem.Fix)) {
		problem.Fault = &relayout.SmallText{Scene: s, Elements: targets, From: size, To: smallestSize(p.Setup), Edits: problem.Fix}
		problem.Fix = nil
	}
}

// soleScene returns the one drawing that holds all the targets, or nil.
func soleScene(p *engine.Pass, targets []*markup.Node) *scene.Scene {
	if len(targets) == 0 || targets[0].Space != markup.SVG {
		return nil
	}
	scenes, last := p.Scenes(), targets[len(targets)-1]
	i := sort.Search(len(scenes), func(i int) bool { return scenes[i].Root.Last >= last.Index })
	if i == len(scenes) || targets[0].Doc != p.Doc || last.Doc != p.Doc || targets[0].Index < scenes[i].Root.Index {
		return nil
	}
	return scenes[i]
}

// outOfSight reports whether d sizes only text that is hidden from the eye, for screen readers.
func outOfSight(p *engine.Pass, d style.Declaration) bool {
	if len(d.Block.Targets) > 0 {
		return !slices.ContainsFunc(d.Targets(), func(n *markup.Node) bool { return !p.Styles().OutOfSight(n) })
	}
	return p.Styles().HidesVisually(func(property string) []css.Value {
		if other := d.Neighbour(property); other.Exists() {
			return other.Values
		}
		return nil
	})
}

// mayBeHidden reports whether a later rule could well hide n for screen readers.
func mayBeHidden(n *markup.Node) bool { return len(n.Classes) > 0 || len(n.Parent.Classes) > 0 }

func sizeIn(d style.Declaration, values []css.Value) *css.Value {
	if d.Property == "font" {
		return style.SplitFont(values).Size
	}
	if len(values) != 1 {
		return nil
	}
	return &values[0]
}

// smallestOf returns the smallest size that d gives any text, and the size value as d writes it, if any.
func smallestOf(p *engine.Pass, d style.Declaration) (size float64, own *css.Value) {
	size, own = math.Inf(1), sizeIn(d, d.Values)
	consider := func(v *css.Value) {
		if v == nil {
			return
		}
		if absolute := p.Width.FontSize(v, math.NaN()); !math.IsNaN(absolute) {
			size = min(size, absolute)
			return
		}
		for _, n := range d.Targets() {
			ordinaryText := n.Parent != nil && !n.Doc.Piece && n.OwnsWords() && !n.Is("sub", "sup")
			if ordinaryText && p.Styles().Winner(n, p.Theme(), "font-size", "font") == d {
				if relative := p.Width.FontSize(v, p.Styles().Of(n.Parent).FontSize); relative < size {
					size = relative
				}
			}
		}
	}
	if consider(own); d.HasVar {
		for values := range p.Styles().Readings(d) {
			consider(sizeIn(d, values))
		}
	}
	return size, own
}

// enlargedOrIcon reports whether every element that d matches is an icon, or SVG text that shows larger than it says.
func enlargedOrIcon(p *engine.Pass, d style.Declaration, size float64) bool {
	for _, n := range d.Targets() {
		if !n.HasClass("ti") && (n.Space != markup.SVG || size*zoomOf(p, n) < smallestSize(p.Setup)) {
			return false
		}
	}
	return len(d.Block.Targets) > 0
}

func zoomOf(p *engine.Pass, n *markup.Node) float64 {
	drawn := p.Drawn(n)
	for _, inner := range n.Descendants() { // a group's size is that of its first label
		if drawn.Label != nil {
			break
		}
		drawn = p.Drawn(inner)
	}
	if drawn.Label == nil {
		return 1
	}
	zoom, root := drawn.Label.Matrix.Zoom(), drawn.Scene.Root
	if !drawn.Scene.HasViewBox {
		return zoom
	}
	shown := float64(p.Width)
	if width := p.Styles().Value(root, "width", "max-width"); len(width) == 1 && width[0].Text == "px" {
		shown = width[0].Number
	} else if width := geom.Numbers(root.Get("width")); len(width) == 1 && !strings.HasSuffix(root.Get("width"), "%") {
		shown = width[0]
	}
	// A viewBox slightly narrower than the column excuses nothing: a phone does not enlarge it, and viewbox-width reports it.
	if scale := shown / drawn.Scene.View.Width(); scale >= 2 || shown != float64(p.Width) && scale > 1 {
		return zoom * scale
	}
	return zoom
}
