package input

import (
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"widgetlint/internal/base/span"
)

const componentRemedy = "write HTML or SVG, with its logic as plain JavaScript in a <script>"

var errComponent = errors.New("it is a JSX or TSX component, not a widget; " + componentRemedy)

func isComponentFile(name string) bool {
	return slices.Contains([]string{".jsx", ".tsx"}, strings.ToLower(filepath.Ext(name)))
}

// componentPatterns are compiled only for code that does not start with a tag.
var componentPatterns = sync.OnceValue(func() (p struct{ module, statement, element *regexp.Regexp }) {
	p.module = regexp.MustCompile(`^(import\s.*\bfrom\s*["']|import\s*["']|\}\s*from\s*["']|["']use client["']|` +
		`export\s+(default\s+)?(async\s+)?(function[\s(*]|class\s+\w+\s+extends|const\s+\w+\s*[=:]))`)
	p.statement = regexp.MustCompile(`^((export|const|let|var|function|class|async|interface|type)\s+[\w$({[]|\(.*\)\s*=>|[\w.]*(render|createRoot)\()`)
	p.element = regexp.MustCompile(`(\breturn|=>|\s=|\brender\(|[?:]\s*\(|&&)[\s(]*<[A-Za-z>]`)
	return p
})

// findComponent returns the line by which some code is JavaScript around its markup, and not markup around its scripts.
// That shows before the first tag, so a widget may display such code as a sample.
func findComponent(code string) (at span.Span, found bool) {
	if start := strings.TrimLeft(code, space); start == "" || start[0] == '<' {
		return at, false
	}
	patterns, offset := componentPatterns(), 0
	for whole := range strings.Lines(code) {
		line := strings.TrimSpace(whole)
		start := offset + strings.Index(whole, line)
		offset += len(whole)
		isModule := patterns.module.MatchString(line)
		if at.Len() == 0 && (isModule || patterns.statement.MatchString(line)) {
			at = span.Span{Start: start, End: start + 1}
		}
		if isModule {
			return at, true
		}
		isComment := strings.HasPrefix(line, "/") || strings.HasPrefix(line, "*")
		if strings.HasPrefix(line, "<") || at.Len() == 0 && !isComment && strings.Contains(line, "<") {
			break
		}
	}
	return at, at.Len() > 0 && patterns.element.MatchString(code[at.Start:offset])
}

// refuseComponent says that a widget's code is a component. A model has to send it again, so it gets a finding.
func (s *scanner) refuseComponent(w *Widget, at span.Span) {
	if !w.Carrier.FromModel() {
		s.fail(w.Place, at.Start, errComponent)
		return
	}
	const cause = "the code is a JSX or TSX component, which the host does not compile: it shows the source as text"
	s.emit(Found{Dropped: &Dropped{Place: w.Place, Span: at, Cause: cause, Remedy: componentRemedy}})
}
