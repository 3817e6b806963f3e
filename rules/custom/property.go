package custom

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"widgetlint/internal/engine"
	"widgetlint/internal/model/color"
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
	t.longhands = longhandsOf(t.property)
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
			words = append(words, "any "+hue)
		} else if strings.HasPrefix(entry, "/") {
			words = append(words, "a match of "+format(entry))
		} else {
			words = append(words, format(entry))
		}
	}
	return engine.List(words, "or")
}

// setBy returns those of the test's longhands that d sets.
func (t *propertyTest) setBy(d style.Declaration) (set []string) {
	for _, longhand := range longhandsOf(d.Property) {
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
	v := valuation{use: u, styles: p.Styles(), computed: p.Styles().In(u.on, u.theme)}
	for _, values := range t.parts(u, v.computed) {
		v.followed = map[string]bool{}
		denied := v.holds(&t.deny, u.Declaration, values)
		v.followed = map[string]bool{}
		detail = engine.Brief(u.String())
		colors, known := v.computed.ColorsIn(values)
		for _, c := range colors {
			if hue := t.deny.hueOf(c, p.Host); hue != "" && !denied {
				return detail + " is " + hue + inTheme(p, u.theme), ""
			}
		}
		byHue := t.allow.hues != nil && !slices.ContainsFunc(colors, func(c color.Color) bool { return t.allow.hueOf(c, p.Host) == "" })
		allowed := len(t.allow.written) == 0 || v.keepsTo(&t.allow, u.Declaration, values)
		switch text := u.TextOf(values...); {
		case script.HasHole(text) && (!allowed || len(t.deny.written) > 0):
			doubt = "a script computes a value"
		case (denied || !allowed) && p.Template() && strings.ContainsAny(text, "{<"):
			doubt = p.TemplateDoubt()
		case denied, !allowed && !byHue:
			return detail, ""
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
	if len(u.longhands) == len(all) || len(t.setBy(u.Declaration)) == len(all) && !shorthands()[u.Property].positional {
		return [][]css.Value{u.Values}
	}
	for _, longhand := range u.longhands {
		parts = append(parts, valuesFor(u.Declaration, longhand, on)...)
	}
	return parts
}

// valuation compares a value with entries: as a whole, item by item, and through the widget's own variables.
type valuation struct {
	use
	styles   *style.Styles
	computed *style.Computed
	followed map[string]bool // variables, each of which is looked into once
}

// holds reports whether a value or any item of it is among the entries.
func (v *valuation) holds(e *entries, d style.Declaration, values []css.Value) bool {
	if e.has(d, values, false) {
		return true
	}
	if len(values) > 1 {
		return slices.ContainsFunc(items(values), func(item []css.Value) bool { return v.holds(e, d, item) })
	}
	definition, again := v.definition(values)
	return definition.Exists() && !again && v.holds(e, definition, definition.Values)
}

// keepsTo reports whether a value or every item of it is among the entries.
func (v *valuation) keepsTo(e *entries, d style.Declaration, values []css.Value) bool {
	if isDefault(values) || e.has(d, values, len(values) > 1 && shorthands()[v.Property].positional) {
		return true
	}
	if len(values) > 1 {
		return !slices.ContainsFunc(items(values), func(item []css.Value) bool { return !v.keepsTo(e, d, item) })
	}
	definition, again := v.definition(values)
	return again || definition.Exists() && v.keepsTo(e, definition, definition.Values)
}

// definition returns the widget's own declaration of the variable that a value is, if there is one, and whether it was returned before.
func (v *valuation) definition(values []css.Value) (d style.Declaration, again bool) {
	if len(values) == 0 {
		return d, false
	}
	name, _, _ := values[0].Var()
	for n := v.on; n != nil && name != "" && !d.Exists(); n = n.Parent {
		d = v.styles.Winner(n, v.theme, name)
	}
	if !d.Written() {
		return style.Declaration{}, false
	}
	again, v.followed[name] = v.followed[name], true
	return d, again
}

// items splits a value at its commas or, if it has none, into its words.
func items(values []css.Value) (list [][]css.Value) {
	if list = slices.Collect(css.Split(values)); len(list) > 1 {
		return list
	}
	list = nil
	for i := range values {
		if values[i].Kind != css.Delim {
			list = append(list, values[i:i+1])
		}
	}
	return list
}

// isDefault reports whether a value only asks for what would be there without it.
func isDefault(values []css.Value) bool {
	return len(values) == 1 && values[0].IsIdent("inherit", "initial", "unset", "revert", "revert-layer")
}
