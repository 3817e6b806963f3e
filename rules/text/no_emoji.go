package text

import (
	"slices"
	"strings"
	"unicode/utf8"

	"widgetlint/internal/base/span"
	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/rules"
)

// NoEmoji flags emoji.
var NoEmoji = &engine.Rule{
	Rule: rules.Rule{
		ID:       "no-emoji",
		Concern:  rules.Text,
		Summary:  "An emoji in text, in a script's string or in CSS `content`",
		Reason:   "Emoji ignore the theme and the font size, and look different on every system.",
		Allows:   "Arrows, ticks, ©, ™, and maths signs in their text style. Emoji in code that the widget shows, where they are data.",
		Severity: rules.Error,
		Impact:   rules.Guideline,
		Fix:      rules.UnsafeFix,
		Example:  rules.Example{Bad: "<p>Launch 🚀</p>", Good: "<p>Launch</p>"},
		Streams:  true,
	},
	Advice: engine.Say("No emoji. Plain signs such as → ↗ ✓ are fine."),
	Check:  checkEmoji,
}

const (
	textStyle  = '\uFE0E'
	emojiStyle = '\uFE0F'
	joiner     = '\u200D'
	keycap     = '\u20E3'
)

// pictures are drawn in colour unless the text style is asked for: Unicode's
// Emoji_Presentation, and the other pictographs that only emoji fonts have.
var pictures = [][2]rune{
	{0x231A, 0x231B}, {0x23E9, 0x23EC}, {0x25FD, 0x25FE}, {0x2648, 0x2653}, {0x1F191, 0x1F19A}, {0x1F1E6, 0x1F1FF},
	{0x1F201, 0x1F251}, {0x1F300, 0x1F64F}, {0x1F680, 0x1F6FF}, {0x1F7E0, 0x1F7F0}, {0x1F90C, 0x1F9FF}, {0x1FA70, 0x1FAFF},
}

const scatteredPictures = "⏰⏳☔☕♿⚓⚡⚪⚫⚽⚾⛄⛅⛎⛔⛪⛲⛳⛵⛺⛽✅✊✋✨❌❎❓❔❕❗➕➖➗➰➿⬛⬜⭐⭕🀄🃏🆎"

func isPicture(r rune) bool {
	inBlock := func(block [2]rune) bool { return block[0] <= r && r <= block[1] }
	return r >= pictures[0][0] && strings.ContainsRune(scatteredPictures, r) || slices.ContainsFunc(pictures, inBlock)
}

func checkEmoji(p *engine.Pass) {
	for n := range texts(p) {
		if mayHoldEmoji(n.Data.Value) && !inCode(n) {
			reportEmoji(p, n.Data, true)
		}
	}
	for _, n := range p.Doc.ByName("input", "textarea") {
		for _, name := range []string{"placeholder", "value"} {
			if a := n.Attr(name); a != nil {
				reportEmoji(p, a.Value, true)
			}
		}
	}
	for _, s := range p.Scripts().All {
		for i := range s.Tokens {
			t := &s.Tokens[i]
			if !t.Textual() || s.Handler != nil || showsCode(t.Text) {
				continue
			}
			suspect := mayHoldEmoji(t.Text) || strings.Contains(t.Text, `\u`)
			if suspect && !strings.HasPrefix(s.Callee(i), "log") {
				content := s.Content(i) // a string without words may be a lookup key, so it gets no fix
				reportEmoji(p, content, !strings.Contains(t.Text, "<") && markup.HasWords(content.Value))
			}
		}
	}
	for d := range p.Styles().Declaring("content") {
		for i := range d.Values {
			if v := &d.Values[i]; v.Kind == css.String && !d.Block.Built {
				if from, to := nextEmoji(v.Text, 0); from < to {
					p.Report(emojiProblem(d.SpanOf(v), v.Text[from:to]))
				}
			}
		}
	}
}

func showsCode(markup string) bool {
	return strings.Contains(markup, "<pre") || strings.Contains(markup, "<code")
}

