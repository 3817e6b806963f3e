package appcss

import (
	"slices"
	"strings"

	"widgetlint/internal/model/css"
)

// context is what the rules around a rule impose on it.
type context struct {
	selectors   []css.Selector
	flatSize    int  // of the selectors, with those around them written out
	light, dark bool // the colour schemes in which it holds
	always      bool // no other condition, such as a width, limits it
	layered     bool
}

// everywhere is the context of a stylesheet's outermost rules.
var everywhere = context{light: true, dark: true, always: true}

// readRules notes the variables and classes of the rules, and returns the text of those that the page still needs.
func (r *reader) readRules(rules []css.Rule, around context) string {
	var kept strings.Builder
	for _, rule := range rules {
		in := around
		if rule.At == "" {
			in.flatSize = len(r.text(rule.Prelude)) + usesOfParent(rule.Prelude)*around.flatSize
			in.selectors = css.ParseSelectors(rule.Prelude, around.selectors)
		}
		if !r.fits(rule, in) {
			return ""
		}
		switch rule.At {
		case "":
			r.noteClasses(rule, in)
		case "media", "container":
			in = in.under(rule.Prelude)
		case "supports":
			in.always = in.always && len(rule.Prelude) > 0 && !rule.Prelude[0].IsIdent("not")
		case "layer":
			if in.layered = true; !rule.HasBlock { // it fixes the order of the layers
				kept.WriteString("@layer " + r.text(rule.Prelude) + ";\n")
			}
		case "property":
			r.noteProperty(rule)
			continue
		case "theme":
			r.noteTheme(rule)
			continue
		case "apply":
			r.theme.noteApplied(r.text(rule.Prelude))
			continue
		default:
			continue
		}
		body := r.readDeclarations(rule.Declarations, in) + r.readRules(rule.Rules, in)
		if body == "" {
			continue
		}
		if rule.At != "" {
			kept.WriteString("@" + rule.At + " ")
		}
		kept.WriteString(r.text(rule.Prelude) + " { " + body + "}\n")
	}
	return kept.String()
}

// usesOfParent returns how often a selector list repeats that of the rule around it.
func usesOfParent(list []css.Value) (uses int) {
	for selector := range css.Split(list) {
		written := 0
		css.Walk(selector, func(v *css.Value) bool {
			if v.IsDelim("&") {
				written++
			}
			return true
		})
		uses += max(written, 1)
	}
	return uses
}

// fits counts a rule towards [MaxFlatBytes], and reports whether the stylesheet is still within it.
func (r *reader) fits(rule css.Rule, in context) bool {
	r.flatSize += in.flatSize
	for _, d := range rule.Declarations {
		r.flatSize += len(in.selectors) * (d.End - d.Start + len("; "))
	}
	return r.flatSize <= MaxFlatBytes
}

// under returns the context inside a media query.
func (c context) under(query []css.Value) context {
	switch text := strings.ToLower(strings.ReplaceAll(css.Format(query), " ", "")); trimMedium(text) {
	case "(prefers-color-scheme:dark)":
		c.light = false
	case "(prefers-color-scheme:light)":
		c.dark = false
	case "":
	default:
		c.always = false
	}
	return c
}

func trimMedium(query string) string {
	for _, word := range []string{"only", "screen", "all", "and"} {
		query = strings.TrimPrefix(query, word)
	}
	return query
}

// readDeclarations moves the root's variables out of a rule, and returns the text of the rest.
func (r *reader) readDeclarations(declarations []css.Declaration, in context) string {
	var kept strings.Builder
	var variables []variable
	onRoot := slices.ContainsFunc(in.selectors, mayBeRoot)
	for _, d := range declarations {
		for _, name := range referencesIn(d.Values) {
			r.theme.used[name] = true
		}
		if d.Custom() {
			r.scoped[d.Property] = true
			r.noteWrapper(d, in)
			if onRoot {
				variables = append(variables, variable{d.Property, r.text(d.Values)})
				continue
			}
		}
		kept.WriteString(r.source[d.Start:d.End] + "; ")
	}
	if variables != nil && in.always {
		r.roots = append(r.roots, rootRule{in, variables})
	}
	return kept.String()
}

// noteProperty reads the initial value of an @property rule.
func (r *reader) noteProperty(rule css.Rule) {
	for _, d := range rule.Declarations {
		if d.Property == "initial-value" && len(rule.Prelude) > 0 {
			r.roots = append(r.roots, defaults([]variable{{rule.Prelude[0].Text, r.text(d.Values)}}))
		}
	}
}

func (r *reader) text(values []css.Value) string {
	if len(values) == 0 {
		return ""
	}
	return r.source[values[0].Start:values[len(values)-1].End]
}

// class is what the rules that select a class by itself declare.
type class struct {
	properties   []string // without variables
	declarations []string
}

// utility returns the declarations of a class that sets one thing, as a style attribute would. The widget answers for those.
// A component, such as a card or a badge, is the application's own design, and gives "".
func (c *class) utility() string {
	others := slices.DeleteFunc(c.properties, func(p string) bool { return p == "line-height" }) // it comes with a font size
	if len(slices.Compact(others)) != 1 {
		return ""
	}
	return strings.Join(c.declarations, "; ")
}

func (r *reader) noteClasses(rule css.Rule, in context) {
	for i := 1; i < len(rule.Prelude); i++ {
		r.noteNames(rule.Prelude, i)
	}
	for _, s := range in.selectors {
		tests := s.Compounds[0].Tests
		alone := len(s.Compounds) == 1 && s.Compounds[0].Type == "" && len(tests) == 1 && tests[0].Kind == css.Class
		if !alone || !in.always || !in.light || !in.dark {
			continue
		}
		c := r.classes[tests[0].Name]
		for _, d := range rule.Declarations {
			if c.declarations = append(c.declarations, r.source[d.Start:d.End]); !d.Custom() {
				c.properties = append(c.properties, d.Property)
			}
		}
	}
}

// noteNames notes the class whose name is values[i], or those in its arguments.
func (r *reader) noteNames(values []css.Value, i int) {
	if name := values[i].Text; values[i].Kind == css.Ident && values[i-1].IsDelim(".") && r.classes[name] == nil {
		r.classes[name] = &class{}
	}
	for j := 1; j < len(values[i].Args); j++ {
		r.noteNames(values[i].Args, j)
	}
}
