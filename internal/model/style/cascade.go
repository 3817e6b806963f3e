package style

import (
	"cmp"
	"slices"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
)

// The levels of the cascade, weakest first. Layers lie between attributes and unlayered rules.
const (
	maxLayers      = 100
	browserLevel   = 0
	attributeLevel = 1
	unlayeredLevel = attributeLevel + maxLayers + 1
	inlineLevel    = unlayeredLevel + 1
)

// entry is a declaration that applies to an element. The compiler keeps a struct of up to four fields in registers.
type entry struct {
	Declaration
	weight weight
	order  int32
	themes Themes
}

// weight is a level and a specificity, which compare as one number.
type weight uint64

func weightOf(level int) weight { return weight(level) << 32 }

func compareEntries(a, b entry) int {
	if a.weight < b.weight {
		return -1
	} else if a.weight > b.weight {
		return 1
	}
	return int(a.order - b.order)
}

// appendEntries ranks a block's declarations. Importance puts them above
// all others, and reverses the order of the layers.
func appendEntries(entries []entry, b *Block, level, order int) []entry {
	for i := range b.Declarations {
		e := entry{Declaration: Declaration{&b.Declarations[i], b}, weight: weightOf(level), themes: b.Themes, order: int32(order + i)}
		switch {
		case !e.Important:
		case level == inlineLevel:
			e.weight = weightOf(2*inlineLevel + 1)
		default:
			e.weight = weightOf(2*inlineLevel - level)
		}
		entries = append(entries, e)
	}
	return entries
}

// group is the rules that have the same selectors, which are matched once for all.
type group struct {
	blocks  []*Block
	entries []entry
}

func groupRules(rules []rule, memory *arena.Arena) []*group {
	groups, fresh := arena.Of[*group](memory).Reserve(len(rules)), arena.Of[group](memory)
	blocks, entries := arena.Of[*Block](memory), arena.Of[entry](memory)
	byKey, order := arena.Map[string, *group](memory), 1 // the host's rules are 0
	for _, r := range rules {
		g := byKey[r.key]
		if g == nil || r.key == "" {
			g = fresh.New()
			groups, byKey[r.key] = append(groups, g), g
		}
		level := unlayeredLevel
		if r.layer > 0 {
			level = attributeLevel + r.layer
		}
		g.blocks = blocks.Append(g.blocks, r.Block)
		g.entries = appendEntries(entries.Grow(g.entries, len(r.Declarations)), r.Block, level, order)
		order += len(r.Declarations)
	}
	for _, g := range groups {
		g.dropOverridden()
	}
	return groups
}

// dropOverridden keeps a long group from being applied whole to every element.
// A short one stays as it is, since a later value may turn out to be invalid.
func (g *group) dropOverridden() {
	const short = 64
	if len(g.entries) <= short {
		return
	}
	type slot struct {
		property string
		weight   weight
		themes   Themes
	}
	latest := map[slot]int32{}
	for _, e := range g.entries {
		latest[slot{e.Property, e.weight, e.themes}] = e.order
	}
	g.entries = slices.DeleteFunc(g.entries, func(e entry) bool { return latest[slot{e.Property, e.weight, e.themes}] != e.order })
}

// cascade holds the styles of the elements of one document.
type cascade struct {
	styles      *Styles
	doc         *markup.Document
	own         [][]Block   // by element: its style and presentation attributes
	entries     [][]entry   // by element, weakest first
	light, dark []*Computed // by element
	store       *arena.Store[entry]
	grants      [][]grant // by element, while matching
	grantLists  *arena.Store[grant]
}

// grant is the entries that one selector gives an element. They are copied only once all are known.
type grant struct {
	entries     []entry
	specificity css.Specificity
	themes      Themes
}

// match finds the declarations that apply to each element.
func (c *cascade) match(groups []*group, index *elementIndex) {
	host, work := c.styles.Host, c.styles.work
	m := &matcher{work: work}
	c.entries = arena.Of[[]entry](c.doc.Arena).Make(len(c.doc.Elements))
	c.grants, c.grantLists = arena.Of[[]grant](c.doc.Arena).Reuse().Make(len(c.doc.Elements)), arena.Of[grant](c.doc.Arena).Reuse()
	c.applyHost(host.browser, browserLevel, index, m)
	c.applyHost(host.pageRules(c.styles.Width), unlayeredLevel, index, m)
	slices.Sort(index.classes)
	for _, class := range index.classes {
		if c.styles.framework != nil {
			c.applyFramework(class, index.byClass[class])
		}
		if ramp := host.RampOf(class); ramp != "" {
			c.applyHost(host.rampRules(ramp), unlayeredLevel, index, m)
		} else if _, listed := host.Classes[class]; listed { // an application's classes are among the page's rules
			b := host.class(class)
			entries := appendEntries(c.store.Reserve(len(b.Declarations)), b, unlayeredLevel, -len(b.Declarations))
			for _, n := range index.byClass[class] {
				c.give(n, entries, css.ClassSpecificity, BothThemes)
			}
		}
	}
	for _, g := range groups {
		if c.doc.Piece && !work.spend(1) {
			return
		}
		targets, themes := c.apply(g.blocks[0].Selectors, g.entries, index, m)
		for i := 0; i < len(g.blocks) && !c.styles.mounting; i++ {
			c.noteTargets(g.blocks[i], targets, themes)
		}
	}
	for i := range c.entries {
		c.entries[i] = c.rank(c.own[i], c.grants[i])
	}
	c.grants = nil
}

