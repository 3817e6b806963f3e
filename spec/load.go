package spec

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"widgetlint/internal/base/nearest"
	"widgetlint/internal/base/tomlfile"
	"widgetlint/internal/base/userfile"
)

// DefaultHost is the profile for a widget whose host is not named.
const DefaultHost = "generic"

//go:embed hosts/*.toml
var profiles embed.FS

// builtIn loads each embedded profile on first use. "common" and "styled" are only bases for the others.
var builtIn = map[string]func() (*Host, error){}

func init() {
	for _, name := range append(HostNames(), "common", "styled") {
		builtIn[name] = sync.OnceValues(func() (*Host, error) {
			data, err := profiles.ReadFile("hosts/" + name + ".toml")
			if err != nil {
				return nil, err
			}
			return parse(nil, name, data, func(other string) (*Host, error) { return builtIn[other]() })
		})
	}
}

// HostNames lists the built-in hosts.
func HostNames() []string {
	return []string{DefaultHost, "claude", "codepilot", "pi", "mcp-apps", "chatgpt", "openclaw", "open-webui"}
}

// IsProfilePath reports whether a host is given as a file, a profile or a stylesheet, and not by name.
func IsProfilePath(host string) bool {
	return strings.EqualFold(filepath.Ext(host), ".toml") || isStylesheet(host)
}

func isStylesheet(path string) bool { return strings.EqualFold(filepath.Ext(path), ".css") }

// LoadHost returns a built-in host by name, or reads one from a .toml profile or a .css stylesheet.
// The result is shared and must not be changed. What a file leaves open, such as the themes, is empty:
// a linter works that out, and returns the whole from its Host method.
func LoadHost(nameOrPath string) (*Host, error) { return LoadHostFS(nil, nameOrPath) }

// LoadHostFS is like [LoadHost], but reads all files from fsys. A nil one is the disk.
func LoadHostFS(fsys fs.FS, nameOrPath string) (*Host, error) {
	return load(fsys, cmp.Or(nameOrPath, DefaultHost), nil)
}

// blank is the base of a profile that extends none. Nothing is known to be blocked there.
func blank() *Host {
	every := []string{"*"}
	return &Host{Weights: []int{400, 500}, Sandbox: Sandbox{
		ScriptOrigins: every, StyleOrigins: every, ConnectOrigins: every, ImageOrigins: every, FontOrigins: every, Bridge: every,
		Eval: true, Storage: true, Fullscreen: true, Dialogs: true, Forms: true, SVGScripts: true,
	}}
}

func load(fsys fs.FS, host string, extenders []string) (h *Host, err error) {
	path := filepath.Clean(host)
	switch {
	case isStylesheet(host):
		if h, err = blank().withApp(fsys, []string{path}); err != nil {
			return nil, fmt.Errorf("host stylesheet: %w", err)
		}
	case IsProfilePath(host):
		if h, err = loadProfile(fsys, path, extenders); err != nil {
			return nil, err
		}
	case slices.Contains(HostNames(), host):
		return builtIn[host]()
	default:
		return nil, nearest.Unknown("host", host, HostNames())
	}
	h.Name = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	return h, nil
}

func loadProfile(fsys fs.FS, path string, extenders []string) (*Host, error) {
	if slices.Contains(extenders, path) {
		return nil, fmt.Errorf("%s extends itself", path)
	}
	data, err := userfile.Read(fsys, path)
	if err != nil {
		return nil, fmt.Errorf("host profile: %w", err)
	}
	h, err := parse(fsys, path, data, func(other string) (*Host, error) {
		if IsProfilePath(other) {
			other = beside(path, other)
		}
		return load(fsys, other, append(extenders, path))
	})
	if err != nil {
		return nil, err
	}
	if err := h.check(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return h, nil
}

// beside resolves a path that a profile gives.
func beside(profile, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(profile), path)
}

