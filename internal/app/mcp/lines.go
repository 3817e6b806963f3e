package mcp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"sync"

	"widgetlint/internal/input"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// longestRequest has room for a widget past the limit, so that the tool can refuse it by name.
const longestRequest = 8 * input.MaxWidgetSize

// lineTransport is the SDK's stdio transport behind a filter that answers malformed lines.
// The SDK would end the session at the first one.
func lineTransport(in io.Reader, out io.Writer) sdk.Transport {
	answers := &sharedWriter{w: out}
	return &sdk.IOTransport{
		Reader:        io.NopCloser(&lineFilter{in: bufio.NewReader(in), answers: answers}),
		Writer:        answers,
		MaxLineLength: 2 * longestRequest, // the filter enforces the limit
	}
}

// sharedWriter lets the filter and the SDK each write whole messages. Closing it leaves the output open.
type sharedWriter struct {
	mu sync.Mutex
	w  io.Writer
}

func (s *sharedWriter) Write(message []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.w.Write(message)
}

func (*sharedWriter) Close() error { return nil }

// lineFilter passes on the lines that hold a JSON-RPC message, and answers the others with an error.
type lineFilter struct {
	in      *bufio.Reader
	answers io.Writer
	pending []byte
}

func (f *lineFilter) Read(p []byte) (int, error) {
	for len(f.pending) == 0 {
		line, err := f.nextLine()
		if err != nil {
			return 0, err
		}
		if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))); len(line) == 0 {
			continue
		}
		if code, reason := check(line); code == 0 {
			f.pending = append(line, '\n')
		} else if err := refuse(f.answers, code, reason); err != nil {
			return 0, err
		}
	}
	n := copy(p, f.pending)
	f.pending = f.pending[n:]
	return n, nil
}

// nextLine returns the next line. Of one that is too long it keeps just enough to tell.
func (f *lineFilter) nextLine() (line []byte, err error) {
	for more := true; more; {
		var part []byte
		if part, more, err = f.in.ReadLine(); err != nil && len(line) == 0 {
			return nil, err
		}
		if len(line) <= longestRequest {
			line = append(line, part...)
		}
	}
	return line, nil
}

// check returns the JSON-RPC error for a line, or 0 if it holds a message or a batch of them.
func check(line []byte) (code int, reason string) {
	switch {
	case len(line) > longestRequest:
		return jsonrpc.CodeParseError, "the line is longer than the limit of 64 MiB"
	case !json.Valid(line):
		return jsonrpc.CodeParseError, "the line is not valid JSON"
	}
	var batch []json.RawMessage
	if line[0] != '[' || json.Unmarshal(line, &batch) != nil || len(batch) == 0 {
		batch = []json.RawMessage{line}
	}
	for _, message := range batch {
		if _, err := jsonrpc.DecodeMessage(message); err != nil {
			return jsonrpc.CodeInvalidRequest, "the line is not a JSON-RPC 2.0 message"
		}
	}
	return 0, ""
}

// refuse answers a message whose id cannot be known. JSON-RPC asks for a null id, which the SDK would leave out.
func refuse(out io.Writer, code int, reason string) error {
	_, err := fmt.Fprintf(out, `{"jsonrpc":"2.0","id":null,"error":{"code":%d,"message":%q}}`+"\n", code, reason)
	return err
}
