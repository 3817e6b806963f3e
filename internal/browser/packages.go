package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"net/url"
	"path"
	"strings"
)

// packages serves the addresses of CDNs from a node_modules folder.
type packages struct{ folder fs.FS }

// asset is a file of an npm package, as an address names it.
type asset struct {
	name, version string
	file          string // "" for the package's main one
	anyFolder     bool   // the address leaves out the folder, such as dist
}

// manifest is what package.json says of a package's version and main file.
type manifest struct{ Version, JSDelivr, Unpkg, Main string }

// parseAsset reads /ajax/libs/NAME/VERSION/FILE, /npm/NAME@VERSION/FILE and /NAME@VERSION/FILE.
func parseAsset(address string) (a asset) {
	if rest, ok := strings.CutPrefix(address, "/ajax/libs/"); ok {
		a.name, rest, _ = strings.Cut(rest, "/")
		a.version, a.file, _ = strings.Cut(rest, "/")
		if release, ok := strings.CutPrefix(a.version, "r"); ok { // three.js calls 0.128 r128
			a.version = "0." + release
		}
		a.name, a.anyFolder = strings.ToLower(a.name), true
		return a
	}
	rest, scope := strings.TrimPrefix(strings.TrimPrefix(address, "/npm/"), "/"), ""
	if strings.HasPrefix(rest, "@") {
		scope, rest, _ = strings.Cut(rest, "/")
	}
	rest, a.file, _ = strings.Cut(rest, "/")
	a.name, a.version, _ = strings.Cut(rest, "@")
	a.name = path.Join(scope, a.name)
	return a
}

func (p packages) get(_ context.Context, address *url.URL) (reply, error) {
	a := parseAsset(address.Path)
	name, m, err := p.open(a.name)
	if err != nil {
		return reply{}, err
	}
	if !compatible(a.version, m.Version) {
		return reply{}, fmt.Errorf("the folder of libraries has %s %s", name, m.Version)
	}
	if a.file == "" && address.Hostname() == "esm.sh" {
		return reply{}, errors.New("its server builds it, so no package has it")
	}
	file, folders := cmp.Or(a.file, m.JSDelivr, m.Unpkg, m.Main), []string{""}
	if a.anyFolder {
		folders = []string{"dist", "build", "lib", "umd", ""}
	}
	for _, folder := range folders {
		for _, variant := range []string{file, strings.Replace(file, ".min.", ".", 1)} { // CDNs minify on demand
			if body, err := fs.ReadFile(p.folder, path.Join(name, folder, variant)); err == nil {
				return reply{Status: http.StatusOK, Type: typeOf(variant), Body: body}, nil
			}
		}
	}
	return reply{}, fmt.Errorf("%s in the folder of libraries has no %s", name, file)
}

// open finds a package, which a CDN may list with ".js" after its name.
func (p packages) open(listed string) (name string, m manifest, err error) {
	for _, name := range []string{listed, strings.TrimSuffix(listed, ".js")} {
		if content, err := fs.ReadFile(p.folder, path.Join(name, "package.json")); err == nil {
			return name, m, json.Unmarshal(content, &m)
		}
	}
	return "", m, errors.New("the folder of libraries has no " + listed)
}

// compatible reports whether two versions agree up to their first number that is not 0, as npm's ^ has it. A tag fits any.
func compatible(wanted, installed string) bool {
	wanted = strings.TrimLeft(wanted, "^~v")
	if wanted == "" || wanted[0] < '0' || wanted[0] > '9' {
		return true
	}
	have := strings.Split(installed, ".")
	for i, number := range strings.Split(wanted, ".") {
		if i >= len(have) || number != have[i] {
			return false
		}
		if number != "0" {
			break
		}
	}
	return true
}

func typeOf(file string) string {
	if strings.HasSuffix(file, "js") { // the system's table may have another type, with which a module does not run
		return "text/javascript; charset=utf-8"
	}
	return mime.TypeByExtension(path.Ext(file))
}
