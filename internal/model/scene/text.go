package scene

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"widgetlint/internal/model/font"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/style"
)

// Text layout follows https://www.w3.org/TR/SVG2/text.html#TextLayoutAlgorithm.

// piece is characters of one run that follow each other with no attribute placing any but the first. Most labels are one piece.
type piece struct {
	text string // what white-space collapsing leaves; never empty
	run  int
	at   [len(placers)]float64 // NaN unless an attribute gives it

	box, ink geom.Box // around all its characters, and all but the spaces
}

// The attributes that place characters.
const (
	atX = iota
	atY
	byX
	byY
)

var placers = [...]string{atX: "x", atY: "y", byX: "dx", byY: "dy"}

func (p *piece) startsChunk() bool { return !math.IsNaN(p.at[atX]) || !math.IsNaN(p.at[atY]) }

func (p *piece) placed(by int, unset float64) float64 {
	if math.IsNaN(p.at[by]) {
		return unset
	}
	return p.at[by]
}

// textAttrs is what the attributes of a text or tspan say of its layout.
type textAttrs struct {
	places      [len(placers)]string
	textLength  bool
	keepsSpaces bool
}

func readTextAttrs(n *markup.Node) (attrs textAttrs) {
	for i := len(n.Attrs) - 1; i >= 0; i-- {
		switch a := &n.Attrs[i]; a.Name {
		case "x":
			attrs.places[atX] = a.Value.Value
		case "y":
			attrs.places[atY] = a.Value.Value
		case "dx":
			attrs.places[byX] = a.Value.Value
		case "dy":
			attrs.places[byY] = a.Value.Value
		case "textlength":
			attrs.textLength = true
		case "xml:space":
			attrs.keepsSpaces = a.Value.Value == "preserve"
		}
	}
	return attrs
}

// textFlow is what a text hands down to its tspans.
type textFlow struct {
	rise        float64 // above the line's baseline
	keepsSpaces bool    // Chromium inherits xml:space from the text element only
	byCharacter bool    // a list of lengths places each character, so that each is a piece
}

func (b *builder) layOut(f *frame) *Label {
	l := b.labels.New()
	l.Item = f.Item
	attrs := readTextAttrs(f.Element)
	b.pieces = b.pieces[:0]
	b.collect(l, f, &attrs, textFlow{keepsSpaces: attrs.keepsSpaces})
	pieces := l.withoutLastSpace(b.pieces)
	if len(pieces) > 0 {
		l.origin = geom.Point{X: pieces[0].placed(atX, 0), Y: pieces[0].placed(atY, 0)}
	}
	var pen geom.Point
	whole := geom.NoBox
	for from, to := 0, 1; from < len(pieces); from, to = to, to+1 {
		for to < len(pieces) && !pieces[to].startsChunk() {
			to++
		}
		chunk, line, stretchTo := pieces[from:to], geom.NoBox, 0.
		if attrs.textLength && len(chunk) == len(pieces) {
			stretchTo = b.length(f, "textlength")
		}
		pen = l.set(chunk, pen, stretchTo)
		for i := range chunk {
			p := &chunk[i]
			if whole.Include(&p.box); !p.blank() {
				line.Include(&p.ink)
				l.Runs[p.run].Box.Include(&p.ink)
			}
		}
		if line.Sane() {
			l.Lines = b.lines.Append(l.Lines, line)
		}
	}
	for i := range l.Runs {
		if l.Runs[i].Box.Sane() {
			l.fontSize = max(l.fontSize, l.Runs[i].Style.FontSize)
		}
		l.Runs[i].Box = f.Matrix.ApplyBox(l.Runs[i].Box)
	}
	l.Text, l.Box = b.wording(l, pieces), f.Matrix.ApplyBox(whole)
	l.Moves = l.Moves || f.Style.Vertical
	return l
}

func (p *piece) blank() bool { return strings.TrimLeft(p.text, " ") == "" }

func (l *Label) withoutLastSpace(pieces []piece) []piece {
	if len(pieces) == 0 {
		return pieces
	}
	if last := &pieces[len(pieces)-1]; !l.Runs[last.run].keepsSpaces {
		if last.text = strings.TrimSuffix(last.text, " "); last.text == "" {
			return pieces[:len(pieces)-1]
		}
	}
	return pieces
}

