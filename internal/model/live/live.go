// Package live describes a widget's run in a browser. It is all that the rules know of one, so they link no driver.
package live

import (
	"strconv"
	"strings"
	"unicode/utf16"

	"widgetlint/internal/base/span"
	"widgetlint/internal/model/markup"
	"widgetlint/spec"
)

// Runner runs widgets. It is safe for concurrent use.
type Runner interface {
	// Run returns the states that a widget went through. After an error, the widget has not been checked.
	Run(Page) ([]State, error)
}

// Page is a widget, and how its host shows it.
type Page struct {
	Doc     *markup.Document
	Host    *spec.Host
	Sandbox spec.Sandbox // the host's, with the origins that the widget's carrier declares
	Theme   spec.Theme
	Width   int
	SVGMode bool // it starts with <svg>
	OwnPage bool // it loads as a document: it is one, on a host that takes those, or the host serves it in one
	Measure bool // its states need their flaws
	// Photograph lists the steps whose states need a picture. The run ends with the last of them.
	Photograph []int
}

// State is the widget once it has loaded, or after one more control has been worked.
type State struct {
	Step  int      // how many controls have been worked
	After *Control // the last of them; nil once it has loaded
	// Markup is what the page holds, without scripts. Each element that shows has a [SiteAttribute],
	// and a canvas holds its texts as elements. It is "" if markup alone would not give the same picture.
	Markup   string
	Moving   bool   // a script's animation is under way, so the markup is only one of its frames
	Texts    []Text // those that no earlier state showed
	Failures []Failure
	Flaws    []Flaw // those that no earlier state had
	// Unmeasured, in the first state, says why the run has no flaws of layout, whatever the widget has.
	Unmeasured string
	Picture    []byte // a PNG, if one was asked for
}

// Control is what a reader did.
type Control struct {
	Action string `json:"action"` // such as "a click on"
	Label  string `json:"label"`
	Site   Site   `json:"site"`
}

// Text is a text on screen.
type Text struct {
	Text string `json:"text"`
	Site Site   `json:"site"`
}

// Failure is a script's end before its time.
type Failure struct {
	Kind    FailureKind
	Message string // of what was thrown; or the address that was not found
	Site    Site
}

// FailureKind says how a script failed.
type FailureKind uint8

// The kinds of failure.
const (
	Threw FailureKind = iota
	Hung
	Crashed
	BadDiagram // Mermaid could not draw a diagram
	NotFound   // a CDN has no such file
)

// IsFatal reports whether the failure ends the run.
func (f Failure) IsFatal() bool { return f.Kind == Hung || f.Kind == Crashed }

// SiteAttribute holds an element's [Site].
const SiteAttribute = "data-widgetlint-site"

// Site is a place in a widget: "ELEMENT" for a start tag, or "ELEMENT:LINE:COLUMN" for a place in a script.
// ELEMENT is an index into the document's elements. Lines and columns count from 1, columns in UTF-16 units.
type Site string

// In returns the start tag, or the rest of the script's line. ok is false if the document has no such place.
func (s Site) In(doc *markup.Document) (at span.Span, ok bool) {
	var numbers []int
	for field := range strings.SplitSeq(string(s), ":") {
		n, err := strconv.Atoi(field)
		if err != nil || n < 0 {
			return at, false
		}
		numbers = append(numbers, n)
	}
	if numbers[0] >= len(doc.Elements) {
		return at, false
	}
	element := doc.Elements[numbers[0]]
	if len(numbers) != 3 {
		return element.Tag, true
	}
	code, start, lines := element.Code(), 0, 0
	for line := range strings.Lines(code.Value) {
		if lines++; lines == numbers[1] {
			line = strings.TrimRight(line, "\r\n")
			column := byteOffset(line, numbers[2]-1)
			if IsCompiled(element) { // what it is compiled to has only its lines
				column = len(line) - len(strings.TrimLeft(line, " \t"))
			}
			return code.Span(start+column, start+len(line)), true
		}
		start += len(line)
	}
	return element.Tag, true
}

// IsCompiled reports whether Babel compiles a script in the page.
func IsCompiled(script *markup.Node) bool {
	return script.Get("type") == "text/babel" || script.Get("type") == "text/jsx"
}

func byteOffset(line string, units int) int {
	for offset, r := range line {
		if units <= 0 {
			return offset
		}
		units -= utf16.RuneLen(r)
	}
	return len(line)
}
