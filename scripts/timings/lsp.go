//go:build timings

package main

import (
	"context"
	"errors"
	"io"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// editor is the client of a running language server.
type editor struct {
	conn      jsonrpc2.Conn
	published chan struct{}
}

func (p *programs) lspRows() []row {
	kept := sync.OnceValues(p.startEditor)
	timed := func(name string, use func(*editor, widget) error) row {
		return row{name, func(w widget) error {
			e, err := kept()
			if err != nil {
				return err
			}
			return use(e, w)
		}}
	}
	return []row{
		timed("`lsp`, from opening a text to its findings", (*editor).open),
		timed("The same, and a request for its fixes", func(e *editor, w widget) error { return errors.Join(e.open(w), e.askForFixes(w)) }),
	}
}

func (p *programs) startEditor() (*editor, error) {
	cmd := p.command(p.widgetlint, "lsp")
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return nil, err
	}
	p.servers = append(p.servers, in)
	pipes := struct {
		io.Reader
		io.WriteCloser
	}{out, in}
	e := &editor{jsonrpc2.NewConn(jsonrpc2.NewHeaderStream(pipes)), make(chan struct{}, 1)}
	e.conn.Go(context.Background(), func(_ context.Context, req *jsonrpc2.Request) (any, error) {
		if req.Method() == protocol.MethodTextDocumentPublishDiagnostics {
			e.published <- struct{}{}
		}
		return nil, nil
	})
	_, err := e.conn.Call(context.Background(), protocol.MethodInitialize, struct{}{}, nil)
	return e, err
}

func (e *editor) open(w widget) error {
	item := protocol.TextDocumentItem{URI: uri.File(w.path), Text: string(w.code)}
	err := e.conn.Notify(context.Background(), protocol.MethodTextDocumentDidOpen, protocol.DidOpenTextDocumentParams{TextDocument: item})
	if err != nil {
		return err
	}
	select {
	case <-e.published:
		return nil
	case <-e.conn.Done():
		return errors.New("the server has ended")
	}
}

func (e *editor) askForFixes(w widget) error {
	_, err := e.conn.Call(context.Background(), protocol.MethodTextDocumentCodeAction, protocol.CodeActionParams{
		TextDocument: protocol.TextDocumentIdentifier{URI: uri.File(w.path)},
		Context:      protocol.CodeActionContext{Only: []protocol.CodeActionKind{protocol.CodeActionKindSourceFixAll}},
	}, nil)
	return err
}
