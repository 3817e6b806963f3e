package schema

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"widgetlint/internal/input/jsontree"
)

func compile(text string) (*Schema, error) {
	doc, err := Parse("schema.json", text)
	if err != nil {
		return nil, err
	}
	c := Compiler{Find: func(*Document, string) *Document { return nil }}
	s := c.Compile(doc, doc.Root)
	return s, c.Finish()
}

func faultsOf(t *testing.T, schema, value string) []Fault {
	t.Helper()
	s, err := compile(schema)
	if err != nil {
		t.Fatal(err)
	}
	v, _ := jsontree.NewParser(value, 0).Next()
	faults, _ := (&Validator{}).Check(s, v)
	return faults
}

type generator struct{ *rand.Rand }

func (g generator) pick(options ...string) string { return options[g.IntN(len(options))] }

func (g generator) value(depth int) string {
	var parts []string
	switch kind := g.IntN(3); {
	case depth > 0 && kind == 0:
		for range g.IntN(4) {
			parts = append(parts, g.value(depth-1))
		}
		return "[" + strings.Join(parts, ",") + "]"
	case depth > 0 && kind == 1:
		for range g.IntN(4) {
			parts = append(parts, g.pick(`"a":`, `"b":`, `"ab":`)+g.value(depth-1))
		}
		return "{" + strings.Join(parts, ",") + "}"
	}
	return g.pick("null", "true", "0", "1", "2.0", "2.5", `""`, `"a"`, `"ab"`)
}

// keywords have % where a schema goes.
var keywords = []string{
	`"type":"object"`, `"type":"array"`, `"type":["integer","string"]`, `"enum":["a",1,null]`, `"const":"a"`,
	`"minimum":1`, `"multipleOf":2`,
	`"maxLength":1`, `"pattern":"b$"`, `"required":["a"]`, `"minItems":2`, `"uniqueItems":true`, `"maxProperties":1`,
	`"dependentRequired":{"a":["b"]}`,
	`"allOf":[%,%]`, `"anyOf":[%,%]`, `"oneOf":[%,%,%]`, `"not":%`, `"if":%,"then":%,"else":%`, `"dependentSchemas":{"b":%}`,
	`"properties":{"a":%,"b":%}`, `"properties":{"ab":{"$ref":"#"}}`, `"patternProperties":{"^a":%}`, `"additionalProperties":%`,
	`"unevaluatedProperties":%`,
	`"propertyNames":%`, `"prefixItems":[%]`, `"items":%`, `"contains":%`, `"contains":%,"minContains":0,"maxContains":1`,
	`"unevaluatedItems":%`,
}

func (g generator) schema(depth int) string {
	if depth == 0 {
		return g.pick("true", "true", "false", `{"type":"string"}`, `{"required":["b"]}`)
	}
	var chosen []string
	for range 1 + g.IntN(3) {
		keyword := g.pick(keywords...)
		if name, _, _ := strings.Cut(keyword, ":"); !strings.Contains(strings.Join(chosen, ""), name) {
			chosen = append(chosen, keyword)
		}
	}
	pieces := strings.Split(strings.Join(chosen, ","), "%")
	for i := range pieces[1:] {
		pieces[i] += g.schema(g.IntN(depth))
	}
	return "{" + strings.Join(pieces, "") + "}"
}

// The library, given the whole schema, is the reference for the keywords that this package follows itself.
func TestVerdictsEqualTheLibrarys(t *testing.T) {
	g := generator{rand.New(rand.NewPCG(1, 2))}
	for range 2000 {
		text := g.schema(3)
		var whole jsonschema.Schema
		if err := json.Unmarshal([]byte(text), &whole); err != nil {
			t.Fatal(err)
		}
		reference, err := whole.Resolve(nil)
		if err != nil {
			t.Fatal(err)
		}
		for range 10 {
			value := g.value(2)
			v, _ := jsontree.NewParser(value, 0).Next()
			if faults, want := faultsOf(t, text, value), reference.Validate(plain(v)); (len(faults) == 0) != (want == nil) {
				t.Fatalf("%s on %s gives %d faults, and the library %v", text, value, len(faults), want)
			}
		}
	}
}

