package custom

import (
	"slices"

	"widgetlint/internal/engine"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/style"
)

// valuation compares a value with entries: as a whole, item by item, and through the widget's own variables.
type valuation struct {
	use
	styles   *style.Styles
	followed map[string]bool // variables, each of which is looked into once
}

func newValuation(p *engine.Pass, u use) *valuation {
	return &valuation{u, p.Styles(), map[string]bool{}}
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
