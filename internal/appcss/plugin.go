package appcss

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"widgetlint/internal/model/css"
)

// Tailwind's plugins are programs. Only what daisyUI's define is known.

// readPlugin notes the variables that an @plugin rule adds.
func (r *reader) readPlugin(rule css.Rule, from string) error {
	r.tailwind = true
	options := map[string][]css.Value{}
	for _, d := range rule.Declarations {
		options[d.Property] = d.Values
	}
	switch name := rule.Prelude[0].Text; name {
	case "daisyui":
		for _, theme := range listedThemes(options["themes"]) {
			if err := r.addDaisyTheme(theme, from); err != nil {
				return err
			}
		}
	case "daisyui/theme":
		theme := daisyTheme{
			name: cmp.Or(word(options["name"]), "custom-theme"), own: rule.Declarations,
			isDefault: word(options["default"]) == "true", prefersDark: word(options["prefersdark"]) == "true",
		}
		return r.addDaisyTheme(theme, from)
	default:
		r.incomplete = r.incomplete || !strings.HasPrefix(name, "@tailwindcss/") && !hasNoColors(name)
	}
	return nil
}

// word returns an option that is a name or a string, or "".
func word(values []css.Value) string {
	if len(values) == 0 {
		return ""
	}
	return values[0].Text
}

type daisyTheme struct {
	name                   string
	isDefault, prefersDark bool
	own                    []css.Declaration // over those of the built-in theme of its name
}

// listedThemes reads an option such as "light --default, dark --prefersdark, cupcake".
func listedThemes(option []css.Value) (themes []daisyTheme) {
	switch word(option) {
	case "false":
		return nil
	case "", "all": // of all, these two are the light and the dark one
		return []daisyTheme{{name: "light", isDefault: true}, {name: "dark", prefersDark: true}}
	}
	for entry := range css.Split(option) {
		var words []string
		for _, v := range entry {
			words = append(words, v.Text)
		}
		name, flags, _ := strings.Cut(strings.Join(words, " "), " ")
		themes = append(themes, daisyTheme{
			name: name, isDefault: strings.Contains(flags, "--default"), prefersDark: strings.Contains(flags, "--prefersdark"),
		})
	}
	return themes
}

// addDaisyTheme reads the rules that the plugin would write. A built-in theme's values are known if the package is installed.
func (r *reader) addDaisyTheme(theme daisyTheme, from string) error {
	for _, name := range daisyVariables() {
		r.scoped[name] = true
	}
	var declarations []css.Declaration
	if path := r.findInstalled("daisyui/theme/"+filepath.Base(theme.name)+".css", filepath.Dir(from)); path != "" {
		_, values, err := r.load(path)
		if err != nil {
			return fmt.Errorf("%s: @plugin: %w", from, err)
		}
		for _, rule := range css.NewReader(nil).Sheet(values) {
			declarations = append(declarations, rule.Declarations...)
		}
	}
	var block strings.Builder
	for _, d := range append(declarations, theme.own...) {
		if d.Custom() {
			block.WriteString(d.Property + ":" + css.Format(d.Values) + ";")
		}
	}
	rules := fmt.Sprintf("[data-theme=%q]{%s}", theme.name, &block)
	if theme.isDefault {
		rules += ":where(:root){" + block.String() + "}"
	}
	if theme.prefersDark {
		rules += "@media (prefers-color-scheme:dark){:root:not([data-theme]){color-scheme:dark;" + block.String() + "}}"
	}
	r.source = "@layer base{" + rules + "}"
	parsed, err := css.Parse(r.source)
	if err != nil {
		return fmt.Errorf("%s: @plugin: %w", from, err)
	}
	r.rules.WriteString(r.readRules(css.NewReader(nil).Sheet(parsed.Values), everywhere))
	return nil
}

// daisyVariables returns the names that each of daisyUI's themes defines.
func daisyVariables() []string {
	names := strings.Fields(`--color-base-100 --color-base-200 --color-base-300 --color-base-content
		--radius-selector --radius-field --radius-box --size-selector --size-field --border --depth --noise`)
	for role := range strings.FieldsSeq("primary secondary accent neutral info success warning error") {
		names = append(names, "--color-"+role, "--color-"+role+"-content")
	}
	return names
}
