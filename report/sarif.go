package report

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"io"
	"net/url"
	"slices"
	"strings"

	"widgetlint/rules"
)

// The parts of SARIF 2.1.0 that GitHub's code scanning reads, and fixes.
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
	sarifResult struct {
		RuleID       string            `json:"ruleId"`
		RuleIndex    int               `json:"ruleIndex"`
		Level        rules.Severity    `json:"level"`
		Message      sarifText         `json:"message"`
		Locations    []sarifLocation   `json:"locations"`
		Related      []sarifLocation   `json:"relatedLocations,omitempty"`
		Fingerprints sarifFingerprints `json:"partialFingerprints"`
		Fixes        []sarifFix        `json:"fixes,omitempty"`
		Properties   sarifProperties   `json:"properties"`
	}
	sarifProperties struct {
		Impact rules.Impact `json:"impact"`
	}
	sarifFingerprints struct {
		LineHash string `json:"primaryLocationLineHash"`
	}
	sarifLocation struct {
		ID       int           `json:"id,omitempty"`
		Physical sarifPhysical `json:"physicalLocation"`
		Message  sarifText     `json:"message,omitzero"`
	}
	sarifPhysical struct {
		Artifact sarifArtifact `json:"artifactLocation"`
		Region   sarifRegion   `json:"region,omitzero"`
	}
	sarifArtifact struct {
		URI string `json:"uri"`
	}
	sarifRegion struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn"`
		EndLine     int `json:"endLine,omitempty"`
		EndColumn   int `json:"endColumn,omitempty"`
	}
	sarifFix struct {
		Changes []sarifChange `json:"artifactChanges"`
	}
	sarifChange struct {
		Artifact     sarifArtifact      `json:"artifactLocation"`
		Replacements []sarifReplacement `json:"replacements"`
	}
	sarifReplacement struct {
		Deleted  sarifBytes `json:"deletedRegion"`
		Inserted sarifText  `json:"insertedContent"`
	}
	sarifBytes struct {
		Offset int `json:"byteOffset"`
		Length int `json:"byteLength"`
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
	list     jsonList
	options  Options
	hashes   map[uint64]int // how often each line hash has occurred in the current file
	failures []sarifNotice
}

func newSARIF(w io.Writer, options Options) Writer {
	return &sarifWriter{list: jsonList{w: w, head: sarifHead}, options: options}
}

func (s *sarifWriter) Write(r rules.Result) error {
	if !r.Continued || s.hashes == nil {
		s.hashes = map[uint64]int{}
	}
	file := sarifArtifact{(&url.URL{Path: s.options.inRepo(r.File)}).String()}
	for _, err := range r.Errors {
		s.failures = append(s.failures, sarifNotice{
			rules.Error, sarifMessage(err.Error()), []sarifLocation{{Physical: sarifPhysical{Artifact: file}}},
		})
	}
	for i := range r.Findings {
		if err := addToList(&s.list, s.result(&r.Findings[i], file)); err != nil {
			return err
		}
	}
	return nil
}

// sarifMessage keeps a user's text from being read as a link, or as a placeholder such as {0}.
func sarifMessage(text string) sarifText {
	return sarifText{Text: sarifEscapes.Replace(text)}
}

var sarifEscapes = strings.NewReplacer("[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func (s *sarifWriter) result(f *rules.Finding, file sarifArtifact) sarifResult {
	result := sarifResult{
		RuleID: f.Rule, RuleIndex: slices.IndexFunc(s.options.Rules, func(r *rules.Rule) bool { return r.ID == f.Rule }),
		Level: f.Severity, Message: sarifMessage(f.Message + ". Hint: " + f.Hint),
		Locations:    []sarifLocation{{Physical: sarifPhysical{file, sarifRegion{f.Line, f.Column, f.EndLine, f.EndColumn}}}},
		Fingerprints: sarifFingerprints{s.fingerprint(f)},
		Properties:   sarifProperties{f.Impact},
	}
	for i, related := range f.Related {
		region := sarifRegion{StartLine: related.Line, StartColumn: related.Column}
		result.Related = append(result.Related, sarifLocation{i + 1, sarifPhysical{file, region}, sarifMessage(related.Message)})
	}
	if f.Fix != nil && f.Fix.Safe { // SARIF cannot mark a fix as unsafe
		change := sarifChange{Artifact: file}
		for _, e := range f.Fix.Edits {
			change.Replacements = append(change.Replacements,
				sarifReplacement{sarifBytes{e.Start, e.End - e.Start}, sarifText{Text: e.Text}})
		}
		result.Fixes = []sarifFix{{[]sarifChange{change}}}
	}
	return result
}

// fingerprint stays the same when lines are added above a finding, or it is indented anew.
func (s *sarifWriter) fingerprint(f *rules.Finding) string {
	hash, line := fnv.New64a(), f.Excerpt.Line()
	hash.Write([]byte(f.Rule + strings.Join(strings.Fields(line.Before+"\x00"+line.Marked), "")))
	s.hashes[hash.Sum64()]++
	return fmt.Sprintf("%x:%d", hash.Sum64(), s.hashes[hash.Sum64()])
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
		writeJSON(s.list.w, s.list.end()+`,"tool":{"driver":`, driver, "}"),
		writeJSON(s.list.w, `,"invocations":[`, sarifInvocation{len(s.failures) == 0, s.failures}, "]}]}\n"))
}
