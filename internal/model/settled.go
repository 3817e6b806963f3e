package model

import (
	"strings"

	"github.com/tdewolff/parse/v2/js"

	"widgetlint/internal/input"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
)

// Settled returns the offset up to which more input cannot change how the code reads.
// "font-weight:50" at the end of an unfinished stylesheet may yet become 500.
func (w *Widget) Settled() int {
	if !w.Unfinished {
		return len(w.Code)
	}
	if w.Carrier == input.Stylesheet {
		return strings.LastIndexAny(w.Code, ";}")
	}
	end := len(w.Code)
	if w.Doc.Cut.Len() > 0 {
		end = w.Doc.Cut.Start
	}
	last := w.Doc.Root
	for _, open := range w.Doc.Open {
		switch last = open; open.Name {
		case "style":
			return max(strings.LastIndexAny(w.Code[:end], ";}"), open.Tag.End)
		case "script":
			return w.lastStatement(open)
		}
	}
	if n := len(last.Children); n > 0 && last.Children[n-1].Kind == markup.Text && last.Children[n-1].End >= end {
		return last.Children[n-1].Tag.Start
	}
	return end
}

// lastStatement returns where the last semicolon of a script stands.
func (w *Widget) lastStatement(element *markup.Node) int {
	for _, s := range w.Scripts().All {
		for i := len(s.Tokens) - 1; i >= 0 && s.Node == element && s.Handler == nil; i-- {
			if s.Tokens[i].Type == js.SemicolonToken {
				return s.Span(script.One(i)).Start
			}
		}
	}
	return element.Tag.End
}
