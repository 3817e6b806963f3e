package host

import (
	"slices"
	"testing"

	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// proposed returns every variable that a hint or a fix may write.
func proposed(h *style.Host) []string {
	names := slices.Clone(h.VariableNames())
	for _, role := range []style.Role{style.TextRole, style.BackgroundRole, style.BorderRole} {
		for _, s := range h.Suggestions(role) {
			names = append(names, s.Name)
		}
	}
	for _, text := range h.Suggest.Pairs {
		names = append(names, text)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func TestDarkValuesStayInTheDarkTheme(t *testing.T) {
	h := open(t, "a.css", map[string]string{"a.css": `
		:root { --ink: #202020; --shade: #f9f9f9 } .dark { --ink: #eeeeee; --shade: #191919 }
		:where(.app) { --panel: #ffffff; --background: #fefefe } .chip { --panel: #ff0000 }
		:is(.dark, .dark-theme) { --panel: var(--shade); --background: #101010; --glow: #333333 }`})
	if light, dark := h.VariableColor("--panel", spec.Light), h.VariableColor("--panel", spec.Dark); light.String() != "#ffffff" || dark.String() != "#191919" {
		t.Errorf("the panel is %s and %s", light, dark)
	}
	if light, dark := h.Color("var(--glow)", spec.Light), h.Color("var(--glow)", spec.Dark); light.Kind != style.Unknown || dark.Color.String() != "#333333" {
		t.Errorf("a variable of the dark theme alone is %v and %v", light, dark)
	}
	if got := proposed(h); pages(h) != "light #fefefe;dark #101010;" || !slices.Equal(got, []string{"--ink", "--shade"}) {
		t.Errorf("got %s and %v", pages(h), got)
	}
}

func TestPageOfTheDarkThemeAloneMakesADarkHost(t *testing.T) {
	files := map[string]string{
		"a.css": `.dark { --bg: #101010; --text: #eee } body { background: var(--bg) }`, "a.toml": "css = ['a.css']\npage = 'var(--bg)'",
	}
	for name := range files {
		if got := pages(open(t, name, files)); got != "dark #101010;" {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestOnlyWhatTailwindKeepsIsProposed(t *testing.T) {
	files := map[string]string{"a.toml": "css = ['a.css']\nvariables.--color-text-muted = '#555'", "a.css": `@import "tailwindcss";
		@theme { --color-text-muted: #555; --color-text: var(--color-ink); --color-ink: #111; --color-card: #f4f4f4; --color-line: #ddd }
		@theme static { --color-border: #ddd }
		@theme inline { --color-link: #00c; --color-page: var(--color-paper); --color-gone: #fff }
		@theme { --color-paper: #fff; --radius: 4px }
		.dark { --color-line: #333 }
		body { color: var(--color-text); @apply bg-page hover:bg-card/50 } a { color: var(--color-link) }`}
	h := open(t, "a.css", files)
	want := []string{"--color-border", "--color-card", "--color-ink", "--color-link", "--color-paper", "--color-text"}
	if got := proposed(h); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
	if h.VariableColor("--color-text-muted", spec.Light).String() != "#555555" || !h.Defines("--color-white") || h.Defines("--color-gone") {
		t.Errorf("what the application's markup may keep is defined, and no more: %v", h.Variables)
	}
	if !slices.Contains(proposed(open(t, "a.toml", files)), "--color-text-muted") {
		t.Error("a variable that the profile gives exists")
	}
}

func TestDaisyUI(t *testing.T) {
	theme := func(page, text string) string {
		return ":root { color-scheme: normal; --color-base-100: " + page + "; --color-base-content: " + text + " }"
	}
	const own = `@plugin "daisyui" { themes: false } @plugin "daisyui/theme" `
	for sheet, want := range map[string]string{
		`@plugin "daisyui";`:                "light #ffffff;dark #111111;",
		`@plugin "daisyui" { themes: all }`: "light #ffffff;dark #111111;",
		`@plugin "daisyui" { themes: cream --default, abyss --prefersdark, dark }`:                "light #ffffee;dark #111111;",
		`@plugin "daisyui" { themes: "cream --default", "abyss --prefersdark" }`:                  "light #ffffee;dark #001122;",
		`@plugin "daisyui" { themes: abyss --default }`:                                           "dark #001122;",
		own + `{ name: "light"; default: true; --color-base-100: #fafafa }`:                       "light #fafafa;",
		own + `{ name: acme; default: true; --color-base-100: #eee; --color-base-content: #222 }`: "light #eeeeee;",
	} {
		h := open(t, "app/a.css", map[string]string{
			"app/a.css":                            `@import "tailwindcss"; ` + sheet,
			"node_modules/daisyui/theme/light.css": theme("#fff", "#111"), "node_modules/daisyui/theme/dark.css": theme("#111", "#eee"),
			"node_modules/daisyui/theme/cream.css": theme("#ffe", "#111"), "node_modules/daisyui/theme/abyss.css": theme("#012", "#eee"),
		})
		if pages(h) != want || h.Foreground().Name != "--color-base-content" {
			t.Errorf("%s: got %s and %q", sheet, pages(h), h.Foreground().Name)
		}
	}
}

func TestPluginsThatCannotBeRead(t *testing.T) {
	h := open(t, "a.css", map[string]string{"a.css": `@plugin "@tailwindcss/typography"; @plugin "daisyui";`})
	if !h.Defines("--color-primary-content") || h.Defines("--brand") || len(h.Themes) != 2 {
		t.Errorf("daisyUI's names and themes are known without the package: %v, %v", h.VariableNames(), h.Themes)
	}
	if h = open(t, "a.css", map[string]string{"a.css": `@plugin "./brand.js";`}); !h.Defines("--brand") {
		t.Error("another plugin may define any variable")
	}
}
