// Package cdn tells which file of which npm package a CDN's address names.
package cdn

import (
	"net/url"
	"path"
	"strings"
)

// Server is a CDN, or a mirror whose addresses have the same form.
type Server uint8

// The CDNs whose addresses are understood.
const (
	JSDelivr Server = iota + 1 // /npm/NAME@VERSION/FILE
	Unpkg                      // /NAME@VERSION/FILE
	ESM                        // esm.sh, in unpkg's form
	CDNJS                      // /ajax/libs/NAME/VERSION/FILE
)

// File is a file of an npm package, as an address names it.
type File struct {
	Server  Server
	Package string
	Version Version
	Path    string // within the package; "" for its default file
	Built   bool   // the server makes an ES module of it
}

// Parse reads an address. It reports false if the package is not sure.
func Parse(address string) (f File, ok bool) {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil || u.Host == "" {
		return File{}, false
	}
	host, rest := strings.ToLower(u.Hostname()), strings.TrimPrefix(path.Clean(u.Path), "/")
	if listed, ok := strings.CutPrefix(rest, "ajax/libs/"); ok {
		return parseCDNJS(listed)
	}
	if name, ok := strings.CutPrefix(rest, "npm/"); ok {
		f.Server = JSDelivr
		rest, f.Built = strings.CutSuffix(name, "/+esm")
	} else if host == "esm.sh" {
		f.Server, f.Built = ESM, !u.Query().Has("raw")
	} else {
		f.Server, f.Built = Unpkg, u.Query().Has("module")
	}
	scope := ""
	if strings.HasPrefix(rest, "@") {
		scope, rest, _ = strings.Cut(rest, "/")
	}
	rest, f.Path, _ = strings.Cut(rest, "/")
	name, version, versioned := strings.Cut(rest, "@")
	f.Package, f.Version = path.Join(scope, name), Version(version)
	// Any site has addresses like /NAME/FILE. Only a version shows that it mirrors unpkg.
	if name == "" || f.Server == Unpkg && host != "unpkg.com" && !versioned {
		return File{}, false
	}
	return f, true
}

// Unminified returns the path without its ".min".
func (f File) Unminified() string {
	extension := path.Ext(f.Path)
	return strings.TrimSuffix(strings.TrimSuffix(f.Path, extension), ".min") + extension
}

// Minifies reports whether the server makes a ".min" file that the package lacks.
func (s Server) Minifies() bool { return s == JSDelivr || s == CDNJS }
