package recolor

import (
	"math"
	"strconv"
	"strings"

	"widgetlint/internal/model/color"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// option is one thing that could be written for a paint.
type option struct {
	text    string
	colors  themed[color.Color]
	exact   bool   // the host has this very colour in this role
	literal bool   // it is a palette stop, the same in every theme
	ramp    string // it is this ramp's class
	remove  bool   // it is no definition at all, since the host has the variable
}

// varies reports whether the option differs between a host's themes.
func (o *option) varies(themes int) bool { return themes > 1 && o.colors[0] != o.colors[1] }

// themeList is an environment's themes in a form that can be compared. The second may be "".
type themeList themed[spec.Theme]

func listOf(themes []spec.Theme) (list themeList) {
	copy(list[:], themes)
	return list
}

func (l *themeList) all() []spec.Theme {
	if l[1] == "" {
		return l[:1]
	}
	return l[:]
}

// writer spells options for one colour.
type writer struct {
	host   *style.Host
	themes themeList
	design spec.Theme
	old    color.Color
	image  bool // the old colour must show where there is no host
}

func (w writer) reference(s style.Suggestion, fallback color.Color) string {
	if w.image {
		return s.VarOr(fallback)
	}
	return s.Var()
}

func (w writer) variable(s style.Suggestion) option {
	o := option{text: w.reference(s, w.old)}
	for i, theme := range w.themes.all() {
		o.colors[i] = s.In(theme)
	}
	return o
}

func (w writer) stop(c color.Color) []option {
	if c = c.WithA(w.old.A()); w.image && color.Gap(c, w.old) > picture.SameColor {
		return nil
	}
	return []option{{text: strings.ToUpper(c.String()), colors: themed[color.Color]{c, c}, literal: true}}
}

// mix returns a share of base in one of the host's variables. The variable makes it follow
// the theme, however the host switches: with text it darkens on a light page and lightens on a dark one.
func (w writer) mix(base color.Color, percent int, s style.Suggestion) []option {
	share := float64(percent) / 100
	undo := func(wanted, own uint8) uint8 {
		return uint8(min(max((float64(wanted)-share*float64(own))/(1-share), 0), 255) + .5)
	}
	r, g, b := w.old.RGB()
	baseR, baseG, baseB := base.RGB()
	fallback := color.RGBA(undo(r, baseR), undo(g, baseG), undo(b, baseB), 255)
	if w.image && color.Gap(base.Over(fallback, share), w.old) > picture.SameColor {
		return nil
	}
	o := option{text: colorMix(strings.ToUpper(base.String()), percent, w.reference(s, fallback))}
	for i, theme := range w.themes.all() {
		o.colors[i] = base.Over(s.In(theme), share)
	}
	return []option{o}
}

// gray returns the mix of the host's text and page that is as light as the old colour.
func (w writer) gray() option { return w.grayOf(2) }

// grayOf is like gray, with at least a percentage of the text's colour.
func (w writer) grayOf(least int) option {
	text, page := w.host.Foreground(), w.host.PageVariable()
	percent := shareFor(w.old, text.In(w.design), page.In(w.design), least, 98)
	o := option{text: colorMix(w.reference(text, w.old), percent, w.reference(page, w.old))}
	for i, theme := range w.themes.all() {
		o.colors[i] = text.In(theme).Over(page.In(theme), float64(percent)/100)
	}
	return o
}

// tint returns the mix of base and the page that is as light as the old colour.
func (w writer) tint(base color.Color) []option {
	page, least := w.host.PageVariable(), 12 // less would lose its hue on a dark page
	if w.design == spec.Dark {
		least = 20
	}
	return w.mix(base, shareFor(w.old, base, page.In(w.design), least, 70), page)
}

// shades returns the mixes of base and the text colour, the one nearer to the old colour first.
func (w writer) shades(base color.Color) []option {
	const bright, deep = 70, 45
	text := w.host.Foreground()
	if shareFor(w.old, base, text.In(w.design), deep, bright) < (bright+deep)/2 {
		return append(w.mix(base, deep, text), w.mix(base, bright, text)...)
	}
	return append(w.mix(base, bright, text), w.mix(base, deep, text)...)
}

// faded returns an option at the old colour's opacity.
func faded(o option, alpha uint8) option {
	o.text = colorMix(o.text, int(math.Round(float64(alpha)/2.55)), "transparent")
	o.colors = themed[color.Color]{o.colors[0].WithA(alpha), o.colors[1].WithA(alpha)}
	return o
}

func colorMix(first string, percent int, second string) string {
	return "color-mix(in srgb," + first + " " + strconv.Itoa(percent) + "%," + second + ")"
}

// shareFor returns the percentage of base in a mix with other that makes it as light as wanted, within bounds.
func shareFor(wanted, base, other color.Color, least, most int) int {
	from := other.Look().L
	share := (wanted.Look().L - from) / (base.Look().L - from)
	if math.IsNaN(share) {
		return least
	}
	return int(math.Round(min(max(100*share, float64(least)), float64(most))))
}

// ForRamp returns a colour of a ramp that suits a kind of mark in both themes.
func ForRamp(host *style.Host, ramp string, kind picture.Kind, labelled bool) string {
	middle := host.Colors.Middle(ramp).Color
	w := writer{host: host, themes: listOf(host.Themes), design: spec.Light, old: middle}
	switch {
	case host.Foreground().Name == "" || host.PageVariable().Name == "": // there is no variable to mix with
		if labelled {
			return colorMix(strings.ToUpper(middle.String()), 15, "transparent")
		}
		return colorMix(strings.ToUpper(middle.String()), 70, "currentColor")
	case kind == picture.Text:
		return w.shades(middle)[0].text
	case labelled:
		w.old = host.Colors.Ramp(ramp)[0].Color
		return w.tint(middle)[0].text
	}
	return w.stop(middle)[0].text
}
