package recolor

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"widgetlint/internal/base/phrase"
	"widgetlint/internal/fix/gate"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/style"
)

// Deriving the other theme swaps light and dark. That must not happen where lightness is what a reader is shown:
// the keys of a piano, the levels of a heat map, a colour sample.

const isContent gate.Reason = "how light it is may be what it shows"

// row is the same for elements of one kind that stand side by side.
type row struct {
	parent *markup.Node
	name   string
}

// noteTile records a fill if it has no more than a sign or a number on it.
func (p *plan) noteTile(m *picture.Mark, s *site) {
	const longest = len("100%")
	n, labelled := m.Element, m.Element
	at := row{n.Parent, n.Name}
	if s.node != nil || s.Color.A() < 255 || len(p.tiles[at]) >= style.Sample || slices.Contains(p.tiles[at], s.paint) {
		return
	} else if m.Shape != nil && m.Shape.Labels != nil {
		labelled = m.Shape.Labels[0].Element
	}
	label := labelled.ShownStart(longest * utf8.UTFMax)
	if length := utf8.RuneCountInString(label); length == 0 ||
		n.Name != "button" && (length == 1 || length <= longest && !strings.ContainsFunc(label, unicode.IsLetter)) {
		p.tiles[at] = append(p.tiles[at], s.paint)
	}
}

// goesByLightness reports whether tiles are black among white ones, or the steps of a scale.
func goesByLightness(tiles []*paint) bool {
	const apart = .4
	byLightness := func(a, b *paint) int { return cmp.Compare(a.literal.Look().L, b.literal.Look().L) }
	darkest, lightest := slices.MinFunc(tiles, byLightness).literal.Look(), slices.MaxFunc(tiles, byLightness).literal.Look()
	isScale := len(tiles) > 2 && !slices.ContainsFunc(tiles, func(pt *paint) bool {
		return pt.literal.Look().Chromatic() && pt.literal.Look().HueGap(darkest) > 30*color.Degree
	})
	return lightest.L-darkest.L >= apart && (isScale || darkest.L < .35 && !darkest.Chromatic())
}

// pinContent keeps the tiles that are told from their neighbours by lightness, and the fills that the widget's words speak of.
func (p *plan) pinContent() {
	var said colorWords
	if len(p.tiles) > 0 {
		said = p.wordsOnColor()
	}
	shown, colors := map[*paint]bool{}, map[color.Color]bool{}
	for _, tiles := range p.tiles {
		if said.shades || goesByLightness(tiles) {
			for _, pt := range tiles {
				shown[pt], colors[pt.literal] = true, true
			}
		}
	}
	// Chess pieces and the suits of cards. They share their first bytes, which are much faster to look for.
	hasSides := strings.Contains(p.Code, "♔"[:2]) && strings.ContainsFunc(p.Code, func(r rune) bool { return '♔' <= r && r <= '♧' })
	for _, s := range p.sites {
		look, isFill := s.Color.Look(), s.paint.kind == picture.Fill
		isWhite, isBlack := look.L > .96 && !look.Chromatic(), look.L < .3 && !look.Chromatic()
		isNamed := isWhite && (said.white || isKnob(s)) || isBlack && said.black
		if isFill && (shown[s.paint] || s.Block.Built && colors[s.Color] || isNamed) || hasSides && (isFill || s.paint.guessed) {
			s.pin(isContent)
		}
	}
}

// isKnob reports whether a site paints the round knob of a switch.
func isKnob(s *site) bool {
	radius := s.Neighbour("border-radius")
	return stylesPseudoElement(s.Declaration) && radius.Exists() && radius.Text() == "50%"
}

// colorWords is what a widget's text says of colours.
type colorWords struct {
	white, black bool
	shades       bool // it speaks of darker and lighter, or spells a colour's code
}

var whiteWords, blackWords, shadeWords = phrase.New("white"), phrase.New("black"), phrase.New("darker", "lighter")

func (p *plan) wordsOnColor() (said colorWords) {
	read := func(text string) {
		said.white, said.black = said.white || whiteWords.In(text), said.black || blackWords.In(text)
		said.shades = said.shades || shadeWords.In(text)
		for _, after, found := strings.Cut(text, "#"); found; _, after, found = strings.Cut(after, "#") {
			if c, ok := color.Hex(after[:min(len(after), len("rrggbb"))]); ok && len(after) >= len("rrggbb") {
				said.shades = said.shades || slices.ContainsFunc(p.paints, func(pt *paint) bool { return pt.literal == c })
			}
		}
	}
	docs := []*markup.Document{p.Doc}
	for _, v := range p.Variants() {
		docs = append(docs, v.Root.Doc)
	}
	for _, doc := range docs {
		for _, n := range doc.Elements {
			for _, c := range n.Children {
				if c.Kind == markup.Text && !c.Blank() && !n.Metadata() {
					read(c.Data.Value)
				}
			}
		}
	}
	return said
}
