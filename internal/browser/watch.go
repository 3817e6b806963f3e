package browser

import (
	"cmp"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/debugger"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"widgetlint/internal/model/live"
)

// fatalFailure ends a run, and is a finding.
type fatalFailure live.Failure

func (fatalFailure) Error() string { return "the page stopped" }

// watch ends the session if one task keeps the page busy for too long. It counts
// processor time, so that a loaded machine does not make a sound widget seem to hang.
func (s *session) watch() {
	ticker := time.NewTicker(250 * time.Millisecond)
	defer ticker.Stop()
	answered := make(chan struct{}, 1)
	answered <- struct{}{}
	var askedAt time.Duration
	for {
		select {
		case <-s.ctx.Done():
			return
		case <-ticker.C:
		}
		now, ok := s.processorTime()
		if !ok {
			continue
		}
		select {
		case <-answered:
			askedAt = now
			go func() { // the page answers this only between two tasks
				_, _ = chromedp.Call(s.ctx, runtime.Evaluate, runtime.EvaluateParams{Expression: "0"})
				answered <- struct{}{}
			}()
		default:
			if now-askedAt > hangTime {
				s.endHang()
				return
			}
		}
	}
}

// processorTime returns how long the page's thread has run. The browser answers this in the middle of a script too.
func (s *session) processorTime() (time.Duration, bool) {
	result, err := chromedp.Call(s.ctx, performance.GetMetrics, cdp.Empty{})
	if err != nil {
		return 0, false
	}
	for _, metric := range result.Metrics {
		if metric.Name == "ThreadTime" {
			return time.Duration(metric.Value * float64(time.Second)), true
		}
	}
	return 0, false
}

// endHang stops the running script to see where it is, which ends the session.
func (s *session) endHang() {
	s.mu.Lock()
	s.hung = true
	s.mu.Unlock()
	// Only a script can be stopped, and the page may be stuck in layout.
	time.AfterFunc(hangTime, func() { s.end(fatalFailure{Kind: live.Hung}) })
	_, _ = chromedp.Call(s.ctx, debugger.Pause, cdp.Empty{})
}

// onPause hears that a script has been stopped: by endHang, just short of the heap's limit, or by its own debugger statement.
func (s *session) onPause(e *debugger.EventPaused) {
	var site live.Site
	for _, frame := range e.CallFrames {
		site = cmp.Or(site, s.siteOf(frame.Location.ScriptID, frame.Location.LineNumber, 0))
	}
	switch {
	case e.Reason == debugger.PausedReasonOOM:
		s.end(fatalFailure{Kind: live.Crashed, Site: site})
	case s.hung:
		s.end(fatalFailure{Kind: live.Hung, Site: site})
	default:
		go func() { _, _ = chromedp.Call(s.ctx, debugger.Resume, debugger.ResumeParams{}) }()
	}
}
