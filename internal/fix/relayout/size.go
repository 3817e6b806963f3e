package relayout

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/scene"
)

const (
	lineHeight = 1.2 // of a wrapped label, in ems
	mostLines  = 3
)

// words is where a label can be wrapped.
type words struct {
	text   string
	starts []int     // of each word, in the label's one text node
	before []float64 // the width of all that is before each word, and last that of the whole
	space  float64
}

// wordsOf returns nil for a label that cannot be wrapped: it has parts of its own, or is one word or a short formula.
func (d *diagram) wordsOf(p *part) *words {
	if w, known := d.words[p.Part]; known {
		return w
	}
	var w *words
	n := p.Element
	if len(p.Label.Lines) == 1 && len(n.Children) == 1 && n.Children[0].Kind == markup.Text && p.Matrix.Upright() && p.Use == nil &&
		len(geom.Numbers(n.Get("x"))) <= 1 && n.Attr("textlength") == nil && n.Attr("dx") == nil && !p.Style.KeepsSpaces {
		w = measureWords(&p.Label.Runs[0], p.Matrix.Zoom())
	}
	d.words[p.Part] = w
	return w
}

func measureWords(run *scene.Run, zoom float64) *words {
	const mostWords, shortest = 64, 4.5 // in ems
	text := strings.TrimRight(run.Text, " \t\r\n")
	starts := wordStarts(text)
	if len(starts) > 1 && !markup.HasWords(text[:starts[1]]) { // a bullet or a sign stays with its word
		starts = slices.Delete(starts, 1, 2)
	}
	if len(starts) < 2 || len(starts) > mostWords || run.Width(text) < shortest*run.Style.FontSize {
		return nil
	}
	w := &words{text: text, starts: starts, before: make([]float64, len(starts)+1), space: zoom * (run.Width("n n") - run.Width("nn"))}
	for i, start := range starts {
		end := len(text)
		if i+1 < len(starts) {
			end = starts[i+1]
		}
		w.before[i+1] = w.before[i] + zoom*run.Width(text[start:end])
	}
	return w
}

// wordStarts returns where a line may start: after a space but not at a separator, between ideographs, and in a long name after "_" or "/".
func wordStarts(text string) (starts []int) {
	const longName = 8
	last, length := ' ', 0
	for i, r := range text {
		next, _ := utf8.DecodeRuneInString(text[i+utf8.RuneLen(r):])
		isLetter := unicode.IsLetter(r) || unicode.IsDigit(r)
		switch {
		case r <= ' ':
			length = 0
		case starts == nil, last <= ' ' && (isLetter || next > ' '),
			isLetter && (unicode.Is(unicode.Han, r) || unicode.Is(unicode.Han, last)),
			isLetter && length >= longName && (last == '_' || last == '/'):
			starts, length = append(starts, i), 1
		default:
			length++
		}
		last = r
	}
	return starts
}

// spaceBefore returns the width of the space before a word, which is 0 within a name or between ideographs.
func (w *words) spaceBefore(word int) float64 {
	return w.space * float64(count(w.text[w.starts[word]-1] <= ' '))
}

// widest returns the width of the longest line, if some words start new ones.
func (w *words) widest(breaks []int) (width float64) {
	from := 0
	for _, to := range breaks {
		width, from = max(width, w.before[to]-w.before[from]-w.spaceBefore(to)), to
	}
	return max(width, w.before[len(w.starts)]-w.before[from])
}

// fill returns the breaks that fill each line up to a width.
func (w *words) fill(width float64) (breaks []int) {
	for from, i := 0, 1; i < len(w.starts); i++ {
		if w.before[i+1]-w.before[from] > width {
			breaks, from = append(breaks, i), i
		}
	}
	return breaks
}

// into returns the breaks that give at most some lines, of the most even width.
func (w *words) into(lines int) (best []int) {
	for low, high := 0., w.before[len(w.starts)]; high-low > .5; {
		limit := (low + high) / 2
		if breaks := w.fill(limit); len(breaks) < lines && w.widest(breaks) <= limit {
			best, high = breaks, limit
		} else {
			low = limit
		}
	}
	return best
}

