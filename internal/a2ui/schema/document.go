package schema

import (
	"fmt"
	"net/url"
	"strings"
	"unicode/utf8"

	"widgetlint/internal/input/jsontree"
)

// Document is a file that holds schemas.
type Document struct {
	Name string // for errors
	Root *jsontree.Value

	text    string
	names   map[*jsontree.Value]string          // the keys of definitions
	scopes  map[*jsontree.Value]*jsontree.Value // for an object with a reference, the nearest one with an $id
	anchors map[string]*jsontree.Value          // by $id as written, and by "#" and $anchor
}

// Parse reads a document.
func Parse(name, text string) (*Document, error) {
	d := &Document{
		Name: name, text: text,
		names: map[*jsontree.Value]string{}, scopes: map[*jsontree.Value]*jsontree.Value{}, anchors: map[string]*jsontree.Value{},
	}
	parser := jsontree.NewParser(text, 0)
	root, err := parser.Next()
	switch {
	case err != nil:
		return nil, d.errorAt(err.Offset, "invalid JSON: "+err.Reason)
	case parser.More():
		return nil, d.errorAt(parser.Offset(), "invalid JSON: more text follows the first value")
	}
	d.Root = root
	d.index(root, root)
	return d, nil
}

func (d *Document) index(v, scope *jsontree.Value) {
	if id := v.Get("$id").Str(); id != "" {
		if d.anchors[strings.TrimSuffix(id, "#")] = v; id[0] != '#' {
			scope = v
		}
	}
	for _, m := range v.Members {
		switch m.Key {
		case "$ref", "$dynamicRef", "$recursiveRef":
			d.scopes[v] = scope
		case "$anchor", "$dynamicAnchor":
			d.anchors["#"+m.Value.Str()] = v
		case "$defs", "definitions":
			for _, definition := range m.Value.Members {
				d.names[definition.Value] = definition.Key
			}
		}
		d.index(m.Value, scope)
	}
	for _, item := range v.Items {
		d.index(item, scope)
	}
}

// resource returns the part of the document whose $id is the address, written in a scope.
func (d *Document) resource(address string, scope *jsontree.Value) *jsontree.Value {
	if found := d.anchors[address]; found != nil {
		return found
	}
	base, err := url.Parse(scope.Get("$id").Str())
	if err != nil {
		return nil
	}
	absolute, err := base.Parse(address)
	if err != nil {
		return nil
	}
	return d.anchors[absolute.String()]
}

// Errorf returns an error that names the place of a value in the document.
func (d *Document) Errorf(at *jsontree.Value, format string, args ...any) error {
	cause := fmt.Sprintf(format, args...)
	if pointer := jsontree.Pointer(d.Root.StepsTo(at.Start)); pointer != "" {
		cause += fmt.Sprintf(" (at %.200q)", pointer)
	}
	return d.errorAt(at.Start, cause)
}

func (d *Document) errorAt(offset int, cause string) error {
	before := d.text[:offset]
	column := 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
	return fmt.Errorf("%s:%d:%d: %s", d.Name, 1+strings.Count(before, "\n"), column, cause)
}
