package eval

import (
	"strings"

	"widgetlint/internal/model/markup"
)

// Most events only put other words and numbers into the same boxes. Such a state shows nothing new, and is not recorded.

// hash is FNV-1a. It is the same in every run, as the findings must be.
type hash uint64

func (h hash) with(x uint64) hash { return (h ^ hash(x) ^ h>>29) * 1099511628211 }

func (h hash) withText(s string) hash {
	for i := range len(s) {
		h = (h ^ hash(s[i])) * 1099511628211
	}
	return h.with(uint64(len(s)) + 1)
}

// isNew notes a look, and reports whether no state has had it before.
func (p *pass) isNew(look hash) bool {
	if p.readsTheme {
		look = look.withText(string(p.theme))
	}
	seen := p.looks[look]
	p.looks[look] = true
	return !seen
}

// looksNew reports whether an element, or one that a script has put into it, is styled in a way not yet seen.
// around is the look of what is around it.
func (p *pass) looksNew(e *element, around hash) (novel bool) {
	var look hash
	if e.written != nil {
		look = around.with(uint64(e.written.Index))
	} else {
		look = around.with(uint64(e.made.From))
	}
	for _, class := range e.classes {
		look = look.withText(class)
	}
	look = look.withValue(e.style)
	for _, s := range e.styles {
		look = look.withText(s.name).withValue(s.value)
	}
	for _, a := range e.attrs {
		if a.value.kind == text && a.name != "id" && a.name != "d" && a.name != "transform" && !strings.HasPrefix(a.name, "data-") {
			look = look.withText(a.name).withValue(a.value)
		}
	}
	p.steps--
	novel = p.isNew(look.with(uint64(min(len(e.children), 1))))
	for _, c := range e.children {
		switch {
		case c.element != nil:
			novel = p.looksNew(c.element, look) || novel
		case c.content.kind == text && c.isMarkup:
			novel = p.markupLooksNew(c.content.text, look) || novel
		case c.content.kind != text || c.content.text.left != nil || markup.HasWords(c.content.text.leaf):
			novel = p.isNew(look.withText("words")) || novel
		}
	}
	return novel
}

func (h hash) withValue(v value) hash {
	if v.kind == text {
		v.text.each(func(leaf *rope) { h = h.withLeaf(leaf) })
	}
	return h
}

// withLeaf leaves out what has been calculated, such as a width.
func (h hash) withLeaf(leaf *rope) hash {
	if leaf.literal {
		return h.with(uint64(leaf.at.From))
	} else if leaf.at == nil {
		return h.withText(leaf.leaf)
	}
	return h
}

// markupLooksNew goes by the literals that each tag is made of.
func (p *pass) markupLooksNew(r *rope, around hash) (novel bool) {
	tag, open := around, false
	r.each(func(leaf *rope) {
		start, end := strings.LastIndexByte(leaf.leaf, '<'), strings.LastIndexByte(leaf.leaf, '>')
		if open || start >= 0 {
			tag = tag.withLeaf(leaf)
		}
		if end >= 0 {
			novel, tag = p.isNew(tag) || novel, around.withLeaf(leaf)
		} else if !open && start < 0 && markup.HasWords(leaf.leaf) {
			novel = p.isNew(tag.withText("words")) || novel
		}
		open = start > end || open && end < 0
	})
	return novel
}
