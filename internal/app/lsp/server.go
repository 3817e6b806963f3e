// Package lsp serves widgetlint to editors over the Language Server Protocol.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// ErrNoShutdown is the end of a client that exits without asking for a shutdown. The protocol gives that exit code 1.
var ErrNoShutdown = errors.New("the editor left without a shutdown")

// pollInterval is how often the files of the setup are looked at. Not every editor can watch files for a server.
const pollInterval = 500 * time.Millisecond

type server struct {
	conn    jsonrpc2.Conn
	version string
	setup   *setup
	exit    func()

	// These are set by initialize, before any document is open.
	root           string // the folder whose config governs text that has no file
	versionedEdits bool

	mu                    sync.Mutex
	initialized, shutDown bool
	documents             map[uri.URI]*document
}

// Serve answers one client until it exits or its input ends.
func Serve(ctx context.Context, open Opener, version string, in io.Reader, out io.Writer) error {
	ctx, exit := context.WithCancel(ctx)
	defer exit()
	s := &server{version: version, setup: &setup{open: open}, exit: exit, documents: map[uri.URI]*document{}}
	s.conn = newConn(in, out)
	s.conn.Go(ctx, s.handler())
	poll := time.NewTicker(pollInterval)
	defer poll.Stop()
	for {
		select {
		case <-poll.C:
			s.reload()
			continue
		case <-s.conn.Done():
		case <-ctx.Done():
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		clear(s.documents) // nothing more is published
		if ctx.Err() != nil && !s.shutDown {
			return ErrNoShutdown
		}
		return s.conn.Err()
	}
}

// handler runs for one message at a time, in order. The library's own server would let a request overtake an edit.
func (s *server) handler() jsonrpc2.Handler {
	dispatch := protocol.CancelHandler(s.dispatch)
	return func(ctx context.Context, req *jsonrpc2.Request) (any, error) {
		// jsonrpc2 1.0.1 recycles a request's context while a context derived from it still watches it, and then panics.
		result, err := dispatch(context.WithoutCancel(ctx), req)
		if err != nil && !req.IsCall() { // returning it would end the connection
			s.notify(protocol.MethodWindowLogMessage, &protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: err.Error()})
			return nil, nil
		}
		return result, err
	}
}

func (s *server) dispatch(ctx context.Context, req *jsonrpc2.Request) (result any, err error) {
	defer func() {
		if failure := recover(); failure != nil { // a bug in one fix must not end the server
			err = jsonrpc2.Errorf(jsonrpc2.InternalError, "internal error: %v", failure)
		}
	}()
	s.mu.Lock()
	initialized, shutDown := s.initialized, s.shutDown
	s.mu.Unlock()
	switch method := req.Method(); {
	case method == protocol.MethodExit:
		s.exit()
		return nil, nil
	case shutDown, initialized && method == protocol.MethodInitialize:
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidRequest, "%s comes too late", method)
	case !initialized && method != protocol.MethodInitialize:
		return nil, jsonrpc2.Errorf(jsonrpc2.ServerNotInitialized, "%s comes before initialize", method)
	}
	switch req.Method() {
	case protocol.MethodInitialize:
		return call(ctx, req, s.initialize)
	case protocol.MethodShutdown:
		s.mu.Lock()
		defer s.mu.Unlock()
		s.shutDown = true
		return nil, nil
	case protocol.MethodTextDocumentDidOpen:
		return nil, notice(req, func(p *protocol.DidOpenTextDocumentParams) { s.didOpen(p, spelledURI(req)) })
	case protocol.MethodTextDocumentDidChange:
		return nil, notice(req, s.didChange)
	case protocol.MethodTextDocumentDidClose:
		return nil, notice(req, s.didClose)
	case protocol.MethodTextDocumentHover:
		return call(ctx, req, s.hover)
	case protocol.MethodTextDocumentCodeAction:
		return call(ctx, req, s.codeActions)
	}
	return jsonrpc2.MethodNotFoundHandler(ctx, req)
}

func call[Params, Result any](ctx context.Context, req *jsonrpc2.Request, answer func(context.Context, *Params) Result) (result any, err error) {
	err = notice(req, func(params *Params) { result = answer(ctx, params) })
	if ctx.Err() != nil {
		return nil, protocol.ErrRequestCancelled
	}
	return result, err
}

func notice[Params any](req *jsonrpc2.Request, take func(*Params)) error {
	var params Params
	if err := protocol.Unmarshal(req.Params(), &params); err != nil {
		return fmt.Errorf("%w: %s: %w", jsonrpc2.ErrInvalidParams, req.Method(), err)
	}
	take(&params)
	return nil
}

// spelledURI returns a document's URI as the editor wrote it. The library normalizes it, and an editor may not know the result.
func spelledURI(req *jsonrpc2.Request) uri.URI {
	var params struct {
		TextDocument struct {
			URI string `json:"uri"`
		} `json:"textDocument"`
	}
	_ = protocol.Unmarshal(req.Params(), &params) // they have been read once
	return uri.URI(params.TextDocument.URI)
}

func (s *server) initialize(_ context.Context, p *protocol.InitializeParams) *protocol.InitializeResult {
	if folders, _ := p.WorkspaceFolders.Get(); len(folders) > 0 {
		s.root = pathOf(folders[0].URI)
	}
	if w := p.Capabilities.Workspace; w != nil && w.WorkspaceEdit != nil && w.WorkspaceEdit.DocumentChanges != nil {
		s.versionedEdits = *w.WorkspaceEdit.DocumentChanges
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.initialized = true
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: source, Version: protocol.NewOptional(s.version)},
		Capabilities: protocol.ServerCapabilities{
			PositionEncoding:   protocol.PositionEncodingKindUTF16,
			TextDocumentSync:   &protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull)},
			HoverProvider:      protocol.Boolean(true),
			CodeActionProvider: &protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{quickFix, fixAll, unsafeFixAll}},
		},
	}
}

func (s *server) notify(method string, params any) {
	_ = s.conn.Notify(context.Background(), method, params) // a broken connection ends Serve
}
