package a2ui

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"widgetlint/internal/input"
	"widgetlint/spec"
)

const create = `{"version": "v0.9", "createSurface": {"surfaceId": "s", ` +
	`"catalogId": "https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json"}}`

func update(components ...string) string {
	return `{"version": "v0.9", "updateComponents": {"surfaceId": "s", "components": [` + strings.Join(components, ", ") + "]}}"
}

func data(value string) string {
	return `{"version": "v0.9", "updateDataModel": {"surfaceId": "s", "value": ` + value + "}}"
}

func card(id, child string) string {
	return fmt.Sprintf(`{"id": %q, "component": "Card", "child": %q}`, id, child)
}

func text(id, value string) string {
	return fmt.Sprintf(`{"id": %q, "component": "Text", "text": %s}`, id, value)
}

func replay(t *testing.T, catalogs Catalogs, lines ...string) *Stream {
	t.Helper()
	var messages []*input.Message
	for found := range input.Scan("a.jsonl", strings.NewReader(strings.Join(lines, "\n")+"\n"), false) {
		if found.Message == nil {
			t.Fatalf("found %+v, not a message", found)
		}
		messages = append(messages, found.Message)
	}
	return Read(messages, catalogs)
}

// surfaceOf returns the only surface of a stream that has nothing to reject.
func surfaceOf(t *testing.T, lines ...string) *Surface {
	t.Helper()
	stream := replay(t, nil, lines...)
	if len(stream.Rejections) > 0 || len(stream.Surfaces) != 1 {
		t.Fatalf("%d surfaces, and rejections %+v", len(stream.Surfaces), stream.Rejections)
	}
	return stream.Surfaces[0]
}

func TestEachMessageGetsItsProtocol(t *testing.T) {
	const deletion = `"deleteSurface": {"surfaceId": "s"}}`
	for _, c := range []struct {
		lines   []string
		version string // of the last message
		want    []RejectionKind
	}{
		{[]string{`{"version": "v0.9.1", ` + deletion}, "v0.9", nil},
		{[]string{`{"version": "1.0", ` + deletion}, "1.0", nil},
		{[]string{`{"version": "v1.0", ` + deletion}, "1.0", []RejectionKind{UnknownVersion}},
		{[]string{`{` + deletion}, "v0.8", nil},
		{[]string{`{"version": "v0.8", ` + deletion}, "v0.8", []RejectionKind{StrayKey}},
		{[]string{create, `{` + deletion}, "v0.9", []RejectionKind{NoVersion}},
		{[]string{create, `{"version": "1.0", ` + deletion}, "v0.9", []RejectionKind{MixedVersions}},
		{[]string{create, `{"version": "v0.8", ` + deletion}, "v0.9", []RejectionKind{UnknownVersion}},
	} {
		stream := replay(t, nil, c.lines...)
		var got []RejectionKind
		for _, r := range stream.Rejections {
			got = append(got, r.Kind)
		}
		if version := stream.Surfaces[0].deletion.Message.Protocol.Version; version != c.version || !slices.Equal(got, c.want) {
			t.Errorf("%s is read as %s with rejections %v, want %s with %v", c.lines, version, got, c.version, c.want)
		}
	}
}

