package diagram

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"widgetlint/internal/color"
	"widgetlint/internal/markup"
	"widgetlint/internal/scene"
	"widgetlint/internal/style"
	"widgetlint/rules"
	"widgetlint/spec"
)

// TextContrast flags text that cannot be read in one of the themes.
var TextContrast = &rules.Rule{
	ID:      "text-contrast",
	Summary: "Text under 2:1 (an error) or 3:1 (a warning) against what is behind it, in either theme",
	Reason:  "A model sees neither theme. Dark text on the host's dark page, or the host's light text on a pale card, is simply gone.",
	Allows: "Text over what cannot be known: an image, a gradient, a positioned sibling, anything that a script builds. " +
		"The host's own text colours on its own surfaces, down to 2:1. Dimmed text is at most a warning.",
	Severity: rules.Error,
	Impact:   rules.Broken,
	Example: rules.Example{
		Bad:  `<div style="background:#E1F5EE">All checks passed</div>`,
		Good: `<div style="background:#E1F5EE;color:#085041">All checks passed</div>`,
	},
	Advice: rules.Say("All text must read in every theme. Never put a variable's colour on a literal background, or a literal on a variable's."),
	Check:  checkContrast,
}

const (
	unreadable = 2
	faint      = 3
)

// sighting is a text as it shows in one theme.
type sighting struct {
	theme   spec.Theme
	ink     style.Paint
	opacity float64
	paper   style.Backdrop
	ratio   float64
}

func see(theme spec.Theme, ink style.Paint, opacity float64, paper style.Backdrop) sighting {
	s := sighting{theme, ink, opacity, paper, math.Inf(1)}
	if ink.Kind == style.Solid && ink.Color.A > 0 && paper.Known && opacity > .05 {
		s.ratio = color.Contrast(ink.Color.Over(paper.Color, opacity), paper.Color)
	}
	return s
}

func checkContrast(p *rules.Pass) {
	styles := p.Styles()
	var seen []sighting
	for _, n := range p.Doc.Written() {
		if n.Space != markup.HTML || n.Is("option", "canvas") || !n.OwnsWords() {
			continue
		}
		seen = seen[:0]
		for _, theme := range p.Host.Themes {
			if c := styles.In(n, theme); c.Shown() && c.FontSize != 0 {
				seen = append(seen, see(theme, c.Color, c.Opacity, styles.Behind(n, theme)))
			}
		}
		if isFaint(seen) && !p.ForScreenReaders(n) && n.Closest("canvas") == nil && styles.Value(n, "text-fill-color") == nil {
			judgeContrast(p, n, n.ShownText(), seen)
		}
	}
	for _, s := range p.Scenes() {
		for _, label := range s.Labels {
			var lastJudged *markup.Node
			for _, run := range label.Runs {
				if !label.Measured() || !markup.HasWords(run.Text) || !run.Box.Sane() || run.Element == lastJudged {
					continue
				}
				seen = seen[:0]
				for _, theme := range p.Host.Themes {
					if c := run.In(theme); c.Shown() {
						seen = append(seen, seeRun(s, label, run, theme, styles.Behind(s.Root, theme)))
					}
				}
				if lastJudged = run.Element; isFaint(seen) {
					at := run.Element
					if label.Use != nil {
						at = label.Use
					}
					judgeContrast(p, at, strings.TrimSpace(run.Text), seen)
				}
			}
		}
	}
}

func seeRun(s *scene.Scene, label *scene.Label, run scene.Run, theme spec.Theme, page style.Backdrop) sighting {
	c, paper := run.In(theme), s.Behind(label, run.Box.Center(), theme, page)
	fill := see(theme, c.Fill, c.FillOpacity*c.Opacity, paper)
	// A halo that stands out from the letters makes them readable on anything.
	if c.Stroke.Kind == style.Solid && c.StrokeWidth >= 2 && color.Contrast(c.Fill.Color.Opaque(), c.Stroke.Color.Opaque()) >= faint {
		fill.ratio = math.Inf(1)
	}
	return fill
}

func isFaint(seen []sighting) bool {
	return slices.ContainsFunc(seen, func(s sighting) bool { return s.ratio < faint })
}

