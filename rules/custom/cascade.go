package custom

import (
	"cmp"
	"slices"
	"sort"

	"widgetlint/internal/base/span"
	"widgetlint/internal/engine"
	"widgetlint/internal/input"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// cascade finds the widget's own declarations of a property that reach the matches of a rule.
type cascade struct {
	*judge
	test     *propertyTest
	written  map[declared][]span.Span // sorted
	setters  []setter                 // sorted
	inStates map[int]bool             // by offset: the declarations that are seen at work, on whatever element
	handed   map[handed]bool
}

type declared struct{ property, value string }

// handed is a longhand that an element hands down to a match.
type handed struct {
	from     *markup.Node
	theme    spec.Theme
	longhand string
}

func (t *propertyTest) check(j *judge) {
	c := cascade{j, t, map[declared][]span.Span{}, settersIn(j), map[int]bool{}, map[handed]bool{}}
	var own []style.Declaration
	for _, d := range j.Styles().All {
		if d.Written() && d.Block.Origin != style.Canvas && d.Block.Themes != 0 && t.bearing[d.Property] {
			own = append(own, d)
		}
	}
	slices.SortStableFunc(own, func(a, b style.Declaration) int { return a.Span().Start - b.Span().Start })
	for _, d := range own {
		key := declared{d.Property, d.Text()}
		c.written[key] = append(c.written[key], d.Span())
	}
	for _, n := range j.Doc.Elements[:j.Doc.Root.Index] { // the widget's rules for :root and body
		c.checkElement(j.match(element{Node: n}))
	}
	for _, e := range j.elements {
		m := j.matched[e.Node]
		m.element = e
		c.checkElement(m)
	}
	for _, d := range own {
		if d.Block.Origin != style.Inline && d.Block.Origin != style.Attribute {
			c.checkLatent(d)
		}
	}
}

// checkElement judges the declarations that win on an element, in each theme in which it is a match.
func (c *cascade) checkElement(m match) {
	if m.themes == 0 && len(c.Scripts().All) == 0 {
		return
	}
	for _, theme := range c.Themes {
		if m.theme != "" && m.theme != theme {
			continue
		}
		for n, open := m.Node, c.test.longhands; n != nil && len(open) > 0; n = n.Parent {
			var uses []use
			uses, open = c.winners(n, theme, open)
			for _, u := range uses {
				if c.inStates[c.spanOf(u.Declaration).Start] = true; m.themes.Has(theme) {
					c.judgeUse(u, func() string { return c.doubt(m) })
				}
			}
			open = slices.DeleteFunc(open, func(longhand string) bool {
				key := handed{n.Parent, theme, longhand}
				if !m.themes.Has(theme) || !inherits(n, longhand) || c.handed[key] {
					return true
				}
				c.handed[key] = c.doubt(m) == ""
				return false
			})
		}
	}
}

// winners returns the widget's own declarations that decide some longhands on n, and the longhands that none decides.
func (c *cascade) winners(n *markup.Node, theme spec.Theme, longhands []string) (uses []use, open []string) {
	open = slices.Clone(longhands)
	take := func(d style.Declaration) {
		if !c.test.bearing[d.Property] {
			return
		}
		won := slices.DeleteFunc(c.test.setBy(d.Property), func(longhand string) bool { return !slices.Contains(open, longhand) })
		open = slices.DeleteFunc(open, func(longhand string) bool { return slices.Contains(won, longhand) })
		if len(won) > 0 && len(d.Values) > 0 && d.Written() {
			uses = append(uses, use{d, won, n, theme})
		}
	}
	for d := range c.Styles().Ranked(n, theme) {
		take(d)
	}
	// The cascade has only the presentation attributes that bear on the built-in rules, and so not rx or stroke-linecap.
	if a := n.Attr(c.test.property); a != nil && n.Space == markup.SVG && len(open) > 0 {
		parsed, _ := css.Parse(a.Value.Value)
		block := &style.Block{Origin: style.Attribute, Source: a.Value, Node: n, Attr: a}
		take(style.Declaration{Declaration: &css.Declaration{Property: a.Name, Values: parsed.Values}, Block: block})
	}
	return uses, open
}

func (c *cascade) judgeUse(u use, doubtOfMatch func() string) {
	at := c.spanOf(u.Declaration)
	if c.reported[reportKey{at.Start, "property"}] || !c.spend(len(u.Text())) {
		return
	}
	if detail, doubt := c.test.fault(c.Pass, u); detail != "" || doubt != "" {
		c.report("property", cmp.Or(doubt, doubtOfMatch()), engine.Problem{Span: at, Message: detail, Hint: c.test.hint()})
	}
}

// spanOf returns where a declaration is written. One in a state was put together from the code, and its value tells from which part.
func (c *cascade) spanOf(d style.Declaration) span.Span {
	if d.Block.Origin != style.Inline && d.Block.Origin != style.Attribute || !d.Block.Built {
		return d.Span()
	}
	value := d.SpanOf(&d.Values[0])
	same := c.written[declared{d.Property, d.Text()}]
	if i := sort.Search(len(same), func(i int) bool { return same[i].End > value.Start }); i < len(same) && same[i].Start < value.End {
		return same[i]
	}
	return value
}

// checkLatent judges a declaration that waits for a user or a script: that of a :hover rule, of a class that is switched on,
// or one that a script sets.
func (c *cascade) checkLatent(d style.Declaration) {
	switch b, seen := d.Block, c.inStates[d.Span().Start]; {
	case b.Origin == style.Sheet && !b.Keyframe && c.Carrier != input.Stylesheet:
		byUser, changed := without(b.Selectors, isUserState)
		if (changed || b.Built) && c.spend(len(c.matches)) {
			for _, m := range c.matches {
				c.judgeOn(d, m, c.selection.Themes(byUser, m.Node), "")
			}
		}
		if byScript, changed := without(byUser, accessOf.Of(c.Pass).mayPass); changed && !seen {
			c.judgeOnOneOf(d, func(n *markup.Node) bool { return c.selection.Themes(byScript, n) != 0 })
		}
	case !seen:
		target := c.targetOf(d)
		c.judgeOnOneOf(d, func(n *markup.Node) bool { return target == nil || n == target })
	}
}

func (c *cascade) judgeOn(d style.Declaration, m match, themes style.Themes, doubt string) {
	for _, theme := range c.Themes {
		if (themes & m.themes & d.Block.Themes).Has(theme) && len(d.Values) > 0 {
			c.judgeUse(use{d, c.test.setBy(d.Property), m.Node, theme}, func() string { return cmp.Or(doubt, c.doubt(m)) })
		}
	}
}

// judgeOnOneOf judges a declaration that will apply to one of the elements that fit. That is sure to be a match only if all are.
func (c *cascade) judgeOnOneOf(d style.Declaration, fits func(*markup.Node) bool) {
	if c.selectsAll() && fits(c.Doc.Root) {
		c.judgeOn(d, match{element: element{Node: c.Doc.Root}, themes: style.BothThemes}, style.BothThemes, "")
		return
	}
	if !c.spend(len(c.elements)) {
		return
	}
	first := slices.IndexFunc(c.matches, func(m match) bool { return fits(m.Node) })
	if first < 0 {
		return
	}
	doubt := ""
	if slices.ContainsFunc(c.elements, func(e element) bool { return c.matched[e.Node].themes == 0 && fits(e.Node) }) {
		doubt = "it is not known which element a style is for"
	}
	c.judgeOn(d, c.matches[first], style.BothThemes, doubt)
}

// setter is a statement that styles an element which is known.
type setter struct {
	span.Span
	target *markup.Node
}

func settersIn(j *judge) (setters []setter) {
	for member := range j.Scripts().Named("style", "setAttribute") {
		if member.Kind != script.Member {
			continue
		}
		statement := member
		for statement.Leads(script.Member, script.Index, script.Call, script.Assign) {
			statement = statement.Parent
		}
		if target := j.elementOf(member.Kids[0]); target != nil {
			setters = append(setters, setter{statement.Span(), target})
		}
	}
	slices.SortFunc(setters, func(a, b setter) int { return a.Start - b.Start })
	return setters
}

// targetOf returns the element that a script gives a declaration to, or nil if that is not known.
func (c *cascade) targetOf(d style.Declaration) *markup.Node {
	after := sort.Search(len(c.setters), func(i int) bool { return c.setters[i].Start > d.Span().Start })
	if after == 0 || !c.setters[after-1].Contains(d.Span()) {
		return nil
	}
	return c.setters[after-1].target
}

// isUserState reports whether a test asks for a pseudo-element, or for something that a user brings about.
func isUserState(t css.Test) bool {
	return t.Kind == css.PseudoElement || t.Kind == css.Attribute && t.Name == "open" || t.Kind == css.PseudoClass && slices.Contains(
		[]string{"hover", "focus", "focus-visible", "focus-within", "active", "visited", "target", "checked", "open", "invalid", "valid"}, t.Name)
}

// without returns selectors with some tests left out, and whether they had any.
func without(selectors []css.Selector, drop func(css.Test) bool) (relaxed []css.Selector, changed bool) {
	for _, s := range selectors {
		s.Compounds = slices.Clone(s.Compounds)
		for i, compound := range s.Compounds {
			s.Compounds[i].Tests = nil
			for _, t := range compound.Tests {
				dropped, inner := drop(t), false
				if t.Kind == css.PseudoClass && t.Name == "is" && len(t.Args) == 1 { // the parent of a nested rule
					t.Args, inner = without(t.Args, drop)
				}
				if changed = changed || dropped || inner; !dropped {
					s.Compounds[i].Tests = append(s.Compounds[i].Tests, t)
				}
			}
		}
		relaxed = append(relaxed, s)
	}
	return relaxed, changed
}
