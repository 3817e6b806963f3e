package report

import (
	"io"
	"strconv"
	"strings"

	"widgetlint/rules"
)

const placesShown = 8 // of a repeated finding

// ANSI styles.
const (
	plain  = "0"
	bold   = "1"
	dim    = "2"
	red    = "1;31"
	yellow = "1;33"
	green  = "32"
)

var carets, spaces = strings.Repeat("^", excerptWidth), strings.Repeat(" ", excerptWidth)

type textWriter struct {
	w      io.Writer
	color  bool
	fixing bool
	out    []byte
	folder folder

	entries int
	byRule  map[string]int // findings
}

func newText(w io.Writer, options Options) Writer {
	return &textWriter{w: w, color: options.Color, fixing: options.Fixing, byRule: map[string]int{}}
}

// put appends texts in a style; "" is plain.
func (t *textWriter) put(style string, texts ...string) {
	if style != "" {
		t.style(style)
		defer t.style(plain)
	}
	for _, text := range texts {
		t.text(text)
	}
}

// style sets how the text that follows looks, until [plain] ends that.
func (t *textWriter) style(code string) {
	if t.color {
		t.out = append(append(append(t.out, "\x1b["...), code...), 'm')
	}
}

func (t *textWriter) text(text string) { t.out = append(t.out, text...) }

func (t *textWriter) flush() error {
	_, err := t.w.Write(t.out)
	t.out = t.out[:0]
	return err
}

func (*textWriter) forgetsFindings() {}

func (t *textWriter) Write(r rules.Result) error {
	file := Printable(r.File)
	for _, group := range t.folder.fold(r.Findings) {
		t.entry(file, group)
		t.entries++
		t.byRule[group[0].Rule] += len(group)
	}
	return t.flush()
}

func place(line, column int) string {
	var room [24]byte
	return string(appendPlace(room[:0], line, column))
}

func appendPlace(out []byte, line, column int) []byte {
	return strconv.AppendInt(append(strconv.AppendInt(out, int64(line), 10), ':'), int64(column), 10)
}

func (t *textWriter) entry(file string, group repeats) {
	f, tone := group[0], red
	if f.Severity == rules.Warning {
		tone = yellow
	}
	t.headline(file, f, tone)
	gutter := t.excerpt(f, tone)
	t.label(green, gutter, "hint")
	t.text(Printable(f.Hint))
	if t.fixing && f.Withheld != "" {
		t.label(dim, gutter, "not fixed")
		t.text(Printable(f.Withheld))
	}
	for _, related := range f.Related {
		t.label(dim, gutter, "see "+place(related.Line, related.Column))
		t.text(Printable(related.Message))
	}
	if len(group) > 1 {
		t.label(dim, gutter, strconv.Itoa(len(group)-1)+" more")
		t.out = appendOtherPlaces(t.out, group, placesShown)
	}
	t.text("\n\n")
}

func (t *textWriter) headline(file string, f *rules.Finding, tone string) {
	t.style(bold)
	t.text(file)
	t.out = append(appendPlace(append(t.out, ':'), f.Line, f.Column), ": "...)
	t.style(plain)
	t.style(tone)
	t.text(string(f.Severity))
	t.text(": ")
	t.style(plain)
	t.text(Printable(f.Message))
	t.text(" ")
	t.style(dim)
	t.out = append(append(append(t.out, '['), f.Rule...), ']')
	t.style(plain)
	if f.Impact == rules.Broken {
		t.put(tone, " (broken)")
	}
}

// excerpt writes a finding's line and marks it. It returns the blank that is as wide as the line's number.
func (t *textWriter) excerpt(f *rules.Finding, tone string) (gutter string) {
	line := layOut(f.Excerpt.Line())
	t.style(dim)
	t.text("\n")
	start := len(t.out)
	t.out = strconv.AppendInt(append(t.out, "  "...), int64(f.Line), 10)
	gutter = spaces[:len(t.out)-start]
	t.text(" | ")
	t.style(plain)
	for _, part := range &line.parts {
		t.text(part)
	}
	t.text("\n")
	t.style(dim)
	t.text(gutter)
	t.text(" | ")
	t.style(plain)
	t.style(tone)
	t.text(spaces[:line.indent])
	t.text(carets[:line.marks])
	t.style(plain)
	return gutter
}

// label starts a line with a note under an excerpt.
func (t *textWriter) label(style, gutter, label string) {
	t.text("\n")
	t.style(style)
	t.out = append(append(append(append(t.out, gutter...), ' '), label...), ": "...)
	t.style(plain)
}

// appendOtherPlaces lists where the findings of a group are, but for the first.
func appendOtherPlaces(out []byte, group repeats, most int) []byte {
	for i, f := range group[1:] {
		if i > 0 {
			out = append(out, ", "...)
		}
		if i == most {
			return append(out, "…"...)
		}
		out = appendPlace(out, f.Line, f.Column)
	}
	return out
}
