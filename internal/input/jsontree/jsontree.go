// Package jsontree reads JSON into a tree that keeps every position, and keeps
// what it has read when the text is broken or unfinished.
package jsontree

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"widgetlint/internal/base/span"
)

// MaxDepth is how deeply arrays and objects may nest.
const MaxDepth = 512

// Kind is the type of a JSON value.
type Kind uint8

const (
	Null Kind = iota
	Bool
	Number
	String
	Array
	Object
)

// Value is a JSON value. Offsets count from the start of the parsed text.
type Value struct {
	Kind Kind
	Open bool // the text ends or breaks before the value does
	span.Span
	Raw     string // as written
	Items   []*Value
	Members []Member
}

// Member is a key of an object, and its value.
type Member struct {
	Key     string
	KeySpan span.Span
	Value   *Value
}

// Get returns the value of a key, or nil. Of duplicates the last wins, as in JavaScript. v may be nil.
func (v *Value) Get(key string) *Value {
	if v != nil {
		for i := len(v.Members) - 1; i >= 0; i-- {
			if v.Members[i].Key == key {
				return v.Members[i].Value
			}
		}
	}
	return nil
}

// Keys returns those of an object, as written. v may be nil.
func (v *Value) Keys() (keys []string) {
	if v != nil {
		for _, m := range v.Members {
			keys = append(keys, m.Key)
		}
	}
	return keys
}

// Is reports whether v exists and is of the kind.
func (v *Value) Is(kind Kind) bool { return v != nil && v.Kind == kind }

// IsContainer reports whether v is an array or an object.
func (v *Value) IsContainer() bool { return v.Is(Array) || v.Is(Object) }

// Str returns the content of a finished string, or "" for anything else.
func (v *Value) Str() string {
	if !v.Is(String) || v.Open {
		return ""
	}
	return unquote(v.Raw)
}

// Error says where and why a text is not JSON.
type Error struct {
	Offset     int
	Reason     string
	Unfinished bool // more text could complete it
	TooDeep    bool
}

func (e *Error) Error() string { return e.Reason }

// Unclosed returns the error for JSON that stops at an offset.
func Unclosed(end int) *Error {
	return &Error{Offset: end, Reason: "the JSON ends before it is closed", Unfinished: true}
}

// Parser reads the values that follow one another in a text.
type Parser struct {
	// Keep, if set, decides whether an item of a top-level array is worth its
	// children. That spares the memory of a large export's other conversations.
	Keep func(item *Value) bool

	text    string
	base    int
	decoder *jsontext.Decoder
}

// NewParser starts reading at text[from].
func NewParser(text string, from int) *Parser {
	lenient := []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)} // as JSON.parse is
	return &Parser{text: text, base: from, decoder: jsontext.NewDecoder(strings.NewReader(text[from:]), lenient...)}
}

// Offset returns where the last value ended.
func (p *Parser) Offset() int { return p.base + int(p.decoder.InputOffset()) }

// Upcoming returns where the next value starts, past any white space.
func (p *Parser) Upcoming() int { return p.skip(" \t\r\n") }

// More reports whether anything but white space is left.
func (p *Parser) More() bool { return p.Upcoming() < len(p.text) }

func (p *Parser) skip(bytes string) int {
	return len(p.text) - len(strings.TrimLeft(p.text[p.Offset():], bytes))
}

// Next reads a value. With an error it returns as much of the value as there is, which may be nil.
func (p *Parser) Next() (*Value, *Error) { return p.value(0) }

func (p *Parser) value(depth int) (*Value, *Error) {
	v := &Value{Span: span.At(p.skip(" \t\r\n,:"))}
	if depth > MaxDepth {
		return nil, &Error{
			Offset: v.Start, Reason: fmt.Sprintf("JSON is nested deeper than the limit of %d levels", MaxDepth), TooDeep: true,
		}
	}
	token, failure := p.decoder.ReadToken()
	err := p.describe(failure)
	switch {
	case err != nil && err.Offset > v.Start && strings.HasPrefix(p.text[v.Start:], `"`):
		v.Kind = String
	case err != nil:
		return nil, err
	case token.Kind() == '"':
		v.Kind = String
	case token.Kind() == '0':
		v.Kind = Number
	case token.Kind() == 't' || token.Kind() == 'f':
		v.Kind = Bool
	case token.Kind() == '[':
		v.Kind, err = Array, p.items(v, depth)
	case token.Kind() == '{':
		v.Kind, err = Object, p.members(v, depth)
	}
	if v.End = p.Offset(); err != nil {
		v.End = max(err.Offset, v.Start)
	}
	v.Open = err != nil || v.Kind == Number && depth > 0 && v.End == len(p.text) // more digits may follow
	v.Raw = v.Of(p.text)
	return v, err
}

func (p *Parser) items(v *Value, depth int) *Error {
	for p.decoder.PeekKind() != ']' {
		item, err := p.value(depth + 1)
		if item != nil {
			if depth == 0 && p.Keep != nil && !p.Keep(item) {
				item.Items, item.Members = nil, nil
			}
			v.Items = append(v.Items, item)
		}
		if err != nil {
			return err
		}
	}
	_, failure := p.decoder.ReadToken()
	return p.describe(failure)
}

func (p *Parser) members(v *Value, depth int) *Error {
	for p.decoder.PeekKind() != '}' {
		key, err := p.value(depth)
		if err != nil {
			return err
		}
		value, err := p.value(depth + 1)
		if value != nil {
			v.Members = append(v.Members, Member{key.Str(), key.Span, value})
		}
		if err != nil {
			return err
		}
	}
	_, failure := p.decoder.ReadToken()
	return p.describe(failure)
}

func (p *Parser) describe(failure error) *Error {
	if failure == nil {
		return nil
	}
	syntax, ok := errors.AsType[*jsontext.SyntacticError](failure)
	if !ok || errors.Is(failure, io.ErrUnexpectedEOF) {
		return Unclosed(len(p.text))
	}
	offset := min(p.base+int(syntax.ByteOffset), len(p.text))
	return &Error{Offset: offset, Reason: explain(p.text, offset, syntax.Err.Error())}
}
