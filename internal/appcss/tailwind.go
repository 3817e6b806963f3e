package appcss

import (
	"slices"
	"strings"

	"widgetlint/internal/model/css"
)

// tailwindTheme is the variables of a source's @theme rules. A build keeps only those that are used,
// and the application's markup, which may use any, is not known.
type tailwindTheme struct {
	variables []themeVariable
	used      map[string]bool // by a var() in the stylesheet, or marked static
	applied   []string        // by a utility in an @apply
}

type themeVariable struct {
	variable
	references []string
	inline     bool // utilities get its value and not its name, so markup never keeps it
}

func (r *reader) noteTheme(rule css.Rule) {
	has := func(option string) bool {
		return slices.ContainsFunc(rule.Prelude, func(v css.Value) bool { return v.IsIdent(option) })
	}
	if has("reference") {
		return
	}
	for _, d := range rule.Declarations {
		if !d.Custom() {
			continue
		}
		r.theme.variables = append(r.theme.variables, themeVariable{variable{d.Property, r.text(d.Values)}, referencesIn(d.Values), has("inline")})
		if has("static") {
			r.theme.used[d.Property] = true
		}
	}
}

// noteApplied notes the colours of the utilities in an @apply, such as "hover:bg-card/50".
func (t *tailwindTheme) noteApplied(utilities string) {
	for utility := range strings.FieldsSeq(utilities) {
		utility, _, _ = strings.Cut(utility[strings.LastIndexByte(utility, ':')+1:], "/")
		if _, name, ok := strings.Cut(strings.Trim(utility, "!"), "-"); ok {
			t.applied = append(t.applied, "--color-"+name)
		}
	}
}

// split returns the variables that every build has, and those that a build may have.
func (t *tailwindTheme) split() (kept, unsure []variable) {
	byName := map[string]themeVariable{}
	for _, v := range t.variables {
		byName[v.name] = v
	}
	reached := map[string]bool{}
	var reach func(names ...string)
	reach = func(names ...string) {
		for _, name := range names {
			if !reached[name] {
				reached[name] = true
				reach(byName[name].references...)
			}
		}
	}
	for name := range t.used {
		reach(name)
	}
	for _, name := range t.applied {
		if v := byName[name]; v.inline {
			reach(v.references...)
		} else {
			reach(name)
		}
	}
	for _, v := range t.variables {
		if reached[v.name] {
			kept = append(kept, v.variable)
		} else if !v.inline {
			unsure = append(unsure, v.variable)
		}
	}
	return kept, unsure
}

// referencesIn returns the variables that values refer to.
func referencesIn(values []css.Value) (names []string) {
	css.Walk(values, func(v *css.Value) bool {
		if name, _, _ := v.Var(); name != "" {
			names = append(names, name)
		}
		return true
	})
	return names
}
