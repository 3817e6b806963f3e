package hardcoded

import (
	"slices"
	"strings"

	"widgetlint/internal/engine"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/style"
)

// themedRules are the declarations that apply in one theme only, which give others a counterpart.
type themedRules struct {
	bySelector map[themedKey[string]]bool
	byElement  map[themedKey[*markup.Node]]bool
}

type themedKey[T comparable] struct {
	subject T
	family  string
}

// family lets "border-color" stand as the counterpart of "border-left".
func family(d style.Declaration) string {
	if first, _, _ := strings.Cut(d.Property, "-"); first == "background" || first == "border" || first == "outline" {
		return first
	}
	return d.Property
}

func findThemedRules(p *engine.Pass) themedRules {
	t := themedRules{map[themedKey[string]]bool{}, map[themedKey[*markup.Node]]bool{}}
	for _, d := range p.Styles().All {
		if !d.Block.Themes.Single() || !d.TakesColor() {
			continue
		}
		if d.Custom() {
			t.bySelector[themedKey[string]{"", d.Property}] = true
		}
		for _, s := range d.Block.Selectors {
			t.bySelector[themedKey[string]{subjectText(s), family(d)}] = true
		}
		for _, n := range d.Targets() {
			key := themedKey[*markup.Node]{n, family(d)}
			t.byElement[key] = t.byElement[key] || d.Important && d.Block.Node != nil && d.Block.Node.Tag.Start < n.Tag.Start
		}
	}
	return t
}

// covers reports whether d is for one theme only, or gives way to another colour in one.
func (t themedRules) covers(d style.Declaration) bool {
	if d.Block.Themes.Single() {
		return true
	}
	if len(t.bySelector) == 0 {
		return false
	}
	if d.Custom() {
		return t.bySelector[themedKey[string]{"", d.Property}]
	}
	if slices.ContainsFunc(d.Block.Selectors,
		func(s css.Selector) bool { return t.bySelector[themedKey[string]{subjectText(s), family(d)}] }) {
		return true
	}
	return len(d.Block.Targets) > 0 && !slices.ContainsFunc(d.Targets(), func(n *markup.Node) bool {
		// Only an important rule beats a style attribute, and only one that has already streamed in beats it in time.
		beatsInline, themed := t.byElement[themedKey[*markup.Node]{n, family(d)}]
		return !themed || d.Block.Origin == style.Inline && !beatsInline
	})
}

// subjectText spells the last compound of a selector, to pair ".a:hover" with ".dark .a:hover".
func subjectText(s css.Selector) string {
	c := s.Compounds[len(s.Compounds)-1]
	text := c.Type
	for _, t := range c.Tests {
		if t.Name == "is" && len(t.Args) > 0 {
			text += subjectText(t.Args[0])
		} else {
			text += " " + t.Name + t.Value
		}
	}
	return text
}

func selectorText(list []css.Selector) (text string) {
	for _, s := range list[:min(len(list), style.Sample)] {
		text += subjectText(s)
	}
	return text
}
