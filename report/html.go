package report

import (
	"encoding/json"
	"fmt"
	"io"

	"widgetlint/rules"
	"widgetlint/spec"
)

// htmlWriter writes the page, and then a JSON record for each host, rule and card as it comes.
// The page's script builds what the reader sees from those, so nothing from a
// widget is ever written as markup.
type htmlWriter struct {
	w       io.Writer
	options Options
	started bool
	err     error // the first failure to write

	hosts     map[*spec.Host]int // the number of each one's record
	described map[string]bool    // the rules that have a record
}

type hostRecord struct {
	Name    string        `json:"name"`
	Width   int           `json:"width"`
	Markers []string      `json:"markers,omitempty"`
	Themes  []themeRecord `json:"themes"`
}

type themeRecord struct {
	Name spec.Theme      `json:"name"`
	Page string          `json:"page"` // the colour behind a widget
	Root spec.Attributes `json:"root,omitempty"`
	CSS  string          `json:"css"`
}

type ruleRecord struct {
	ID     string `json:"id"`
	Reason string `json:"reason"`
}

type summaryRecord struct {
	Version  string `json:"version"`
	Files    int    `json:"files"`
	Widgets  int    `json:"widgets"`
	Errors   int    `json:"errors"`
	Warnings int    `json:"warnings"`
	Failures int    `json:"failures"`
}

func newHTML(w io.Writer, options Options) Writer {
	return &htmlWriter{w: w, options: options, hosts: map[*spec.Host]int{}, described: map[string]bool{}}
}

func (h *htmlWriter) Write(r rules.Result) error {
	h.describeRules(r.Findings)
	var loose []rules.Finding
	next, failures := 0, r.Errors
	for _, s := range r.Sources {
		loose, next = append(loose, r.Findings[next:s.Findings.Start]...), s.Findings.End
		c := widgetCard(r.File, s, r.Findings[s.Findings.Start:next], h.host(s))
		if r.Widgets == 1 { // an error does not say which widget it is about, but here there is no other
			c.Failures, failures = messages(failures), nil
		}
		writeRecord(h, "card", c)
	}
	if loose = append(loose, r.Findings[next:]...); len(loose)+len(failures) > 0 {
		writeRecord(h, "card", fileCard(r.File, loose, failures))
	}
	return h.err
}

func (h *htmlWriter) Close(s Summary) error {
	writeRecord(h, "summary", summaryRecord{h.options.Version, s.Files, s.Widgets, s.Errors, s.Warnings, s.Failures})
	return h.err
}

func (h *htmlWriter) describeRules(findings []rules.Finding) {
	for i := range findings {
		id := findings[i].Rule
		if h.described[id] {
			continue
		}
		h.described[id] = true
		for _, rule := range h.options.Rules {
			if rule.ID == id {
				writeRecord(h, "rule", ruleRecord{id, rule.Reason})
			}
		}
	}
}

// host returns the number of the record of a widget's host, and writes that record if it is the host's first widget.
func (h *htmlWriter) host(s rules.Source) int {
	if _, written := h.hosts[s.Host]; !written {
		record := hostRecord{Name: s.Host.Name, Width: s.Width, Markers: s.Host.IDs}
		for i, theme := range s.Host.Themes {
			record.Themes = append(record.Themes, themeRecord{theme, s.Pages[i], s.Host.Root.In(theme), s.Host.PageCSS(theme)})
		}
		writeRecord(h, "host", record)
		h.hosts[s.Host] = len(h.hosts)
	}
	return h.hosts[s.Host]
}

// writeRecord writes a data block. json.Marshal escapes every "<", so no value can end the block.
func writeRecord[T any](h *htmlWriter, kind string, record T) {
	if !h.started {
		h.started, h.err = true, writePage(h.w)
	}
	if h.err != nil {
		return
	}
	var data []byte
	if data, h.err = json.Marshal(record); h.err == nil {
		_, h.err = fmt.Fprintf(h.w, "<script type=\"application/json\" data-record=\"%s\">%s</script>\n", kind, appendDisarmed(nil, data))
	}
}
