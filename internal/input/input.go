// Package input finds the widgets and A2UI messages in a file, and maps
// positions inside them back to that file through any depth of JSON escaping.
package input

import (
	"slices"

	"widgetlint/internal/base/span"
	"widgetlint/internal/input/jsontree"
)

// Found is one thing in a file. Exactly one of its fields is set.
type Found struct {
	Widget  *Widget
	Dropped *Dropped
	Message *Message
	Err     error // a part of the file, or the rest of it, could not be read
}

// Place returns where the thing stands; nil for an error.
func (f Found) Place() *Place {
	switch {
	case f.Widget != nil:
		return &f.Widget.Place
	case f.Dropped != nil:
		return &f.Dropped.Place
	case f.Message != nil:
		return &f.Message.Place
	}
	return nil
}

// Place is a text, and the way back from it to the file.
type Place struct {
	Chunk *Chunk
	Text  span.Text // its spans are offsets in Chunk.Text

	Model  string // that wrote it, if the file says
	CallID string // of the tool call that it is an argument of

	Example bool // it stands inside another Markdown fence, which shows it as code
	Repeat  bool // it is a further copy of a call: fixed like the first, but not reported again
	// Streaming says that the file ends, or was saved, before the model had finished this part of it.
	Streaming bool

	strings  []*jsontree.Value // the JSON strings that it stands in, outermost first
	cutOff   bool              // its stream has stopped for good, so what is open in it stays so
	readOnly bool              // the file does not hold the text in a form that edits can change
	parts    []span.Span       // of a text that is composed of several arguments, those that the file holds
}

// Composed reports whether the text was put together from several arguments of a call.
func (p Place) Composed() bool { return p.parts != nil }

// Editable reports whether edits of the text can be made in the file.
func (p *Place) Editable(edits []span.Edit) bool {
	outsideParts := func(e span.Edit) bool {
		return !slices.ContainsFunc(p.parts, func(part span.Span) bool { return part.Contains(e.Span) })
	}
	return !p.readOnly && !(p.Composed() && slices.ContainsFunc(edits, outsideParts))
}

// Escape returns text as it must be written in the file to read as itself here.
func (p *Place) Escape(text string) string {
	for i := len(p.strings) - 1; i >= 0 && text != ""; i-- {
		text = jsontree.Escape(text, p.Chunk.escapeStyle(p.strings[i]))
	}
	return text
}

// inside returns the place that is the content of a JSON string in p.
func (p Place) inside(v *jsontree.Value) Place {
	p.Text, p.strings = v.Content(p.Text), append(slices.Clip(p.strings), v)
	return p
}

// derived returns the place of a text that the file holds only in pieces or encoded.
func derived(text string, origin origin) Place {
	return Place{Chunk: &Chunk{Text: text, origin: origin}, Text: span.Plain(text), readOnly: true}
}

// Carrier is what brings a widget to its host.
type Carrier uint8

const (
	// File is a widget that is a file of its own.
	File Carrier = iota
	// Stylesheet is a .css file, linted as a widget's styles.
	Stylesheet
	// Fence is a show-widget fence in a reply.
	Fence
	// Call is the arguments of a tool call.
	Call
	// Markers are Open WebUI's lines around a widget in a reply.
	Markers
	// Resource is a document that an MCP server serves as an app.
	Resource
	// Output is a model's output in a row of an evaluation: all of it, or its html or svg fence.
	Output
)

// Envelope reports whether the carrier is one that only a widget comes in.
func (c Carrier) Envelope() bool { return c != File && c != Stylesheet }

// FromModel reports whether only a model writes the carrier. A resource is written by its server's author.
func (c Carrier) FromModel() bool { return c.Envelope() && c != Resource }

// Widget is the code of one widget.
type Widget struct {
	Place
	Title      string
	Carrier    Carrier
	Host       string   // the built-in host that alone uses this carrier, or ""
	Origins    *Origins // those that its carrier declares, or nil
	SVGFile    bool     // it is all of a file named *.svg, which is opened as XML
	Generated  bool     // a model wrote it, so it has no say in how it is checked
	Unfinished bool     // more of it may follow
	Salvaged   bool     // the host drops its envelope; this is the part that could be read

	unbounded bool // where it ends is a guess
}

// Origins are the outside origins that an MCP Apps resource or a pinned call of OpenClaw may reach, as it writes them: "https://*.example.com".
type Origins struct{ Resource, Connect []string }

// Dropped is a fence or a tool call that a host would show nothing for.
type Dropped struct {
	Place
	Span    span.Span // in Text.Value, as are the repairs
	Cause   string
	Remedy  string
	Repairs []span.Edit
	NoCode  bool // it is a call with no code under any key
	CutOff  bool // its stream ends before it does
}
