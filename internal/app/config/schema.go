package config

import (
	"encoding/json"
	"reflect"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"widgetlint"
	"widgetlint/rules"
	"widgetlint/spec"
)

type schema = jsonschema.Schema

// Schema returns the JSON Schema of a config. It is of draft 7, which editors' TOML tools read.
func Schema() ([]byte, error) {
	s := schemaOf(reflect.TypeFor[Config]())
	s.Schema, s.Title = "http://json-schema.org/draft-07/schema#", FileName
	s.Definitions = map[string]*schema{"severity": oneOf(string(rules.Error), string(rules.Warning), string(rules.Off)), "rules": rulesSchema()}

	override, custom := s.Properties["overrides"].Items, s.Properties["custom"].Items
	override.Required, custom.Required = []string{"paths"}, []string{"id", "message"}
	for _, settings := range []*schema{s, override} {
		settings.Properties["host"].AnyOf = []*schema{oneOf(spec.HostNames()...), {Pattern: `\.([Tt][Oo][Mm][Ll]|[Cc][Ss][Ss])$`}}
		settings.Properties["tools"].Items.Required = []string{"name", "code"}
	}
	custom.Properties["severity"].Enum, custom.Properties["impact"].Enum = s.Definitions["severity"].Enum, oneOf(rules.Impacts()...).Enum
	custom.Properties["text"].Pattern = "^/"

	text, err := json.MarshalIndent(s, "", "  ")
	return append(text, '\n'), err
}

// schemaOf goes by the toml tags, as the decoder does. The library's own inference knows only json tags.
func schemaOf(t reflect.Type) *schema {
	switch t {
	case reflect.TypeFor[spec.Module]():
		return oneOf(spec.ModuleNames()...)
	case reflect.TypeFor[spec.Widths]():
		width := func() *schema { return between("integer", spec.MinWidth, spec.MaxWidth) }
		return &schema{AnyOf: []*schema{width(), {Type: "array", Items: width(), MaxItems: new(spec.MaxWidths)}}}
	case reflect.TypeFor[map[string]ruleTable]():
		return &schema{Ref: "#/definitions/rules"}
	}
	switch t.Kind() {
	case reflect.Pointer:
		return schemaOf(t.Elem())
	case reflect.Slice:
		return &schema{Type: "array", Items: schemaOf(t.Elem())}
	case reflect.Bool:
		return &schema{Type: "boolean"}
	case reflect.Int:
		return &schema{Type: "integer", Minimum: new(0.)}
	case reflect.String:
		return &schema{Type: "string"}
	}
	table := closedTable()
	for _, field := range reflect.VisibleFields(t) {
		if key, _, _ := strings.Cut(field.Tag.Get("toml"), ","); key != "" && key != "-" {
			table.Properties[key] = schemaOf(field.Type)
			table.Properties[key].Description = field.Tag.Get("doc")
		}
	}
	return table
}

// rulesSchema has each built-in rule. Any other key is taken for a custom rule.
func rulesSchema() *schema {
	s := &schema{Type: "object", Properties: map[string]*schema{}, AdditionalProperties: settingSchema(&rules.Rule{})}
	for _, rule := range widgetlint.Rules() {
		s.Properties[rule.ID] = settingSchema(rule)
	}
	return s
}

func settingSchema(rule *rules.Rule) *schema {
	table := closedTable()
	table.Properties["severity"] = &schema{Ref: "#/definitions/severity"}
	for _, option := range rule.Takes {
		value := between("number", float64(option.Least), float64(option.Most))
		switch option.Type {
		case rules.Int(0).Type():
			value = schemaOf(reflect.TypeFor[int]())
		case rules.Bool(false).Type():
			value = schemaOf(reflect.TypeFor[bool]())
		}
		value.Description, table.Properties[option.Key] = option.Meaning, value
	}
	return &schema{Description: rule.Summary, AnyOf: []*schema{{Ref: "#/definitions/severity"}, table}}
}

func closedTable() *schema {
	return &schema{Type: "object", Properties: map[string]*schema{}, AdditionalProperties: &schema{Not: &schema{}}}
}

func between(kind string, least, most float64) *schema {
	return &schema{Type: kind, Minimum: &least, Maximum: &most}
}

func oneOf(names ...string) *schema {
	s := &schema{Type: "string"}
	for _, name := range names {
		s.Enum = append(s.Enum, name)
	}
	return s
}
