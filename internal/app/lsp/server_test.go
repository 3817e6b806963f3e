package lsp

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"widgetlint"
	"widgetlint/internal/app/baseline"
	"widgetlint/internal/app/project"
)

const (
	good = `<p style="font-weight:500">Sales</p>`
	bad  = `<p style="font-weight:700">Sales</p>`
)

func reply(code string) string {
	quoted, _ := json.Marshal(code)
	return "𝒜 reply\n\n```show-widget\n{\"title\":\"𝒜\",\"widget_code\":" + string(quoted) + "}\n```\n"
}

func TestAQuickFixEndsOneFindingAndFixAllTheRest(t *testing.T) {
	for name, wrap := range map[string]func(first, second string) string{
		"astral.html":    func(a, b string) string { return "<p>𝒜é𝒜</p>" + a + "<p>𝒜</p>" + b },
		"crlf.html":      func(a, b string) string { return "\ufeff" + a + "\r\n<p>𝒜</p>\r\n" + b + "\r\n" },
		"cr.html":        func(a, b string) string { return "<p>A</p>\r" + a + "\r" + b },
		"mixed.html":     func(a, b string) string { return "<p>A</p>\r" + a + "\n<p>B</p>\r" + b },
		"long line.html": func(a, b string) string { return "<p>" + strings.Repeat("é𝒜 ", 900) + "</p>" + a + b },
		"reply.md":       func(a, b string) string { return reply(a + "\n" + b) },
		"two.md":         func(a, b string) string { return reply(a) + reply(b) },
		"untitled:One":   func(a, b string) string { return a + b },
	} {
		t.Run(name, func(t *testing.T) {
			c, content := start(t), wrap(bad, bad)
			found := c.open(name, content)
			c.expect(found, "font-weight", "font-weight")
			for i, want := range []string{wrap(good, bad), wrap(bad, good)} {
				if got := marked(content, found[i].Range); got != "font-weight:700" {
					t.Errorf("marks %q", got)
				}
				actions := c.actions(name, protocol.Range{Start: found[i].Range.End, End: found[i].Range.End}, only(quickFix))
				if len(actions) != 1 || apply(content, actions[0].Edit.Changes[c.uri(name)]) != want {
					t.Errorf("quick fix %d: %+v", i, actions)
				}
			}
			actions := c.actions(name, protocol.Range{}, only(protocol.CodeActionKindSource))
			if len(actions) != 1 || apply(content, actions[0].Edit.Changes[c.uri(name)]) != wrap(good, good) {
				t.Errorf("fix all: %+v", actions)
			}
		})
	}
}

func TestAHarmfulFixIsNotOffered(t *testing.T) {
	c := start(t)
	found := c.open("a.html", `<!-- a --><svg viewBox="0 0 680 40"><rect class="box" width="9" height="9"/></svg><script>let a</script>`)
	if found[0].Code != protocol.String("no-comment") {
		t.Fatalf("%+v", found)
	}
	if actions := c.actions("a.html", found[0].Range, protocol.CodeActionContext{}); len(actions) > 0 {
		t.Errorf("without the comment the host takes the widget for an SVG, and drops its script: %+v", actions)
	}
}

func TestWhatRunsOnSave(t *testing.T) {
	const unsafe = `<p style="color:#333">Sales</p>`
	c := start(t)
	c.write("app/.widgetlint.toml", `include = ["*.html"]`)
	onSave := only(protocol.CodeActionKindSource)
	onSave.TriggerKind = protocol.CodeActionTriggerKindAutomatic
	for name, want := range map[string]int{"page.html": 0, "app/card.html": 1} {
		c.open(name, bad+unsafe)
		actions := c.actions(name, protocol.Range{}, onSave)
		if len(actions) != want || want > 0 && apply(bad+unsafe, actions[0].Edit.Changes[c.uri(name)]) != good+unsafe {
			t.Errorf("%s: %+v", name, actions)
		}
		if asked := c.actions(name, protocol.Range{}, only(unsafeFixAll)); len(asked) != 1 ||
			strings.Contains(apply(bad+unsafe, asked[0].Edit.Changes[c.uri(name)]), "#333") {
			t.Errorf("%s, when asked: %+v", name, asked)
		}
	}
}

