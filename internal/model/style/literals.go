package style

import (
	"slices"
	"strings"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/spec"
)

// Literal is a colour that the widget spells out.
type Literal struct {
	Declaration
	Value    *css.Value
	Color    color.Color
	Paired   bool // it is one side of light-dark(), or is mixed with a colour of the theme
	Gradient bool // it is a stop of a gradient
	Mixed    bool // it is an operand of color-mix()
	Shadow   bool // it colours a drop-shadow()
}

// Literals returns the colours that can show: not a fallback that is never used, nor paint in a mask or on paper.
func (s *Styles) Literals() []Literal {
	if s.literals == nil {
		s.literals = arena.Of[Literal](s.main.doc.Arena).Reserve(len(s.All))
		hasMasks := s.main.doc.ByName("mask", "clippath") != nil
		for _, d := range s.All {
			if before := len(s.literals); d.TakesColor() && !d.Block.Print {
				if s.addLiterals(Literal{Declaration: d, Gradient: d.Property == "stop-color"}, d.Values); len(s.literals) > before &&
					(hasMasks || d.Block.Built) && masks(d) {
					s.literals = s.literals[:before]
				}
			}
		}
	}
	return s.literals
}

func (s *Styles) addLiterals(around Literal, values []css.Value) {
	for i := range values {
		v, l := &values[i], around
		if c, ok := color.Literal(v); ok {
			if l.Value, l.Color = v, c; c.A() > 0 && (v.Kind != css.Ident || !l.Custom() || s.namesColor(l.Property)) {
				s.literals = append(s.literals, l)
			}
			continue
		}
		if name, _, hasFallback := v.Var(); len(v.Args) == 0 ||
			name != "" && (!hasFallback || strings.HasPrefix(name, "--series-") || s.Defined(name)) {
			continue
		}
		l.Paired, l.Shadow = l.Paired || v.IsFunction("light-dark") || s.mixesWithTheme(v), l.Shadow || v.IsFunction("drop-shadow")
		l.Gradient, l.Mixed = l.Gradient || IsGradient(v), l.Mixed || v.IsFunction("color-mix")
		s.addLiterals(l, v.Args)
	}
}

// mixesWithTheme reports whether v is a color-mix() of which a good share is a host variable
// that differs between the themes. The result then does too, however the host switches them.
func (s *Styles) mixesWithTheme(v *css.Value) bool {
	const leastShare = 25 // percent
	if !v.IsFunction("color-mix") {
		return false
	}
	themed, share := false, 50.
	for part := range css.Split(v.Args) {
		isVariable := slices.ContainsFunc(part, func(operand css.Value) bool {
			name, _, _ := Unwrapped(&operand).Var()
			return name != "" && s.definitions[name] == nil &&
				(len(s.Host.Themes) == 1 || s.Host.VariableColor(name, spec.Light) != s.Host.VariableColor(name, spec.Dark))
		})
		if i := slices.IndexFunc(part, func(operand css.Value) bool { return operand.Kind == css.Percentage }); i >= 0 && isVariable {
			share = part[i].Number
		} else if i >= 0 {
			share = 100 - part[i].Number
		}
		themed = themed || isVariable
	}
	return themed && share >= leastShare
}

// namesColor reports whether a word in a variable is a colour, and not an animation called "tan".
func (s *Styles) namesColor(variable string) bool {
	uses := s.ReferencesTo(variable)
	return len(uses) == 0 || uses[0].TakesColor()
}

func masks(d Declaration) bool {
	return len(d.Block.Targets) > 0 && !slices.ContainsFunc(d.Targets(), func(n *markup.Node) bool {
		return n.Closest("mask", "clippath") == nil
	})
}

// Uses returns the declarations that put d's value to work: d itself or, for a variable, the first that use it.
func (s *Styles) Uses(d Declaration) []Declaration {
	return slices.DeleteFunc(s.reachedBy(d), func(use Declaration) bool { return use.Custom() })
}

// Blended reports whether a colour is a part of a gradient or a mix, where it stands or by way of variables.
func (s *Styles) Blended(l *Literal) bool {
	if l.Gradient || l.Mixed || !l.Custom() {
		return l.Gradient || l.Mixed
	}
	reached := s.reachedBy(l.Declaration)
	carries := func(v *css.Value) bool {
		name, _, _ := v.Var()
		return name != "" && slices.ContainsFunc(reached, func(d Declaration) bool { return d.Property == name })
	}
	blends := func(v *css.Value) bool {
		return (IsGradient(v) || v.IsFunction("color-mix")) && css.Find(v.Args, carries) != nil
	}
	return slices.ContainsFunc(reached, func(d Declaration) bool { return d.Property == "stop-color" || css.Find(d.Values, blends) != nil })
}

// reachedBy returns d and the first declarations that its value flows into.
func (s *Styles) reachedBy(d Declaration) []Declaration {
	uses := s.lists.Append(nil, d)
	for i := 0; i < len(uses); i++ {
		if uses[i].Custom() {
			references := s.ReferencesTo(uses[i].Property)
			for _, r := range references[:min(len(references), Sample-len(uses))] {
				uses = s.lists.Append(uses, r.Declaration)
			}
		}
	}
	return uses
}
