package mcp

import (
	"context"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// draining is a transport that answers the calls it has read before it reports the end of its input.
// The SDK would drop them, and a client that pipes its requests in would get nothing.
type draining struct{ sdk.Transport }

func (d draining) Connect(ctx context.Context) (sdk.Connection, error) {
	connection, err := d.Transport.Connect(ctx)
	return &drainingConnection{Connection: connection, answered: make(chan struct{}, 1), open: map[jsonrpc.ID]bool{}}, err
}

type drainingConnection struct {
	sdk.Connection
	answered chan struct{}
	mu       sync.Mutex
	open     map[jsonrpc.ID]bool
}

func (c *drainingConnection) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := c.Connection.Read(ctx)
	if err != nil {
		c.awaitAnswers()
	} else if call, ok := message.(*jsonrpc.Request); ok && call.IsCall() && call.Method != "subscriptions/listen" { // that one lasts
		c.mu.Lock()
		defer c.mu.Unlock()
		c.open[call.ID] = true
	}
	return message, err
}

func (c *drainingConnection) Write(ctx context.Context, message jsonrpc.Message) error {
	err := c.Connection.Write(ctx, message)
	if answer, ok := message.(*jsonrpc.Response); ok {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.open, answer.ID)
		select {
		case c.answered <- struct{}{}:
		default:
		}
	}
	return err
}

func (c *drainingConnection) awaitAnswers() {
	const patience = 10 * time.Second // for each answer; a cancelled call may get none
	for {
		c.mu.Lock()
		left := len(c.open)
		c.mu.Unlock()
		if left == 0 {
			return
		}
		select {
		case <-c.answered:
		case <-time.After(patience):
			return
		}
	}
}