// rank returns the entries of an element's own blocks and of its grants, weakest first.
func (c *cascade) rank(blocks []Block, grants []grant) []entry {
	size := 0
	for j := range blocks {
		size += len(blocks[j].Declarations)
	}
	for j := range grants {
		size += len(grants[j].entries)
	}
	// In this order they are nearly always sorted already.
	all := c.store.Reserve(size)
	for j := range blocks {
		if blocks[j].Origin == Attribute {
			all = appendEntries(all, &blocks[j], attributeLevel, 0)
		}
	}
	for _, g := range grants {
		for _, e := range g.entries {
			// What a script adds to the page is not there when the widget first shows.
			if e.themes &= g.themes; e.themes != 0 && (c.doc.Piece || !e.Block.Built) {
				e.weight += weight(g.specificity)
				c.styles.variesBeyondPaint = c.styles.variesBeyondPaint || e.themes.Single()
				all = append(all, e)
			}
		}
	}
	for j := range blocks {
		if blocks[j].Origin == Inline {
			all = appendEntries(all, &blocks[j], inlineLevel, 0)
		}
	}
	if !isRanked(all) {
		slices.SortStableFunc(all, compareEntries)
	}
	return all
}

// isRanked is [slices.IsSortedFunc] without a call for each entry.
func isRanked(entries []entry) bool {
	for i := 1; i < len(entries); i++ {
		if compareEntries(entries[i-1], entries[i]) > 0 {
			return false
		}
	}
	return true
}

// apply gives entries to the elements that selectors match, and returns those and the themes that they match in.
func (c *cascade) apply(selectors []css.Selector, entries []entry, index *elementIndex, m *matcher) (targets []*markup.Node, all Themes) {
	const entryCost = 2 // in steps of matching: an entry also takes memory
	for i := range selectors {
		s := &selectors[i]
		var candidates []*markup.Node
		if c.styles.mounting { // the rest of the selector may match outside the piece
			candidates = index.fitting(&s.Compounds[len(s.Compounds)-1])
		} else {
			candidates = index.candidates(s)
		}
		for _, n := range candidates {
			themes := m.themes(s, n, c.styles.Host.Root)
			if m.work.left <= 0 {
				return nil, 0
			}
			if themes != 0 && m.work.spend(entryCost*len(entries)) {
				c.give(n, entries, s.Specificity, themes)
				targets, all = index.lists.Append(targets, n), all|themes
			}
		}
	}
	return targets, all
}

func (c *cascade) give(n *markup.Node, entries []entry, specificity css.Specificity, themes Themes) {
	c.grants[n.Index] = c.grantLists.Append(c.grants[n.Index], grant{entries, specificity, themes})
}

// noteTargets records what a block matches, and whether its selectors confine it to one theme.
func (c *cascade) noteTargets(b *Block, targets []*markup.Node, themes Themes) {
	if b.Targets == nil {
		b.Targets = slices.Clip(targets)
	} else if len(targets) > 0 {
		b.Targets = append(b.Targets, targets...)
	}
	if c.doc.Piece {
		return
	}
	if targets == nil {
		themes = c.styles.Host.themesNamedBy(b.Selectors)
	}
	b.Themes &= themes
}

var barePage = &markup.Node{Name: "html", Doc: &markup.Document{}}

// themesNamedBy tells the theme of selectors that match nothing yet, such as ".dark .tooltip".
func (h *Host) themesNamedBy(selectors []css.Selector) (themes Themes) {
	m := matcher{work: newBudget(0)}
	for _, s := range selectors {
		if len(s.Compounds) == 1 {
			return BothThemes
		}
		themes |= cmp.Or(m.themes(&css.Selector{Compounds: s.Compounds[:1]}, barePage, h.Root), BothThemes)
	}
	return cmp.Or(themes, BothThemes)
}
