package repair_test

import (
	"math"
	"strings"
	"testing"

	"widgetlint/internal/fix/edit"
	"widgetlint/internal/fix/repair"
	"widgetlint/internal/input"
	"widgetlint/internal/model"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/scene"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

func layOut(t *testing.T, code string) *scene.Scene {
	t.Helper()
	host := style.NewHost(&spec.Host{Themes: []spec.Theme{spec.Light}})
	w, err := model.New(code, &input.Widget{Carrier: input.File}, false, host.Env(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return w.Scenes()[0]
}

func draw(t *testing.T, content string) *scene.Scene {
	t.Helper()
	return layOut(t, `<svg viewBox="0 0 680 300" font-size="14" text-anchor="middle">`+content+"</svg>")
}

// applied returns the code of a scene's widget after some edits.
func applied(t *testing.T, s *scene.Scene, edits edit.Edits) string {
	t.Helper()
	if edits == nil {
		t.Fatal("the repair was refused")
	}
	return edits.Sorted().Apply(s.Root.Doc.Source.Value)
}

// node is a box of 100 by 40 with its top at 100.
func node(left float64, label string) string {
	return `<rect x="` + geom.Format(left) + `" y="100" width="100" height="40" fill="#eee" stroke="#333"/>` +
		`<text x="` + geom.Format(left+50) + `" y="125">` + label + "</text>"
}

func arrow(from, to float64) string {
	return `<line x1="` + geom.Format(from) + `" y1="120" x2="` + geom.Format(to) + `" y2="120"` +
		` stroke="#333" marker-end="url(#m)"/>`
}

func TestMoveLabel(t *testing.T) {
	s := draw(t, `<g transform="scale(2)"><text x="10" y="20">a<tspan x="10" dy="9">b</tspan></text></g>`)
	const want = `<text x="15" y="18">a<tspan x="15" dy="9">`
	if got := applied(t, s, repair.MoveLabel(s.Labels[0], geom.Point{X: 10, Y: -4})); !strings.Contains(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
	for _, text := range []string{`<text x="10%" y="20">a</text>`, `<text x="10" y="20" transform="rotate(30)">a</text>`} {
		if edits := repair.MoveLabel(draw(t, text).Labels[0], geom.Point{X: 10}); edits != nil {
			t.Errorf("%s is moved by %v", text, edits)
		}
	}
}

func TestSetHeight(t *testing.T) {
	for code, want := range map[string]string{
		`<svg viewBox="0 -5 680 100"/>`:               `<svg viewBox="0 -5 680 150"/>`,
		`<svg viewBox="0 0 680 100" height="200px"/>`: `<svg viewBox="0 0 680 150" height="300"/>`,
		`<svg viewBox="0 0 680 100" height="100%"/>`:  `<svg viewBox="0 0 680 150" height="100%"/>`,
	} {
		s := layOut(t, code)
		if got := applied(t, s, repair.SetHeight(s, 150)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestUnfill(t *testing.T) {
	const path = `<path d="M0 0H50V50" stroke="#333"`
	for _, content := range []string{path + "/>", path + ` style="fill:red"/>`, `<g style="fill:red">` + path + "/></g>"} {
		s := draw(t, content)
		if got := applied(t, s, unfill(s.Shapes[0])); layOut(t, got).Shapes[0].Filled() {
			t.Errorf("%s is still filled", got)
		}
	}
	if edits := unfill(draw(t, "<style>path{fill:red}</style>"+path+"/>").Shapes[0]); edits != nil {
		t.Errorf("a rule would override %v", edits)
	}
}

func TestTrimLeavesRoomForTheArrowhead(t *testing.T) {
	s := draw(t, node(40, "A")+node(300, "B")+arrow(90, 350))
	path := repair.Trim(s.Connectors[0], [2]*scene.Shape{s.Nodes[0], s.Nodes[1]})
	if got := applied(t, s, repair.Redraw(s.Connectors[0], path)); !strings.Contains(got, arrow(140, 298)) {
		t.Errorf("got %s, want %s", got, arrow(140, 298))
	}
}

const longLabel = "Authentication gateway"

func TestWidenTakesArrowsAlong(t *testing.T) {
	s := draw(t, node(40, "A")+node(300, longLabel)+arrow(140, 300))
	widening, ok := repair.Widen(s, s.Nodes[1])
	if !ok {
		t.Fatal("no room was found")
	}
	after := layOut(t, applied(t, s, widening.Edits))
	box, end := after.Nodes[1].Box, after.Connectors[0].Outline().Ends()[1]
	padding := (box.Width() - after.Labels[1].Bounds().Width()) / 2
	if padding < repair.Padding || padding > repair.Padding+1 || math.Abs(box.Center().X-350) > .5 || end.X != box.Left {
		t.Errorf("the box is %v, with a padding of %g, and the arrow ends at %v", box, padding, end)
	}
}

func TestWidenNeedsRoom(t *testing.T) {
	s := draw(t, node(190, "A")+node(300, longLabel)+node(410, "C"))
	if widening, ok := repair.Widen(s, s.Nodes[1]); ok {
		t.Errorf("the box grows to %g px between its neighbours", widening.Width)
	}
}

func TestRouteGoesAroundANode(t *testing.T) {
	s := draw(t, node(40, "A")+node(240, "B")+node(440, "C")+arrow(140, 440))
	router := repair.Router{Scene: s}
	detour, ok := router.Route(s.Connectors[0])
	if !ok || detour.Height != 0 {
		t.Fatalf("got %+v, want a route inside the viewBox", detour)
	}
	code := applied(t, s, repair.Redraw(s.Connectors[0], detour.Path))
	after := layOut(t, code)
	line := after.Connectors[0]
	ends := line.Outline().Ends()
	if len(after.Crossed(line)) > 0 || after.NodeAt(ends[0]) != after.Nodes[0] || after.NodeAt(ends[1]) != after.Nodes[2] {
		t.Errorf("the route does not lead from A around B to C: %s", code)
	}
	if line.Filled() || !line.Style.MarkerEnd || !after.View.Holds(line.Box) {
		t.Errorf("the route is filled, has no head or is out of view: %s", code)
	}
	for p, q := range line.Outline().Edges() {
		if p.X != q.X && p.Y != q.Y {
			t.Errorf("the route runs aslant from %v to %v", p, q)
		}
	}
}

func unfill(s *scene.Shape) edit.Edits { return edit.SetPaint(s.Element, s.Style.Fill, "fill", "none") }