func (c *client) hover(name string, at protocol.Position) string {
	var hover struct {
		Contents protocol.MarkupContent `json:"contents"`
	}
	p := &protocol.HoverParams{}
	p.TextDocument.URI, p.Position = c.uri(name), at
	c.call(protocol.MethodTextDocumentHover, p, &hover)
	return hover.Contents.Value
}

func TestHoverExplainsTheRule(t *testing.T) {
	c := start(t)
	found := c.open("a.html", bad)
	rule, _ := widgetlint.RuleByID("font-weight")
	if got := c.hover("a.html", found[0].Range.Start); !strings.Contains(got, rule.Explain()) {
		t.Error(got)
	}
	if got := c.hover("a.html", protocol.Position{Line: 9, Character: 9}) + c.hover("closed.html", protocol.Position{}); got != "" {
		t.Error(got)
	}
}

func TestTypingEndsWithTheLatestVersion(t *testing.T) {
	c, long := start(t), strings.Repeat(good, 300)
	c.expect(c.open("a.html", good))
	const last = 100
	for version := int32(2); version < last; version++ {
		c.change("a.html", version, &protocol.TextDocumentContentChangeWholeDocument{Text: long})
	}
	c.change("a.html", last, &protocol.TextDocumentContentChangePartial{Text: bad})
	if got := c.hover("a.html", protocol.Position{Character: 12}); got == "" {
		t.Error("the request overtook the edit")
	}
	for previous := int32(1); previous < last; {
		p := c.next()
		version, _ := p.Version.Get()
		if version <= previous || (len(p.Diagnostics) == 1) != (version == last) {
			t.Fatalf("version %d after %d: %+v", version, previous, p.Diagnostics)
		}
		previous = version
	}
	c.notify(protocol.MethodTextDocumentDidClose, &protocol.DidCloseTextDocumentParams{TextDocument: protocol.TextDocumentIdentifier{URI: c.uri("a.html")}})
	c.expect(c.next().Diagnostics)
}

func TestTheNearestConfigIsReloaded(t *testing.T) {
	c := start(t)
	c.expect(c.open("sub/a.html", bad), "font-weight")
	c.write(".widgetlint.toml", "[rules]\nfont-weight = \"off\"")
	c.expect(c.next().Diagnostics)
	c.write("sub/.widgetlint.toml", "[rules]\nfont-wieght = \"off\"")
	c.expect(c.next().Diagnostics, `did you mean "font-weight"`)
	c.write("sub/.widgetlint.toml", `exclude = ["a.html"]`)
	c.expect(c.next().Diagnostics)
	c.expect(c.open("untitled:One", bad)) // by the workspace's config
}

func TestAHostsFilesAreReloaded(t *testing.T) {
	c := start(t)
	c.write(".widgetlint.toml", `host = "app.css"`)
	c.expect(c.open("a.html", `<p style="color:var(--brand)">Sales</p>`), "app.css")
	c.write("tokens.css", ":root{--ink:#000}")
	c.write("app.css", `@import "tokens.css";`)
	c.expect(c.next().Diagnostics, "unknown-variable")
	c.write("tokens.css", ":root{--ink:#000;--brand:#004}")
	c.expect(c.next().Diagnostics)
}

func TestTheBaselineIsReloaded(t *testing.T) {
	c := start(t)
	c.write(".widgetlint.toml", `baseline = "known"`)
	c.write("a.html", bad)
	path := filepath.Join(c.dir, "a.html")
	c.expect(c.open("a.html", bad+"<!-- new -->"), "--update-baseline")

	p, _ := project.Open(widgetlint.Options{}, "")
	linter, _ := p.Linter(path)
	set := baseline.Set{Project: p, Update: true}
	known, _ := set.For(path, linter)
	known.Accept(new(linter.Lint(path, []byte(bad))))
	if _, err := set.Opened[0].Save(); err != nil {
		t.Fatal(err)
	}
	c.expect(c.next().Diagnostics, "no-comment")
	if err := os.Remove(filepath.Join(c.dir, ".widgetlint.toml")); err != nil {
		t.Fatal(err)
	}
	c.expect(c.next().Diagnostics, "font-weight", "no-comment")
}