func TestLinks(t *testing.T) {
	links := surfaceOf(t, create, update(
		`{"id": "root", "component": "Row", "children": ["titel", "gone"]}`,
		text("title", `"Hi"`), card("spare", "inner"), text("inner", `"Hi"`),
	)).Links()
	var got []string
	for _, d := range links.Dangling {
		got = append(got, "dangling "+d.Child.ID+" "+d.Meant+" "+d.Child.Site.Path())
	}
	for _, c := range links.Orphans {
		got = append(got, "orphan "+c.ID)
	}
	want := []string{"dangling titel title /components/0/children/0", "dangling gone  /components/0/children/1", "orphan spare"}
	if links.NoRoot || !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCyclesAreThoseLeftAtTheEnd(t *testing.T) {
	ring := update(card("root", "a"), card("a", "b"), card("b", "a"))
	if cycles := surfaceOf(t, create, ring).Cycles(); len(cycles) != 1 || !slices.Equal(cycles[0].IDs, []string{"a", "b"}) {
		t.Errorf("got %+v, want a and b", cycles)
	}
	if cycles := surfaceOf(t, create, ring, update(text("b", `"Hi"`))).Cycles(); cycles != nil {
		t.Errorf("after the update: %+v", cycles)
	}
}

func TestLostMessageSilencesWhatItMayHaveHeld(t *testing.T) {
	stream := replay(t, nil, create, update(card("root", "later")), `{"version": "v0.9", "updateComponents": {"surfaceId": "s", `)
	if len(stream.Rejections) != 1 || stream.Rejections[0].Kind != BrokenJSON {
		t.Fatalf("rejections: %+v", stream.Rejections)
	}
	if dangling := stream.Surfaces[0].Links().Dangling; dangling != nil {
		t.Errorf("dangling: %+v", dangling)
	}
}

func TestPathsResolveInTheirTemplate(t *testing.T) {
	const list = `{"id": "root", "component": "List", "children": {"componentId": "row", "path": "/rows"}}`
	for path, want := range map[string]string{
		"name": "bound", "/title": "bound", "/rows/1/name": "bound", ".": "bound",
		"/rows/2/name": "", "nmae": "name", "title": "/title", "/name": "name",
	} {
		row := text("row", `{"path": "`+path+`"}`)
		s := surfaceOf(t, create, update(list, row), data(`{"title": "T", "rows": [{"name": "A"}, {}]}`))
		got := "bound"
		if unbound := s.Unbound(); unbound != nil {
			got = unbound[0].Meant
		}
		if got != want {
			t.Errorf("%s gives %q, want %q", path, got, want)
		}
	}
}

func TestPlainPathsNeedEvidence(t *testing.T) {
	const leftAlone = "-"
	for written, want := range map[string]string{
		"/user/name": "/user/name", "${/total}": "/total", "${count}": "count", "Hi ${/user/name}": "",
		"${formatNumber(value: ${/total})}": "",

		"/user": leftAlone, "/etc/hosts": leftAlone, "count": leftAlone, "/count per day": leftAlone, "${HOME}": leftAlone,
		"`${/total}`": leftAlone, `\${/total}`: leftAlone, "${/* note */}": leftAlone,
	} {
		s := surfaceOf(t, create, update(text("root", fmt.Sprintf("%q", written))), data(`{"user": {"name": "A"}, "count": 2}`))
		got := leftAlone
		if plain := s.PlainPaths(); plain != nil {
			got = plain[0].Path
		}
		if got != want {
			t.Errorf("%s gives %q, want %q", written, got, want)
		}
	}
}

func TestEscapeTildes(t *testing.T) {
	for path, want := range map[string]string{"": "", "/a~0b~1c": "/a~0b~1c", "~/a": "~0/a", "/a~": "/a~0", "/~~1~2": "/~0~1~02"} {
		if got := escapeTildes(path); got != want {
			t.Errorf("%q gives %q, want %q", path, got, want)
		}
	}
}

func TestLegacyComponentsWaitForTheirCatalog(t *testing.T) {
	files := fstest.MapFS{"c.json": {Data: []byte(`{"catalogId": "mine", "components": {"Gauge": {}}, "styles": {}}`)}}
	catalogs, err := LoadCatalogs(files, []string{"c.json", "basic@0.8"})
	if err != nil {
		t.Fatal(err)
	}
	const gauge = `{"surfaceUpdate": {"surfaceId": "s", "components": [{"id": "g", "component": {"Gauge": {}}}]}}`
	named := replay(t, catalogs, gauge, `{"beginRendering": {"surfaceId": "s", "root": "g", "catalogId": "mine"}}`)
	if named.Rejections != nil || named.Disorders != nil || named.Surfaces[0].Root != "g" {
		t.Errorf("with its catalog named: %+v", named)
	}
	unnamed := replay(t, catalogs, gauge)
	if r := unnamed.Rejections; len(r) != 1 || r[0].Kind != UnknownComponent || !r[0].Provisional {
		t.Errorf("without beginRendering: %+v", r)
	}
}

func TestCatalogShowsItsVersion(t *testing.T) {
	for fields, want := range map[string]string{
		`"components": {"A": {}}`:                                                     "v0.9",
		`"components": {"A": {}}, "protocolVersion": "v0.9.1"`:                        "v0.9",
		`"components": {"A": {}}, "protocolVersion": "0.8"`:                           "v0.8",
		`"components": {"A": {}}, "styles": {}`:                                       "v0.8",
		`"components": {"A": {"properties": {"explicitList": {}}}}`:                   "v0.8",
		`"components": {"A": {"properties": {"component": {}, "literalString": {}}}}`: "v0.9",
		`"functions": {"f": {"properties": {"@call": {}}}}`:                           "1.0",
	} {
		catalogs, err := LoadCatalogs(fstest.MapFS{"c.json": {Data: []byte(`{"catalogId": "c", ` + fields + "}")}}, []string{"c.json"})
		if err != nil {
			t.Fatal(err)
		}
		if got := catalogs[0].Protocol.Version; got != want {
			t.Errorf("%s is read as %s, want %s", fields, got, want)
		}
	}
}

func TestBasicCatalogsCompile(t *testing.T) {
	for _, p := range spec.Protocols {
		for _, id := range p.BasicIDs {
			if c := Catalogs(nil).byID(id, p); c.Protocol != p || c.components.schemas["Text"] == nil {
				t.Errorf("%s is for %s and has %v", id, c.Protocol.Version, c.components.names)
			}
		}
	}
}
