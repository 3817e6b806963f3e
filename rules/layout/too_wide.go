package layout

import (
	"fmt"
	"slices"

	"widgetlint/internal/engine"
	"widgetlint/internal/model"
	"widgetlint/internal/model/layout"
	"widgetlint/internal/model/style"
	"widgetlint/rules"
)

// TooWide flags HTML that cannot be as narrow as the room it has.
var TooWide = &engine.Rule{
	Rule: rules.Rule{
		ID:      "too-wide",
		Concern: rules.Layout,
		Summary: "HTML whose smallest possible width exceeds the column or its painted box",
		Reason: "The frame does not scroll sideways, so the reader loses the right edge, or sees text spill out of its card. " +
			"Where only a background or a border sticks out, it is a warning.",
		Allows: "A box that scrolls sideways or ends in an ellipsis. A width under a `max-width`. Carousels and tickers. " +
			"Whatever is positioned, transformed or sized by a script. In a template, all but fixed widths.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Fix:      rules.UnsafeFix,
		Example: rules.Example{
			Bad:  `<canvas width="800" height="200"></canvas>`,
			Good: `<canvas style="max-width:100%" width="800" height="200"></canvas>`,
		},
	},
	Needs: model.Code | model.Styles,
	Advice: func(s engine.Setup) string {
		return "Fit HTML into " + engine.Pixels(float64(s.Width)) + " px: max-width: 100% on fixed widths and canvases, " +
			"repeat(auto-fit, minmax(140px, 1fr)) for cards, flex-wrap: wrap on rows, overflow-x: auto around wide tables."
	},
	Check: func(p *engine.Pass) { checkWidths(p, narrowText) },
	Wary:  func(p *engine.Pass) { checkWidths(p, wideText) },
}

// The reader's font is not known. A finding has to hold if it is a little narrower than usual, and a fix if it is as wide as Inter.
const narrowText, wideText = .98, 1.09

func checkWidths(p *engine.Pass, textScale float64) {
	if layout.OnlyDrawings(p.Doc) {
		return
	}
	in := layout.Input{
		Doc: p.Doc, Scripts: p.Scripts(), Styles: p.Styles(), Built: p.Built(), Width: float64(p.Env.Width), TextScale: textScale,
	}
	column := layout.Build(in)
	overflows := column.Overflows()
	if overflows != nil && p.UsesMermaid() {
		overflows = slices.DeleteFunc(overflows, isMermaidSource)
	}
	if len(overflows) == 0 {
		return
	}
	trials, reported := newTrials(in, column, overflows), map[string]bool{}
	for i, o := range overflows {
		if !o.Cause.Rigid() && p.Template() { // its placeholders are not what will show
			p.Skip(p.TemplateDoubt())
			continue
		}
		problem := engine.Problem{
			Span: o.Cause.Node.Tag, Message: describeCause(p.Styles(), o) + ", so " + describeEffect(o), WarnOnly: o.EdgeOnly,
		}
		var cures []cure
		if i < style.Sample {
			cures = curesFor(p, o.Cause)
		}
		cure, found := trials.firstThatWorks(o, cures)
		if found {
			problem.Hint, problem.Fix = cure.hint, cure.edits()
		} else {
			problem.Hint = lastResort(p.Styles(), o)
		}
		// One rule of a stylesheet is one mistake, however many elements it makes too wide.
		key := cure.key()
		if !found && o.Cause.Node.Doc.Piece {
			key = fmt.Sprint(o.Cause.Node.Tag.Start) // one tag of a script, in all its rows
		} else if !found {
			key = fmt.Sprint(o.Cause.Kind, o.Cause.Node.Name, o.Cause.Node.Classes, o.Cause.Node.Get("style"))
		}
		if !reported[key] {
			reported[key] = true
			p.Report(problem)
		}
	}
}

// isMermaidSource reports whether what is too wide is a diagram's text, which Mermaid replaces.
func isMermaidSource(o layout.Overflow) bool {
	for n := o.Widest.Node; n != nil; n = n.Parent {
		if n.HasClass("mermaid") {
			return o.Widest.Kind == layout.Lines
		}
	}
	return false
}

// needAndRoom returns the width that an overflow's cause takes up, and the width that there is for it.
func needAndRoom(o layout.Overflow) (need, room float64) {
	if need = o.Cause.Need; o.Cause.Rigid() || o.Cause.Kind == layout.Table || need == 0 {
		need = o.Cause.Outer()
	}
	return need, max(need-o.Excess, 0)
}

func describeCause(styles *style.Styles, o layout.Overflow) string {
	b := o.Cause
	need, room := needAndRoom(o)
	amounts := engine.Pixels(need) + " px where there are " + engine.Pixels(room)
	written := func(properties ...string) string {
		if d := styles.Winner(b.Node, styles.Theme(), properties...); d.Exists() {
			return " with " + engine.Brief(d.String())
		}
		return ""
	}
	switch {
	case b.Kind == layout.Lines && b.Run.NoWrap:
		return "the unwrapped text " + engine.Quote(b.Run.Text) + " needs " + amounts
	case b.Kind == layout.Lines:
		return engine.Quote(b.Run.Text) + " cannot break, and needs " + amounts
	case b.Rigid():
		return "<" + b.Node.Name + ">" + written("width", "min-width", "flex", "flex-basis") + " takes " + amounts
	case b.Kind == layout.Table:
		return fmt.Sprintf("the table's %d columns need %s", b.Columns(), amounts)
	case b.Kind == layout.Grid:
		return "the grid" + written("grid-template-columns") + " needs " + amounts
	case b.Kind == layout.Row:
		return fmt.Sprintf("the row of %d items does not wrap, and needs %s", len(b.Children), amounts)
	}
	return "<" + b.Node.Name + "> takes " + amounts
}

func describeEffect(o layout.Overflow) string {
	what, by := "it", " by "+engine.Pixels(o.By)+" px"
	switch {
	case o.EdgeOnly:
		what = "an edge"
	case o.Widest == o.Cause:
	case o.Widest.Kind == layout.Replaced:
		what = "the <" + o.Widest.Node.Name + ">"
	case o.Widest.Run.Text != "":
		what = engine.Quote(o.Widest.Run.Text)
	}
	if o.Cut() {
		return what + " is cut off" + by
	}
	return what + " sticks out of its box" + by
}

// lastResort words what to do when no one declaration ends an overflow.
func lastResort(styles *style.Styles, o layout.Overflow) string {
	const scroll = `put it in <div style="overflow-x:auto">`
	b := o.Cause
	need, room := needAndRoom(o)
	switch b.Kind {
	case layout.Lines:
		hint := "shorten it, or give its box " + engine.Pixels(need/narrowText-room+1) + " px more"
		if b.Run.Node != nil {
			if size := float64(int(styles.Of(b.Run.Node).FontSize * room / need * narrowText)); size >= 12 {
				hint += ", or write font-size: " + engine.Pixels(size) + "px"
			}
		}
		return hint
	case layout.Table:
		return scroll + ", or use fewer columns"
	case layout.Grid, layout.Row:
		if isJoined(styles, b) {
			return `put the whole diagram in <div style="overflow-x:auto"> with min-width: max-content, or make its boxes narrower`
		} else if b.Kind == layout.Grid {
			return scroll + ", or use fewer columns"
		}
		return scroll + ", or stack its items"
	}
	return scroll + ", or make it and what it holds at most " + engine.Pixels(room) + " px wide"
}
