package geom

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPathsAreReadAsABrowserReadsThem(t *testing.T) {
	for data, want := range map[string]string{
		"m1 2 3 4h-1v.5.5z l1 1":   "M1 2L4 6H3V6.5V7ZL2 3",
		"M0 0Q3 0 3 3T6 6":         "M0 0C2 0 3 1 3 3C3 5 4 6 6 6",
		"M0 0C0 1 1 2 2 2s2 1 2 2": "M0 0C0 1 1 2 2 2C3 2 4 3 4 4",
		"M0 0L1e1-1L5":             "M0 0L10 -1",
		"L1 1":                     "",
	} {
		if got := ParsePath(data).String(); got != want {
			t.Errorf("%s is %s, want %s", data, got, want)
		}
	}
}

func TestArcs(t *testing.T) {
	for data, want := range map[string]Box{
		"M0 0a50 50 0 00100 0":   {0, 0, 100, 50},
		"M0 0a1 1 0 0 1 100 0":   {0, -50, 100, 0}, // the radius grows to span the ends
		"M0 50A50 50 0 1 0 50 0": {0, 0, 100, 100},
	} {
		got := ParsePath(data).Flatten(Identity, nil).Box()
		if !want.Grow(.2, .2).Holds(got) || !got.Grow(.2, .2).Holds(want) {
			t.Errorf("%s covers %v, want %v", data, got, want)
		}
	}
}

func TestTransforms(t *testing.T) {
	for text, want := range map[string]Point{
		"translate(10) scale(2,3)": {12, 3}, "rotate(90 1 0)": {0, 0}, "matrix(1 0 0 1 5 6),skewX(45)": {7, 7},
		"translate(5) bogus(1)": {1, 1},
	} {
		if got := ParseTransform(text).Apply(Point{1, 1}); got.Distance(want) > 1e-9 {
			t.Errorf("%s gives %v, want %v", text, got, want)
		}
	}
}

func randomBoxes(random *rand.Rand, n int, size float64) (boxes []Box) {
	for range n {
		boxes = append(boxes, Rect(math.Round(600*random.Float64()), math.Round(600*random.Float64()), size, size/2))
	}
	return boxes
}

func TestIndexFindsWhatAScanFinds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	boxes := randomBoxes(random, 500, 20)
	index := NewIndex(boxes, func(b Box) Box { return b })
	for _, query := range randomBoxes(random, 200, 60) {
		want := slices.DeleteFunc(slices.Clone(boxes), func(b Box) bool { return !b.Touches(query) })
		if got := slices.Collect(index.Touching(query)); len(got) != len(want) {
			t.Fatalf("%v touches %d boxes, want %d", query, len(got), len(want))
		}
	}
}

func TestRoutesAreOrthogonalAndClear(t *testing.T) {
	random, routed := rand.New(rand.NewPCG(2, 2)), 0
	for range 200 {
		maze := Maze{Bounds: Box{-60, -60, 760, 760}, Obstacles: randomBoxes(random, 12, 100), Clearance: 10}
		from, to := Port{At: Point{-40, 300}, Outward: East}, Port{At: Point{740, 600 * random.Float64()}, Outward: West}
		route := maze.Route([]Port{from}, []Port{to})
		if route == nil {
			continue
		}
		if routed++; route[0] != from.At || route[len(route)-1] != to.At {
			t.Fatalf("%v does not join its ports", route)
		}
		for p, q := range (Outline{route}).Edges() {
			blocked := func(b Box) bool { return Around(p, q).Touches(b.Grow(7, 7)) }
			if p.X != q.X && p.Y != q.Y || slices.ContainsFunc(maze.Obstacles, blocked) {
				t.Fatalf("%v through %v", route, maze.Obstacles)
			}
		}
	}
	if routed < 190 {
		t.Errorf("only %d of 200 mazes were solved", routed)
	}
}

func FuzzPath(f *testing.F) {
	f.Add("m1 2a3 4 5 016 7c1 1 2 2 3 3s1 1 2 2q1 1 2 2t1 1h1v1z", "rotate(1 2 3)scale(2)")
	f.Fuzz(func(t *testing.T, data, transform string) {
		path := ParsePath(data)
		if size := path.Flatten(ParseTransform(transform), nil).Size(); len(path) > 0 && path[0].Op != 'M' || size > 49*len(path) {
			t.Fatalf("%d points for %v", size, path)
		}
	})
}
