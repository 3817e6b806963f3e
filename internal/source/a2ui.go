package source

import (
	"slices"
	"strings"

	"widgetlint/internal/jsontree"
	"widgetlint/internal/span"
)

const a2uiOpen, a2uiClose = "<a2ui-json>", "</a2ui-json>"

// messageKeys are the keys by which an object is known as an A2UI message, of any version.
var messageKeys = []string{
	"createSurface", "updateComponents", "updateDataModel", "deleteSurface",
	"beginRendering", "surfaceUpdate", "dataModelUpdate",
}

// Message is an A2UI message, or JSON that was meant to be one and does not parse.
type Message struct {
	Place
	Value *jsontree.Value // open if it is unfinished; nil if Broken is set

	Broken  *jsontree.Error
	Span    span.Span // of the error, in Text.Value, as are the repairs
	Repairs []span.Edit
}

func mentionsA2UI(text string) bool {
	return strings.Contains(text, a2uiOpen) || slices.ContainsFunc(messageKeys, func(key string) bool { return strings.Contains(text, key) })
}

// message reads the object v if it is an A2UI message.
func (s *scanner) message(p Place, v *jsontree.Value) bool {
	if first(v, messageKeys...) == nil {
		return false
	}
	s.inA2UI = true
	s.emit(Found{Message: &Message{Place: p, Value: v}})
	return true
}

// brokenMessage reports JSON that does not parse, if it was meant to be A2UI.
func (s *scanner) brokenMessage(p Place, value span.Span, err *jsontree.Error) {
	if text := p.Text.Value; mentionsA2UI(value.Of(text)) {
		s.emit(Found{Message: &Message{Place: p, Broken: err, Span: errorSpan(text, value.Start, err), Repairs: jsontree.Repair(text, value.Start)}})
	}
}

// scanMessageBlocks looks through the <a2ui-json> blocks of a reply.
func (s *scanner) scanMessageBlocks(p Place, unfinished bool) {
	for text, from := p.Text.Value, 0; ; {
		i := strings.Index(text[from:], a2uiOpen)
		if i < 0 {
			return
		}
		from += i + len(a2uiOpen)
		body, _, closed := strings.Cut(text[from:], a2uiClose)
		block := p
		block.Text = p.Text.Slice(from, from+len(body))
		s.scanJSON(block, unfinished && !closed)
		from += len(body)
	}
}
