package style_test

import (
	"testing"

	"widgetlint/spec"
)

func TestQueriesOnColorPreferences(t *testing.T) {
	for query, want := range map[string]struct{ light, dark bool }{
		"(prefers-color-scheme: light)":         {true, false},
		"(prefers-color-scheme: dark)":          {false, true},
		"(prefers-color-scheme)":                {true, true},
		"(prefers-color-scheme: no-preference)": {false, false},
		"(forced-colors: none)":                 {true, true},
		"(forced-colors: active)":               {false, false},
	} {
		light, dark := queryHolds(t, query, 680, spec.Light), queryHolds(t, query, 680, spec.Dark)
		if light != want.light || dark != want.dark {
			t.Errorf("%s is %v in light and %v in dark, want %v", query, light, dark, want)
		}
	}
}
