package browser

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/debugger"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"

	"widgetlint/internal/model/live"
)

// thrown is a failure with the browser's id, by which a rejection that is handled late is taken back.
type thrown struct {
	live.Failure
	id int64
}

// hear takes in an event of the tab. It must not wait for the browser.
func (s *session) hear(event any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if request, ok := event.(*fetch.EventRequestPaused); ok {
		go s.answer(request, s.loaded)
	}
	if !s.loaded {
		return
	}
	const mostFailures = 20 // in one state; a timer may throw on every tick
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		if isLibrary(e.Type) {
			s.requests, s.pending[e.RequestID] = s.requests+1, true
		}
	case *network.EventResponseReceived:
		if e.Type == network.ResourceTypeFetch || e.Type == network.ResourceTypeXHR { // a body that nobody reads never finishes
			s.endRequest(e.RequestID)
		}
	case *network.EventLoadingFinished:
		s.endRequest(e.RequestID)
	case *network.EventLoadingFailed:
		s.endRequest(e.RequestID)
	case *debugger.EventScriptParsed:
		s.scripts[e.ScriptID] = e.URL
	case *debugger.EventScriptFailedToParse:
		s.scripts[e.ScriptID] = e.URL
	case *debugger.EventPaused:
		s.onPause(e)
	case *runtime.EventExceptionThrown:
		if len(s.failures) < mostFailures {
			s.failures = append(s.failures, thrown{s.failureOf(e.ExceptionDetails), e.ExceptionDetails.ExceptionID})
		}
	case *runtime.EventExceptionRevoked:
		s.failures = slices.DeleteFunc(s.failures, func(f thrown) bool { return f.id == e.ExceptionID })
	case *inspector.EventTargetCrashed:
		s.end(fatalFailure{Kind: live.Crashed})
	}
}

func (s *session) fail(f live.Failure) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.failures = append(s.failures, thrown{Failure: f})
}

func (s *session) failureOf(e *runtime.ExceptionDetails) live.Failure {
	f := live.Failure{Message: e.Text}
	if value := e.Exception; value != nil {
		f.Message, _, _ = strings.Cut(cmp.Or(value.Description, string(value.Value), e.Text), "\n    at ")
		if value.Preview != nil && value.Subtype != "error" { // Mermaid, for one, throws plain objects
			for _, property := range value.Preview.Properties {
				if property.Name == "message" {
					f.Message = property.Value
				}
			}
		}
	}
	if e.StackTrace != nil {
		for _, frame := range e.StackTrace.CallFrames {
			f.Site = cmp.Or(f.Site, s.siteOf(frame.ScriptID, frame.LineNumber, frame.ColumnNumber))
		}
	}
	f.Site = cmp.Or(f.Site, s.siteOf(e.ScriptID, e.LineNumber, e.ColumnNumber))
	return f
}

// siteOf returns the site of a place in one of the widget's own scripts, or "". The protocol counts from 0.
func (s *session) siteOf(script cdp.ScriptID, line, column int64) live.Site {
	element, ok := strings.CutPrefix(s.scripts[script], scriptPrefix)
	if !ok {
		return ""
	}
	return live.Site(fmt.Sprintf("%s:%d:%d", element, line+1, column+1))
}
