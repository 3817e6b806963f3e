package style

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/base/memo"
	"widgetlint/internal/base/span"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/css"
	"widgetlint/spec"
)

// browserSheet is the part of a browser's default styles that bears on a rule.
const browserSheet = `
[hidden], dialog:not([open]), details:not([open]) > :not(summary), datalist, input[type=hidden] { display: none }
small, sub, sup { font-size: smaller }
h5 { font-size: .83em }
h6 { font-size: .67em }
code, kbd, pre, samp, tt { font-family: monospace }
button, input, select, textarea { letter-spacing: 0; word-spacing: 0; text-transform: none }
mark { background: yellow; color: black }
`

// Host is a profile whose CSS is parsed on first use. Any number of widgets may share it at once.
type Host struct {
	*spec.Host
	Colors *color.Palette
	// VariableNames is the profile's, worked out once. The list is shared.
	VariableNames func() []string

	offered     *Host // for an unapplied host, the one that has the variables
	unapplied   memo.Table[bool, *Host]
	browser     []rule
	pages       memo.Table[Column, []rule]
	shadowsIn   []css.Selector
	ramps       memo.ByName[[]rule]
	classes     memo.ByName[*Block]
	variables   memo.ByName[[]css.Value]
	defines     memo.ByName[bool]
	spaces      memo.ByName[string]
	light, dark memo.ByName[color.Color]
	suggestions memo.Table[Role, []Suggestion]
	nearest     memo.Table[roleColor, Suggestion]
}

type roleColor struct {
	color color.Color
	role  Role
}

// NewHost prepares a profile for the cascade.
func NewHost(profile *spec.Host) *Host {
	return &Host{
		Host: profile, Colors: paletteOf(profile), VariableNames: sync.OnceValue(profile.VariableNames),
		browser:   hostRules(browserSheet, DefaultColumn),
		shadowsIn: css.ParseSelectors(hostValues(profile.ShadowSelector), nil),
	}
}

// paletteOf returns the host's palette. One without any still needs names for hues.
func paletteOf(profile *spec.Host) *color.Palette {
	if len(profile.Palette.Ramps) > 0 {
		return color.NewPalette(profile.Palette)
	}
	return color.NewPalette(profile.Palette).WithHuesOf(spec.AnyHost().Palette)
}

// hostValues parses a profile's CSS. What is nested past the limit is dropped like any other invalid CSS.
func hostValues[S ~string](text S) []css.Value {
	parsed, _ := css.Parse(string(text))
	return parsed.Values
}

func hostRules(text string, column Column) []rule {
	r := sheetReader{
		reader: css.NewReader(nil), column: column, blocks: arena.Of[Block](nil),
		template: Block{Origin: HostSheet, Source: span.Plain(text)},
	}
	r.read(r.reader.Sheet(hostValues(text)), nesting{themes: BothThemes})
	return slices.DeleteFunc(r.rules, func(r rule) bool { return r.Themes == 0 })
}

// applyHost gives the elements the host's rules. Of two that weigh the same the later wins, and a widget's own comes later still.
func (c *cascade) applyHost(rules []rule, level int, index *elementIndex, m *matcher) {
	const beforeClasses = -1 << 30
	order := beforeClasses
	for _, r := range rules {
		order += len(r.Declarations)
		if !slices.ContainsFunc(r.Selectors, func(s css.Selector) bool { return len(index.candidates(&s)) > 0 }) {
			continue
		}
		ranked := level
		if r.layer > 0 {
			ranked = attributeLevel + r.layer
		}
		entries := appendEntries(c.store.Reserve(len(r.Declarations)), r.Block, ranked, order-len(r.Declarations))
		c.apply(r.Selectors, entries, index, m)
	}
}

// pageRules returns the host's own stylesheet, whose media queries depend on the width.
func (h *Host) pageRules(column Column) []rule {
	return h.pages.Get(column, func() []rule {
		app := h.App.Rules
		if app != "" && h.Page != "" { // the body's colour is the page, and no surface of the widget's
			app += "html, body { background: none }\n"
		}
		return hostRules(h.NativeControls.Rules()+app+h.Stylesheet+h.appliedVariables(), column)
	})
}

func (h *Host) rampRules(ramp string) []rule {
	return h.ramps.Get(ramp, func() []rule { return hostRules(h.RampRules(ramp), DefaultColumn) })
}

// class returns what one of the host's classes declares, or nil.
func (h *Host) class(name string) *Block {
	text, ok := h.Class(name)
	if !ok {
		return nil
	}
	return h.classes.Get(name, func() *Block {
		return &Block{
			Origin: HostSheet, Themes: BothThemes, Source: span.Plain(string(text)),
			Declarations: css.NewReader(nil).Block(hostValues(text)).Declarations,
		}
	})
}

// ClassFontSize returns the font size that one of the host's classes sets, or NaN.
func (h *Host) ClassFontSize(class string) float64 {
	if b := h.class(class); b != nil {
		for _, d := range b.Declarations {
			if d.Property == "font-size" && len(d.Values) == 1 {
				return DefaultColumn.FontSize(&d.Values[0], rootFontSize)
			}
		}
	}
	return math.NaN()
}

// Color returns what a CSS colour, which may use the host's variables, is in a theme.
func (h *Host) Color(text string, theme spec.Theme) Paint { return paintIn(h.substitute(text), theme) }

// substitute returns a value with the host's variables put in. It is nil if one of them is not known.
func (h *Host) substitute(text string) []css.Value {
	values, _ := newScope(&Styles{Env: cmp.Or(h.offered, h).Env()}, nil).substitute(hostValues(text), 0)
	return values
}

func paintIn(values []css.Value, theme spec.Theme) Paint {
	if len(values) == 1 {
		if paint, ok := readPaint(&values[0], theme, color.Black); ok {
			return paint
		}
	}
	return Paint{Kind: Unknown}
}
