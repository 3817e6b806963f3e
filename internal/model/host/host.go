// Package host opens a host for the model. It works out what a profile or a stylesheet leaves unsaid:
// the themes, the colour of the page, and the role of each variable.
package host

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"

	"widgetlint/internal/base/memo"
	"widgetlint/internal/base/span"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// Open returns a built-in host by name, or reads one from a profile or a stylesheet in fsys. A nil one is the disk.
// The result is shared.
func Open(fsys fs.FS, nameOrPath string) (*style.Host, error) {
	loaded, err := spec.LoadHostFS(fsys, nameOrPath)
	if err != nil {
		return nil, err
	}
	if !spec.IsProfilePath(nameOrPath) {
		return builtIn.Get(loaded, func() *style.Host { return style.NewHost(loaded) }), nil
	}
	if last := lastFile.Load(); last != nil && reflect.DeepEqual(last.loaded, loaded) {
		return last.host, nil
	}
	profile := *loaded
	if err := complete(&profile); err != nil {
		return nil, fmt.Errorf("%s: %w", nameOrPath, err)
	}
	opened := &openFile{loaded, style.NewHost(&profile)}
	lastFile.Store(opened)
	return opened.host, nil
}

// A host is opened again and again: to check a config, for each of its overrides, and for each call over MCP.
// Its files are read each time, since they may have changed, but what follows from them is kept.
var (
	builtIn  memo.Table[*spec.Host, *style.Host]
	lastFile atomic.Pointer[openFile]
)

type openFile struct {
	loaded *spec.Host
	host   *style.Host
}

func complete(h *spec.Host) error {
	themesGiven, hasDark := h.Themes != nil, hasDarkTheme(h)
	if !themesGiven {
		h.Themes = []spec.Theme{spec.Light, spec.Dark}
	}
	if isDarkOnly(h) {
		h.Themes = []spec.Theme{spec.Dark}
	}
	draft := style.NewHost(new(*h))
	body, err := bodyOf(draft)
	if err != nil {
		return err
	}
	if h.Page == "" {
		h.Page = findPage(draft, body, hasDark)
	}
	for _, theme := range h.Themes {
		if draft.Color(h.Page, theme).Kind != style.Solid {
			return fmt.Errorf("page %q is no colour in the %s theme: write a colour, or a variable that this host defines", h.Page, theme)
		}
	}
	if !themesGiven && !hasDark {
		if h.Themes = h.Themes[:1]; draft.Color(h.Page, spec.Light).Color.Look().L < .5 {
			h.Themes[0] = spec.Dark
		}
	}
	if h.Suggest.Text == nil && h.Suggest.Background == nil && h.Suggest.Border == nil {
		given := h.Suggest.Pairs
		h.Suggest = findRoles(style.NewHost(new(*h)), body)
		maps.Copy(h.Suggest.Pairs, given)
	}
	if body.color != "" || h.OptionalVariables {
		return nil
	}
	// A source for Tailwind sets the text's colour with @apply, and a file of tokens not at all.
	if foreground := style.NewHost(new(*h)).Foreground(); foreground.Name != "" {
		h.Stylesheet += "body { color: " + foreground.Var() + " }\n"
	}
	return nil
}

// isDarkOnly reports whether the page is painted with a variable that only the dark theme defines.
func isDarkOnly(h *spec.Host) bool {
	lacksLight := func(name string) bool { return h.DarkVariables[name] != "" && h.Variables[name] == "" }
	if !slices.Contains(h.Themes, spec.Dark) || !slices.ContainsFunc(slices.Collect(maps.Keys(h.DarkVariables)), lacksLight) {
		return false
	}
	dark := *h
	dark.Themes = []spec.Theme{spec.Dark}
	b, _ := bodyOf(style.NewHost(&dark)) // the caller meets the same error
	return lacksLight(style.VariableIn(cmp.Or(h.Page, b.background)))
}

func hasDarkTheme(h *spec.Host) bool {
	if len(h.DarkVariables) > 0 || len(h.Root.Dark) > 0 {
		return true
	}
	themed := func(text string) bool {
		return strings.Contains(text, "light-dark(") || strings.Contains(text, "prefers-color-scheme")
	}
	for _, value := range h.Variables {
		if themed(string(value)) {
			return true
		}
	}
	return themed(h.Page) || themed(h.Stylesheet) || themed(h.App.Rules)
}

// body is the colours that the host's rules give to the page, as CSS values. Each is "" if none does.
type body struct{ color, background string }

func bodyOf(h *style.Host) (b body, err error) {
	doc, err := markup.Parse(span.Plain(""), nil)
	if err != nil {
		return b, err
	}
	styles, err := style.Read(doc, &script.Scripts{}, span.Text{}, h.Env())
	if err != nil {
		return b, err
	}
	for _, n := range doc.Elements {
		if !n.Is("html", "body") {
			continue
		}
		light, dark := styles.Of(n), styles.In(n, h.Themes[len(h.Themes)-1])
		b.color = cmp.Or(valueOf(light.Color, dark.Color), b.color)
		b.background = cmp.Or(valueOf(light.Background, dark.Background), b.background)
	}
	return b, nil
}

// valueOf returns a CSS value that gives both paints, or "" unless a rule has made both opaque.
func valueOf(light, dark style.Paint) string {
	switch {
	case !light.From.Exists() || light.Kind != style.Solid || dark.Kind != style.Solid || light.Color.A() == 0 || dark.Color.A() == 0:
		return ""
	case light.From.Declaration == dark.From.Declaration && len(light.From.Values) == 1:
		return light.From.Text()
	}
	return "light-dark(" + light.Color.String() + ", " + dark.Color.String() + ")"
}

// findPage returns the colour behind a widget: the body's, or else that of the variable named for it, or else the browser's.
func findPage(h *style.Host, b body, hasDark bool) string {
	if b.background != "" && h.Color(b.background, spec.Light).Kind == style.Solid {
		return b.background
	}
	names := nameTokens(h.Variables)
	for _, wanted := range pageNames {
		words := strings.Fields(wanted)
		for _, t := range names {
			if !slices.Equal(t.words, words) {
				continue
			}
			if s, ok := h.Suggestion(t.name); ok && s.Color.A() == 255 {
				return s.Var()
			}
		}
	}
	if hasDark {
		return "light-dark(#ffffff, #121212)"
	}
	return "#ffffff"
}