// parse reads a profile on top of its stylesheets, and those on top of the host that it extends.
// Variables, classes, ramps, tools, custom rules and the stylesheet add to the base's; any other key replaces the base's value.
func parse(fsys fs.FS, name string, data []byte, open func(string) (*Host, error)) (h *Host, err error) {
	base := blank()
	if extends := tomlfile.TopLevelStrings(data, "extends"); len(extends) == 1 && extends[0] != "" {
		if base, err = open(extends[0]); err != nil {
			return nil, fmt.Errorf("%s: extends: %w", name, err)
		}
	}
	if sheets := tomlfile.TopLevelStrings(data, "css"); sheets != nil {
		for i := range sheets {
			sheets[i] = beside(name, sheets[i])
		}
		if base, err = base.withApp(fsys, sheets); err != nil {
			return nil, fmt.Errorf("%s: css: %w", name, err)
		}
	}
	h = base.draft(name)
	if err := tomlfile.Decode(name, data, h); err != nil {
		return nil, err
	}
	PlaceCustom(h.Custom, tomlfile.Top(name, data))
	h.addTo(base)
	h.Width = cmp.Or(h.Widths.Sorted()...)
	for _, other := range h.Borrows {
		lender, err := open(other)
		if err != nil {
			return nil, fmt.Errorf("%s: borrows: %w", name, err)
		}
		h.borrow(lender)
	}
	return h, nil
}

// draft returns a copy of h that can be decoded into without changing h.
func (h Host) draft(name string) *Host {
	h.Name, h.CSS, h.Borrows, h.Recognizes, h.Stylesheet, h.Root = name, nil, nil, nil, "", Root{}
	h.Custom, h.DarkVariables, h.Suggest.Pairs, h.Weights = nil, nil, maps.Clone(h.Suggest.Pairs), slices.Clone(h.Weights)
	h.Variables, h.OtherVariables, h.Classes, h.Palette.Ramps, h.Tools, h.UnsureVariables = nil, nil, nil, nil, nil, nil
	h.Themes, h.Palette.Stops, h.Widths = slices.Clone(h.Themes), slices.Clone(h.Palette.Stops), slices.Clone(h.Widths)
	for _, list := range []*[]string{
		&h.IDs, &h.Suggest.Text, &h.Suggest.Background, &h.Suggest.Border, &h.Diagram.RampShapes,
		&h.Sandbox.ScriptOrigins, &h.Sandbox.StyleOrigins, &h.Sandbox.ConnectOrigins, &h.Sandbox.ImageOrigins, &h.Sandbox.FontOrigins,
		&h.Sandbox.Bridge, &h.Sandbox.ServerData, &h.Sandbox.StrippedElements,
	} {
		*list = slices.Clone(*list)
	}
	return &h
}

func (h *Host) addTo(base *Host) {
	h.CSS, h.Stylesheet, h.Classes = base.CSS, base.Stylesheet+h.Stylesheet, merged(base.Classes, h.Classes)
	own, ownDark, ownUnsure := h.Variables, h.DarkVariables, h.UnsureVariables
	h.Variables, h.DarkVariables, h.UnsureVariables = base.Variables, base.DarkVariables, base.UnsureVariables
	h.addVariables(own, ownDark)
	h.addUnsure(ownUnsure)
	h.OtherVariables, h.Tools = slices.Concat(base.OtherVariables, h.OtherVariables), slices.Concat(base.Tools, h.Tools)
	h.Custom = slices.Concat(base.Custom, h.Custom)
	if slices.Equal(h.Palette.Stops, base.Palette.Stops) { // other stops make another palette
		h.Palette.Ramps = merged(base.Palette.Ramps, h.Palette.Ramps)
	}
	if h.Root.Light == nil {
		h.Root.Light = base.Root.Light
	}
	if h.Root.Dark == nil {
		h.Root.Dark = base.Root.Dark
	}
}

func (h *Host) borrow(lender *Host) {
	h.OtherVariables = slices.Concat(h.OtherVariables, lender.OtherVariables)
	for name := range lender.Variables {
		if _, ok := h.Variables[name]; !ok {
			h.OtherVariables = append(h.OtherVariables, name)
		}
	}
	h.Classes = merged(lender.Classes, h.Classes)
	for _, function := range lender.Sandbox.Bridge {
		if !slices.Contains(h.Sandbox.Bridge, function) {
			h.Sandbox.Bridge = append(h.Sandbox.Bridge, function)
		}
	}
}

func merged[V any](base, own map[string]V) map[string]V {
	all := make(map[string]V, len(base)+len(own))
	maps.Copy(all, base)
	maps.Copy(all, own)
	return all
}

// AnyHost returns the generic profile, which knows the names of all built-in hosts.
func AnyHost() *Host {
	h, err := builtIn[DefaultHost]()
	if err != nil {
		panic(err) // it is embedded, and tested
	}
	return h
}
