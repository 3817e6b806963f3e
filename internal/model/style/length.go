package style

import (
	"math"
	"slices"

	"widgetlint/internal/model/css"
)

const rootFontSize = 16

// Length returns v in pixels, given the font size and what 100% is. It is NaN if v is no length.
func (c Column) Length(v *css.Value, em, whole float64) float64 {
	switch v.Kind {
	case css.Number:
		return v.Number
	case css.Percentage:
		return v.Number * whole / 100
	case css.Dimension:
		return v.Number * c.unitSize(v.Text, em)
	case css.Parens:
		return c.sum(v.Args, em, whole)
	case css.Function:
		var args []float64
		for arg := range css.Split(v.Args) {
			args = append(args, c.sum(arg, em, whole))
		}
		switch {
		case v.Text == "calc":
			return args[0]
		case v.Text == "min":
			return slices.Min(args)
		case v.Text == "max":
			return slices.Max(args)
		case v.Text == "clamp" && len(args) == 3:
			return max(args[0], min(args[1], args[2]))
		}
	}
	return math.NaN()
}

func (c Column) unitSize(unit string, em float64) float64 {
	switch unit {
	case "px":
		return 1
	case "em":
		return em
	case "rem":
		return rootFontSize
	case "ex", "ch":
		return em * .55
	case "vw":
		return float64(c) / 100
	case "vh":
		return frameHeight / 100.
	case "pt":
		return 96. / 72
	case "pc":
		return 16
	case "in":
		return 96
	case "cm":
		return 96 / 2.54
	case "mm":
		return 96 / 25.4
	}
	return math.NaN()
}

// sum evaluates the arithmetic inside calc().
func (c Column) sum(values []css.Value, em, whole float64) float64 {
	if len(values)%2 == 0 {
		return math.NaN()
	}
	total, product := 0., c.Length(&values[0], em, whole)
	for i := 1; i < len(values); i += 2 {
		switch operand := c.Length(&values[i+1], em, whole); values[i].Text {
		case "*":
			product *= operand
		case "/":
			product /= operand
		case "+":
			total, product = total+product, operand
		case "-":
			total, product = total+product, -operand
		default:
			return math.NaN()
		}
	}
	return total + product
}
