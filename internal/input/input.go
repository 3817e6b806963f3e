// Package input finds the widgets and A2UI messages in a file, and maps
// positions inside them back to that file through any depth of JSON escaping.
package input

import (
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

// Chunk returns the part of the file that the thing stands in; nil for an error.
func (f Found) Chunk() *Chunk {
	switch {
	case f.Widget != nil:
		return f.Widget.Chunk
	case f.Dropped != nil:
		return f.Dropped.Chunk
	case f.Message != nil:
		return f.Message.Chunk
	}
	return nil
}

// Place is a text, and the way back from it to the file.
type Place struct {
	Chunk *Chunk
	Text  span.Text // its spans are offsets in Chunk.Text

	Example bool // it stands inside another Markdown fence, which shows it as code

	strings []*jsontree.Value // the JSON strings that it stands in, outermost first
}

// Escape returns text as it must be written in the file to read as itself here.
func (p Place) Escape(text string) string {
	for i := len(p.strings) - 1; i >= 0 && text != ""; i-- {
		text = jsontree.Escape(text, p.Chunk.escapeStyle(p.strings[i]))
	}
	return text
}

// inside returns the place that is the content of a JSON string in p.
func (p Place) inside(v *jsontree.Value) Place {
	return Place{p.Chunk, v.Content(p.Text), p.Example, append(p.strings[:len(p.strings):len(p.strings)], v)}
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
)

// Envelope reports whether the carrier is one that only a widget comes in.
func (c Carrier) Envelope() bool { return c == Fence || c == Call }

// Widget is the code of one widget.
type Widget struct {
	Place
	Title      string
	Carrier    Carrier
	Host       string   // the built-in host that alone uses this carrier, or ""
	Origins    *Origins // those that an MCP Apps resource declares; nil for any other widget
	Generated  bool     // a model wrote it, so it has no say in how it is checked
	Unfinished bool     // more of it may follow
	Salvaged   bool     // the host drops its envelope; this is the part that could be read
}

// Origins are the outside origins that an MCP Apps resource may reach, as it writes them: "https://*.example.com".
type Origins struct{ Resource, Connect []string }

// Dropped is a fence or a tool call that a host would show nothing for.
type Dropped struct {
	Place
	Span    span.Span // in Text.Value, as are the repairs
	Cause   string
	Remedy  string
	Repairs []span.Edit
}
