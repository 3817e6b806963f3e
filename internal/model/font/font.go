// Package font measures text as a browser sets it in Inter, which stands in for
// every host's proportional font. No font is loaded: the widths come from a table.
package font

import (
	_ "embed"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

//go:generate go test -run TestTable -update

// table has, for each of the weights in turn, the advance of each rune in
// tabled, then the kerning of each pair of printable ASCII characters. Each is a
// big-endian int16 in thousandths of an em; an advance of -1 means that Inter lacks the rune.
//
//go:embed inter.bin
var table string

var weights = [...]float64{400, 500, 600, 700}

// tabled is Latin, Greek and Cyrillic; Vietnamese; punctuation, arrows, maths and shapes.
var tabled = [...]struct{ first, last rune }{{0x20, 0x52f}, {0x1e00, 0x1eff}, {0x2000, 0x27ff}}

const (
	tabledRunes = 0x510 + 0x100 + 0x800
	asciiRunes  = '~' - ' ' + 1
	perWeight   = tabledRunes + asciiRunes*asciiRunes
)

// Face is a font at one weight. All its measures are in ems.
type Face struct {
	Ascent, Descent, XHeight float64

	monospace bool
	offset    int // of its weight in the table
}

// For returns the face for a CSS weight.
func For(weight float64, monospace bool) Face {
	if monospace {
		return Face{Ascent: .833, Descent: .3, XHeight: .528, monospace: true}
	}
	nearest := 0
	for nearest+1 < len(weights) && weight >= weights[nearest]+50 {
		nearest++
	}
	return Face{Ascent: .969, Descent: .241, XHeight: .546, offset: nearest * perWeight}
}

func (f *Face) entry(i int) float64 {
	i = 2 * (f.offset + i)
	return float64(int16(table[i])<<8|int16(table[i+1])) / 1000
}

func printable(r rune) bool { return ' ' <= r && r <= '~' }

// Advance returns how far r moves the pen.
func (f *Face) Advance(r rune) float64 {
	switch {
	case printable(r) && f.monospace:
		return monospaceAdvance
	case printable(r):
		return f.entry(int(r - ' '))
	case 0x4e00 <= r && r <= 0x9fff, 0x3041 <= r && r <= 0x3096, 0x30a1 <= r && r <= 0x30ff: // Han, hiragana, katakana
		return 1
	case 0xac00 <= r && r <= 0xd7a3:
		return hangulAdvance
	}
	return f.lookUp(r)
}

const hangulAdvance, monospaceAdvance = .92, .6

// lookUp is [Face.Advance] without the shortcuts for the most common scripts.
func (f *Face) lookUp(r rune) float64 {
	if r > '~' && unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
		return 0
	}
	skipped := 0
	for _, block := range tabled {
		if block.first <= r && r <= block.last && !f.monospace {
			if advance := f.entry(skipped + int(r-block.first)); advance >= 0 {
				return advance
			}
		}
		skipped += int(block.last-block.first) + 1
	}
	switch kind := width.LookupRune(r).Kind(); {
	case unicode.Is(unicode.Hangul, r):
		return hangulAdvance
	case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
		return 1
	case f.monospace:
		return monospaceAdvance
	}
	return fallbackAdvance(r)
}

// fallbackAdvance is the advance of a letter that another font sets. Arabic and Hebrew are near those of Noto Sans.
func fallbackAdvance(r rune) float64 {
	switch {
	case strings.ContainsRune("اأإآلبپتثنيیئ", r), strings.ContainsRune("וזינן", r):
		return .32 // a stem, or a tooth in the middle of a word
	case strings.ContainsRune("سشصضطظ", r):
		return .8
	case unicode.Is(unicode.Arabic, r):
		return .52
	}
	return .55
}

// Kerning returns what to add to the advance of left when right follows it.
func (f *Face) Kerning(left, right rune) float64 {
	if f.monospace || !printable(left) || !printable(right) {
		return 0
	}
	return f.entry(tabledRunes + int((left-' ')*asciiRunes+right-' '))
}
