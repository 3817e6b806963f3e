package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"widgetlint/internal/model/live"
)

// The bounds of one run.
const (
	mostSteps     = 30              // on controls
	settleMillis  = 1200            // of the page's clock, after loading and after each step
	hangTime      = 3 * time.Second // of processor time in one task
	heapMegabytes = 512
	patience      = time.Minute // for the whole run
	frameHeight   = 900
)

var (
	errWebGL   = errors.New("it draws with WebGL, which is switched off")
	errTooSlow = errors.New("its run took longer than a minute")
)

// session is one widget's run in one theme.
type session struct {
	ctx       context.Context
	end       context.CancelCauseFunc
	page      live.Page
	address   string // of the host's page
	libraries source
	states    []live.State
	control   *live.Control // the last that was worked

	arrived chan struct{} // a request has ended

	mu       sync.Mutex // for what the tab's events change
	staged   bool       // the host's page has been served
	loaded   bool       // and has taken the place of the last widget's
	hung     bool
	missing  error  // the first library that could not be had
	unstyled string // says that a stylesheet could not be had
	requests int
	pending  map[network.RequestID]bool
	scripts  map[cdp.ScriptID]string // their names
	failures []thrown                // since the last state
}

// sighting is what the page reports of a state.
type sighting struct {
	Markup      string       `json:"markup"`
	Texts       []live.Text  `json:"texts"`
	BadDiagrams []badDiagram `json:"badDiagrams"`
	Moving      bool         `json:"moving"`
	WantsWebGL  bool         `json:"wantsWebGL"`
}

type badDiagram struct {
	Site    live.Site `json:"site"`
	Message string    `json:"message"`
}

func newSession(tab context.Context, p live.Page, libraries source) *session {
	s := &session{
		page: p, address: newStageAddress(), libraries: libraries, arrived: make(chan struct{}, 1),
		pending: map[network.RequestID]bool{}, scripts: map[cdp.ScriptID]string{},
	}
	s.ctx, s.end = context.WithCancelCause(tab)
	return s
}

// explore loads the widget, and records a state after that and after each step on a control.
func (s *session) explore() error {
	defer time.AfterFunc(patience, func() { s.end(errTooSlow) }).Stop()
	if err := s.load(); err != nil {
		return err
	}
	lastStep := mostSteps
	if s.page.Photograph != nil {
		lastStep = slices.Max(s.page.Photograph)
	}
	for step := 0; ; step++ {
		err := s.observe()
		if err == nil && slices.Contains(s.page.Photograph, step) {
			s.states[step].Picture, err = s.photograph()
		}
		if err != nil || step == lastStep {
			return err
		}
		if s.control, err = call[*live.Control](s, "choose()"); err != nil || s.control == nil {
			return err
		}
		if _, err := call[bool](s, "work()"); err != nil {
			return err
		}
	}
}

// collectFlaws gives each state its flaws. They are known only at the end, since a later state may reveal what an earlier one hid.
func (s *session) collectFlaws() error {
	type survey struct {
		Flaws      []live.Flaw `json:"flaws"`
		Unmeasured string      `json:"unmeasured"`
	}
	found, err := call[survey](s, "flaws()")
	s.mu.Lock()
	defer s.mu.Unlock()
	s.states[0].Unmeasured = cmp.Or(s.unstyled, found.Unmeasured)
	for _, f := range found.Flaws {
		if f.Step >= 0 && f.Step < len(s.states) && (s.states[0].Unmeasured == "" || f.Kind == live.Rejected) {
			s.states[f.Step].Flaws = append(s.states[f.Step].Flaws, f)
		}
	}
	return err
}

func (s *session) load() error {
	theme := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: string(s.page.Theme)}}
	size := emulation.SetDeviceMetricsOverrideParams{Width: int64(s.page.Width), Height: frameHeight, DeviceScaleFactor: 1}
	if err := chromedp.Do(s.ctx,
		command(emulation.SetDeviceMetricsOverride, size),
		command(emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: theme}),
		chromedp.Navigate(s.address),
	); err != nil {
		return err
	}
	s.mu.Lock()
	s.loaded = true
	s.mu.Unlock()
	go s.watch()
	argument, _ := json.Marshal(setupFor(s.page)) // strings and booleans
	_, err := call[bool](s, "load("+string(argument)+")")
	return err
}

// observe lets the page's time pass until it asks for nothing more, and records its state.
func (s *session) observe() error {
	const mostRounds = 12 // a widget may poll for ever
	for range mostRounds {
		before, err := s.awaitRequests()
		if err != nil {
			return err
		}
		if _, err := call[bool](s, fmt.Sprintf("settle(%d)", settleMillis)); err != nil {
			return err
		}
		if after, err := s.awaitRequests(); err != nil {
			return err
		} else if after == before {
			break
		}
	}
	seen, err := call[sighting](s, "look()")
	if seen.WantsWebGL {
		return errWebGL
	}
	if err == nil {
		s.record(seen)
	}
	return err
}

func (s *session) photograph() ([]byte, error) {
	const lowest, highest = 40, 4000
	height, err := call[float64](s, "height()")
	if err != nil {
		return nil, err
	}
	clip := &page.Viewport{Width: float64(s.page.Width), Height: min(max(height, lowest), highest), Scale: 1}
	whole := page.CaptureScreenshotParams{Clip: clip, CaptureBeyondViewport: new(true)}
	shot, err := chromedp.Call(s.ctx, page.CaptureScreenshot, whole)
	return shot.Data, err
}

func (s *session) record(seen sighting) {
	s.mu.Lock()
	defer s.mu.Unlock()
	state := live.State{Step: len(s.states), After: s.control, Markup: seen.Markup, Moving: seen.Moving, Texts: seen.Texts}
	for _, f := range s.failures {
		state.Failures = append(state.Failures, f.Failure)
	}
	for _, bad := range seen.BadDiagrams {
		state.Failures = append(state.Failures, live.Failure{Kind: live.BadDiagram, Message: bad.Message, Site: bad.Site})
		state.Markup = "" // how the error picture looks is beside the point
	}
	s.states, s.failures = append(s.states, state), nil
}

// call calls one of the functions of page.ts, as if in answer to a reader's gesture.
// One that returns nothing gives the zero value.
func call[T any](s *session, invocation string) (T, error) {
	type boxed struct {
		Value T `json:"value"`
	}
	asGesture := func(p *runtime.EvaluateParams) { p.UserGesture = new(true) }
	expression := "(async () => ({ value: await " + driver + "." + invocation + " ?? null }))()"
	result, err := chromedp.Run(s.ctx, chromedp.Evaluate[boxed](expression, chromedp.EvalAwaitPromise, asGesture))
	return result.Value, err
}
