package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"widgetlint/internal/model/live"
	"widgetlint/spec"
)

var errLibrary = errors.New("cannot be had")

// reply is an answer to one of the page's requests.
type reply struct {
	Status   int
	Type     string
	Location string // of a redirect
	Body     []byte
	policy   string
}

// isLibrary reports whether a resource of some type is served: code, data or a stylesheet.
func isLibrary(t network.ResourceType) bool {
	return t == network.ResourceTypeScript || t == network.ResourceTypeFetch || t == network.ResourceTypeXHR ||
		t == network.ResourceTypeStylesheet
}

// answer replies to a request. None is ever passed on to the browser's own network stack.
func (s *session) answer(e *fetch.EventRequestPaused, byWidget bool) {
	r := reply{Status: http.StatusNotFound}
	switch {
	case e.ResourceType == network.ResourceTypeDocument:
		r = s.document(e.Request.URL)
	case byWidget && isLibrary(e.ResourceType):
		if library, err := s.library(e.Request); err == nil {
			r = library
		} else {
			s.lack(e, err)
		}
	}
	headers := slices.DeleteFunc([]*fetch.HeaderEntry{
		{Name: "Content-Type", Value: r.Type}, {Name: "Location", Value: r.Location},
		{Name: "Content-Security-Policy", Value: r.policy}, {Name: "Access-Control-Allow-Origin", Value: "*"},
	}, func(h *fetch.HeaderEntry) bool { return h.Value == "" })
	// It fails only if the page no longer waits for the answer.
	_, _ = chromedp.Call(s.ctx, fetch.FulfillRequest, fetch.FulfillRequestParams{
		RequestID: e.RequestID, ResponseCode: int64(r.Status), ResponseHeaders: headers, Body: r.Body,
	})
}

// lack notes what follows from a file that could not be had.
func (s *session) lack(e *fetch.EventRequestPaused, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch address := e.Request.URL; {
	case errors.Is(err, errNotOnServer): // a reader's browser gets the same answer
		s.failures = append(s.failures, thrown{Failure: live.Failure{Kind: live.NotFound, Message: address}})
	case e.ResourceType != network.ResourceTypeStylesheet:
		s.missing = cmp.Or(s.missing, fmt.Errorf("%.200s %w: %w", address, errLibrary, err))
	case !strings.Contains(address, "font") && !strings.Contains(address, "icon"): // those move no box
		s.unstyled = fmt.Sprintf("the stylesheet %.200s cannot be had, so its layout is not known", address)
	}
}

// document serves the host's page once. "No content" keeps the tab on it when a widget tries to leave.
func (s *session) document(address string) reply {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.staged || address != s.address {
		return reply{Status: http.StatusNoContent}
	}
	s.staged = true
	return stage(s.page)
}

func (s *session) library(request *network.Request) (reply, error) {
	address, err := url.Parse(request.URL)
	if err != nil {
		return reply{}, err
	}
	isPlain := request.Method == http.MethodGet && address.Scheme == "https" && address.Port() == "" && address.User == nil
	if !isPlain || !spec.Matches(libraryOrigins(s.page.Host), address.Hostname()) {
		return reply{}, errors.New("it is not a file on one of the origins that the host's profile names")
	}
	return s.libraries.get(s.ctx, address)
}

// libraryOrigins returns the origins that libraries are taken from. A widget has no say in them:
// those that its carrier declares do not count, and "*" stands only for the default host's.
func libraryOrigins(host *spec.Host) []string {
	origins := slices.Concat(host.Sandbox.ScriptOrigins, host.Sandbox.StyleOrigins)
	if slices.Contains(origins, "*") {
		origins = append(origins, spec.AnyHost().Sandbox.ScriptOrigins...)
	}
	return slices.DeleteFunc(origins, func(origin string) bool { return origin == "*" })
}

func (s *session) endRequest(id network.RequestID) {
	delete(s.pending, id)
	select {
	case s.arrived <- struct{}{}:
	default:
	}
}

// awaitRequests waits until the page has all the files that it asked for, and returns how often it has asked.
func (s *session) awaitRequests() (int, error) {
	for {
		s.mu.Lock()
		requests, pending, missing := s.requests, len(s.pending), s.missing
		s.mu.Unlock()
		if pending == 0 || missing != nil {
			return requests, missing
		}
		select {
		case <-s.arrived:
		case <-s.ctx.Done():
			return requests, context.Cause(s.ctx)
		}
	}
}
