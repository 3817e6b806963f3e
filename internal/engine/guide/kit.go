package guide

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"widgetlint/internal/engine"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// kit is what a host offers to a pattern.
type kit struct {
	host  *style.Host
	width int

	text, quiet, surface, line string // CSS colours
	accent, good, bad          string
	ramp                       string // the accent's ramp, if a class paints with it
	chartLibrary               string // the address of Chart.js, if it can be loaded
	summaries                  bool   // HTML starts with a summary for screen readers
}

// The hues that the patterns look for among a host's own colours.
var (
	blue  = color.RGBA(50, 120, 220, 255)
	green = color.RGBA(30, 140, 60, 255)
	red   = color.RGBA(210, 50, 50, 255)
)

// kitsFor returns the kits to try, from the richest to the plainest. A config or a host's colours may rule out the first.
func kitsFor(e *engine.Engine) []kit {
	h := e.Host
	_, canHide := h.Class("sr-only")
	plain := kit{
		host: h, width: int(e.Width),
		text: h.Foreground().Var(), quiet: quietText(h).Var(), surface: h.Surface().Var(), line: hairline(h),
		chartLibrary: spec.PackageAddress("chart.js@4.4.1/dist/chart.umd.js", h.Sandbox.ScriptOrigins),
		summaries:    canHide && e.Runs("accessible-name"),
	}
	plain.accent, plain.good, plain.bad = plain.text, plain.text, plain.text

	themed := plain
	themed.good, themed.bad = cmp.Or(textLike(h, green), plain.text), cmp.Or(textLike(h, red), plain.text)
	themed.accent = cmp.Or(accentOf(h), plain.text)

	rich, ramp := themed, h.Colors.Nearest(blue).Ramp
	if h.Diagram.RampClass != "" {
		rich.ramp = ramp
	}
	if rich.accent == plain.text && len(h.Palette.Ramps) > 0 {
		rich.accent = h.Colors.Middle(ramp).Color.String()
	}

	// These show whatever the host's variables are.
	inherited := plain
	inherited.text, inherited.quiet, inherited.surface = "currentColor", "currentColor", "transparent"
	inherited.accent, inherited.good, inherited.bad = "currentColor", "currentColor", "currentColor"
	return []kit{rich, themed, plain, inherited}
}

// leastContrast returns the contrast that a colour has on the page, in its worse theme.
func leastContrast(h *style.Host, s style.Suggestion) float64 {
	least := math.Inf(1)
	for _, theme := range h.Themes {
		page := h.PageColor(theme)
		least = min(least, color.Contrast(s.In(theme).Over(page, 1), page))
	}
	return least
}

// quietText returns the faintest gray in which small text is still easy to read.
func quietText(h *style.Host) style.Suggestion {
	const easy = 4.5
	quiet := h.Foreground()
	for _, s := range h.Suggestions(style.TextRole) {
		if ratio := leastContrast(h, s); !s.Hued() && ratio >= easy && ratio < leastContrast(h, quiet) {
			quiet = s
		}
	}
	if quiet.Name == "" {
		return h.SecondaryForeground()
	}
	return quiet
}

// hairline returns the colour of a faint border that shows in every theme.
func hairline(h *style.Host) string {
	const shows = 1.12
	if s := h.Hairline(); leastContrast(h, s) >= shows {
		return s.Var()
	}
	return "color-mix(in srgb,currentColor 15%,transparent)"
}

// huedText returns the host's text colours that plainly have a hue, and can be read in every theme.
func huedText(h *style.Host) []style.Suggestion {
	const readable, vivid = 3.5, .05
	return slices.DeleteFunc(slices.Clone(h.Suggestions(style.TextRole)), func(s style.Suggestion) bool {
		return s.Color.Look().Chroma < vivid || leastContrast(h, s) < readable
	})
}

// textLike returns a text variable in a hue, or "". The accent is left out, since it means neither good nor bad.
func textLike(h *style.Host, hue color.Color) string {
	accent := accentOf(h)
	for _, s := range huedText(h) {
		if s.Color.Look().HueGap(hue.Look()) < 25*color.Degree && s.Var() != accent {
			return s.Var()
		}
	}
	return ""
}

// accentOf returns the variable that the host draws attention with, or "".
func accentOf(h *style.Host) string {
	hued := huedText(h)
	for _, word := range []string{"accent", "brand", "primary", "link", "info"} {
		if i := slices.IndexFunc(hued, func(s style.Suggestion) bool { return strings.Contains(s.Name, word) }); i >= 0 {
			return hued[i].Var()
		}
	}
	if series := seriesOf(h); series != nil {
		return series[0].Var()
	}
	return ""
}

// seriesOf returns the app's own chart colours that show in every theme.
func seriesOf(h *style.Host) []style.Suggestion {
	return slices.DeleteFunc(slices.Clone(h.Suggestions(style.SeriesRole)), func(s style.Suggestion) bool { return leastContrast(h, s) < 1.5 })
}

// fill puts the host's values in the place of a pattern's {names}.
func (k kit) fill(pattern string) string {
	medium := slices.MinFunc(k.host.Weights, func(a, b int) int { return max(a-550, 550-a) - max(b-550, 550-b) })
	radius := "8px"
	for _, name := range []string{"--radius", "--radius-md", "--border-radius-md"} {
		if k.host.Offers(name) {
			radius = k.host.Reference(name)
		}
	}
	return strings.NewReplacer(
		"{text}", k.text, "{quiet}", k.quiet, "{surface}", k.surface, "{line}", k.line,
		"{accent}", k.accent, "{good}", k.good, "{bad}", k.bad, "{medium}", strconv.Itoa(medium), "{radius}", radius,
	).Replace(pattern)
}

// summary returns the line that tells a screen reader what an HTML widget shows, if the config asks for one.
func (k kit) summary(sentence string) string {
	if !k.summaries {
		return ""
	}
	return `<h2 class="sr-only">` + sentence + "</h2>\n"
}

// styles reports whether the host's profile has rules for all of some selectors.
func (k kit) styles(selectors ...string) bool {
	return !slices.ContainsFunc(selectors, func(selector string) bool { return !strings.Contains(k.host.Stylesheet, selector) })
}