// mayHoldEmoji looks for the bytes that start an emoji, or its style selector, in UTF-8.
func mayHoldEmoji(text string) bool {
	return strings.IndexByte(text, 0xe2) >= 0 || strings.IndexByte(text, 0xef) >= 0 || strings.IndexByte(text, 0xf0) >= 0
}

// signs maps the first character of an emoji that carries meaning to the plain sign that can replace it.
var signs = map[rune]string{
	'✅': "✓", '✔': "✓", '☑': "✓", '❌': "✗", '❎': "✗", '✖': "✗", '⭐': "★", '➕': "+", '➖': "−", '❓': "?", '❗': "!",
	'➡': "→", '⬅': "←", '⬆': "↑", '⬇': "↓", '↗': "↗", '↘': "↘", '▶': "▶", '◀': "◀", '🔺': "▲", '🔻': "▼",
}

// verdicts are emoji that carry meaning and have no plain sign, so no fix removes them.
const verdicts = "🟢🟡🟠🔴🔵🟣⚫⚪🟩🟨🟧🟥🟦👍👎⛔🚫📈📉"

func emojiProblem(at span.Span, emoji string) engine.Problem {
	problem := engine.Problem{
		Span: at, Message: "emoji " + emoji + " ignores the theme and the font", Hint: "remove it, or use a word or a small SVG shape",
	}
	if first, _ := utf8.DecodeRuneInString(emoji); signs[first] != "" {
		problem.Hint = "write the plain sign " + signs[first]
	} else if strings.ContainsRune(verdicts, first) {
		problem.Hint = "say it with a word or a small SVG shape"
	}
	return problem
}

func reportEmoji(p *engine.Pass, text span.Text, editable bool) {
	s := text.Value
	if !mayHoldEmoji(s) {
		return
	}
	from, to := nextEmoji(s, 0)
	// Without words beside it the emoji is all that there is, and removing it would leave an empty button.
	removable := editable && from < to && markup.HasWords(s)
	for ; from < to; from, to = nextEmoji(s, to) {
		problem := emojiProblem(text.Span(from, to), s[from:to])
		first, _ := utf8.DecodeRuneInString(s[from:])
		isValue := strings.HasSuffix(s[:from], ": ") && strings.TrimLeft(s[to:], " \t\r\n") == ""
		if start, end := from, to; editable && signs[first] != "" {
			problem.Fix = edit.Replace(problem.Span, signs[first])
		} else if removable && !isValue && !strings.ContainsRune(verdicts, first) {
			if strings.HasPrefix(s[end:], " ") && (start == 0 || markup.IsSpace(s[start-1])) {
				end++
			} else if strings.HasSuffix(s[:start], " ") && (end == len(s) || markup.IsSpace(s[end])) {
				start--
			}
			problem.Fix = edit.Replace(text.Span(start, end), "")
		}
		p.Report(problem)
	}
}

// nextEmoji returns the first whole emoji in s from an offset on, with its modifiers. The range is empty if there is none.
func nextEmoji(s string, offset int) (from, to int) {
	for from = offset; from < len(s); from = to {
		r, size := utf8.DecodeRuneInString(s[from:])
		if to = from + size; r < utf8.RuneSelf && (to == len(s) || s[to] < utf8.RuneSelf) {
			continue
		}
		next, _ := utf8.DecodeRuneInString(s[to:])
		if isPicture(r) && next != textStyle || next == emojiStyle || next == keycap {
			return from, emojiEnd(s, to, r)
		}
	}
	return from, from
}

func emojiEnd(s string, end int, last rune) int {
	const longest = 64 // bytes; a family of four takes 25
	flagLetter := func(r rune) bool { return 0x1F1E6 <= r && r <= 0x1F1FF }
	for start := end; end < min(len(s), start+longest); {
		r, size := utf8.DecodeRuneInString(s[end:])
		skinOrTag := 0x1F3FB <= r && r <= 0x1F3FF || 0xE0020 <= r && r <= 0xE007F
		modifier := r == emojiStyle || r == joiner || r == keycap || skinOrTag
		joined := last == joiner && r >= 0x2000
		completesFlag := flagLetter(r) && flagLetter(last) && end == start
		if !modifier && !joined && !completesFlag {
			break
		}
		end, last = end+size, r
	}
	return end
}