func TestWhatIsNotCheckedIsSaid(t *testing.T) {
	c := start(t)
	found := c.open("a.html", "<p>A</p>\n<<<<<<< ours\n<p>B</p>\n=======\n<p>C</p>\n>>>>>>> theirs\n")
	if c.expect(found, "merge conflict"); found[0].Range.Start.Line != 1 {
		t.Errorf("%+v", found)
	}
	found = c.open("many.html", strings.Repeat("<!-- a -->", maxDiagnostics+5)+good)
	c.expect(found[maxDiagnostics:], "5 more")
	c.expect(c.open("notes.md", "# Notes\n"))
}

func TestLifecycle(t *testing.T) {
	c := connect(t)
	fails := func(method string, params any, want jsonrpc2.Code) {
		t.Helper()
		_, err := c.conn.Call(t.Context(), method, params, nil)
		if got, _ := errors.AsType[*jsonrpc2.Error](err); got == nil || got.Code != want {
			t.Errorf("%s: %v", method, err)
		}
	}
	fails(protocol.MethodTextDocumentHover, &protocol.HoverParams{}, jsonrpc2.ServerNotInitialized)
	c.call(protocol.MethodInitialize, &protocol.InitializeParams{}, nil)
	c.notify(protocol.MethodTextDocumentDidOpen, protocol.LSPAny(`{"textDocument":7}`))
	fails(protocol.MethodTextDocumentHover, protocol.LSPAny(`{"position":"x"}`), jsonrpc2.InvalidParams)
	fails(protocol.MethodTextDocumentRename, nil, jsonrpc2.MethodNotFound)
	c.call(protocol.MethodShutdown, nil, nil)
	fails(protocol.MethodTextDocumentHover, &protocol.HoverParams{}, jsonrpc2.InvalidRequest)
	c.notify(protocol.MethodExit, nil)
	if err := <-c.ended; err != nil {
		t.Error(err)
	}
}

func TestABrokenMessageDoesNotEndTheServer(t *testing.T) {
	var in, out strings.Builder
	for _, message := range []string{"{x}", `{"jsonrpc":"2.0"}`, `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{}}`} {
		fmt.Fprintf(&in, "Content-Length: %d\r\n\r\n%s", len(message), message)
	}
	err := Serve(t.Context(), nil, "test", strings.NewReader(in.String()), &out)
	if got := out.String(); err != nil || !strings.Contains(got, `"code":-32700`) || !strings.Contains(got, `"hoverProvider":true`) {
		t.Error(err, got)
	}
}

func TestExitWithoutShutdown(t *testing.T) {
	c := start(t)
	c.notify(protocol.MethodExit, nil)
	if err := <-c.ended; err != ErrNoShutdown {
		t.Error(err)
	}
}

func TestEditsGiveTheOtherText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"<p", " ", "\n", "\r\n", "\r", "é", "fill", ":", ">", "🚀"}
	generate := func() (s string) {
		for range random.IntN(120) {
			s += pieces[random.IntN(len(pieces))]
		}
		return s
	}
	for range 500 {
		before, after := generate(), generate()
		if got := apply(before, newText(before).editsTo(after)); got != after {
			t.Fatalf("%q became %q and not %q", before, got, after)
		}
	}
}

func TestHoverExplainsACustomRule(t *testing.T) {
	c := start(t)
	c.write(".widgetlint.toml", `host = "team.toml"`)
	c.write("team.toml", "extends = \"claude\"\n[[custom]]\nid = \"no-rule\"\nselect = \"hr\"\nmessage = \"a rule splits the card\"\nbad = \"<hr>\"\n")
	found := c.open("a.html", good+"<hr>")
	c.expect(found, "no-rule")
	if got := c.hover("a.html", found[0].Range.Start); !strings.Contains(got, "**no-rule**") || !strings.Contains(got, "```html\n<hr>") {
		t.Error(got)
	}
}