func TestDialects(t *testing.T) {
	for _, c := range []struct{ schema, valid, invalid string }{
		{`{"multipleOf": 0.1}`, `0.3`, `0.35`},
		{`{"maximum": 5}`, `-1e999`, `1e999`},
		{`{"pattern": "^[\\u00e0-\\u00ff]\\s$"}`, `"é\u00a0"`, `"e "`},
		{`{"pattern": "^(?=.*\\d)(.)\\1"}`, `"aa1"`, `"ab1"`},
		{`{"pattern": "^\\p{XID_Start}+$"}`, `"größe"`, `"1"`},
		{`{"format": "date"}`, `"2024-02-29"`, `"2025-02-29"`},
		{`{"format": "time"}`, `"09:30:00.5+01:00"`, `"09:30"`},
		{`{"format": "date-time"}`, `"2026-01-31t09:30:00z"`, `"2026-01-31"`},
		{`{"format": "duration"}`, `"P1DT2H"`, `"P1DT"`},
		{`{"format": "uri"}`, `"mailto:a@b.example"`, `"/page"`},
		{`{"format": "email"}`, `"a@b.example"`, `"a.example"`},
		{`{"format": "hostname"}`, `"a-1.example"`, `"-a.example"`},
		{`{"format": "ipv4"}`, `"192.0.2.1"`, `"::1"`},
		{`{"format": "our-own", "type": "string"}`, `"anything"`, `1`},
		{`{"items": [{"type": "string"}], "additionalItems": false}`, `["a"]`, `["a", "b"]`},
		{`{"dependencies": {"a": ["b"]}}`, `{"b": 1}`, `{"a": 1}`},
		{`{"$ref": "#/definitions/a~1b%20c", "definitions": {"a/b c": {"type": "null"}}}`, `null`, `1`},
		{`{"$ref": "#name", "$defs": {"a": {"$anchor": "name", "type": "null"}}}`, `null`, `1`},
		{`{"$id": "https://a.example/x/", "$ref": "b", "$defs": {"b": {"$id": "https://a.example/x/b", ` +
			`"$ref": "#/$defs/c", "$defs": {"c": {"type": "null"}}}}}`, `null`, `1`},
		{`{"$dynamicAnchor": "node", "type": "array", "items": {"$dynamicRef": "#node"}}`, `[[]]`, `[[1]]`},
	} {
		if valid, invalid := faultsOf(t, c.schema, c.valid), faultsOf(t, c.schema, c.invalid); len(valid) != 0 || len(invalid) != 1 {
			t.Errorf("%s gives %d faults for %s and %d for %s", c.schema, len(valid), c.valid, len(invalid), c.invalid)
		}
	}
}

// Applied naively, each level would double the work and the faults.
func TestFanOutGivesOneFault(t *testing.T) {
	const levels = 40
	var definitions string
	for i := range levels {
		definitions += fmt.Sprintf(`"d%d": {"allOf": [{"$ref": "#/$defs/d%d"}, {"$ref": "#/$defs/d%[2]d"}]}, `, i, i+1)
	}
	schema := fmt.Sprintf(`{"$ref": "#/$defs/d0", "$defs": {%s"d%d": {"type": "string"}}}`, definitions, levels)
	if faults := faultsOf(t, schema, "1"); len(faults) != 1 {
		t.Errorf("%d faults", len(faults))
	}
}

func FuzzSchema(f *testing.F) {
	g := generator{rand.New(rand.NewPCG(3, 4))}
	for range 30 {
		f.Add(g.schema(3), g.value(2))
	}
	f.Fuzz(func(t *testing.T, schema, value string) {
		s, err := compile(schema)
		v, broken := jsontree.NewParser(value, 0).Next()
		if err != nil || broken != nil {
			return
		}
		faults, _ := (&Validator{}).Check(s, v)
		for _, fault := range faults {
			if !v.Contains(fault.Span()) {
				t.Fatalf("a fault at %v lies outside the value", fault.Span())
			}
		}
	})
}
