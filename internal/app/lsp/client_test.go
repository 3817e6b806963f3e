package lsp

import (
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"widgetlint"
	"widgetlint/internal/app/project"
)

// client is an editor in a folder of its own.
type client struct {
	*testing.T
	dir       string
	conn      jsonrpc2.Conn
	published chan *protocol.PublishDiagnosticsParams
	ended     chan error
}

// connect starts a server, and does not initialize it.
func connect(t *testing.T) *client {
	t.Parallel()
	c := &client{T: t, dir: t.TempDir(), published: make(chan *protocol.PublishDiagnosticsParams, 1000), ended: make(chan error, 1)}
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	open := func(fsys fs.FS) (*project.Project, error) { return project.Open(widgetlint.Options{FS: fsys}, "") }
	go func() { c.ended <- Serve(context.Background(), open, "test", serverIn, serverOut) }()
	t.Cleanup(func() { clientOut.Close(); serverOut.Close() })
	c.conn = newConn(clientIn, clientOut)
	c.conn.Go(context.Background(), func(_ context.Context, req *jsonrpc2.Request) (any, error) {
		if req.Method() != protocol.MethodTextDocumentPublishDiagnostics {
			return nil, nil
		}
		return nil, notice(req, func(p *protocol.PublishDiagnosticsParams) { c.published <- p })
	})
	return c
}

func start(t *testing.T) *client {
	c := connect(t)
	c.call(protocol.MethodInitialize, protocol.LSPAny(`{"capabilities":{},"workspaceFolders":[{"name":"a","uri":"`+c.uri("")+`"}]}`), nil)
	return c
}

func (c *client) call(method string, params, result any) {
	c.Helper()
	if _, err := c.conn.Call(c.Context(), method, params, result); err != nil {
		c.Fatalf("%s: %v", method, err)
	}
}

func (c *client) notify(method string, params any) {
	if err := c.conn.Notify(c.Context(), method, params); err != nil {
		c.Fatal(err)
	}
}

func (c *client) uri(name string) uri.URI {
	if strings.Contains(name, ":") {
		return uri.URI(name)
	}
	return uri.File(filepath.Join(c.dir, name))
}

// write replaces a file in one step, so that the server never sees half of it.
func (c *client) write(name, content string) {
	path := filepath.Join(c.dir, name)
	_ = os.MkdirAll(filepath.Dir(path), 0o755) // writing fails then
	if err := os.WriteFile(path+"~", []byte(content), 0o644); err != nil {
		c.Fatal(err)
	}
	if err := os.Rename(path+"~", path); err != nil {
		c.Fatal(err)
	}
}

func (c *client) open(name, content string) []protocol.Diagnostic {
	c.Helper()
	c.notify(protocol.MethodTextDocumentDidOpen,
		&protocol.DidOpenTextDocumentParams{TextDocument: protocol.TextDocumentItem{URI: c.uri(name), Version: 1, Text: content}})
	return c.next().Diagnostics
}

func (c *client) change(name string, version int32, change protocol.TextDocumentContentChangeEvent) {
	p := &protocol.DidChangeTextDocumentParams{ContentChanges: []protocol.TextDocumentContentChangeEvent{change}}
	p.TextDocument.URI, p.TextDocument.Version = c.uri(name), version
	c.notify(protocol.MethodTextDocumentDidChange, p)
}

func (c *client) next() *protocol.PublishDiagnosticsParams {
	c.Helper()
	select {
	case p := <-c.published:
		return p
	case <-time.After(time.Minute):
		c.Fatal("no diagnostics came")
		return nil
	}
}

// expect checks the diagnostics, each by its rule or else by a part of its message.
func (c *client) expect(got []protocol.Diagnostic, want ...string) {
	c.Helper()
	if !slices.EqualFunc(got, want, func(d protocol.Diagnostic, want string) bool {
		return d.Code == protocol.String(want) || d.Code == nil && strings.Contains(string(d.Message.(protocol.String)), want)
	}) {
		c.Fatalf("want %q, got %+v", want, got)
	}
}

func (c *client) actions(name string, at protocol.Range, context protocol.CodeActionContext) (actions []protocol.CodeAction) {
	c.Helper()
	c.call(protocol.MethodTextDocumentCodeAction,
		&protocol.CodeActionParams{TextDocument: protocol.TextDocumentIdentifier{URI: c.uri(name)}, Range: at, Context: context}, &actions)
	return actions
}

func only(kind protocol.CodeActionKind) protocol.CodeActionContext {
	return protocol.CodeActionContext{Only: []protocol.CodeActionKind{kind}}
}

// unitsAt finds a position as an editor does, without the server's own code.
func unitsAt(units []uint16, p protocol.Position) (i int) {
	for line := uint32(0); line < p.Line; i++ {
		if units[i] == '\n' || units[i] == '\r' && (i+1 == len(units) || units[i+1] != '\n') {
			line++
		}
	}
	return i + int(p.Character)
}

func marked(content string, r protocol.Range) string {
	units := utf16.Encode([]rune(content))
	return string(utf16.Decode(units[unitsAt(units, r.Start):unitsAt(units, r.End)]))
}

func apply(content string, edits []protocol.TextEdit) string {
	before := utf16.Encode([]rune(content))
	after := slices.Clone(before)
	for _, e := range slices.Backward(edits) {
		after = slices.Replace(after, unitsAt(before, e.Range.Start), unitsAt(before, e.Range.End), utf16.Encode([]rune(e.NewText))...)
	}
	return string(utf16.Decode(after))
}
