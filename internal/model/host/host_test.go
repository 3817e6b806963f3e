package host

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"widgetlint/internal/appcss"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

func open(t *testing.T, name string, files map[string]string) *style.Host {
	t.Helper()
	h, err := Open(memory(files), name)
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func memory(files map[string]string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, content := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return fsys
}

func pages(h *style.Host) (text string) {
	for _, theme := range h.Themes {
		text += fmt.Sprintf("%s %s;", theme, h.PageColor(theme))
	}
	return text
}

func TestEveryWayToSwitchThemes(t *testing.T) {
	const both = "light #ffffff;dark #000000;"
	for _, c := range []struct{ css, pages, selector string }{
		{`:root{--bg:#fff} .dark{--bg:#000}`, both, ".dark"},
		{`html{--bg:#fff} html.theme-dark body{--bg:#000}`, both, ".theme-dark"},
		{`:root,[data-theme=light]{--bg:#fff} [data-theme="dark"]{--bg:#000} .btn-dark{--bg:#333;--x:1}`, both, `[data-theme="dark"]`},
		{`[data-theme=dark]{--bg:#000} :root:not([data-theme=dark]){--bg:#fff}`, both, `[data-theme="dark"]`},
		{`:root{--bg:#fff} html[data-mode="night"]{--bg:#000}`, both, `[data-mode="night"]`},
		{`:root{--bg:#fff} [data-theme=dim]{--bg:#333;--x:1} [data-theme=dark]{--bg:#000} .night{--bg:#222}`, both, `[data-theme="dark"]`},
		{`:root{--bg:#fff} html[dark]{--bg:#000}`, both, `[dark=""]`},
		{`:root{--bg:#000} :root.light{--bg:#fff}`, both, ""},
		{`:root{--bg:#fff} @media screen and (prefers-color-scheme: dark){:root{--bg:#000}}`, both, ""},
		{`:root{--bg:#fff; @media (prefers-color-scheme: dark){--bg:#000}}`, both, ""},
		{`:root{--bg:#fff; &.dark{--bg:#000}}`, both, ".dark"},
		{`:root{--bg:light-dark(#fff,#000)}`, both, ""},
		{`@layer base{:root{--bg:0 0% 100%} .dark{--bg:0 0% 0%}}`, both, ".dark"},
		{`:root{--x:255,255,255} .dark{--x:0,0,0} body{background:rgba(var(--x),1)}`, both, ".dark"},
		{`:root{--white:oklch(1 0 0);--black:oklch(0 0 0);--bg:var(--white)} .dark{--bg:var(--black)}`, both, ".dark"},
		{`body{background:#fff} .dark body{background:#000} .dark{--x:1}`, both, ".dark"},
		{"\ufeff:ROOT{--bg:#FFF}\r\n\r\n.dark{--bg:#000}", both, ".dark"},
		{`:root{--bg:#fff} @media print{:root{--bg:#000}}`, "light #ffffff;", ""},
		{`:root{--bg:#101010;--text:#eee}`, "dark #101010;", ""},
		{`.card{padding:4px}`, "light #ffffff;", ""},
	} {
		h := open(t, "app.css", map[string]string{"app.css": c.css})
		selector := cmp.Or(c.selector, "@media (prefers-color-scheme: dark)")
		if got := pages(h); got != c.pages || h.Root.DarkSelector() != selector {
			t.Errorf("%s: got %s and %s", c.css, got, h.Root.DarkSelector())
		}
	}
}

func TestRolesComeFromNamesAndColours(t *testing.T) {
	h := open(t, "app.css", map[string]string{"app.css": `
		:root { --ui-bg: #fff; --ui-color: #111; --ui-muted-color: #666; --ui-danger: #c22; --ui-warning: #fc0; --ui-surface-1: #f4f4f4;
			--ui-border: #ddd; --ui-brand: #222; --ui-on-brand: #fff; --ui-tooltip-bg: #eee; --ui-radius: 4px }
		.dark { --ui-bg: #111; --ui-color: #eee; --ui-muted-color: #aaa; --ui-danger: #f66; --ui-surface-1: #222; --ui-border: #444 }`})
	want := spec.Suggest{
		Text: []string{"--ui-color", "--ui-muted-color", "--ui-danger"}, Border: []string{"--ui-border"},
		Background: []string{"--ui-bg", "--ui-brand", "--ui-surface-1"}, Pairs: map[string]string{"--ui-brand": "--ui-on-brand"},
	}
	got := h.Suggest
	slices.Sort(got.Text)
	slices.Sort(want.Text)
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestStylesheetHostInheritsNothing(t *testing.T) {
	h := open(t, "app.css", map[string]string{"app.css": `:root{--bg:#fff}`})
	if h.Defines("--color-text-primary") || h.Diagram.RampClass != "" || len(h.Palette.Ramps) > 0 || len(h.IDs) > 0 || len(h.Classes) > 0 {
		t.Errorf("got %+v", h.Host)
	}
	if text, line := h.Foreground().Var(), h.Hairline().Var(); text != "currentColor" || !strings.Contains(line, "currentColor 15%") {
		t.Errorf("without variables, hints would write %q and %q", text, line)
	}
}

func TestDarkOnlyHostSuggestsItsBrightText(t *testing.T) {
	h := open(t, "app.css", map[string]string{"app.css": `:root{--bg:#101010;--surface:#1c1c1c;--text:#eee;--text-muted:#aaa}`})
	got := []string{h.Foreground().Name, h.SecondaryForeground().Name, h.PageVariable().Name, h.Surface().Name}
	if !slices.Equal(got, []string{"--text", "--text-muted", "--bg", "--surface"}) {
		t.Errorf("got %v", got)
	}
}

func TestProfileLiesOverItsStylesheets(t *testing.T) {
	h := open(t, "team/host.toml", map[string]string{
		"team/host.toml":      "css = ['css/app.css']\nwidth = 400\nweights = [400, 600]\n[variables]\n--text = 'red'",
		"team/css/app.css":    `@import "./tokens.css"; @import "a-package"; .dark{--bg:#000;--text:#eee}`,
		"team/css/tokens.css": `@import "app.css"; :root{--bg:#fff;--text:#111}`,
	})
	if pages(h) != "light #ffffff;dark #000000;" || h.VariableColor("--text", spec.Dark).String() != "#ff0000" || h.Env().Width != 400 {
		t.Errorf("got %s %+v", pages(h), h.Host)
	}
}

func TestImportedPackages(t *testing.T) {
	h := open(t, "app/a.css", map[string]string{
		"app/a.css": `@import "@acme/tokens/all.css"; @import "tw-animate-css"; p{margin:0}`, "node_modules/@acme/tokens/all.css": ":root{--brand:red}",
	})
	if !h.Defines("--brand") || h.Defines("--other") {
		t.Errorf("an installed package gave %v", h.VariableNames())
	}
	if h = open(t, "a.css", map[string]string{"a.css": `@import "@acme/tokens"; p{margin:0}`}); !h.Defines("--brand") {
		t.Error("a package that cannot be read may define any variable")
	}
}

func TestGrayScaleServesWithoutNamedRoles(t *testing.T) {
	h := open(t, "a.css", map[string]string{
		"a.css": `:root{--gray-2:#f9f9f9;--gray-6:#d9d9d9;--gray-12:#202020} .dark{--gray-2:#191919;--gray-6:#3a3a3a;--gray-12:#eee}`,
	})
	if got := []string{h.Foreground().Name, h.Surface().Name, h.Hairline().Name}; !slices.Equal(got, []string{"--gray-12", "--gray-2", "--gray-6"}) {
		t.Errorf("got %v", got)
	}
}

func TestBadHostsAreNamed(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"a.toml", "extends = 'claude'\npage = 'var(--nothing)'", `page "var(--nothing)" is no colour`},
		{"a.toml", "page = 'whtie'", `page "whtie" is no colour`},
		{"a.css", "", "has no CSS rules"},
		{"a.css", `@import "./gone.css";`, "gone.css"},
		{"a.css", `@import "tokens.css";`, "tokens.css"},
		{"a.css", strings.Repeat(" ", appcss.MaxBytes+1), "over the limit"},
	} {
		if _, err := Open(memory(map[string]string{c.name: c.content}), c.name); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q: got %v, want %q", c.content, err, c.want)
		}
	}
}
