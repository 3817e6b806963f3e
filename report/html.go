package report

import (
	"encoding/json"
	"fmt"
	"io"

	"widgetlint/rules"
	"widgetlint/spec"
)

// htmlWriter writes the page, and then a JSON record for each host, rule, preview and card as it comes.
// The page's script builds what the reader sees from those, so nothing from a
// widget is ever written as markup.
type htmlWriter struct {
	w       io.Writer
	options Options
	started bool
	err     error // the first failure to write

	hosts     map[*spec.Host]int // the number of each one's record
	described map[string]bool    // the rules that have a record
	previews  int                // how many have been written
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
	Failures int    `json:"failures"`
	// What the report leaves out.
	Skipped   int  `json:"skipped,omitempty"`
	Baselined int  `json:"baselined,omitempty"`
	Quiet     bool `json:"quiet,omitempty"`
}

func newHTML(w io.Writer, options Options) Writer {
	return &htmlWriter{w: w, options: options, hosts: map[*spec.Host]int{}, described: map[string]bool{}}
}

func (h *htmlWriter) Write(r rules.Result) error {
	h.describeRules(r.Findings)
	failures, tallies := messages(r.Errors), r.Tallies()
	for i, part := range r.Parts() {
		checked := &r.Checked[i]
		c := card{
			File: Printable(r.File), Line: checked.Line, Title: Printable(checked.Title), Model: Printable(checked.Model),
			Status: checked.Status(tallies[i]), Failed: checked.Failed,
		}
		for _, skip := range checked.Skipped {
			c.Skipped = append(c.Skipped, rules.Skip{Rules: skip.Rules, Reason: Printable(skip.Reason)})
		}
		c.Widget, c.Entries = h.describe(part, nil)
		if len(r.Checked) == 1 { // an error does not say which widget it is about, but here there is no other
			c.Failures, failures = failures, nil
		}
		if checked.Previews != nil {
			h.addPreviews(&c, checked.Previews)
		}
		writeRecord(h, "card", c)
	}
	if len(failures) > 0 {
		writeRecord(h, "card", card{File: Printable(r.File), Failed: true, Failures: failures})
	}
	return h.err
}

func (h *htmlWriter) Close(s Summary) error {
	writeRecord(h, "summary", summaryRecord{h.options.Version, s.Files, s.Failures, s.Skipped, s.Baselined, s.Quiet})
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
func (h *htmlWriter) host(s *rules.Source) int {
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
