package jsapi

import (
	"encoding/json"
	"errors"
	"io"
	"sync"

	"widgetlint"
)

// servedCall asks for the check of a tool call. npm/src/ai/command.ts is the other side.
type servedCall struct {
	request
	Input string
}

type servedAnswer struct {
	ID       int    `json:"id"`
	Error    string `json:"error,omitempty"`
	Report   string `json:"report"`
	Feedback string `json:"feedback"`
	Fails    bool   `json:"fails"`
}

// ServeCalls checks tool calls with a browser, which WebAssembly cannot start, until its input ends.
// That is JSON: a linter's options, and then the calls. Each answer is a line, in the order in which they are ready.
func ServeCalls(browser widgetlint.Runner, in io.Reader, out io.Writer) error {
	decoder, encoder := json.NewDecoder(in), json.NewEncoder(out)
	decoder.DisallowUnknownFields() // an older command must not pass over an option
	var given options
	if err := decoder.Decode(&given); err != nil {
		return reworded(err)
	}
	o, err := given.resolve()
	if err != nil {
		return err
	}
	o.Browser = browser
	l := &linter{}
	if l.whole, err = widgetlint.New(o); err != nil {
		return err
	}
	var writing sync.Mutex
	for {
		var call servedCall
		if err := decoder.Decode(&call); errors.Is(err, io.EOF) {
			return nil // nobody waits for what is still running
		} else if err != nil {
			return err
		}
		go func() {
			r := l.fixCall(call.request, []byte(call.Input))
			answer := servedAnswer{ID: call.ID, Report: string(r.Report), Feedback: r.Agent, Fails: r.Fails}
			if r.Err != nil {
				answer.Error = r.Err.Error()
			}
			writing.Lock()
			defer writing.Unlock()
			_ = encoder.Encode(answer) // if the reader has gone, so has the input
		}()
	}
}
