package color

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/recolor"
	"widgetlint/internal/model"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/live"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/script/eval"
	"widgetlint/internal/model/style"
	"widgetlint/rules"
)

// TextContrast flags text that cannot be read in one of the themes.
var TextContrast = &engine.Rule{
	Rule: rules.Rule{
		ID:      recolor.TextRuleID,
		Concern: rules.Color,
		Summary: "Text under 2:1 (an error) or 3:1 (a warning) against what is behind it, in either theme: " +
			"at first, as a placeholder, in a later tab, or as a script builds, restyles or draws it",
		Reason: "A model sees neither theme. Dark text on the host's dark page, or the host's light text on a pale card, is simply gone.",
		Allows: "A spoiler: text in its background's colour that cannot be selected. " +
			"Text over what cannot be known: an image, a gradient, a positioned box or `::before` under it, " +
			"a colour that a script computes. " +
			"Text that is clipped away, hidden for screen readers, or readable by its outline. A canvas that paints its own background. " +
			"The host's own text colours on its own surfaces, down to 2:1. Dimmed text is at most a warning.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Fix:      rules.UnsafeFix,
		Takes:    []rules.Option{recolor.MinContrast.Describe()},
		Example: rules.Example{
			Bad:  `<div style="background:#E1F5EE">All checks passed</div>`,
			Good: `<div style="background:#E1F5EE;color:#085041">All checks passed</div>`,
		},
	},
	Needs: model.Code | model.Styles | model.Places,
	Advice: func(s engine.Setup) string {
		advice := "All text must read in every theme"
		if l := limitsOf(s); l.unreadable > picture.Unreadable {
			advice += fmt.Sprintf(", with a contrast of %g:1 or more", l.unreadable)
		}
		return advice + ". Never put a variable's colour on a literal background, or a literal on a variable's."
	},
	Check: checkContrast,
}

// faintText is a text in one colour. It is reported once, in however many states it shows.
type faintText struct {
	tag   int
	color color.Color
}

func checkContrast(p *engine.Pass) {
	reported, ratios := map[faintText]bool{}, limitsOf(p.Setup)
	judge := func(m *picture.Mark) {
		m, faint := ratios.staysFaint(p, m)
		if !faint || m.Views[m.FaintestTheme()].Concealed() {
			return
		}
		n := m.Element
		key := faintText{n.Tag.Start, m.Views[m.FaintestTheme()].Paint.Color}
		switch {
		case m.Label != nil:
			reported[key] = ratios.judge(p, m, cmp.Or(m.Label.Use, n), engine.Quote(strings.TrimSpace(m.Words)))
		case reported[key] || p.Styles().OutOfSight(n):
		case isPlaceholder(m):
			reported[key] = ratios.judge(p, m, n, "the placeholder "+engine.Quote(m.Words))
		case n.Doc.Piece && n.Attr(eval.PartAttribute) != nil:
			reported[key] = ratios.judge(p, m, n, "the text of the chart's "+engine.Brief(n.Get(eval.PartAttribute)))
		case n.Space == markup.SVG || n.Closest("canvas") == nil || n.Attr(live.SiteAttribute) != nil: // drawn there in a run
			reported[key] = ratios.judge(p, m, n, engine.Quote(n.ShownText()))
		}
	}
	texts := p.Picture.Texts()
	for i := range texts {
		if !texts[i].Latent {
			judge(&texts[i])
		}
	}
	p.Picture.Placeholders(judge)
	if p.Picture.LaterTexts(judge); p.ScriptsCutShort() {
		p.Skip("its scripts do too much to be followed, so what they build is not known")
	}
}

// staysFaint reports whether a text is faint in a theme in which no outline or dimmed background makes it readable.
// It returns the text without the themes in which one does.
func (l limits) staysFaint(p *engine.Pass, m *picture.Mark) (_ *picture.Mark, faint bool) {
	for i := range p.Themes {
		switch {
		case !l.isFaint(&m.Views[i]):
		case p.Picture.ReadsByOutline(m, i), !l.isFaint(new(p.Picture.Composited(m, i))):
			m = new(*m) // the picture's own is shared
			m.Views[i].Haloed = true
		default:
			faint = true
		}
	}
	return m, faint
}

func isPlaceholder(m *picture.Mark) bool { return m.Label == nil && m.Words != "" }

// limits are the ratios under which a text is an error, and under which it is reported at all.
type limits struct{ unreadable, faint float64 }

func limitsOf(s engine.Setup) limits {
	least := float64(recolor.MinContrast.Or(s, picture.Unreadable))
	return limits{least, max(least, picture.Readable)}
}

func (l limits) isFaint(v *picture.View) bool { return v.Contrast() < l.faint }

// judge reports a faint text unless it is excused, and says whether it has.
func (l limits) judge(p *engine.Pass, m *picture.Mark, n *markup.Node, subject string) bool {
	theme := m.FaintestTheme()
	worst, shown := &m.Views[theme], p.Picture.Composited(m, theme)
	ratio := shown.Contrast()
	control := n.Closest("button", "fieldset")
	dimmed := worst.Opacity*worst.Paint.Color.Alpha() <= .95 || control != nil && control.Attr("disabled") != nil
	bothThemed := p.Styles().Themed(worst.Paint.From) && worst.Paint.From.Exists() && p.Styles().Themed(worst.Behind.From)
	if bothThemed && worst.Opacity > .95 && (ratio >= l.unreadable || prescribedPair(worst)) {
		return false
	}
	themes := "the " + string(p.Themes[theme]) + " theme"
	if l.isFaint(&m.Views[0]) && l.isFaint(&m.Views[1]) {
		themes += ", and is faint in the other too"
	}
	ink := shown.Color().String()
	problem := engine.Problem{
		Span: n.Tag,
		Message: subject + " has a contrast of " + strconv.FormatFloat(math.Floor(10*ratio)/10, 'f', 1, 64) + ":1 in " + themes +
			": " + ink + " on " + shown.Behind.Color.String(),
		Subject: ink, Behind: shown.Behind.Color, WarnOnly: dimmed || ratio >= l.unreadable,
	}
	if isPlaceholder(m) {
		problem.Hint = placeholderHint(p, m)
	} else {
		problem.Fault = recolor.FaintText{Mark: m, Theme: theme}
	}
	for i, from := range []style.Declaration{worst.Paint.From, worst.Behind.From} {
		if from.Written() && !n.Tag.Contains(from.Span()) {
			problem.Related = append(problem.Related, engine.Mention{
				Span: from.Span(), Message: [...]string{"its colour", "its background"}[i],
			})
		}
	}
	p.Report(problem)
	return true
}

// placeholderHint names the host's quiet text colour or, on a field where that would not read, the field's own.
func placeholderHint(p *engine.Pass, m *picture.Mark) string {
	quiet := p.Host.SecondaryForeground().Var()
	if !p.Styles().Themed(m.Views[0].Behind.From) {
		quiet = "inherit"
	}
	return "give its ::placeholder color: " + quiet + ", and no opacity"
}

// prescribedPair reports whether a text and its background are a host's two variables for one meaning,
// such as success. They are right by definition, whatever values the profile has had to assume for them.
func prescribedPair(v *picture.View) bool {
	if !v.Behind.From.Written() || !v.Paint.From.Written() {
		return false
	}
	foreground, background := v.Paint.From.Text(), v.Behind.From.Text()
	return strings.Contains(foreground, "text-") && strings.Replace(foreground, "text-", "background-", 1) == background
}
