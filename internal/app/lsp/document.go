package lsp

import (
	"context"
	"path/filepath"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// document is a text that the editor has open. The server's lock guards it.
type document struct {
	latest  *revision
	linting bool // a goroutine is at work on it
}

// revision is a document at one version. It does not change.
type revision struct {
	uri     uri.URI // as the editor spells it
	path    string
	unsaved bool // it has no file, and path is made up
	version int32
	content string
	lint    func() *linted // does the work once
}

// pathOf returns the file that a URI names, or "". Neovim calls a buffer without a name "file://".
func pathOf(u uri.URI) string {
	if u.Scheme() != "file" || u.Path() == "/" {
		return ""
	}
	return u.FsPath()
}

func (s *server) didOpen(p *protocol.DidOpenTextDocumentParams, spelled uri.URI) {
	item := p.TextDocument
	r := revision{uri: spelled, path: pathOf(item.URI), version: item.Version, content: item.Text}
	if r.unsaved = r.path == ""; r.unsaved {
		r.path = filepath.Join(s.root, "untitled") // without an extension, the content tells the format
		if item.LanguageID == protocol.LanguageKindMarkdown {
			r.path += ".md"
		}
	}
	s.reload()
	s.mu.Lock()
	defer s.mu.Unlock()
	d := &document{}
	s.documents[item.URI] = d
	s.update(item.URI, d, r)
}

func (s *server) didChange(p *protocol.DidChangeTextDocumentParams) {
	s.reload()
	s.mu.Lock()
	defer s.mu.Unlock()
	d := s.documents[p.TextDocument.URI]
	if d == nil {
		return
	}
	r := *d.latest
	r.version = p.TextDocument.Version
	for _, change := range p.ContentChanges {
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			r.content = change.Text
		case *protocol.TextDocumentContentChangePartial:
			t := newText(r.content)
			start := t.offset(change.Range.Start)
			r.content = r.content[:start] + change.Text + r.content[max(start, t.offset(change.Range.End)):]
		}
	}
	s.update(p.TextDocument.URI, d, r)
}

func (s *server) didClose(p *protocol.DidCloseTextDocumentParams) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if d := s.documents[p.TextDocument.URI]; d != nil {
		delete(s.documents, p.TextDocument.URI)
		s.notify(protocol.MethodTextDocumentPublishDiagnostics,
			&protocol.PublishDiagnosticsParams{URI: d.latest.uri, Diagnostics: []protocol.Diagnostic{}})
	}
}

// reload lints every document again if a config, a baseline or a host's file has changed.
func (s *server) reload() {
	if !s.setup.refresh() {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for key, d := range s.documents {
		s.update(key, d, *d.latest)
	}
}

// update makes a revision the latest, and has it linted. The caller holds the lock.
func (s *server) update(key uri.URI, d *document, r revision) {
	r.lint = sync.OnceValue(func() *linted { return s.setup.lint(&r) })
	if d.latest = &r; !d.linting {
		d.linting = true
		go s.publish(key, d)
	}
}

// publish lints until it has caught up with the typing. It skips the revisions in between, and drops a run that is stale when it ends.
func (s *server) publish(key uri.URI, d *document) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.documents[key] == d {
		r := d.latest
		s.mu.Unlock()
		diagnostics := r.lint().diagnostics()
		s.mu.Lock()
		if s.documents[key] == d && d.latest == r {
			s.notify(protocol.MethodTextDocumentPublishDiagnostics,
				&protocol.PublishDiagnosticsParams{URI: r.uri, Version: protocol.NewOptional(r.version), Diagnostics: diagnostics})
			break
		}
	}
	d.linting = false
}

// await returns the findings of a document as it is at a request, or nil if it is not open. Later messages need not wait for that request.
func (s *server) await(ctx context.Context, key uri.URI) *linted {
	var r *revision
	s.mu.Lock()
	if d := s.documents[key]; d != nil {
		r = d.latest
	}
	s.mu.Unlock()
	if r == nil {
		return nil
	}
	jsonrpc2.Async(ctx)
	return r.lint()
}