func judgeContrast(p *rules.Pass, n *markup.Node, text string, seen []sighting) {
	worst := slices.MinFunc(seen, func(a, b sighting) int { return cmp.Compare(a.ratio, b.ratio) })
	control := n.Closest("button", "fieldset")
	dimmed := worst.opacity*worst.ink.Color.Alpha() <= .95 || control != nil && control.Attr("disabled") != nil
	inkThemed, paperThemed := p.Styles().Themed(worst.ink.From) && worst.ink.From.Exists(), p.Styles().Themed(worst.paper.From)
	if inkThemed && paperThemed && worst.opacity > .95 && (worst.ratio >= unreadable || prescribedPair(worst)) {
		return
	}
	themes := "the " + string(worst.theme) + " theme"
	if len(seen) > 1 && seen[0].ratio < faint && seen[1].ratio < faint {
		themes += ", and is faint in the other too"
	}
	problem := rules.Problem{
		Span: n.Tag,
		Message: fmt.Sprintf("%s has a contrast of %.1f:1 in %s: %s on %s", rules.Quote(text), math.Floor(10*worst.ratio)/10, themes,
			worst.ink.Color.Over(worst.paper.Color, worst.opacity), worst.paper.Color),
		Hint: contrastHint(p, n, seen, worst),
		Mild: dimmed || worst.ratio >= unreadable,
	}
	for i, from := range []style.Declaration{worst.ink.From, worst.paper.From} {
		if from.Written() && !n.Tag.Contains(from.Span()) {
			problem.Related = append(problem.Related, rules.Mention{Span: from.Span(), Message: [...]string{"its colour", "its background"}[i]})
		}
	}
	p.Report(problem)
}

// prescribedPair reports whether ink and paper are a host's two variables for one meaning, such as
// success. They are right by definition, whatever values the profile has had to assume for them.
func prescribedPair(s sighting) bool {
	if !s.paper.From.Written() || !s.ink.From.Written() {
		return false
	}
	ink, paper := s.ink.From.Text(), s.paper.From.Text()
	return strings.Contains(ink, "text-") && strings.Replace(ink, "text-", "background-", 1) == paper
}

// contrastHint proposes a colour that reads in every theme on what is behind the text now.
func contrastHint(p *rules.Pass, n *markup.Node, seen []sighting, worst sighting) string {
	reads := func(ink func(spec.Theme) color.Color) bool {
		return !slices.ContainsFunc(seen, func(s sighting) bool {
			return s.paper.Known && color.Contrast(ink(s.theme).Over(s.paper.Color, 1), s.paper.Color) < faint
		})
	}
	if worst.opacity <= .95 && color.Contrast(worst.ink.Color.Over(worst.paper.Color, 1), worst.paper.Color) >= faint {
		return "do not dim text with opacity; for quiet text use " + p.Host.QuietInk().Var()
	}
	property := "color"
	if n.Space == markup.SVG {
		property = "fill"
		if worst.paper.Color == color.Black && !worst.paper.From.Exists() {
			return "paint the shape behind it, which is black for lack of a fill"
		}
		if meant, ok := color.Hex(n.Get("fill")); ok && !worst.ink.From.Written() && reads(func(spec.Theme) color.Color { return meant }) && p.Module.Pictorial() {
			return `its class overrides the fill attribute; write style="fill:` + meant.String() + `"`
		}
	}
	for _, variable := range []style.Suggestion{p.Host.Nearest(worst.ink.Color, style.TextRole), p.Host.Ink()} {
		if reads(func(theme spec.Theme) color.Color { return p.Host.VariableColor(variable.Name, theme) }) {
			return `write style="` + property + ":" + variable.Var() + `"`
		}
	}
	// Then the background is a literal, and the same in both themes.
	if stop, ok := p.Host.Colors.Stop(worst.paper.Color); ok && (n.Space == markup.HTML || p.Host.Diagram.RampClass == "") {
		stops := p.Host.Palette.Ramps[stop.Ramp].List()
		for _, hex := range []string{stops[len(stops)-1], stops[0]} {
			if c, _ := color.Hex(hex); reads(func(spec.Theme) color.Color { return c }) {
				return `write style="` + property + ":" + hex + `", from the ramp of its background`
			}
		}
	}
	if class := p.Host.Diagram.ClassFor(p.Host.Colors.Nearest(worst.paper.Color).Ramp); n.Space == markup.SVG && class != "" && worst.paper.Color.Look().Chromatic() {
		return `put the shape and the label in <g class="` + class + `">, and remove their own fills`
	}
	return "make what is behind it " + p.Host.Nearest(worst.paper.Color, style.BackgroundRole).Var() + ", and the text " + p.Host.Ink().Var()
}
