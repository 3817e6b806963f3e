package geom

import (
	"math"
	"strings"
)

// Matrix is an affine transform, in the order of SVG's matrix(a b c d e f).
type Matrix struct{ A, B, C, D, E, F float64 }

// Identity changes nothing.
var Identity = Matrix{A: 1, D: 1}

// Translate returns a shift.
func Translate(x, y float64) Matrix { return Matrix{1, 0, 0, 1, x, y} }

// Scale returns a stretch from the origin.
func Scale(x, y float64) Matrix { return Matrix{A: x, D: y} }

func rotate(degrees float64) Matrix {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return Matrix{A: cos, B: sin, C: -sin, D: cos}
}

// Times returns the transform that applies n and then m.
func (m Matrix) Times(n Matrix) Matrix {
	return Matrix{
		m.A*n.A + m.C*n.B, m.B*n.A + m.D*n.B, m.A*n.C + m.C*n.D, m.B*n.C + m.D*n.D,
		m.A*n.E + m.C*n.F + m.E, m.B*n.E + m.D*n.F + m.F,
	}
}

// About returns m with its origin moved to p.
func (m Matrix) About(p Point) Matrix {
	return Translate(p.X, p.Y).Times(m).Times(Translate(-p.X, -p.Y))
}

// Apply returns where p goes.
func (m Matrix) Apply(p Point) Point { return Point{m.A*p.X + m.C*p.Y + m.E, m.B*p.X + m.D*p.Y + m.F} }

// ApplyBox returns the box around where b goes.
func (m Matrix) ApplyBox(b Box) Box {
	if m == Identity {
		return b
	}
	return Around(m.Apply(Point{b.Left, b.Top}), m.Apply(Point{b.Right, b.Top}), m.Apply(Point{b.Right, b.Bottom}),
		m.Apply(Point{b.Left, b.Bottom}))
}

// Inverse returns the transform that undoes m.
func (m Matrix) Inverse() Matrix {
	det := m.A*m.D - m.B*m.C
	return Matrix{m.D / det, -m.B / det, -m.C / det, m.A / det, (m.C*m.F - m.D*m.E) / det, (m.B*m.E - m.A*m.F) / det}
}

// Upright reports whether m neither turns, skews nor mirrors.
func (m Matrix) Upright() bool {
	return math.Abs(m.B) < .01 && math.Abs(m.C) < .01 && m.A > 0 && m.D > 0
}

// Zoom returns the factor by which m changes lengths, on average.
func (m Matrix) Zoom() float64 { return math.Sqrt(math.Abs(m.A*m.D - m.B*m.C)) }

// ParseTransform reads a transform attribute. One that is invalid does nothing.
func ParseTransform(text string) Matrix {
	m := Identity
	for text = strings.TrimSpace(text); text != ""; {
		name, rest, _ := strings.Cut(text, "(")
		args, rest, closed := strings.Cut(rest, ")")
		step, ok := Function(strings.Trim(name, ", \t\r\n"), Numbers(args))
		if !ok || !closed {
			return Identity
		}
		m, text = m.Times(step), rest
	}
	return m
}

// Function returns one transform function of SVG or CSS, with lengths in pixels and angles in degrees.
func Function(name string, args []float64) (Matrix, bool) {
	if len(args) == 0 {
		return Identity, false
	}
	first, last := args[0], args[len(args)-1]
	switch name = strings.ToLower(name); {
	case name == "matrix" && len(args) == 6:
		return Matrix{args[0], args[1], args[2], args[3], args[4], args[5]}, true
	case name == "translate" && len(args) == 2, name == "translate3d" && len(args) == 3:
		return Translate(first, args[1]), true
	case name == "scale" && len(args) <= 2:
		return Scale(first, last), true
	case name == "rotate" && len(args) == 3:
		return rotate(first).About(Point{args[1], args[2]}), true
	case len(args) > 1:
		return Identity, false
	}
	switch name {
	case "translate", "translatex":
		return Translate(first, 0), true
	case "translatey":
		return Translate(0, first), true
	case "scalex":
		return Scale(first, 1), true
	case "scaley":
		return Scale(1, first), true
	case "rotate":
		return rotate(first), true
	case "skewx":
		return Matrix{A: 1, C: math.Tan(first * math.Pi / 180), D: 1}, true
	case "skewy":
		return Matrix{A: 1, B: math.Tan(first * math.Pi / 180), D: 1}, true
	}
	return Identity, false
}

// Fit returns the transform that shows view in port, as preserveAspectRatio asks.
func Fit(view, port Box, aspect string) Matrix {
	x, y := port.Width()/view.Width(), port.Height()/view.Height()
	if strings.Contains(aspect, "slice") {
		x, y = max(x, y), max(x, y)
	} else if !strings.Contains(aspect, "none") {
		x, y = min(x, y), min(x, y)
	}
	align := func(axis string, spare float64) float64 {
		switch {
		case strings.Contains(aspect, axis+"Min"):
			return 0
		case strings.Contains(aspect, axis+"Max"):
			return spare
		}
		return spare / 2
	}
	return Matrix{
		A: x, D: y,
		E: port.Left - view.Left*x + align("x", port.Width()-view.Width()*x),
		F: port.Top - view.Top*y + align("Y", port.Height()-view.Height()*y),
	}
}

// Stretching returns the transform that takes one box to another.
func Stretching(from, to Box) Matrix {
	ratio := func(a, b float64) float64 {
		if b == 0 {
			return 1
		}
		return a / b
	}
	x, y := ratio(to.Width(), from.Width()), ratio(to.Height(), from.Height())
	return Matrix{A: x, D: y, E: to.Left - x*from.Left, F: to.Top - y*from.Top}
}
