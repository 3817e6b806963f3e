package layout

import (
	"fmt"
	"math"

	"widgetlint/internal/engine"
	"widgetlint/internal/model/live"
)

// The rules on a drawing's labels also judge HTML text, once a browser has measured it.

// CheckOverlaps is text-overlap on a run.
func CheckOverlaps(p *engine.Pass) {
	for state, f := range p.Flaws(live.Overlap) {
		hint := "let the text take its place in the flow, with no fixed height or negative margin before it, or move it clear"
		if f.Side.Sideways() {
			hint = fmt.Sprintf("move the two %s px further apart, put them on different rows, or lay them out with flex or grid",
				engine.Pixels(f.Pixels+8))
		}
		p.ReportFlaw(state, f, "the other text", engine.Problem{
			Message: "the text " + engine.Quote(f.Text) + " overlaps " + engine.Quote(f.OtherName), Hint: hint,
		})
	}
}

// CheckCovers is text-covered on a run.
func CheckCovers(p *engine.Pass) {
	for state, f := range p.Flaws(live.Cover) {
		p.ReportFlaw(state, f, "the box that is painted over it", engine.Problem{
			Message: fmt.Sprintf("%s px of the text %s are hidden under %s", engine.Pixels(f.Pixels), engine.Quote(f.Text),
				engine.Brief(f.OtherName)),
			Hint: "move the box off the text, or put both in the flow so that each has room of its own",
		})
	}
}

// CheckOverflows is text-overflow on a run. It reports each box once, with the text that reaches furthest.
func CheckOverflows(p *engine.Pass) {
	type overflow struct {
		state *live.State
		flaw  live.Flaw
	}
	var worst []*overflow
	byBox := map[live.Site]*overflow{}
	tooWide := p.HasFound(TooWide.ID) // which names the cause
	for state, f := range p.Flaws(live.Spill, live.Cut) {
		box := f.Other
		if box == "" {
			box = f.Site
		}
		switch known := byBox[box]; {
		case f.Side.Sideways() && tooWide:
		case known == nil:
			byBox[box] = &overflow{state, f}
			worst = append(worst, byBox[box])
		case known.state == state && known.flaw.Pixels < f.Pixels:
			known.flaw = f
		}
	}
	for _, o := range worst {
		p.ReportFlaw(o.state, o.flaw, "its box", describeOverflow(o.flaw))
	}
}

func describeOverflow(f live.Flaw) engine.Problem {
	text, by, box := "the text "+engine.Quote(f.Text), engine.Pixels(math.Ceil(f.Pixels)), engine.Brief(f.OtherName)
	problem := engine.Problem{Message: fmt.Sprintf("%s runs %s px through the %s edge of %s", text, by, f.Side, box)}
	if f.Kind == live.Cut {
		problem.Message = fmt.Sprintf("%s loses %s px at the %s edge of %s", text, by, f.Side, box)
	}
	switch {
	case f.Other == "":
		problem.Message += "the widget"
		problem.Hint = "move it " + by + " px inwards, or let what holds it wrap or scroll sideways"
	case f.Side.Sideways():
		problem.Hint = "let the text wrap, put it beside the box, or make the box " + by + " px wider (min-width: fit-content)"
	default:
		problem.Hint = "let the box grow with its text: write min-height for its height, and drop any max-height"
	}
	return problem
}
