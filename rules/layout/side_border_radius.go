package layout

import (
	"cmp"
	"slices"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/style"
	"widgetlint/rules"
)

// SideBorderRadius flags an accent border that curls at its ends.
var SideBorderRadius = &engine.Rule{
	Rule: rules.Rule{
		ID:       "side-border-radius",
		Concern:  rules.Layout,
		Summary:  "Rounded corners on a border of one side",
		Reason:   "The accent bends around the corners and tapers off, like a bracket.",
		Allows:   "A border on all sides. Rounding only the corners away from the border.",
		Severity: rules.Warning,
		Impact:   rules.Guideline,
		Fix:      rules.UnsafeFix,
		Example: rules.Example{
			Bad:  `<p style="border-left:3px solid var(--color-border-info);border-radius:8px">Note</p>`,
			Good: `<p style="border-left:3px solid var(--color-border-info);border-radius:0">Note</p>`,
		},
	},
	Advice: engine.Say("A border on one side takes square corners."),
	Check:  checkSideBorders,
}

// sides are clockwise from the top, so that side i runs from corner i to corner i+1.
var sides = []string{"border-top", "border-right", "border-bottom", "border-left"}

func checkSideBorders(p *engine.Pass) {
	for d := range p.Styles().Declaring("border-radius") {
		if !d.Written() {
			continue
		}
		inBlock := func(property string) []css.Value {
			for _, other := range slices.Backward(d.Block.Declarations) {
				if other.Property == property {
					return other.Values
				}
			}
			return nil
		}
		targets, side, everywhere := d.Targets(), "", true
		if len(targets) == 0 {
			side = curledSide(d, inBlock)
		}
		for _, n := range targets {
			curled := ""
			if p.Styles().Winner(n, p.Theme(), "border-radius") == d {
				curled = curledSide(d, func(property string) []css.Value {
					if winner := p.Styles().Winner(n, p.Theme(), property); winner.Exists() {
						return winner.Values
					}
					return nil
				})
			}
			side, everywhere = cmp.Or(side, curled), everywhere && curled != ""
		}
		if side != "" {
			problem := engine.Problem{
				Span: d.Span(), Message: "rounded corners bend the " + side + ", which is the only border",
				Hint: "write border-radius: 0 where that border is",
			}
			if everywhere {
				problem.Fix = edit.Values(d, "0")
			}
			p.Report(problem)
		}
	}
}

// curledSide returns the one side that has a border, if the radius rounds one of its corners.
func curledSide(radius style.Declaration, valueOf func(property string) []css.Value) string {
	drawn := func(property string) bool {
		values := valueOf(property)
		return len(values) > 0 && !slices.ContainsFunc(values, func(v css.Value) bool {
			return v.IsIdent("none", "transparent") || v.Numeric() && v.Number == 0
		})
	}
	side := slices.IndexFunc(sides, drawn)
	corners := radius.Values
	if side < 0 || slices.ContainsFunc(sides[side+1:], drawn) || drawn("border") || len(corners) == 0 || len(corners) > 4 {
		return ""
	}
	for _, corner := range []int{side, (side + 1) % 4} {
		for corner >= len(corners) { // a missing corner repeats the opposite one
			corner = max(corner-2, 0)
		}
		if v := corners[corner]; v.Kind == css.Percentage && v.Number >= 50 {
			return "" // a spinner or an arc
		} else if v.Number > 2 || v.Kind == css.Function || v.Number > 0 && v.Text != "px" {
			return sides[side]
		}
	}
	return ""
}
