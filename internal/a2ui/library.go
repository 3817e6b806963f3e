package a2ui

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"widgetlint/internal/a2ui/schema"
	"widgetlint/internal/base/userfile"
	"widgetlint/internal/input"
	"widgetlint/spec"
)

// documents are the schemas that describe one version of the protocol.
type documents struct{ messages, common, basic *schema.Document }

var builtInDocuments = onFirstUse(func(p *spec.Protocol) documents {
	parse := func(file spec.SchemaFile) *schema.Document { return must(schema.Parse(string(file), p.Schema(file))) }
	return documents{parse(spec.MessageSchemas), parse(spec.CommonTypes), parse(spec.BasicCatalog)}
})

// onFirstUse puts off the work for each protocol, so that linting HTML pays nothing for it.
func onFirstUse[T any](build func(*spec.Protocol) T) map[*spec.Protocol]func() T {
	lazy := map[*spec.Protocol]func() T{}
	for _, p := range spec.Protocols {
		lazy[p] = sync.OnceValue(func() T { return build(p) })
	}
	return lazy
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err) // the built-in documents are tested
	}
	return value
}

// library holds the files that the user gave. With the built-in documents, they are all that a reference can reach.
type library struct {
	docs     []*schema.Document
	referred []*schema.Document // those that another document refers to
}

func (l *library) read(fsys fs.FS, file string) error {
	data, err := userfile.Read(fsys, file)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	if err == nil {
		encoding, markSize := input.EncodingOf(data)
		data, err = encoding.Codec().NewDecoder().Bytes(data[markSize:])
	}
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	doc, err := schema.Parse(file, string(data))
	// The config and a flag may well name the same file.
	if err == nil && !slices.ContainsFunc(l.docs, func(d *schema.Document) bool { return d.Root.Raw == doc.Root.Raw }) {
		l.docs = append(l.docs, doc)
	}
	return err
}

// find returns the document at an address: by its id, or else by its file's name.
func (l *library) find(from *schema.Document, address string, protocol *spec.Protocol) *schema.Document {
	given := func(is func(*schema.Document) bool) *schema.Document {
		if i := slices.IndexFunc(l.docs, is); i >= 0 {
			l.referred = append(l.referred, l.docs[i])
			return l.docs[i]
		}
		return nil
	}
	builtIn, file := builtInDocuments[protocol](), path.Base(address)
	if file == string(spec.CommonTypes) {
		return builtIn.common
	}
	hasID := func(d *schema.Document) bool { return catalogID(d) == address || d.Root.Get("$id").Str() == address }
	if doc := given(hasID); doc != nil {
		return doc
	}
	switch {
	case file == "basic_catalog.json" || file == legacyBasicFile && protocol.Legacy,
		strings.HasSuffix("/"+address, "/basic/catalog.json"):
		return builtIn.basic
	case address == "catalog.json": // the protocol's name for whichever catalog is in use
		return from
	}
	return given(func(d *schema.Document) bool { return d != from && filepath.Base(d.Name) == file })
}

func catalogID(doc *schema.Document) string {
	return cmp.Or(doc.Root.Get("catalogId").Str(), doc.Root.Get("$id").Str())
}

func isCatalog(doc *schema.Document) bool {
	return slices.ContainsFunc([]string{"/catalogId", "/components", "/functions", "/$defs/anyComponent"}, func(at string) bool {
		return doc.Root.At(at) != nil
	})
}

// protocolNamed returns the protocol of a version as people write it: with or without "v", and with any patch number.
func protocolNamed(version string) *spec.Protocol {
	for _, p := range spec.Protocols {
		if strings.HasPrefix(strings.TrimPrefix(version, "v")+".", strings.TrimPrefix(p.Version, "v")+".") {
			return p
		}
	}
	return nil
}

// protocolOf returns the version that a catalog states, or else that its references and keys show.
func protocolOf(doc *schema.Document) (*spec.Protocol, error) {
	if stated := doc.Root.Get("protocolVersion"); stated != nil {
		if p := protocolNamed(stated.Str()); p != nil {
			return p, nil
		}
		written := cmp.Or(stated.Str(), stated.Raw)
		return nil, doc.Errorf(stated, `unknown protocolVersion %.40q; it can be "0.8", "0.9" or "1.0"`, written)
	}
	legacy, flat := doc.Root.Get("styles") != nil, false
	for key, v := range doc.Root.All() {
		address := ""
		if key == "$ref" || key == "$id" {
			address = v.Str()
		}
		for _, p := range spec.Protocols[1:] {
			if !p.Legacy && (key == p.CallKey || strings.Contains(address, "/specification/"+p.Folder+"/")) {
				return p, nil
			}
		}
		legacy = legacy || key == "explicitList" || isLiteralKey(key) || strings.Contains(address, legacyBasicFile)
		flat = flat || key == "component" || strings.Contains(address, string(spec.CommonTypes))
	}
	if legacy && !flat {
		return legacyProtocol(), nil
	}
	return spec.Protocols[0], nil
}
