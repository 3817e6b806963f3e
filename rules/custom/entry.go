package custom

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"widgetlint/internal/model/color"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// entries is a list under allow or deny.
type entries struct {
	written  []string
	values   []string // see canonical
	patterns []*regexp.Regexp
	hues     []string
}

func parseEntries(c spec.Custom, key string, list []string, host *spec.Host) (e entries, err error) {
	e.written = list
	for i, entry := range list {
		if err := e.add(strings.TrimSpace(entry), host); err != nil {
			return e, c.Place.Key(key).Item(i).Wrap(about(c, key, err))
		}
	}
	return e, nil
}

func (e *entries) add(entry string, host *spec.Host) error {
	if strings.HasPrefix(entry, "/") {
		pattern, err := parsePattern(entry)
		e.patterns = append(e.patterns, pattern)
		return err
	}
	if hue, ok := strings.CutPrefix(entry, "hue:"); ok {
		names := slices.Compact(slices.Sorted(slices.Values(slices.Concat(host.Palette.RampNames(), usualPalette().RampNames()))))
		if e.hues = append(e.hues, strings.TrimSpace(hue)); !slices.Contains(names, strings.TrimSpace(hue)) {
			return fmt.Errorf("unknown hue %q; the hues are %s", hue, strings.Join(names, ", "))
		}
		return nil
	}
	parsed, err := css.Parse(entry)
	if err != nil || len(parsed.Values) == 0 || slices.ContainsFunc(parsed.Values, func(v css.Value) bool { return v.IsDelim(":") || v.IsDelim(";") }) {
		return fmt.Errorf("%q is no CSS value, /pattern/ or hue:NAME", entry)
	}
	e.values = append(e.values, canonical(parsed.Values))
	return nil
}

// parsePattern reads "/…/", with JavaScript's flags i, m and s. Go's patterns run in linear time.
func parsePattern(text string) (*regexp.Regexp, error) {
	end := strings.LastIndexByte(text, '/')
	if !strings.HasPrefix(text, "/") || end < 2 || strings.Trim(text[end+1:], "ims") != "" {
		return nil, fmt.Errorf("%q is no pattern; write it between slashes, as in /click here/i", text)
	}
	expression := text[1:end]
	if flags := text[end+1:]; flags != "" {
		expression = "(?" + flags + ")" + expression
	}
	pattern, err := regexp.Compile(expression)
	if err != nil {
		return nil, errors.New(strings.TrimPrefix(err.Error(), "error parsing regexp: ") + " (patterns have RE2's syntax)")
	}
	return pattern, nil
}

var spelling = strings.NewReplacer(`"`, "", ", ", ",", " ,", ",", "( ", "(")

// canonical writes a value so that letter case, quotes, spacing and the unit of a zero do not matter.
func canonical(values []css.Value) string {
	values = slices.Clone(values)
	for i, v := range values {
		if v.Kind == css.Dimension && v.Number == 0 {
			values[i].Kind, values[i].Text = css.Number, ""
		}
	}
	return spelling.Replace(strings.ToLower(css.Format(values)))
}

// has reports whether some of d's values are an entry, or hold a match of one. With whole, a match must cover them all.
func (e *entries) has(d style.Declaration, values []css.Value, whole bool) bool {
	if len(values) == 0 || len(e.values)+len(e.patterns) == 0 {
		return false
	}
	return slices.Contains(e.values, canonical(values)) || slices.ContainsFunc(e.patterns, func(pattern *regexp.Regexp) bool {
		return slices.ContainsFunc([]string{d.TextOf(values...), strings.ToLower(css.Format(values))}, func(text string) bool {
			at := pattern.FindStringIndex(text)
			return at != nil && (!whole || at[1]-at[0] == len(text))
		})
	})
}

var usualPalette = sync.OnceValue(func() *color.Palette { return color.NewPalette(spec.AnyHost().Palette) })

// hueOf returns the entry that names a colour's hue, or "". A hue is a ramp of the host's palette or, failing that, of the guideline's.
func (e *entries) hueOf(c color.Color, host *style.Host) string {
	for _, hue := range e.hues {
		palette := host.Colors
		if palette.Ramp(hue) == nil {
			palette = usualPalette()
		}
		if palette.Nearest(c).Ramp == hue {
			return hue
		}
	}
	return ""
}
