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

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"

	"widgetlint/internal/base/cdn"
)

// packages serves the addresses of CDNs from a node_modules folder.
type packages struct{ folder fs.FS }

// manifest is what package.json says of a package's version and default file.
type manifest struct {
	Version               cdn.Version
	JSDelivr, Unpkg, Main string
	Browser, Exports      json.RawMessage // each a path or a table
}

// get serves a file only if it is sure to be the CDN's. Any other could throw where the widget works.
func (p packages) get(_ context.Context, address *url.URL) (reply, error) {
	f, ok := cdn.Parse(address.String())
	if !ok {
		return reply{}, errors.New("it is not known which package's file this is")
	}
	content, err := fs.ReadFile(p.folder, path.Join(f.Package, "package.json"))
	if err != nil {
		return reply{}, errors.New("the folder of libraries has no " + f.Package)
	}
	var m manifest
	if err := json.Unmarshal(content, &m); err != nil {
		return reply{}, fmt.Errorf("%s/package.json: %w", f.Package, err)
	}
	if !f.Version.Accepts(m.Version) {
		return reply{}, fmt.Errorf("the folder of libraries has %s %s", f.Package, m.Version)
	}
	if f.Path = cmp.Or(f.Path, m.defaultFile(f)); f.Path == "" {
		return reply{}, errors.New("it is not known which file its server takes")
	}
	body, err := fs.ReadFile(p.folder, path.Join(f.Package, f.Path))
	if err != nil && f.Server.Minifies() {
		body, err = fs.ReadFile(p.folder, path.Join(f.Package, f.Unminified()))
	}
	switch {
	case err != nil:
		return reply{}, fmt.Errorf("%s in the folder of libraries has no %s", f.Package, f.Path)
	case f.Built && strings.HasSuffix(f.Path, "js") && !needsNoBuild(body):
		return reply{}, errors.New("its server builds it, so no package has it")
	}
	return reply{Status: http.StatusOK, Type: typeOf(f.Path), Body: body}, nil
}

// defaultFile returns the file that a server gives for a package's bare name, or "" if that is not sure.
func (m manifest) defaultFile(f cdn.File) string {
	switch {
	case f.Built:
		return ""
	case f.Server == cdn.JSDelivr:
		var browser string
		_ = json.Unmarshal(m.Browser, &browser) // a table is for bundlers
		return cmp.Or(m.JSDelivr, browser, m.Main)
	case m.Exports != nil:
		return m.Unpkg
	}
	return cmp.Or(m.Unpkg, m.Main)
}

// needsNoBuild reports whether code is an ES module that imports only files beside it, and so runs as its build would.
func needsNoBuild(code []byte) (isModule bool) {
	tree, err := js.Parse(parse.NewInputString(string(code)), js.Options{})
	if err != nil {
		return false
	}
	for _, statement := range tree.List {
		var quoted []byte
		switch s := statement.(type) {
		case *js.ImportStmt:
			quoted = s.Module
		case *js.ExportStmt:
			quoted = s.Module
		default:
			continue
		}
		if isModule = quoted == nil || quoted[1] == '.'; !isModule {
			break
		}
	}
	return isModule
}

func typeOf(file string) string {
	if strings.HasSuffix(file, "js") { // the system's table may have another type, with which a module does not run
		return "text/javascript; charset=utf-8"
	}
	return mime.TypeByExtension(path.Ext(file))
}
