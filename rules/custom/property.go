package custom

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"widgetlint/internal/engine"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// propertyTest holds the values of a property to two lists.
type propertyTest struct {
	property    string
	longhands   []string
	bearing     map[string]bool // the properties that set any of them
	allow, deny entries
}

func parsePropertyTest(c spec.Custom, host *spec.Host) (_ *propertyTest, err error) {
	parsed, _ := css.Parse(c.Property)
	switch {
	case c.Property == "":
		return nil, Mistake(c, "property", errors.New("it is missing, and allow and deny need one"))
	case len(parsed.Values) != 1 || parsed.Values[0].Kind != css.Ident:
		return nil, Mistake(c, "property", fmt.Errorf("%q is not the name of one CSS property", c.Property))
	case len(c.Allow)+len(c.Deny) == 0:
		return nil, Mistake(c, "property", errors.New(`it needs values under allow or deny; deny = ["/./"] forbids them all`))
	}
	t := &propertyTest{property: parsed.Values[0].Text}
	if !strings.HasPrefix(t.property, "--") {
		t.property = css.Unprefixed(t.property)
	}
	t.longhands, t.bearing = longhandsOf(t.property), map[string]bool{}
	for _, property := range slices.Concat(t.longhands, slices.Collect(maps.Keys(shorthands()))) {
		t.bearing[property] = t.setBy(property) != nil
	}
	if t.allow, err = parseEntries(c, "allow", c.Allow, host); err != nil {
		return nil, err
	}
	t.deny, err = parseEntries(c, "deny", c.Deny, host)
	return t, err
}

func (t *propertyTest) demand(selector string) string {
	var clauses []string
	if len(t.allow.written) > 0 {
		clauses = append(clauses, "must be "+t.allow.list(code))
	}
	if len(t.deny.written) > 0 {
		clauses = append(clauses, "may not be "+t.deny.list(code))
	}
	return code(t.property) + on(selector) + " " + strings.Join(clauses, ", and ") + "."
}

func (t *propertyTest) hint() string {
	if len(t.allow.written) > 0 {
		return "write " + t.allow.list(engine.Brief)
	}
	return "remove it, or write a value that is not " + t.deny.list(engine.Brief)
}

func (e *entries) list(format func(string) string) string {
	var words []string
	for _, entry := range e.written {
		if hue, ok := strings.CutPrefix(entry, "hue:"); ok {
			words = append(words, "a shade of "+hue)
		} else if strings.HasPrefix(entry, "/") {
			words = append(words, "a match of "+format(entry))
		} else {
			words = append(words, format(entry))
		}
	}
	return engine.List(words, "or")
}

// setBy returns those of the test's longhands that a property sets.
func (t *propertyTest) setBy(property string) (set []string) {
	for _, longhand := range longhandsOf(property) {
		if slices.Contains(t.longhands, longhand) {
			set = append(set, longhand)
		}
	}
	return set
}

// use is a declaration at work on an element.
type use struct {
	style.Declaration
	longhands []string // those of the test's that it decides there
	on        *markup.Node
	theme     spec.Theme
}

// fault returns what is wrong with a use, as the detail of a message, or "". A doubt says why that is not known.
func (t *propertyTest) fault(p *engine.Pass, u use) (detail, doubt string) {
	computed := p.Styles().In(u.on, u.theme)
	for _, values := range t.parts(u, computed) {
		denied := newValuation(p, u).holds(&t.deny, u.Declaration, values)
		allowed := len(t.allow.written) == 0 || newValuation(p, u).keepsTo(&t.allow, u.Declaration, values)
		colors, known := computed.ColorsIn(values)
		allowedByHue := t.allow.hues != nil
		for _, c := range colors {
			if hue := t.deny.hueOf(c, p.Host); hue != "" {
				return engine.Brief(u.String()) + ", a shade of " + hue + inTheme(p, u.theme), ""
			}
			allowedByHue = allowedByHue && t.allow.hueOf(c, p.Host) != ""
		}
		switch text := u.TextOf(values...); {
		case script.HasHole(text) && (!allowed || len(t.deny.written) > 0):
			doubt = "a script computes a value"
		case (denied || !allowed) && p.Template() && strings.ContainsAny(text, "{<"):
			doubt = p.TemplateDoubt()
		case denied, !allowed && !allowedByHue:
			return engine.Brief(u.String()) + inTheme(p, u.theme), ""
		case !known && (t.deny.hues != nil || !allowed):
			doubt = "a colour is known only to the host or a script"
		}
	}
	return "", doubt
}

// inTheme names a theme that is not the first, since that one is judged before it.
func inTheme(p *engine.Pass, theme spec.Theme) string {
	if theme == p.Theme() {
		return ""
	}
	return " in the " + string(theme) + " theme"
}

// parts returns the values of a use that the test is about: all together, or each that a shorthand gives to a longhand.
func (t *propertyTest) parts(u use, on *style.Computed) (parts [][]css.Value) {
	all := longhandsOf(u.Property)
	if len(u.longhands) == len(all) || len(t.setBy(u.Property)) == len(all) && !shorthands()[u.Property].positional {
		return [][]css.Value{u.Values}
	}
	for _, longhand := range u.longhands {
		parts = append(parts, valuesFor(u.Declaration, longhand, on)...)
	}
	return parts
}
