package fix

import (
	"widgetlint/internal/base/span"
	"widgetlint/internal/fix/edit"
)

// history composes several rounds of edits into one list of edits to the original code.
// Untouched text is never rewritten, so it keeps its escapes when the widget is inside JSON.
type history struct {
	size   int
	pieces []piece
}

// piece is a part of the current code: kept from the original, or new.
type piece struct {
	text     string
	original int // its offset in the original, or -1
}

func newHistory(code string) *history { return &history{len(code), []piece{{code, 0}}} }

// apply takes sorted edits of the current code.
func (h *history) apply(edits edit.Edits) {
	var next []piece
	rest, at := h.pieces, 0
	advance := func(to int, keep bool) {
		for at < to {
			p := &rest[0]
			n := min(len(p.text), to-at)
			if keep && n > 0 {
				next = append(next, piece{p.text[:n], p.original})
			}
			if p.text, at = p.text[n:], at+n; p.text == "" {
				rest = rest[1:]
			} else if p.original >= 0 {
				p.original += n
			}
		}
	}
	for _, e := range edits {
		advance(e.Start, true)
		advance(e.End, false)
		next = append(next, piece{e.Text, -1})
	}
	h.pieces = append(next, rest...)
}

// edits returns the difference between the original and the current code.
func (h *history) edits() (edits edit.Edits) {
	kept, text := 0, ""
	for _, p := range append(h.pieces, piece{original: h.size}) {
		if p.original < 0 {
			text += p.text
			continue
		}
		if p.original > kept || text != "" {
			edits = append(edits, span.Edit{Span: span.Span{Start: kept, End: p.original}, Text: text})
		}
		kept, text = p.original+len(p.text), ""
	}
	return edits
}
