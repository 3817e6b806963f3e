package report

import (
	"cmp"
	"hash/fnv"
	"io"
	"net/url"
	"strconv"
	"strings"

	"widgetlint/internal/base/ascii"
	"widgetlint/rules"
)

// The parts of SARIF 2.1.0 that GitHub's code scanning reads, besides the results.
type (
	sarifText struct {
		Text     string `json:"text"`
		Markdown string `json:"markdown,omitempty"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version,omitempty"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID       string     `json:"id"`
		Short    sarifText  `json:"shortDescription"`
		Full     sarifText  `json:"fullDescription"`
		Help     sarifText  `json:"help"`
		Defaults sarifLevel `json:"defaultConfiguration"`
	}
	sarifLevel struct {
		Enabled bool           `json:"enabled"`
		Level   rules.Severity `json:"level"`
	}
	sarifLocation struct {
		Physical sarifPhysical `json:"physicalLocation"`
	}
	sarifPhysical struct {
		Artifact sarifArtifact `json:"artifactLocation"`
	}
	sarifArtifact struct {
		URI string `json:"uri"`
	}
	sarifInvocation struct {
		Successful bool          `json:"executionSuccessful"`
		Failures   []sarifNotice `json:"toolExecutionNotifications,omitempty"`
	}
	sarifNotice struct {
		Level     rules.Severity  `json:"level"`
		Message   sarifText       `json:"message"`
		Locations []sarifLocation `json:"locations"`
	}
)

const sarifHead = `{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{"columnKind":"unicodeCodePoints","results":[`

type sarifWriter struct {
	w         io.Writer
	results   jsonList
	options   Options
	ruleIndex map[string]int // from 1
	hashes    map[uint64]int // how often each line hash has occurred in the current file
	scratch   []byte
	failures  []sarifNotice
}

func newSARIF(w io.Writer, options Options) Writer {
	s := &sarifWriter{w: w, options: options, ruleIndex: map[string]int{}, hashes: map[uint64]int{}}
	s.results.raw(sarifHead)
	for i, r := range options.Rules {
		s.ruleIndex[r.ID] = i + 1
	}
	return s
}

func (*sarifWriter) forgetsFindings() {}

func (s *sarifWriter) Write(r rules.Result) error {
	if !r.Continued {
		clear(s.hashes)
	}
	file := sarifArtifact{(&url.URL{Path: s.options.inRepo(r.File)}).String()}
	for _, err := range r.Errors {
		s.failures = append(s.failures, sarifNotice{
			rules.Error, sarifText{Text: sarifMessage(err.Error())}, []sarifLocation{{Physical: sarifPhysical{Artifact: file}}},
		})
	}
	artifact := string(new(jsonBuffer).text(`{"artifactLocation":{"uri":`, file.URI).raw("}").out)
	for i := range r.Findings {
		if err := s.result(&r.Findings[i], artifact).flushIfFull(s.w); err != nil {
			return err
		}
	}
	return s.results.flushItems(s.w)
}

// sarifMessage keeps a user's text from being read as a link, or as a placeholder such as {0}.
func sarifMessage(text string) string {
	if !holdsAny(text, "[]{}") {
		return text
	}
	return sarifEscapes.Replace(text)
}

var sarifEscapes = strings.NewReplacer("[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

// result appends a finding. artifact is the start of an object, up to the end of the member that names the file.
func (s *sarifWriter) result(f *rules.Finding, artifact string) *jsonBuffer {
	b := s.results.next()
	location := func(line, column int) *jsonBuffer {
		return b.raw(`"physicalLocation":`).raw(artifact).number(`,"region":{"startLine":`, line).number(`,"startColumn":`, column)
	}
	b.text(`{"ruleId":`, f.Rule).number(`,"ruleIndex":`, s.ruleIndex[f.Rule]-1)
	b.text(`,"level":`, string(f.Severity))
	b.text(`,"message":{"text":`, sarifMessage(f.Message+". Hint: "+f.Hint)).raw(`},"locations":[{`)
	location(f.Line, f.Column).number(`,"endLine":`, f.EndLine).number(`,"endColumn":`, f.EndColumn).raw("}}}]")
	if len(f.Related) > 0 {
		b.raw(`,"relatedLocations":[`)
		for i, related := range f.Related {
			b.comma(i).number(`{"id":`, i+1).raw(",")
			location(related.Line, related.Column).text(`}},"message":{"text":`, sarifMessage(related.Message)).raw("}}")
		}
		b.raw("]")
	}
	hash := s.lineHash(f)
	s.hashes[hash]++
	b.raw(`,"partialFingerprints":{"primaryLocationLineHash":"`).raw(strconv.FormatUint(hash, 16))
	b.number(":", s.hashes[hash]).raw(`"}`)
	if f.Fix != nil && f.Fix.Safe && len(f.Fix.Edits) > 0 { // SARIF cannot mark a fix as unsafe
		b.raw(`,"fixes":[{"artifactChanges":[`).raw(artifact).raw(`,"replacements":[`)
		for i, e := range f.Fix.Edits {
			b.comma(i).number(`{"deletedRegion":{"byteOffset":`, e.Start).number(`,"byteLength":`, e.End-e.Start)
			b.text(`},"insertedContent":{"text":`, e.Text).raw("}}")
		}
		b.raw("]}]}]")
	}
	return b.text(`,"properties":{"impact":`, string(f.Impact)).raw("}}")
}

// lineHash stays the same when lines are added above a finding, or it is indented anew.
func (s *sarifWriter) lineHash(f *rules.Finding) uint64 {
	line := f.Excerpt.Line()
	s.scratch = appendWithoutSpaces(append(s.scratch[:0], f.Rule...), line.Before)
	s.scratch = appendWithoutSpaces(append(s.scratch, 0), line.Marked)
	hash := fnv.New64a()
	hash.Write(s.scratch)
	return hash.Sum64()
}

func appendWithoutSpaces(out []byte, text string) []byte {
	if !ascii.Printable(text) {
		return append(out, strings.Join(strings.Fields(text), "")...)
	}
	for word := range strings.SplitSeq(text, " ") {
		out = append(out, word...)
	}
	return out
}

func (s *sarifWriter) Close(Summary) error {
	driver := sarifDriver{Name: "widgetlint", Version: s.options.Version, Rules: []sarifRule{}}
	for _, r := range s.options.Rules {
		defaults := sarifLevel{true, r.Severity}
		if r.Severity == rules.Off {
			defaults = sarifLevel{false, rules.Warning}
		}
		driver.Rules = append(driver.Rules, sarifRule{
			r.ID, sarifText{Text: r.Summary}, sarifText{Text: r.Reason}, sarifText{r.Explain(), r.Explain()}, defaults,
		})
	}
	return cmp.Or(
		s.results.end().flush(s.w),
		writeJSON(s.w, `,"tool":{"driver":`, driver, "}"),
		writeJSON(s.w, `,"invocations":[`, sarifInvocation{len(s.failures) == 0, s.failures}, "]}]}\n"))
}
