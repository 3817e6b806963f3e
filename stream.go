package widgetlint

import (
	"bytes"
	"io"
	"iter"
	"slices"
	"time"

	"widgetlint/internal/input"
)

// Stream lints r as it arrives, and yields each finding once, as soon as no
// continuation can cure it. The last result has the rest, the errors and the count of widgets.
//
// The input is linted again when it has grown by an eighth, which keeps the total work
// linear, or else after a pause that is long beside the last pass, so that a stall hides nothing.
func (l *Linter) Stream(name string, r io.Reader) iter.Seq[Result] {
	const shortestPause, pausePerWork = 200 * time.Millisecond, 20
	return func(yield func(Result) bool) {
		done := make(chan struct{})
		defer close(done)
		arrivals := readAsItArrives(r, done)

		var content []byte
		var due <-chan time.Time
		seen, linted, pause := reported{}, 0, shortestPause
		for {
			select {
			case a := <-arrivals:
				if content = append(content, a.data...); len(content) > input.MaxFileSize {
					a.err = input.ErrFileTooLarge
				}
				if a.err != nil {
					yield(l.lastResult(name, content, a.err, seen))
					return
				}
				// After a full read there is more waiting, unless so much has come that it may have to be refused.
				if rushing := len(a.data) == readSize && len(content) <= input.MaxWidgetSize; rushing || len(content) < linted+linted/8 {
					if due == nil {
						due = time.After(pause)
					}
					continue
				}
			case <-due:
			}
			start := time.Now()
			result := l.lint(name, content, true)
			due, linted, pause = nil, len(content), max(shortestPause, pausePerWork*time.Since(start))
			if result.Findings = seen.fresh(result.Findings); slices.ContainsFunc(result.Errors, input.IsFinal) {
				yield(result)
				return
			}
			if len(result.Findings) > 0 && !yield(Result{File: name, Continued: true, Findings: result.Findings}) {
				return
			}
		}
	}
}

func (l *Linter) lastResult(name string, content []byte, readErr error, seen reported) Result {
	if readErr != io.EOF {
		return Result{File: name, Errors: []error{readErr}}
	}
	result := l.Lint(name, content)
	result.Findings = seen.fresh(result.Findings)
	return result
}

const readSize = 8 << 10

type arrival struct {
	data []byte
	err  error
}

func readAsItArrives(r io.Reader, done <-chan struct{}) <-chan arrival {
	arrivals := make(chan arrival)
	go func() {
		buffer := make([]byte, readSize)
		for err := error(nil); err == nil; {
			var n int
			n, err = r.Read(buffer)
			select {
			case arrivals <- arrival{bytes.Clone(buffer[:n]), err}:
			case <-done:
				return
			}
		}
	}()
	return arrivals
}

// reported holds the findings that a stream has yielded.
type reported map[reportedKey]bool

type reportedKey struct {
	rule, message string
	line, column  int
}

func (r reported) fresh(findings []Finding) []Finding {
	return slices.DeleteFunc(findings, func(f Finding) bool {
		key := reportedKey{f.Rule, f.Message, f.Line, f.Column}
		old := r[key]
		r[key] = true
		return old
	})
}