// wording returns a label's words, with one space between them and between its chunks.
func (b *builder) wording(l *Label, pieces []piece) string {
	if len(pieces) == 1 && !l.Runs[pieces[0].run].keepsSpaces {
		return pieces[0].text
	}
	b.text = b.text[:0]
	for i := range pieces {
		if pieces[i].startsChunk() {
			b.text = append(b.text, ' ')
		}
		b.text = append(b.text, pieces[i].text...)
	}
	return shown(strings.Trim(string(b.text), " "), "", true, false)
}

// collect gathers the characters of a text or tspan, and hands out its x, y, dx and dy.
func (b *builder) collect(l *Label, f *frame, attrs *textAttrs, flow textFlow) {
	var single [len(placers)]float64
	var places [len(placers)][]float64
	for i, text := range &attrs.places {
		if text != "" {
			places[i] = f.lengths(placers[i], text, single[i:i])
			flow.byCharacter = flow.byCharacter || len(places[i]) > 1
		}
	}
	first := len(b.pieces)
	for _, child := range f.Element.Children {
		if child.Kind == markup.Text {
			l.Runs = b.runs.Append(l.Runs, Run{
				Element: f.Element, Look: f.Look, Text: child.Data.Value, Box: geom.NoBox,
				rise: flow.rise, keepsSpaces: f.Style.KeepsSpaces || attrs.keepsSpaces || flow.keepsSpaces,
			})
			b.addPieces(&l.Runs[len(l.Runs)-1], len(l.Runs)-1, flow.byCharacter)
		} else if child.Is("tspan", "a", "textpath") {
			b.collectSpan(l, child, f, flow)
		}
	}
	own := b.pieces[first:]
	for by, lengths := range &places {
		for i := range min(len(lengths), len(own)) {
			own[i].at[by] = own[i].placed(by, lengths[i]) // an inner element's values are in place already, and win
		}
	}
}

func (b *builder) collectSpan(l *Label, n *markup.Node, parent *frame, flow textFlow) {
	f := *parent
	if f.Element, f.Look = n, b.look(n, parent); f.Style.Undisplayed {
		return
	}
	l.Moves = l.Moves || n.Name == "textpath"
	flow.rise += b.baselineShift(&f)
	attrs := readTextAttrs(n)
	b.collect(l, &f, &attrs, flow)
}

// baselineShift returns how far a tspan is raised, as a superscript is.
func (b *builder) baselineShift(f *frame) float64 {
	values, size := b.styles.Value(f.Element, "baseline-shift"), f.Style.FontSize
	face := font.For(f.Style.FontWeight, f.Style.Monospace)
	switch half := size * (face.Ascent + face.Descent) / 2; {
	case len(values) != 1:
		return 0
	case values[0].IsIdent("super"):
		return half
	case values[0].IsIdent("sub"):
		return -half
	case values[0].Numeric():
		return f.Style.Length(&values[0], size)
	}
	return 0
}

func (b *builder) addPieces(run *Run, index int, byCharacter bool) {
	wordStart := len(b.pieces) == 0 || strings.HasSuffix(b.pieces[len(b.pieces)-1].text, " ")
	unset := math.NaN()
	for text := shown(run.Text, run.Style.TextTransform, wordStart, run.keepsSpaces); text != ""; {
		size := len(text)
		if byCharacter {
			_, size = utf8.DecodeRuneInString(text)
		}
		b.pieces = append(b.pieces, piece{text: text[:size], run: index, at: [...]float64{unset, unset, unset, unset}})
		text = text[size:]
	}
}

// shown applies white-space collapsing and a text-transform. wordStart says that a space or nothing comes before the text.
func shown(text, transform string, wordStart, keepSpaces bool) string {
	if transform == "" && isCollapsed(text, wordStart) {
		return text
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r <= ' ' && wordStart && !keepSpaces:
			return -1
		case r <= ' ':
			r = ' '
		case transform == "uppercase", transform == "capitalize" && wordStart:
			r = unicode.ToUpper(r)
		case transform == "lowercase":
			r = unicode.ToLower(r)
		}
		wordStart = r == ' '
		return r
	}, text)
}

func isCollapsed(text string, wordStart bool) bool {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c == ' ' && (i == 0 && wordStart || i > 0 && text[i-1] == ' ') {
			return false
		}
	}
	return utf8.ValidString(text)
}

