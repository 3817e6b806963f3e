package layout

import (
	"strings"
	"unicode"

	"widgetlint/internal/model/css"
	"widgetlint/internal/model/font"
	"widgetlint/internal/model/markup"
)

// text is the inherited properties that bear on how text is set.
type text struct {
	scale          float64 // the font's width, as a share of Inter's
	align          alignment
	noWrap         bool
	keepsLines     bool
	breaksAnywhere bool
	breaksToFit    bool // a word breaks where it would stick out, but still counts whole in a min-content width
}

// familyScale returns how wide a font is at least, as a share of Inter.
func familyScale(family []css.Value) float64 {
	isSans := func(v *css.Value) bool {
		name := strings.ToLower(v.Text)
		return strings.Contains(name, "sans") || strings.Contains(name, "system") || strings.Contains(name, "arial")
	}
	switch {
	case len(family) > 0 && strings.HasPrefix(strings.ToLower(family[0].Text), "inter"):
		return 1
	case css.Find(family, isSans) != nil:
		return .92
	}
	return .8 // Times, or a font of which nothing is known
}

// Run is a piece of inline content with no place to break a line in it.
type Run struct {
	Width  float64
	Text   string       // its start, as far as that is in one text node
	Node   *markup.Node // the element that Text is in
	NoWrap bool         // white-space keeps it together
}

// hole is script.Hole, a part that a script computes.
const hole = '\uFFFC'

// lineBuilder measures one stretch of inline content.
type lineBuilder struct {
	box       *Box // of kind Lines; nil until there is content
	textScale float64

	line  float64 // the width since the last forced break
	piece float64 // the width since the last place to break
	space float64 // a collapsible space, which counts only if something follows
	run   Run     // the text of the piece
	soft  bool    // the piece breaks if it must
	last  rune    // 0 at the start of a line
}

// mayBreak ends the piece.
func (l *lineBuilder) mayBreak() {
	l.box.min = max(l.box.min, l.piece)
	if l.piece > l.box.Run.Width && l.run.Node != nil && !l.soft {
		l.box.Run = Run{l.piece, strings.TrimSpace(l.run.Text), l.run.Node, l.run.NoWrap}
	}
	l.piece, l.run.Node, l.soft = 0, nil, false
}

func (l *lineBuilder) endLine() {
	l.mayBreak()
	l.box.max = max(l.box.max, l.line)
	l.line, l.space, l.last = 0, 0, 0
}

// advance adds something of a width, after the space that waits.
func (l *lineBuilder) advance(width float64) {
	if l.piece > 0 {
		l.piece += l.space
	}
	l.line, l.piece, l.space = l.line+l.space+width, l.piece+width, 0
}

// addAtom adds an inline block or a control.
func (l *lineBuilder) addAtom(atom, in *Box) {
	if !in.noWrap {
		l.mayBreak()
	}
	l.advance(atom.Least())
	l.line += atom.widest() - atom.Least()
	if l.last = unicode.ReplacementChar; !in.noWrap {
		l.mayBreak()
	}
}

// addText adds the content of a text node in an element.
func (l *lineBuilder) addText(content string, in *Box) {
	s := in.style
	face, size := font.For(s.FontWeight, s.Monospace), or(s.FontSize, 0)
	if s.Monospace {
		size *= min(l.textScale, 1)
	} else {
		size *= min(l.textScale*in.scale, 1)
	}
	from, owned := 0, false // where the piece's text starts, and whether that is in this node
	mayBreak := func(at int) {
		if owned {
			l.run.Text = content[from:at]
		}
		l.mayBreak()
		from, owned = at, false
	}
	plain := s.TextTransform == "" && !in.breaksAnywhere
	for i, r := range content {
		switch {
		case plain && owned && 'a' <= r && r <= 'z' && 'a' <= l.last && l.last <= 'z': // most of any text
			width := (face.Advance(r)+face.Kerning(l.last, r))*size + s.LetterSpacing
			l.line, l.piece, l.last = l.line+width, l.piece+width, r
			continue
		case r == '\n' && in.keepsLines:
			mayBreak(i)
			l.endLine()
			continue
		case r == hole:
			if !in.noWrap {
				mayBreak(i)
			}
			continue
		case r <= ' ':
			width := (face.Advance(' ')+face.Kerning(l.last, ' '))*size + s.LetterSpacing + s.WordSpacing
			if s.KeepsSpaces {
				l.space += width
			} else if l.last != ' ' && l.last != 0 {
				l.space = width
			}
			if !in.noWrap {
				mayBreak(i)
			}
			if l.last != 0 {
				l.last = ' '
			}
			continue
		case !in.noWrap && (in.breaksAnywhere || breaksBetween(l.last, r)):
			mayBreak(i)
		}
		switch {
		case s.TextTransform == "":
		case s.TextTransform == "uppercase", s.TextTransform == "capitalize" && l.last <= ' ':
			r = unicode.ToUpper(r)
		case s.TextTransform == "lowercase":
			r = unicode.ToLower(r)
		}
		if l.run.Node == nil && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			l.run.Node, l.run.NoWrap, owned = in.Node, in.noWrap, true
		}
		l.soft = l.soft || !in.noWrap && (in.breaksToFit || in.breaksAnywhere)
		l.advance((face.Advance(r)+face.Kerning(l.last, r))*size + s.LetterSpacing)
		l.last = r
	}
	if owned {
		l.run.Text = content[from:]
	}
}

// breaksBetween reports whether a line may break between two characters that are not spaces.
// For ASCII it is Chromium's own table. Beyond the alphabets that use spaces it says yes, which can only understate a width.
func breaksBetween(before, after rune) bool {
	if before <= unicode.MaxASCII && after <= unicode.MaxASCII {
		switch {
		case before == '-' || before == '?':
			return !strings.ContainsRune(`!"'),./:;?]}`, after)
		case after == '(' || after == '[' || after == '{' || after == '<':
			return strings.ContainsRune(`!"#%&)*+,.:;=>\]|}~`, before)
		}
		return false
	}
	return before == '-' || before == '\u00ad' || endsPiece(before) || endsPiece(after)
}

func endsPiece(r rune) bool {
	const lastAlphabet = 0x6ff // Arabic
	return r > lastAlphabet && !unicode.In(r, unicode.Latin, unicode.Sc, unicode.Mn) && r != '’' && r != '−' && r != '\u202f'
}
