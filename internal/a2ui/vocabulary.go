package a2ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"widgetlint/internal/a2ui/schema"
)

// Vocabulary returns the catalogs, or with none the basic one, as a compact prompt.
func (cs Catalogs) Vocabulary() string {
	if len(cs) == 0 {
		cs = Catalogs{basicNamed(Basic)}
	}
	var parts []string
	for _, c := range cs {
		parts = append(parts, (&vocabulary{catalog: c}).write())
	}
	return strings.Join(parts, "\n")
}

// vocabulary writes one catalog in a notation like TypeScript's.
type vocabulary struct {
	strings.Builder
	catalog *Catalog
	types   []*schema.Schema // the named types used so far, each defined once at the end
}

func (v *vocabulary) write() string {
	c, p := v.catalog, v.catalog.Protocol
	fmt.Fprintf(v, "# A2UI %s, catalog %s\n\n", p.Version, printable(c.IDs[0]))
	version := fmt.Sprintf(`"version": %q, `, p.Version)
	if p.Legacy {
		version = ""
	}
	fmt.Fprintf(v, "Write one JSON object a line: {%sKIND: {…}}. A \"?\" marks what is optional.\n\n## Kinds of message\n", version)
	for _, kind := range c.payloads.names {
		s := c.payloads.schemas[kind]
		v.entry(kind, v.fields(s.Properties()), s)
	}
	if c.theme != nil {
		v.entry(themeKey(p), v.notation(c.theme, 0), c.theme)
	}
	v.writeComponents()
	if len(c.functions.names) > 0 {
		fmt.Fprintf(v, "\n## Functions\nCall one as {%q: NAME, \"args\": {…}}.\n", p.CallKey)
	}
	for _, name := range c.functions.names {
		s := c.functions.schemas[name]
		v.entry(name, v.signature(s), s)
	}
	v.WriteString("\n## Types\n")
	for i := 0; i < len(v.types); i++ { // spelling one out may use more
		v.entry(v.types[i].Name, "= "+v.spelledOut(v.types[i], 0), v.types[i])
	}
	if c.instructions != "" {
		fmt.Fprintf(v, "\n## Instructions\n%s\n", printable(strings.TrimSpace(c.instructions)))
	}
	return v.String()
}

func (v *vocabulary) writeComponents() {
	components := v.catalog.components
	own := func(s *schema.Schema) []schema.Property {
		return slices.DeleteFunc(s.Properties(), func(p schema.Property) bool { return p.Name == "id" || p.Name == "component" })
	}
	form := fmt.Sprintf(`{"id": ID, "component": NAME, …}. One has the id %q`, RootID)
	if v.catalog.Protocol.Legacy {
		form = `{"id": ID, "weight"?: number, "component": {NAME: {…}}}. beginRendering names the root`
	}
	fmt.Fprintf(v, "\n## Components\nThey form a flat list of %s, and a parent names its children by id.\n", form)
	var shared []schema.Property
	isShared := func(p schema.Property) bool {
		return !slices.ContainsFunc(components.names, func(name string) bool {
			return components.schemas[name].Property(p.Name) != p.Schema
		})
	}
	if len(components.names) > 1 {
		shared = slices.DeleteFunc(own(components.schemas[components.names[0]]), func(p schema.Property) bool { return !isShared(p) })
	}
	if len(shared) > 0 {
		fmt.Fprintf(v, "Each also takes %s.\n", printable(v.fields(shared)))
	}
	for _, name := range components.names {
		s := components.schemas[name]
		text := v.fields(slices.DeleteFunc(own(s), func(p schema.Property) bool { return slices.Contains(shared, p) }))
		for _, keyword := range []string{"allowedParents", "allowedChildren"} {
			if types := (&Component{schema: s}).limit(keyword); types != nil {
				text += fmt.Sprintf(" (%s: %s)", keyword, strings.Join(types, ", "))
			}
		}
		v.entry(name, text, s)
	}
}

func (v *vocabulary) signature(function *schema.Schema) string {
	text := "{}"
	if args := function.Property("args"); args != nil {
		text = v.notation(args, 0)
	}
	returns := function.Keyword("returnType")
	if stated := function.Property("returnType"); stated != nil {
		returns = stated.Keyword("const")
	}
	if returns != nil {
		text += " → " + returns.Str()
	}
	return text
}

// entry writes a line, with the schema's description.
func (v *vocabulary) entry(name, text string, s *schema.Schema) {
	line := name + " " + text
	if words := strings.Fields(s.Description()); len(words) > 0 {
		line += ": " + strings.Join(words, " ")
	}
	v.WriteString("- " + printable(line) + "\n")
}

func (v *vocabulary) fields(properties []schema.Property) string {
	return v.nestedFields(properties, 0)
}

func (v *vocabulary) nestedFields(properties []schema.Property, depth int) string {
	var fields []string
	for _, p := range properties {
		name := p.Name
		if !p.Required {
			name += "?"
		}
		fields = append(fields, name+": "+v.notation(p.Schema, depth+1))
	}
	return "{" + strings.Join(fields, ", ") + "}"
}

// notation writes a schema by its name, if it has one.
func (v *vocabulary) notation(s *schema.Schema, depth int) string {
	named := s.Definition()
	if named == nil {
		return v.spelledOut(s, depth)
	}
	if !slices.Contains(v.types, named) {
		v.types = append(v.types, named)
	}
	return named.Name
}

func (v *vocabulary) spelledOut(s *schema.Schema, depth int) string {
	const deepest = 6 // a schema without a name may still contain itself
	if depth > deepest {
		return "…"
	}
	var forms []string
	for _, choice := range s.Choices() {
		forms = append(forms, v.notation(choice, depth+1))
	}
	if forms != nil {
		return strings.Join(forms, " | ")
	}
	form := s.Form()
	for _, literal := range form.Literals {
		forms = append(forms, literal.Raw)
	}
	switch {
	case forms != nil:
		return strings.Join(forms, "|")
	case s.Properties() != nil:
		return v.nestedFields(s.Properties(), depth)
	case form.Items != nil:
		return "[" + v.notation(form.Items, depth+1) + "]" + limits(s)
	}
	return cmp.Or(strings.Join(form.Types, " | "), "any") + limits(s)
}

func limits(s *schema.Schema) string {
	var stated []string
	for _, keyword := range []string{
		"format", "pattern", "minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum",
		"multipleOf", "minLength", "maxLength", "minItems", "maxItems", "uniqueItems",
	} {
		if argument := s.Keyword(keyword); argument != nil {
			stated = append(stated, keyword+" "+cmp.Or(argument.Str(), argument.Raw))
		}
	}
	if stated == nil {
		return ""
	}
	return " (" + strings.Join(stated, ", ") + ")"
}

// printable replaces control characters, so that a catalog's text cannot send escape sequences to a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return ' '
		}
		return r
	}, text)
}
