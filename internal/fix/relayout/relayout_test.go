package relayout_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"widgetlint"
	"widgetlint/internal/input"
	"widgetlint/internal/model"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/scene"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

var seeds = flag.Uint64("seeds", 60, "how many diagrams get each kind of damage")

func newLinter(t testing.TB) *widgetlint.Linter {
	t.Helper()
	l, err := widgetlint.New(widgetlint.Options{Host: "claude"})
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestDamagedDiagramsComeBackWhole(t *testing.T) {
	for name, damage := range damages {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			linter, faulty := newLinter(t), uint64(0)
			for seed := range *seeds {
				r := rand.New(rand.NewPCG(seed, 1))
				s := newSketch(r)
				if fixed, left := linter.Fix("a.svg", []byte(s.svg()), widgetlint.AllFixes); string(fixed) != s.svg() || len(left.Findings) > 0 {
					t.Fatalf("seed %d: a sound diagram has %v, and became\n%s", seed, left.Findings, fixed)
				}
				damage(r, s)
				fixed, left := linter.Fix("a.svg", []byte(s.svg()), widgetlint.AllFixes)
				if string(fixed) != s.svg() {
					faulty++
				}
				changes := s.changesIn(draw(t, string(fixed)))
				for _, f := range left.Findings {
					changes = append(changes, f.Message)
				}
				if changes != nil {
					t.Errorf("seed %d: %s\nbefore:\n%safter:\n%s", seed, strings.Join(changes, "; "), s.svg(), fixed)
				}
			}
			if faulty < *seeds/2 {
				t.Errorf("only %d of %d were damaged enough to need a repair", faulty, *seeds)
			}
		})
	}
}

func draw(t *testing.T, code string) *scene.Scene {
	t.Helper()
	claude, err := spec.LoadHost("claude")
	if err != nil {
		t.Fatal(err)
	}
	w, err := model.New(code, &input.Widget{Carrier: input.File}, false, style.NewHost(claude).Env(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return w.Scenes()[0]
}

// changesIn lists where a drawing no longer says what the sketch does. It takes the elements in the order in which they were written.
func (s *sketch) changesIn(drawn *scene.Scene) (changes []string) {
	note := func(wrong bool, format string, args ...any) {
		if wrong {
			changes = append(changes, fmt.Sprintf(format, args...))
		}
	}
	shapes, labels := drawn.Shapes, drawn.Labels
	nextShape := func() (shape *scene.Shape) {
		shape, shapes = shapes[0], shapes[1:]
		return shape
	}
	nextLabel := func(words string) geom.Box {
		label := labels[0]
		note(label.Text != words, "%q reads %q", words, label.Text)
		labels = labels[1:]
		return label.LetterBounds()
	}
	frames, boxes := map[*container]geom.Box{}, map[*node]geom.Box{}
	for _, c := range s.containers {
		frames[c] = nextShape().Box
		note(!frames[c].Holds(nextLabel(c.caption)), "the caption %q left its container", c.caption)
	}
	for i, n := range s.nodes {
		box := nextShape().Box
		boxes[n] = box
		for _, words := range n.labels {
			note(!box.Grow(scene.FontSlack(box.Width())+1, 0).Holds(nextLabel(words)), "%q is not in its box", words)
		}
		for c, frame := range frames {
			note(frame.Holds(box) != (n.in == c), "node %d changed its container", i)
		}
		if i > 0 {
			before := boxes[s.nodes[i-1]]
			sameRow := s.nodes[i-1].row == n.row && before.Bottom > box.Top // a full row may be split
			note(sameRow && (before.Right > box.Left || before.Top != box.Top || before.Bottom != box.Bottom), "node %d is out of its row", i)
			note(!sameRow && before.Bottom > box.Top, "node %d is no longer below the one before", i)
		}
	}
	for i, a := range s.arrows {
		way := nextShape().Outline()
		for end, n := range []*node{a.from, a.to} {
			at := way.Ends()[end]
			note(boxes[n].Distance(at) > 4 || boxes[n].Grow(-3, -3).Has(at), "arrow %d is not at the edge of its node", i)
		}
		slant := math.Min(way.Box().Width(), way.Box().Height())
		note(len(way[0]) == 2 && (a.start.X == a.end.X || a.start.Y == a.end.Y) && 0 < slant && slant < 12, "arrow %d slants", i)
		if a.label != "" {
			note(way.Gap(nextLabel(a.label)) > 22, "%q left its arrow", a.label)
		}
	}
	return slices.Compact(changes)
}

func BenchmarkRepair(b *testing.B) {
	for name, damage := range damages {
		b.Run(name, func(b *testing.B) {
			var drawings [][]byte
			for seed := range uint64(50) {
				r := rand.New(rand.NewPCG(seed, 2))
				s := newSketch(r)
				damage(r, s)
				drawings = append(drawings, []byte(s.svg()))
			}
			linter := newLinter(b)
			for i := 0; b.Loop(); i++ {
				linter.Fix("a.svg", drawings[i%len(drawings)], widgetlint.AllFixes)
			}
		})
	}
}