// shape returns the box that a text would have where it stands, with some breaks.
func (l *layout) shape(p *part, breaks []int) geom.Box {
	box, anchor := p.Box, p.Label.Origin()
	if breaks != nil {
		width, share := l.wordsOf(p).widest(breaks), scene.AnchorShare(p.Style)
		box.Left, box.Right = anchor.X-share*width, anchor.X+(1-share)*width
		box.Bottom += float64(len(breaks)) * lineHeight * p.Style.FontSize * p.Matrix.Zoom()
	}
	return geom.Scale(p.scale, p.scale).About(anchor).ApplyBox(box).Whole().Shifted(p.shift)
}

func (l *layout) wrap(p *part, breaks []int) { p.breaks, p.box = breaks, l.shape(p, breaks) }

// wrapTo gives a text the fewest lines at which it is no wider than some room, or else the most.
func (l *layout) wrapTo(p *part, room float64) {
	for lines := 2; lines <= mostLines && p.box.Width() > room+.5; lines++ {
		if breaks := l.wordsOf(p).into(lines); l.shape(p, breaks).Width() < p.box.Width() {
			l.wrap(p, breaks)
		}
	}
	// Text that is set from one side fills its lines, as a paragraph does.
	if breaks := l.wordsOf(p).fill(room / p.scale); scene.AnchorShare(p.Style) != .5 && len(breaks) == len(p.breaks) && p.box.Width() <= room {
		l.wrap(p, breaks)
	}
}

// sizeRound works out the size at which a circle, an ellipse or a diamond holds its labels. It wraps a long one if that saves much.
// The labels of any other shape can only be wrapped.
func (l *layout) sizeRound(frame *part) {
	texts := slices.DeleteFunc(slices.Clone(l.parts), func(p *part) bool { return p.parent != frame || !p.isText() })
	if !resizable(frame.Shape) { // such as a cylinder
		for _, p := range texts {
			if !p.pinned && l.wordsOf(p) != nil {
				l.wrapTo(p, frame.box.Width()-2*textPadding[horizontal].snug)
			}
		}
		return
	}
	frame.least = roundSize(frame, texts)
	if len(texts) != 1 || texts[0].pinned || l.wordsOf(texts[0]) == nil || frame.least.X < 1.5*frame.box.Width() {
		return
	}
	l.wrap(texts[0], l.wordsOf(texts[0]).into(2))
	if size := roundSize(frame, texts); size.X < .8*frame.least.X {
		frame.least = size
	} else {
		l.wrap(texts[0], nil)
	}
}

// roundSize returns the smallest size, of several proportions, at which a shape has some texts inside it.
func roundSize(frame *part, texts []*part) (best geom.Point) {
	const padding, largest = 5, 4
	block := geom.NoBox
	for _, p := range texts {
		block = block.Union(p.box)
	}
	recentre := geom.Point{Y: frame.box.Center().Y - block.Center().Y}
	holds := func(x, y float64) bool {
		grown := *frame
		grown.box = geom.Scale(x, y).About(frame.box.Center()).ApplyBox(frame.box)
		return !slices.ContainsFunc(texts, func(p *part) bool { return !grown.holds(p.box.Shifted(recentre).Grow(padding, 2)) })
	}
	least := math.Inf(1)
	for _, tall := range []float64{1, 1.2, 1.5, 2} {
		for wide := 1.; wide < largest; wide += .05 {
			if frame.Element.Name == "circle" {
				tall = wide
			}
			if wide*tall >= least {
				break
			}
			if holds(wide, tall) {
				least = wide * tall
				best = geom.Point{X: 2 * math.Ceil(wide*frame.box.Width()/2), Y: 2 * math.Ceil(tall*frame.box.Height()/2)}
			}
		}
	}
	return best
}