// set gives each piece of a chunk its boxes, anchors the chunk, and returns where the pen is left.
func (l *Label) set(chunk []piece, pen geom.Point, stretchTo float64) geom.Point {
	pen = geom.Point{X: chunk[0].placed(atX, pen.X), Y: chunk[0].placed(atY, pen.Y)}
	start := pen.X + chunk[0].placed(byX, 0)
	for i := range chunk {
		p := &chunk[i]
		var next rune // that the piece's last character is kerned with
		if i+1 < len(chunk) && chunk[i+1].run == p.run {
			next, _ = utf8.DecodeRuneInString(chunk[i+1].text)
		}
		pen = pen.Add(geom.Point{X: p.placed(byX, 0), Y: p.placed(byY, 0)})
		pen.X = p.measure(&l.Runs[p.run], pen, next)
	}
	width, stretch := pen.X-start, 1.
	if stretchTo > 0 && width > 0 {
		width, stretch = stretchTo, stretchTo/width
	}
	left := start - width*AnchorShare(l.Runs[chunk[0].run].Style)
	anchor := func(box *geom.Box) {
		box.Left, box.Right = left+(box.Left-start)*stretch, left+(box.Right-start)*stretch
	}
	for i := range chunk {
		anchor(&chunk[i].box)
		anchor(&chunk[i].ink)
	}
	return pen
}

// measure sets the piece's boxes for a start at pen, and returns the x at which it ends.
func (p *piece) measure(run *Run, pen geom.Point, next rune) float64 {
	s, x := run.Style, pen.X
	face := font.For(s.FontWeight, s.Monospace)
	above := run.rise + (face.Ascent-baselineDrop(s, face))*s.FontSize // from the pen to the top of the line
	empty := geom.Rect(0, pen.Y-above, 0, (face.Ascent+face.Descent)*s.FontSize)
	empty.Left, empty.Right = math.Inf(1), math.Inf(-1)
	p.box, p.ink = empty, empty
	for i, r := range p.text {
		following := next
		if i+1 < len(p.text) {
			following = rune(p.text[i+1]) // only ASCII is kerned, so one byte tells
		}
		advance, box := (face.Advance(r)+face.Kerning(r, following))*s.FontSize+s.LetterSpacing, &p.ink
		if r == ' ' {
			advance, box = advance+s.WordSpacing, &p.box
		}
		if x < box.Left {
			box.Left = x
		}
		if x += advance; x > box.Right {
			box.Right = x
		}
	}
	p.box.Include(&p.ink)
	return x
}

// Width returns how wide a text would be in the run's font, in the label's own coordinates.
func (r *Run) Width(text string) float64 {
	p := piece{text: shown(text, r.Style.TextTransform, true, false)}
	return p.measure(r, geom.Point{}, 0)
}

// AnchorShare returns how much of a line lies to the left of its anchor: 0, a half or 1.
func AnchorShare(s *style.Computed) float64 {
	switch {
	case s.TextAnchor == "middle":
		return .5
	case (s.TextAnchor == "end") != s.RightToLeft:
		return 1
	}
	return 0
}

// InLetters returns the way from a text's anchor to a point in its first letters, or in its middle.
func InLetters(s *style.Computed) geom.Point {
	const aboveBaseline = .35
	return geom.Point{X: .5 - AnchorShare(s), Y: baselineDrop(s, font.For(s.FontWeight, s.Monospace)) - aboveBaseline}.Scale(s.FontSize)
}

// baselineDrop returns how far below y the alphabetic baseline lies, in ems.
func baselineDrop(s *style.Computed, face font.Face) float64 {
	switch s.Baseline {
	case "central":
		return (face.Ascent - face.Descent) / 2
	case "middle":
		return face.XHeight / 2
	case "hanging":
		return .8 * face.Ascent
	case "mathematical":
		return face.Ascent / 2
	case "text-before-edge", "before-edge":
		return face.Ascent
	case "text-after-edge", "after-edge", "ideographic":
		return -face.Descent
	}
	return 0
}

// FontSlack returns how far a text of some width may be off, since the host's font is not quite Inter.
func FontSlack(width float64) float64 { return 1 + .025*width }
