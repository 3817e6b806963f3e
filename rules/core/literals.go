package core

import (
	"iter"
	"slices"
	"strings"

	"widgetlint/internal/color"
	"widgetlint/internal/css"
	"widgetlint/internal/markup"
	"widgetlint/internal/style"
	"widgetlint/rules"
)

// literal is a colour that the widget spells out.
type literal struct {
	style.Declaration
	value  *css.Value
	color  color.Color
	paired bool // it is one side of light-dark()
	shadow bool // it colours a drop-shadow()
}

// mostTargets is how many of a rule's elements are looked at. They are alike in any real widget.
const mostTargets = 64

func targetsOf(d style.Declaration) []*markup.Node {
	return d.Block.Targets[:min(len(d.Block.Targets), mostTargets)]
}

// literals yields the colours that can show: not a fallback that is never used, nor paint in a mask.
func literals(p *rules.Pass) iter.Seq[literal] {
	return func(yield func(literal) bool) {
		var found []literal
		for _, d := range p.Styles().All {
			if !d.TakesColor() {
				continue
			}
			if found = appendLiterals(found[:0], p, literal{Declaration: d}, d.Values); len(found) == 0 || masks(d) {
				continue
			}
			for _, l := range found {
				if !yield(l) {
					return
				}
			}
		}
	}
}

func appendLiterals(list []literal, p *rules.Pass, around literal, values []css.Value) []literal {
	for i := range values {
		v, l := &values[i], around
		if c, ok := color.Literal(v); ok {
			if l.value, l.color = v, c; c.A > 0 && (v.Kind != css.Ident || !l.Custom() || namesColor(p, l.Property)) {
				list = append(list, l)
			}
			continue
		}
		if name, _, _ := v.Var(); name != "" && (strings.HasPrefix(name, "--series-") || p.Styles().Defined(name)) {
			continue
		}
		l.paired, l.shadow = l.paired || v.IsFunction("light-dark"), l.shadow || v.IsFunction("drop-shadow")
		list = appendLiterals(list, p, l, v.Args)
	}
	return list
}

// namesColor reports whether a word in a variable is a colour, and not an animation called "tan".
func namesColor(p *rules.Pass, variable string) bool {
	uses := p.Styles().ReferencesTo(variable)
	return len(uses) == 0 || uses[0].TakesColor()
}

func masks(d style.Declaration) bool {
	for _, n := range targetsOf(d) {
		if n.Space != markup.SVG || n.Closest("mask", "clippath") == nil {
			return false
		}
	}
	return len(d.Block.Targets) > 0
}

// usesOf returns the declarations that put a literal's colour to work: its own, or those that use its variable.
func usesOf(p *rules.Pass, d style.Declaration) (uses []style.Declaration) {
	for pending := []style.Declaration{d}; len(pending) > 0 && len(uses) < mostTargets; pending = pending[1:] {
		if uses = append(uses, pending[0]); pending[0].Custom() {
			references := p.Styles().ReferencesTo(pending[0].Property)
			for _, r := range references[:min(len(references), mostTargets)] {
				pending = append(pending, r.Declaration)
			}
		}
	}
	return slices.DeleteFunc(uses, func(use style.Declaration) bool { return use.Custom() })
}
