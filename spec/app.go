package spec

import (
	"io/fs"
	"maps"
	"slices"
	"strings"

	"widgetlint/internal/appcss"
)

// App is what an application's own stylesheets give a host.
type App struct {
	Rules string // all but the root's variables
	// Classes are those that the rules name. A utility class has its declarations, and any other has "".
	Classes map[string]CSS
	// Tailwind says that a stylesheet is a source for Tailwind, so that any of its utilities may exist.
	Tailwind bool
}

// tailwindVariables are those of Tailwind's default theme. Which of them a build keeps is not known.
var tailwindVariables = []string{
	"--color-*-{50,[1-9]00,950}", "--color-{black,white}", "--spacing", "--font-{sans,serif,mono}", "--text-{xs,sm,base,lg,xl,[2-9]xl}",
	"--{font-weight,radius,shadow,leading,tracking,ease,container}-*",
}

// Class returns what a class of the host declares, and whether the host has it.
func (h *Host) Class(name string) (CSS, bool) {
	if declarations, ok := h.Classes[name]; ok {
		return declarations, true
	}
	declarations, ok := h.App.Classes[name]
	return declarations, ok
}

// withApp returns a copy of h that also has what the stylesheets define.
func (h Host) withApp(fsys fs.FS, paths []string) (*Host, error) {
	sheet, err := appcss.Read(fsys, paths)
	if err != nil {
		return nil, err
	}
	light, dark := asCSS(sheet.Light.Variables), asCSS(sheet.Dark.Variables)
	maps.DeleteFunc(dark, func(name string, value CSS) bool { return light[name] == value })
	unsure := slices.DeleteFunc(slices.Clone(sheet.Unsure), h.Offers) // the base has those, whatever the build keeps
	h.addVariables(light, dark)
	h.OtherVariables = slices.Concat(h.OtherVariables, sheet.Scoped)
	for _, name := range sheet.Scoped {
		if dark[name] != "" && !h.Offers(name) { // the light theme lacks it
			unsure = append(unsure, name)
		}
	}
	if sheet.Tailwind {
		for _, glob := range tailwindVariables {
			if !strings.ContainsAny(glob, "*[") {
				unsure = append(unsure, slices.DeleteFunc(expandBraces(glob), h.Defines)...)
			}
		}
		h.OtherVariables = append(h.OtherVariables, tailwindVariables...)
	}
	h.addUnsure(unsure)
	if sheet.Incomplete {
		h.OtherVariables = append(h.OtherVariables, "--*")
	}
	if sheet.Dark.Attributes != nil || sheet.Light.Attributes != nil {
		h.Root = Root{sheet.Light.Attributes, sheet.Dark.Attributes}
	}
	h.CSS = slices.Concat(h.CSS, paths)
	h.App = App{h.App.Rules + sheet.Rules, merged(h.App.Classes, asCSS(sheet.Classes)), h.App.Tailwind || sheet.Tailwind}
	return &h, nil
}

// addVariables lays variables over h's. One that is given anew loses its old dark value too, and is sure to exist.
func (h *Host) addVariables(both, dark map[string]CSS) {
	kept := maps.Clone(h.DarkVariables)
	maps.DeleteFunc(kept, func(name string, _ CSS) bool { return both[name] != "" })
	h.UnsureVariables = slices.DeleteFunc(slices.Clone(h.UnsureVariables), func(name string) bool { return both[name] != "" })
	h.Variables, h.DarkVariables = merged(h.Variables, both), merged(kept, dark)
}

func (h *Host) addUnsure(names []string) {
	h.UnsureVariables = slices.Compact(slices.Sorted(slices.Values(slices.Concat(h.UnsureVariables, names))))
}

func asCSS(texts map[string]string) map[string]CSS {
	values := make(map[string]CSS, len(texts))
	for name, text := range texts {
		values[name] = CSS(text)
	}
	return values
}
