package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"widgetlint"
)

func writeCatalog(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func catalogWith(component string) string {
	return "{\"catalogId\": \"mine\",\n\"components\": {\"Box\":\n" + component + "}}"
}

func TestBrokenCatalogNamesPlaceAndCause(t *testing.T) {
	chain := ""
	for i := range 200 {
		chain += fmt.Sprintf(`"d%d": {"$ref": "#/components/Box/$defs/d%d"}, `, i, i+1)
	}
	for _, c := range []struct{ text, want string }{
		{"", "c.json:1:1: invalid JSON"},
		{catalogWith(`{"type": "object",}`), "c.json:3:18: invalid JSON: a comma comes before the closing bracket"},
		{`{"name": "demo"}`, "it is no A2UI catalog"},
		{`{"components": {"Box": {}}}`, `it has no "catalogId"`},
		{`{"catalogId": "mine"}`, "it defines nothing"},
		{`{"catalogId": "mine", "components": []}`, "c.json:1:37: this must be an object"},
		{`{"catalogId": "mine", "protocolVersion": "2.0"}`, `unknown protocolVersion "2.0"`},
		{catalogWith(`3`), "c.json:3:1: a schema must be an object"},
		{catalogWith(`{"type": "strnig"}`), `c.json:3:10: unknown type "strnig"; did you mean "string"? (at "/components/Box/type")`},
		{catalogWith(`{"required": "id"}`), "required must be an array of strings"},
		{catalogWith(`{"minimum": "low"}`), "minimum cannot be"},
		{catalogWith(`{"pattern": "("}`), "is not a regular expression"},
		{catalogWith(`{"$ref": "common_types.json#/$defs/DynamicStrng"}`), `did you mean "DynamicString"?`},
		{catalogWith(`{"$ref": "https://schemas.example/box.json"}`), "no reference is fetched"},
		{catalogWith(`{"allOf": [{"$ref": "#/components/Box"}]}`), "refers to itself without end"},
		{catalogWith(`{"$ref": "#/components/Box/$defs/d0", "$defs": {` + chain + `"d200": {}}}`), "deeper than the limit of 100"},
		{catalogWith(strings.Repeat(`{"not":`, 600)), "deeper than the limit of 512"},
	} {
		_, err := widgetlint.New(widgetlint.Options{Catalogs: []string{writeCatalog(t, "c.json", c.text)}})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.80s\ngives %v\nwant  %s", c.text, err, c.want)
		}
	}
	if _, err := widgetlint.New(widgetlint.Options{Catalogs: []string{"absent.json"}}); err == nil ||
		!strings.HasPrefix(err.Error(), "catalog absent.json: ") {
		t.Errorf("a missing file gives %v", err)
	}
}

func lintWithCatalogs(t *testing.T, component string, catalogs ...string) string {
	t.Helper()
	l := newLinter(t, widgetlint.Options{Catalogs: catalogs})
	create := `{"version": "v0.9", "createSurface": {"surfaceId": "s", "catalogId": "mine"}}` + "\n"
	var messages []string
	for _, f := range l.Lint("a.jsonl", []byte(create+a2uiUpdate(component))).Findings {
		messages = append(messages, f.Message)
	}
	return strings.Join(messages, "\n")
}

func TestCatalogEncodings(t *testing.T) {
	text := strings.ReplaceAll(catalogWith(`{"required": ["größe"]}`), "\n", "\r\n")
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)
	for _, encoded := range []string{text, "\ufeff" + text, little, big} {
		if got := lintWithCatalogs(t, `{"id": "root", "component": "Box"}`,
			writeCatalog(t, "c.json", encoded)); got != `Box lacks "größe"` {
			t.Errorf("%.10q gives %q", encoded, got)
		}
	}
}

func TestCatalogsBuildOnOthers(t *testing.T) {
	const basic = "https://a2ui.org/specification/v0_9/basic_catalog.json"
	types := writeCatalog(t, "types.json", `{"$defs": {"Size": {"enum": ["small", "large"]}}}`)
	for _, c := range []struct {
		catalog, component, want string
		others                   []string
	}{
		{`{"catalogId": "mine", "components": {"$ref": "` + basic + `#/components"}}`, `"Text"`, `Text lacks "text"`, nil},
		{`{"catalogId": "mine", "$defs": {"anyComponent": {"oneOf": [{"$ref": "` + basic + `#/$defs/anyComponent"}]}}}`, `"Card"`,
			`Card lacks "child"`, nil},
		{catalogWith(`{"properties": {"size": {"$ref": "./types.json#/$defs/Size"}}}`), `"Box", "size": "smal"`,
			`unknown size "smal" for Box; did you mean "small"?`, []string{types}},
		{catalogWith(`{"properties": {"size": true}, "additionalProperties": false}`), `"Box", "size": 1`, "", nil},
	} {
		mine := writeCatalog(t, "c.json", c.catalog)
		if got := lintWithCatalogs(t, `{"id": "root", "component": `+c.component+"}", append(c.others, mine, mine)...); got != c.want {
			t.Errorf("%s\ngives %q, want %q", c.catalog, got, c.want)
		}
	}
}

func TestCatalogGuide(t *testing.T) {
	for catalog, lines := range map[string][]string{
		"basic": {"# A2UI v0.9", "- Card {child: ComponentId}", "- email {value: DynamicString} → boolean",
			"- DataBinding = {path: string}"},
		"basic@0.8": {"# A2UI v0.8", "a line: {KIND: {…}}", `"component": {NAME: {…}}`,
			"- styles {font?: string", "- Card {child: ComponentId}"},
		"basic@1.0": {"# A2UI 1.0", "- callRendererFunction ", "- DataBinding = {@path: string}"},
		"../../testdata/a2ui/shop.json": {"catalog shop.example:v1", "products: ChildList", "Products under a heading.",
			"amount: number (minimum 0, multipleOf 0.01)", "with: Offer"},
		"../../testdata/a2ui/menu.json": {"- Dish {name: DynamicString} (allowedParents: Menu)"},
	} {
		guide := newLinter(t, widgetlint.Options{Catalogs: []string{catalog}}).CatalogGuide()
		for _, line := range lines {
			if !strings.Contains(guide, line) {
				t.Errorf("the guide to %s lacks %q:\n%s", catalog, line, guide)
			}
		}
	}
}
