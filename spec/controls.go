package spec

import (
	"fmt"
	"slices"

	"widgetlint/internal/base/nearest"
)

// NativeControls says how the browser draws the controls and links that a host's stylesheet leaves to it.
// The zero value is for a host that styles them all.
type NativeControls string

// The ways to draw them.
const (
	LightControls  NativeControls = "light"  // in both themes, since the page sets no color-scheme
	ThemedControls NativeControls = "themed" // as the theme is
)

func (c NativeControls) check() error {
	if kinds := []string{string(LightControls), string(ThemedControls)}; c != "" && !slices.Contains(kinds, string(c)) {
		return fmt.Errorf("native-controls: %w", nearest.Unknown("value", string(c), kinds))
	}
	return nil
}

// Rules returns Chromium's colours for them, in a layer that any other rule overrides.
func (c NativeControls) Rules() string {
	if c == "" {
		return ""
	}
	paint := func(light, dark string) string {
		if c == LightControls {
			return light
		}
		return "light-dark(" + light + ", " + dark + ")"
	}
	return fmt.Sprintf(`@layer browser {
  button, input, select, textarea { color: %s; font-size: 13.333px }
  button, input:is(%[2]s) { background: %s }
  select, textarea, input:not(%[2]s, [type=range], [type=checkbox], [type=radio], [type=file]) { background: %[4]s }
  a[href] { color: %s }
}
`, paint("#000000", "#ffffff"), "[type=button], [type=submit], [type=reset]",
		paint("#efefef", "#6b6b6b"), paint("#ffffff", "#3b3b3b"), paint("#0000ee", "#9e9eff"))
}
