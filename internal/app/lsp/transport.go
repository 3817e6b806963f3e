package lsp

import (
	"context"
	"errors"
	"io"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

func newConn(in io.Reader, out io.Writer) jsonrpc2.Conn {
	return jsonrpc2.NewConn(tolerant{jsonrpc2.NewHeaderStream(stdio{in, out})}, jsonrpc2.WithCodec(codec{}))
}

// stdio is a pair of streams that the server does not own.
type stdio struct {
	io.Reader
	io.Writer
}

func (stdio) Close() error { return nil }

// tolerant answers a message that is not JSON-RPC with an error, where the library would end the connection.
type tolerant struct{ jsonrpc2.Stream }

func (t tolerant) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	for {
		message, size, err := t.Stream.Read(ctx)
		if !errors.Is(err, jsonrpc2.ErrParse) && !errors.Is(err, jsonrpc2.ErrInvalidRequest) {
			return message, size, err
		}
		if _, err := t.Write(ctx, jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, err)); err != nil {
			return nil, 0, err
		}
	}
}

// codec writes the protocol's union types.
type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }
