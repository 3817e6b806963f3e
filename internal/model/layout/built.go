package layout

import (
	"slices"
	"strings"

	"widgetlint/internal/base/span"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/internal/model/style"
)

// built is what a script puts into an element that is empty in the markup. A computed part of it takes no room.
type built struct {
	text   string
	markup *markup.Document // of a list, one item stands for them all
}

// findBuilt looks at an assignment to the innerHTML or the text at token i. It notes the value if that
// is a text, markup, or markup for each item of a list, and the element is empty.
func (b *builder) findBuilt(s *script.Script, i int) {
	value, assigned := s.Assigned(i)
	if !assigned || !s.IsMember(i) || !s.At(value.From).Textual() && !s.Reads(value.To-4, "join", "(") {
		return
	}
	if b.writes++; b.writes > style.Sample {
		return
	}
	receiver := b.elementEndingAt(s, i-2)
	if receiver == nil || slices.ContainsFunc(receiver.Children, func(n *markup.Node) bool { return !n.Blank() }) {
		return
	}
	if b.built == nil {
		b.built = map[*markup.Node]built{}
	}
	if s.At(i).Text == "innerHTML" {
		if piece := b.outermostPiece(s.Span(value)); piece != nil {
			b.built[receiver] = built{markup: piece}
		}
	} else if texts := s.Texts(value); len(texts) > 0 && len(texts[0].Value) > len(b.built[receiver].text) {
		b.built[receiver] = built{text: texts[0].Value}
	}
}

// outermostPiece returns the longest piece of markup in a part of a script, which holds any others, or nil.
func (b *builder) outermostPiece(within span.Span) (longest *markup.Document) {
	for _, piece := range b.Scripts.Markup {
		at := piece.Source.Whole()
		if within.Start <= at.Start && at.End <= within.End && (longest == nil || at.Len() > longest.Source.Whole().Len()) {
			longest = piece
		}
	}
	return longest
}

// elementEndingAt returns the element that an expression looks up by its id, on the spot or through a variable.
func (b *builder) elementEndingAt(s *script.Script, last int) *markup.Node {
	if s.At(last).Name() && !s.IsMember(last) {
		name, assignments := s.At(last).Text, 0
		for i := range s.Tokens {
			if s.Tokens[i].Text != name || s.IsMember(i) {
				continue
			}
			if value, assigned := s.Assigned(i); assigned {
				last, assignments = value.To-1, assignments+1
			}
		}
		if assignments != 1 {
			return nil
		}
	}
	id, isLiteral := s.Literal(script.One(last - 1))
	if !isLiteral || !s.Reads(last, ")") || !s.Reads(last-2, "(") || s.Reads(last-3, "createElement") {
		return nil
	}
	return b.Doc.ByID(strings.TrimPrefix(id, "#"))
}

// builtInto returns the markup that a script puts into n, if its styles are known.
func (b *builder) builtInto(n *markup.Node) []*markup.Node {
	const mostPairs = 20_000 // of elements and rules, which keeps the work below small
	piece := b.built[n].markup
	if piece == nil || len(piece.Written())*len(b.Styles.Sheets) > mostPairs {
		return nil
	}
	// The piece is styled by itself, so a rule that needs the elements around it is missed.
	for _, rule := range b.Styles.Sheets {
		for i := range rule.Selectors {
			compounds := rule.Selectors[i].Compounds
			if len(compounds) > 1 && namesAny(&compounds[len(compounds)-1], piece) && namesAround(compounds, n) {
				return nil
			}
		}
	}
	return piece.Root.Children
}

func namesAny(c *css.Compound, piece *markup.Document) bool {
	return slices.ContainsFunc(piece.Written(), func(n *markup.Node) bool { return mayMatch(c, n) })
}

// namesAround reports whether a selector's first compound may match n or an element around it.
func namesAround(compounds []css.Compound, n *markup.Node) bool {
	for n != nil && !mayMatch(&compounds[0], n) {
		n = n.Parent
	}
	return n != nil
}

// mayMatch looks only at a compound's type, id and classes.
func mayMatch(c *css.Compound, n *markup.Node) bool {
	return (c.Type == "" || c.Type == n.Name) && !slices.ContainsFunc(c.Tests, func(t css.Test) bool {
		return t.Kind == css.Class && !n.HasClass(t.Name) || t.Kind == css.ID && n.Get("id") != t.Name
	})
}
