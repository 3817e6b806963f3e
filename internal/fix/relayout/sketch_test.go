package relayout_test

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"widgetlint/internal/model/geom"
)

// sketch is a diagram as its author means it. The tests draw it, damage it, and hold the repair against it.
type sketch struct {
	nodes      []*node
	arrows     []*arrow
	containers []*container
	height     float64
}

type node struct {
	box      geom.Box
	row, col int
	labels   []string
	in       *container
}

type arrow struct {
	from, to   *node
	start, end geom.Point
	label      string
}

type container struct {
	box     geom.Box
	caption string
}

var (
	shortWords = strings.Fields("Mill Oven Dock Kiln Loom Well Barn Shop Yard Pier")
	longWords  = strings.Fields("Lagerverwaltung Zwischenprüfung und Auslieferung der Bestellung automatisch wöchentlich Rückmeldung für Kunden")
)

func pick[T any](r *rand.Rand, list []T) T { return list[r.IntN(len(list))] }

// newSketch draws rows of boxes. Each row is a chain, or hangs from the row above; some rows are in a container.
func newSketch(r *rand.Rand) *sketch {
	s, top, columns := &sketch{}, 30., 2+r.IntN(3)
	width, height := float64(90+10*r.IntN(3)), float64(44+12*r.IntN(2))
	pitch := min(width+float64(50+10*r.IntN(8)), (600-width)/float64(columns-1)) // a whole number for these widths
	pitch = float64(int(pitch))
	left := float64(int(340 - (pitch*float64(columns-1)+width)/2))
	var above []*node
	for row := range 2 + r.IntN(3) {
		var in *container
		if r.IntN(4) == 0 {
			in = &container{geom.Rect(left-16, top, pitch*float64(columns-1)+width+32, height+50), pick(r, shortWords)}
			s.containers, top = append(s.containers, in), top+34
		}
		var line []*node
		for col := range columns {
			n := &node{box: geom.Rect(left+pitch*float64(col), top, width, height), row: row, col: col, labels: []string{pick(r, shortWords)}, in: in}
			if height > 44 {
				n.labels = append(n.labels, "by "+strings.ToLower(pick(r, shortWords)))
			}
			line, s.nodes = append(line, n), append(s.nodes, n)
		}
		isChain := r.IntN(2) == 0
		for col, n := range line {
			if isChain && col > 0 {
				s.join(line[col-1], n, pick(r, []string{"", "", "ok"}))
			}
			if above != nil && col > 0 && (!isChain || col == columns-1) { // the first column is left to the captions
				s.join(above[col], n, pick(r, []string{"", "", "next"}))
			}
		}
		if above, top = line, top+height+56; in != nil {
			top += 16
		}
	}
	s.height = top - 26
	return s
}

// join adds a straight arrow between the sides that face each other.
func (s *sketch) join(from, to *node, label string) {
	a, b := from.box, to.box
	start, end := geom.Point{X: a.Center().X, Y: a.Bottom}, geom.Point{X: b.Center().X, Y: b.Top - 2}
	if from.row == to.row {
		start, end = geom.Point{X: a.Right, Y: a.Center().Y}, geom.Point{X: b.Left - 2, Y: b.Center().Y}
	}
	s.arrows = append(s.arrows, &arrow{from, to, start, end, label})
}

// svg writes the containers, then the nodes, then the arrows, each with its labels after it.
func (s *sketch) svg() string {
	var b strings.Builder
	rect := func(box geom.Box) {
		fmt.Fprintf(&b, `<rect x="%g" y="%g" width="%g" height="%g" rx="8"/>`, box.Left, box.Top, box.Width(), box.Height())
	}
	text := func(class, anchor string, x, y float64, words string) {
		fmt.Fprintf(&b, `<text class="%s" x="%g" y="%g" text-anchor="%s">%s</text>`, class, x, y, anchor, words)
	}
	fmt.Fprintf(&b, `<svg width="100%%" viewBox="0 0 680 %g"><defs><marker id="arrow" viewBox="0 0 10 10" refX="8" refY="5" markerWidth="6" `+
		`markerHeight="6" orient="auto"><path d="M2 1L8 5L2 9" fill="none" stroke="context-stroke"/></marker></defs>`, s.height)
	for _, c := range s.containers {
		b.WriteString("\n" + `<g class="c-gray">`)
		rect(c.box)
		text("ts", "start", c.box.Left+14, c.box.Top+21, c.caption)
		b.WriteString("</g>")
	}
	for _, n := range s.nodes {
		b.WriteString("\n" + `<g class="c-teal">`)
		rect(n.box)
		for i, label := range n.labels {
			text([]string{"th", "ts"}[i], "middle", n.box.Center().X, n.box.Center().Y+5+float64(18*i-9*(len(n.labels)-1)), label)
		}
		b.WriteString("</g>")
	}
	for _, a := range s.arrows {
		fmt.Fprintf(&b, "\n"+`<line class="arr" x1="%g" y1="%g" x2="%g" y2="%g" marker-end="url(#arrow)"/>`, a.start.X, a.start.Y, a.end.X, a.end.Y)
		if middle := a.start.Toward(a.end, .5); a.label != "" && a.from.row == a.to.row {
			text("ts", "middle", float64(int(middle.X)), middle.Y-8, a.label)
		} else if a.label != "" {
			y := a.from.box.Bottom + s.clearBelow(a.from) + 22
			xAt := func(y float64) float64 { return a.start.Toward(a.end, (y-a.start.Y)/(a.end.Y-a.start.Y)).X }
			text("ts", "start", float64(int(max(xAt(y), xAt(y-10))))+8, y, a.label)
		}
	}
	return b.String() + "\n</svg>\n"
}

// clearBelow returns how far a node's container reaches below it.
func (s *sketch) clearBelow(n *node) float64 {
	if n.in == nil {
		return 0
	}
	return n.in.box.Bottom - n.box.Bottom
}

// damages are what goes wrong when a model cannot see, or a translation comes in.
var damages = map[string]func(*rand.Rand, *sketch){
	"longer labels": func(r *rand.Rand, s *sketch) {
		phrase := func(most int) string {
			words := []string{pick(r, longWords[:2])}
			for range r.IntN(most) {
				words = append(words, pick(r, longWords[2:]))
			}
			return strings.Join(words, " ")
		}
		for range 1 + r.IntN(len(s.nodes)) {
			n := pick(r, s.nodes)
			n.labels[r.IntN(len(n.labels))] = phrase(3)
		}
		for _, a := range s.arrows {
			if a.label != "" && r.IntN(3) == 0 {
				a.label = pick(r, []string{"wird geprüft", "bei Erfolg", "nach Freigabe"})
			}
		}
	},
	"a shifted box": func(r *rand.Rand, s *sketch) {
		i := r.IntN(len(s.nodes))
		n, other := s.nodes[i], s.nodes[i+1-2*min(s.nodes[i].col, 1)]
		by := geom.Point{X: other.box.Left - n.box.Left}
		n.box = n.box.Shifted(by.Scale(1 - (n.box.Width()-float64(8+r.IntN(20)))/by.Distance(geom.Point{}))).Whole()
		arrows := s.arrows
		s.arrows = nil
		for _, a := range arrows {
			s.join(a.from, a.to, a.label)
		}
	},
	"an added arrow": func(r *rand.Rand, s *sketch) {
		for range 100 {
			from, to := pick(r, s.nodes), pick(r, s.nodes)
			if to.row > from.row+1 || to.row == from.row && to.col > from.col+1 {
				s.join(from, to, "")
				return
			}
		}
	},
}
