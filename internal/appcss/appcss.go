// Package appcss reads an application's stylesheet for what it offers a widget:
// its variables in each theme, the way it switches themes, and its classes.
package appcss

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"widgetlint/internal/base/userfile"
	"widgetlint/internal/model/css"
)

// The limits on all the files of one stylesheet together.
const (
	MaxBytes = 8 << 20
	// MaxFlatBytes limits them with a rule written out for each selector, nested ones too. The work grows with that size.
	MaxFlatBytes = 32 << 20
)

// Sheet is what a stylesheet gives to the page.
type Sheet struct {
	Light, Dark Theme
	// Scoped are the variables that only some elements define.
	Scoped []string
	// Unsure are those of the themes' variables that a widget may not get: Tailwind drops the ones that nothing uses,
	// and a wrapper such as .radix-themes gives its own only to what is inside it.
	Unsure []string
	// Classes are all that a selector names. A utility has its declarations, and a component has "".
	Classes map[string]string
	// Rules is the stylesheet without the root's variables, its imports and its fonts.
	Rules string
	// Tailwind says that the file is a source for Tailwind, which adds utilities and variables that it does not show.
	Tailwind bool
	// Incomplete says that it imports a package or a URL which could not be read, so any variable may exist.
	Incomplete bool
}

// Theme is the root element in one theme.
type Theme struct {
	Attributes map[string]string
	Variables  map[string]string
}

type reader struct {
	fsys       fs.FS
	contents   map[string][]byte
	exists     map[string]bool
	size       int
	flatSize   int
	source     string // of the file being read
	rules      strings.Builder
	roots      []rootRule
	wrappers   map[string][]variable // by class
	theme      tailwindTheme
	scoped     map[string]bool
	classes    map[string]*class
	tailwind   bool
	incomplete bool
}

func parse(fsys fs.FS, paths []string) (*reading, error) {
	r := &reader{fsys: fsys, scoped: map[string]bool{}, classes: map[string]*class{}}
	r.contents, r.exists, r.wrappers = map[string][]byte{}, map[string]bool{}, map[string][]variable{}
	r.theme.used = map[string]bool{}
	for _, path := range paths {
		if err := r.readFile(filepath.Clean(path)); err != nil {
			return nil, err
		}
	}
	if r.roots == nil && r.theme.variables == nil && r.rules.Len() == 0 && !r.tailwind {
		return nil, fmt.Errorf("%s has no CSS rules", strings.Join(paths, ", "))
	}
	if r.rules.Len() > css.MaxValues { // they are parsed as one text, which may be past a limit that no file is
		if _, err := css.Parse(r.rules.String()); err != nil {
			return nil, fmt.Errorf("%s: %w", strings.Join(paths, ", "), err)
		}
	}
	s := &Sheet{Rules: r.rules.String(), Tailwind: r.tailwind, Incomplete: r.incomplete, Classes: make(map[string]string, len(r.classes))}
	kept, unsure := r.theme.split()
	s.Light, s.Dark = resolveThemes(append(r.roots, defaults(kept)))
	s.Unsure = append(s.addDefaults(unsure), s.addDefaults(r.lightValuesFor(s))...)
	slices.Sort(s.Unsure)
	for name := range r.scoped {
		if _, onRoot := s.Light.Variables[name]; !onRoot {
			s.Scoped = append(s.Scoped, name)
		}
	}
	slices.Sort(s.Scoped)
	for name, c := range r.classes {
		s.Classes[name] = c.utility()
	}
	return &reading{slices.Clone(paths), r.contents, r.exists, s}, nil
}

// load parses a file, and counts it towards the limit.
func (r *reader) load(path string) (source string, values []css.Value, err error) {
	data, err := userfile.Read(r.fsys, path)
	if err != nil {
		return "", nil, err
	}
	r.contents[path] = data
	if r.size += len(data); r.size > MaxBytes {
		return "", nil, fmt.Errorf("%s: the stylesheet is over the limit of %d MiB", path, MaxBytes>>20)
	}
	source = string(userfile.Text(data))
	parsed, err := css.Parse(source)
	if err != nil {
		return "", nil, fmt.Errorf("%s: %w", path, err)
	}
	return source, parsed.Values, nil
}

func (r *reader) readFile(path string) error {
	if _, seen := r.contents[path]; seen {
		return nil
	}
	source, values, err := r.load(path)
	if err != nil {
		return err
	}
	rules := css.NewReader(nil).Sheet(values)
	for _, rule := range rules {
		if err := r.follow(rule, path); err != nil {
			return err
		}
	}
	r.source = source
	r.rules.WriteString(r.readRules(rules, everywhere))
	if r.flatSize > MaxFlatBytes {
		return fmt.Errorf("%s: with its selector lists and nested rules written out, the stylesheet is over the limit of %d MiB",
			path, MaxFlatBytes>>20)
	}
	return nil
}

// follow reads the file or the plugin that a rule brings in, as a bundler would find it.
func (r *reader) follow(rule css.Rule, from string) error {
	if rule.At == "tailwind" {
		r.tailwind = true
	}
	if rule.At == "plugin" && len(rule.Prelude) > 0 {
		return r.readPlugin(rule, from)
	}
	if rule.At != "import" || len(rule.Prelude) == 0 {
		return nil
	}
	address := rule.Prelude[0].Text
	path := filepath.Join(filepath.Dir(from), filepath.FromSlash(address))
	isLocal := strings.HasPrefix(address, "./") || strings.HasPrefix(address, "../") ||
		strings.HasSuffix(address, ".css") && !strings.Contains(address, "/")
	if address == "tailwindcss" || strings.HasPrefix(address, "tailwindcss/") {
		r.tailwind = true
		return nil
	}
	if !r.finds(path) {
		if installed := r.findInstalled(address, filepath.Dir(from)); installed != "" {
			path = installed
		} else if !isLocal {
			r.incomplete = r.incomplete || !hasNoColors(address)
			return nil
		}
	}
	if err := r.readFile(path); err != nil {
		return fmt.Errorf("%s: @import: %w", from, err)
	}
	return nil
}

func (r *reader) finds(path string) bool {
	r.exists[path] = userfile.Exists(r.fsys, path)
	return r.exists[path]
}

// findInstalled returns the file that an address names in the nearest node_modules above dir, or "".
func (r *reader) findInstalled(address, dir string) string {
	if absolute, err := filepath.Abs(dir); err == nil && r.fsys == nil {
		dir = absolute
	}
	for ; ; dir = filepath.Dir(dir) {
		if path := filepath.Join(dir, "node_modules", filepath.FromSlash(address)); r.finds(path) {
			return path
		}
		if filepath.Dir(dir) == dir {
			return ""
		}
	}
}

// hasNoColors knows the usual imports that bring only fonts, animations or variants.
func hasNoColors(address string) bool {
	return strings.Contains(address, "font") || strings.Contains(address, "animate") || address == "shadcn/tailwind.css"
}
