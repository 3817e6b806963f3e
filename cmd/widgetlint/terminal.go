package main

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/term"

	"widgetlint/rules"
)

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// wantsColor follows https://no-color.org.
func wantsColor(w io.Writer) bool {
	return os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && isTerminal(w)
}

// progress keeps a line on a terminal up to date during a long run. A nil one shows nothing.
type progress struct {
	mu                    sync.Mutex
	terminal              io.Writer
	timer                 *time.Timer
	total, files, widgets int
	start                 time.Time
	shown, stopped        bool
}

func startProgress(stderr io.Writer, files int, silent bool) *progress {
	const quietStart = time.Second
	if silent || os.Getenv("TERM") == "dumb" || !isTerminal(stderr) {
		return nil
	}
	p := &progress{terminal: stderr, total: files, start: time.Now()}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.timer = time.AfterFunc(quietStart, p.show)
	return p
}

func (p *progress) show() {
	const interval = 200 * time.Millisecond
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.stopped {
		fmt.Fprintf(p.terminal, "\r\x1b[Klinting file %d of %d: %d widgets, %.0f s", max(p.files, 1), p.total, p.widgets,
			time.Since(p.start).Seconds())
		p.shown = true
		p.timer.Reset(interval)
	}
}

// pause counts a result and clears the line, so that the result can be printed until resume is called.
func (p *progress) pause(r rules.Result) (resume func()) {
	if p == nil {
		return func() {}
	}
	p.mu.Lock()
	if p.widgets += r.Widgets; !r.Continued {
		p.files++
	}
	if p.shown {
		fmt.Fprint(p.terminal, "\r\x1b[K")
		p.shown = false
	}
	return p.mu.Unlock
}

func (p *progress) stop() {
	if p != nil {
		defer p.pause(rules.Result{Continued: true})()
		p.stopped = true
	}
}
