package appcss

import (
	"cmp"
	"slices"
	"strings"

	"widgetlint/internal/model/css"
)

type variable struct{ name, value string }

// rootRule is the variables of a rule that may select <html> or <body>. One without selectors holds defaults.
type rootRule struct {
	context
	variables []variable
}

// defaults returns a rule for variables that any other overrides.
func defaults(variables []variable) rootRule {
	return rootRule{context{light: true, dark: true, layered: true}, variables}
}

// addDefaults gives variables to each theme that lacks them, and returns the names of those that either did.
func (s *Sheet) addDefaults(variables []variable) (added []string) {
	for name, value := range cascade([]rootRule{defaults(variables)}, nil, false) {
		light, dark := s.Light.Variables[name], s.Dark.Variables[name]
		if light == "" || dark == "" {
			s.Light.Variables[name], s.Dark.Variables[name] = cmp.Or(light, value), cmp.Or(dark, value)
			added = append(added, name)
		}
	}
	return added
}

// attributes are those of the root element. Here <html> and <body> count as one, since a widget inherits from both.
type attributes map[string]string

// resolveThemes finds how the rules switch themes, and which variables each theme has.
func resolveThemes(rules []rootRule) (light, dark Theme) {
	light.Attributes, dark.Attributes = switchFor("light", rules), switchFor("dark", rules)
	light.Variables, dark.Variables = cascade(rules, light.Attributes, false), cascade(rules, dark.Attributes, true)
	return light, dark
}

// switchFor returns the attributes that name a theme, or nil. Of several it takes one that is called "dark" or "light"
// before one called "night" or "day", then the one that selects the most variables, and then the plainer.
func switchFor(theme string, rules []rootRule) (best attributes) {
	bestRank, bestCount, bestLength := 0, 0, 0
	for _, rule := range rules {
		for _, s := range rule.selectors {
			if !mayBeRoot(s) || theme == "dark" && !rule.dark || theme == "light" && !rule.light {
				continue
			}
			wanted := attributes{}
			wanted.satisfy(s.Compounds[0])
			values := wanted.words()
			if themeNamedBy(values) != theme {
				continue
			}
			if strings.Contains(values, "auto") { // it leaves the choice to the media query
				continue
			}
			rank := 0
			if strings.Contains(strings.ToLower(values), theme) {
				rank = 1
			}
			if count := len(rule.variables); cmp.Or(rank-bestRank, count-bestCount, bestLength-len(values)) > 0 {
				best, bestRank, bestCount, bestLength = wanted, rank, count, len(values)
			}
		}
	}
	return best
}

var themeNames = []struct{ word, theme string }{
	{"dark", "dark"}, {"midnight", "dark"}, {"night", "dark"}, {"dim", "dark"}, {"black", "dark"}, {"light", "light"}, {"day", "light"},
}

// themeNamedBy returns "dark" for names such as "dark", "theme-dark" and "darkMode", "light" for their like, and else "".
// A component such as "btn-dark" names no theme.
func themeNamedBy(names string) (theme string) {
	rest := strings.ToLower(names)
	for _, name := range themeNames {
		if strings.Contains(rest, name.word) {
			theme, rest = name.theme, strings.ReplaceAll(rest, name.word, "")
			break
		}
	}
	for _, word := range []string{"theme", "mode", "scheme", "color", "auto", "data", "is"} {
		rest = strings.ReplaceAll(rest, word, "")
	}
	rest = strings.Trim(rest, "-_ ")
	if rest == "" || strings.Contains(strings.ToLower(names), "theme") && !strings.ContainsAny(rest, "-_ ") {
		return theme // what is left is a vendor's prefix
	}
	return ""
}

// mayBeRoot reports whether a selector is for the root element, in some theme.
func mayBeRoot(s css.Selector) bool {
	const mostTests = 32 // no theme's switch has more, and each is compared with the others
	last := len(s.Compounds) - 1
	if last > 1 || last == 1 && s.Compounds[1].Type != "body" || len(s.Compounds[0].Tests) > mostTests {
		return false
	}
	c := s.Compounds[0]
	if c.Type != "" {
		return c.Type == "html" || c.Type == "body"
	}
	return slices.ContainsFunc(c.Tests, func(t css.Test) bool {
		switch t.Kind {
		case css.Class:
			return len(c.Tests) == 1 && themeNamedBy(t.Name) != ""
		case css.Attribute:
			return themeNamedBy(t.Value) != "" || themeNamedBy(t.Name) != "" || strings.Contains(t.Name, "theme")
		}
		return t.Name == "root" || t.Name == "is" && slices.ContainsFunc(t.Args, mayBeRoot)
	})
}

// satisfy adds the classes and attributes that a compound selector asks for.
func (a attributes) satisfy(c css.Compound) {
	for _, t := range c.Tests {
		switch {
		case t.Kind == css.Class:
			a["class"] = strings.TrimSpace(a["class"] + " " + t.Name)
		case t.Kind == css.Attribute:
			a[t.Name] = cmp.Or(t.Value, a[t.Name])
		case t.Name == "is" && len(t.Args) > 0:
			a.satisfy(t.Args[0].Compounds[0])
		}
	}
}

// words returns the values, and for a switch such as [dark] or [data-dark=true] its name.
func (a attributes) words() string {
	var words []string
	for name, value := range a {
		if value == "" || value == "true" {
			value = name
		}
		words = append(words, value)
	}
	return strings.Join(words, " ")
}

func (a attributes) match(s css.Selector) bool {
	for _, c := range s.Compounds {
		if c.Type != "" && c.Type != "html" && c.Type != "body" || slices.ContainsFunc(c.Tests, a.fails) {
			return false
		}
	}
	return len(s.Compounds) == 1 || s.Compounds[1].Type == "body"
}

func (a attributes) fails(t css.Test) bool {
	switch {
	case t.Kind == css.Class:
		return !slices.Contains(strings.Fields(a["class"]), t.Name)
	case t.Kind == css.Attribute:
		value, has := a[t.Name]
		return !has || t.Operator == "=" && value != t.Value || !strings.Contains(value, t.Value)
	case t.Name == "is":
		return !slices.ContainsFunc(t.Args, a.match)
	case t.Name == "not":
		return slices.ContainsFunc(t.Args, a.match)
	}
	return t.Name != "root"
}

// cascade returns the winning value of each variable on a root with the given attributes.
func cascade(rules []rootRule, root attributes, dark bool) map[string]string {
	const unlayered = 1 << 32 // above any specificity
	values, ranks := map[string]string{}, map[string]int64{}
	for _, rule := range rules {
		if dark && !rule.dark || !dark && !rule.light {
			continue
		}
		rank := int64(-1)
		if rule.selectors == nil {
			rank = 0
		}
		for _, s := range rule.selectors {
			if root.match(s) {
				rank = max(rank, 1+int64(s.Specificity))
			}
		}
		if rank > 0 && !rule.layered {
			rank += unlayered
		}
		for _, v := range rule.variables {
			if rank >= ranks[v.name] {
				values[v.name], ranks[v.name] = v.value, rank
			}
		}
	}
	return values
}
