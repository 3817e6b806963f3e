package browser

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/debugger"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"

	"widgetlint/internal/model/live"
)

// tab shows one widget after another. It has a browser context, and so a process, of its own.
type tab struct {
	ctx     context.Context
	close   func()
	profile string                  // the folder of its browser's
	session atomic.Pointer[session] // the one that hears the tab's events
}

// command returns a protocol command as a step whose result is not needed.
func command[P, R any](name cdp.Command[P, R], params P) chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		_, err := cdp.Call(ctx, target, name, params)
		return err
	})
}

func openTab(process context.Context, profile string) (*tab, error) {
	t := &tab{profile: profile}
	t.ctx, t.close = chromedp.NewContext(process, chromedp.WithNewBrowserContext(), chromedp.WithListener(func(event any) {
		if s := t.session.Load(); s != nil {
			s.hear(event)
		}
	}))
	defer time.AfterFunc(patience, t.close).Stop()
	err := chromedp.Do(t.ctx,
		command(css.Disable, cdp.Empty{}), // chromedp turns these two on, and they would send every change of the page
		command(dom.Disable, cdp.Empty{}),
		command(fetch.Enable, fetch.EnableParams{}),
		command(performance.Enable, performance.EnableParams{}),
		command(debugger.Enable, debugger.EnableParams{MaxScriptsCacheSize: 1}), // to see where a script hangs
		command(emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "UTC"}),
		command(emulation.SetLocaleOverride, emulation.SetLocaleOverrideParams{Locale: "en-US"}),
		command(page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: pageScript()}),
	)
	if err != nil {
		t.close()
		return nil, err
	}
	return t, nil
}

// run shows a widget and works its controls. Unless that ends well it closes the tab, which may be stuck.
func (t *tab) run(p live.Page, libraries source) ([]live.State, error) {
	s := newSession(t.ctx, p, libraries)
	defer s.end(nil)
	t.session.Store(s)
	stopWatch := watchMemory(t.ctx, t.profile)
	defer func() {
		if heavy := stopWatch(); heavy {
			t.close()
		}
	}()
	err := s.explore()
	if err == nil && p.Measure {
		err = s.collectFlaws()
	}
	if err == nil {
		return s.states, nil
	}
	if cause := context.Cause(s.ctx); cause != nil {
		err = cause
	}
	if !errors.Is(err, errWebGL) && !errors.Is(err, errLibrary) {
		t.close()
	}
	if fatal, ok := errors.AsType[fatalFailure](err); ok {
		s.fail(live.Failure(fatal))
		s.record(sighting{})
		return s.states, nil
	}
	return nil, err
}
