package browser

import (
	"embed"
	"fmt"
	"html"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"widgetlint/internal/model/live"
	"widgetlint/internal/model/markup"
	"widgetlint/spec"
)

const (
	scriptPrefix = "widget-script-" // with its element's index, the name of an inline script in a stack
	driver       = "__widgetlint"   // the global that holds what page.ts offers
)

var stages atomic.Int64

// newStageAddress returns an origin that no other widget has had, so that none finds another's storage.
func newStageAddress() string { return fmt.Sprintf("https://%d.widget.invalid/", stages.Add(1)) }

//go:embed page/compiled/*.js
var compiled embed.FS

// pageScript joins the compiled files. They only declare things, so their order does not matter.
func pageScript() string {
	names, _ := fs.Glob(compiled, "page/compiled/*.js") // the pattern is well formed, and the files are embedded
	var script strings.Builder
	for _, name := range names {
		part, _ := compiled.ReadFile(name)
		script.Write(part)
	}
	return fmt.Sprintf("(() => {\n%s\nObject.defineProperty(window, %q, { value: main() });\n})()", &script, driver)
}

// setup is what the page needs to load a widget.
type setup struct {
	Markup        string   `json:"markup"`
	SiteAttribute string   `json:"siteAttribute"`
	ScriptPrefix  string   `json:"scriptPrefix"`
	OwnPage       bool     `json:"ownPage"`
	RunsScripts   bool     `json:"runsScripts"`
	Dialogs       bool     `json:"dialogs"`
	Measures      bool     `json:"measures"`
	Bridge        []string `json:"bridge"`
	Stripped      []string `json:"stripped"`
}

func setupFor(p live.Page) setup {
	return setup{
		Markup: withSites(p.Doc), SiteAttribute: live.SiteAttribute, ScriptPrefix: scriptPrefix, OwnPage: p.OwnPage,
		RunsScripts: p.Sandbox.SVGScripts || !p.SVGMode, Dialogs: p.Sandbox.Dialogs, Measures: p.Measure,
		Bridge: p.Sandbox.Bridge, Stripped: p.Sandbox.StrippedElements,
	}
}

// withSites returns a widget's code with each element's site in its start tag.
func withSites(doc *markup.Document) string {
	elements := slices.Clone(doc.Written())
	slices.SortStableFunc(elements, func(a, b *markup.Node) int { return a.Tag.Start - b.Tag.Start })
	code, copied := doc.Source.Value, 0
	var marked strings.Builder
	for _, n := range elements {
		if n.Implied || n.Tag.Start < copied {
			continue
		}
		if length := strings.IndexAny(n.Tag.Of(code), " \t\n\f\r/>"); length > 0 {
			fmt.Fprintf(&marked, `%s %s="%d"`, code[copied:n.Tag.Start+length], live.SiteAttribute, n.Index)
			copied = n.Tag.Start + length
		}
	}
	return marked.String() + code[copied:]
}

// stage returns the host's page, with an empty element for the widget.
func stage(p live.Page) reply {
	var page strings.Builder
	page.WriteString("<!doctype html><html")
	root := p.Host.Root.In(p.Theme)
	for _, name := range slices.Sorted(maps.Keys(root)) {
		fmt.Fprintf(&page, ` %s="%s"`, name, html.EscapeString(root[name]))
	}
	reset := "* { box-sizing: border-box }" // as the static check takes it
	if p.OwnPage {
		reset = ""
	}
	fmt.Fprintf(&page, "><style>%s%s</style><body><div></div>", reset, strings.ReplaceAll(p.Host.PageCSS(p.Theme), "</", `<\/`))
	return reply{Status: 200, Type: "text/html; charset=utf-8", Body: []byte(page.String()), policy: contentPolicy(p.Sandbox)}
}

// contentPolicy returns the Content-Security-Policy that has the effect of a host's frame.
func contentPolicy(s spec.Sandbox) string {
	sources := func(origins []string) string {
		list := "data: blob:"
		for _, origin := range origins {
			if origin == "*" {
				list += " https:"
			} else if !strings.ContainsAny(origin, " ;,\r\n") {
				list += " https://" + origin + ":*"
			}
		}
		return list
	}
	granted := func(allowed bool, word string) string {
		if allowed {
			return " " + word
		}
		return ""
	}
	return strings.Join([]string{
		"sandbox allow-scripts" + granted(s.Forms, "allow-forms") + granted(s.Storage, "allow-same-origin"),
		"default-src 'none'", "worker-src 'none'",
		"script-src 'unsafe-inline' " + sources(s.ScriptOrigins) + granted(s.Eval, "'unsafe-eval'"),
		"style-src 'unsafe-inline' " + sources(s.StyleOrigins),
		"connect-src " + sources(s.ConnectOrigins),
		"img-src " + sources(s.ImageOrigins),
		"font-src " + sources(s.FontOrigins),
		"media-src " + sources(nil),
	}, "; ")
}
