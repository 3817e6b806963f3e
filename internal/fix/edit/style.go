package edit

import (
	"slices"
	"strings"

	"widgetlint/internal/base/span"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/style"
)

// inBlock replaces a range of a block's source with text that needs no escaping.
func inBlock(b *style.Block, from, to int, text string) Edits {
	return appendInBlock(Nothing, b, from, to, text)
}

func appendInBlock(edits Edits, b *style.Block, from, to int, text string) Edits {
	hostOwned := b.Origin == style.Utility || b.Origin == style.HostSheet
	needsQuotes := b.Attr != nil && b.Attr.Quote == 0 && strings.Contains(text, " ")
	if edits == nil || hostOwned || needsQuotes || b.Built && !b.Source.Verbatim(from, to) {
		return nil
	}
	return append(edits, span.Edit{Span: b.Source.Span(from, to), Text: text})
}

// Value replaces v, one of d's own values.
func Value(d style.Declaration, v *css.Value, text string) Edits {
	rest := d.Block.Source.Value[v.End:]
	separated := rest == "" || strings.HasSuffix(text, ")") || strings.ContainsAny(rest[:1], " \t\r\n,;/!)}")
	if !separated {
		text += " " // "var(--w)14px" must not become "50014px"
	}
	return inBlock(d.Block, v.Start, v.End, text)
}

// Values replaces all of d's value, and leaves "!important".
func Values(d style.Declaration, text string) Edits {
	if len(d.Values) == 0 {
		return nil
	}
	return inBlock(d.Block, d.Values[0].Start, d.Values[len(d.Values)-1].End, text)
}

// RemoveFunction takes one function out of a list such as that of filter.
// The declaration goes too if it was the only one.
func RemoveFunction(d style.Declaration, v *css.Value) Edits {
	for i := range d.Values {
		switch {
		case &d.Values[i] != v:
		case len(d.Values) == 1:
			return Unset(d)
		case i == 0:
			return inBlock(d.Block, v.Start, d.Values[1].Start, "")
		default:
			return inBlock(d.Block, d.Values[i-1].End, v.End, "")
		}
	}
	return nil
}

// Unset turns off a property whose initial value is "none". In a script, and
// in a variable, the declaration has to stay, so its value becomes that.
func Unset(d style.Declaration) Edits {
	if d.Custom() || d.Block.Built && d.Block.ValueOnly {
		return Values(d, "none")
	}
	if edits := RemoveDeclarations(d); edits != nil {
		return edits
	}
	return Values(d, "none")
}

// RemoveDeclarations removes declarations, and each attribute that this leaves empty.
func RemoveDeclarations(list ...style.Declaration) Edits {
	edits := make(Edits, 0, len(list))
	for _, d := range list {
		b := d.Block
		stays := func(other css.Declaration) bool {
			return !slices.ContainsFunc(list, func(gone style.Declaration) bool { return gone.Block == b && gone.Start == other.Start })
		}
		emptied := len(b.Declarations) <= len(list) && !slices.ContainsFunc(b.Declarations, stays)
		switch {
		case b.Origin == style.Utility && !b.Built:
			edits = All(edits, removeClass(b))
		case b.Attr != nil && emptied && !b.Built:
			edits = All(edits, RemoveAttr(b.Node, b.Attr.Name))
		case b.ValueOnly:
			return nil
		default:
			s := withSemicolon(b.Source.Value, span.Span{Start: d.Start, End: d.End})
			edits = appendInBlock(edits, b, s.Start, s.End, "")
		}
	}
	return edits
}

func withSemicolon(text string, s span.Span) span.Span {
	if rest, ok := strings.CutPrefix(strings.TrimLeft(text[s.End:], " \t"), ";"); ok {
		s.End = len(text) - len(strings.TrimLeft(rest, " \t"))
	}
	return WithLine(text, s)
}

func removeClass(b *style.Block) Edits {
	if len(b.Node.Classes) == 1 {
		return RemoveAttr(b.Node, "class")
	}
	code, s := b.Node.Doc.Source.Value, b.Class.Whole()
	if code[s.End] == ' ' {
		s.End++
	} else if code[s.Start-1] == ' ' {
		s.Start--
	}
	return Replace(s, "")
}

// SwapClass replaces the host's class that d comes from.
func SwapClass(d style.Declaration, class string) Edits {
	if old := d.Block.Class; old.Verbatim(0, len(old.Value)) {
		return Replace(old.Whole(), class)
	}
	return nil
}

// Declaration replaces all of d, property and value.
func Declaration(d style.Declaration, text string) Edits {
	if d.Block.ValueOnly || len(d.Values) == 0 {
		return nil
	}
	return inBlock(d.Block, d.Start, d.Values[len(d.Values)-1].End, text)
}

// SetPaint gives n a fill or a stroke in the place of the one that it has.
// It is nil if a stylesheet's rule would still win.
func SetPaint(n *markup.Node, current style.Paint, property, value string) Edits {
	if from := current.From; from.Exists() && from.Block.Node == n && from.Block.Origin == style.Inline {
		return Values(from, value)
	} else if from.Exists() && from.Block.Origin == style.Sheet && slices.Contains(from.Block.Targets, n) {
		return nil
	}
	return SetAttr(n, property, value)
}

// ForcePaint is [SetPaint], with a style attribute where a rule would win over a presentation attribute.
func ForcePaint(n *markup.Node, current style.Paint, property, value string) Edits {
	if from := current.From; from.Exists() && from.Block.Origin != style.Attribute && from.Block.Origin != style.Inline {
		return AddStyle(n, property+":"+value)
	}
	return SetPaint(n, current, property, value)
}
