package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"widgetlint/rules"
)

// NewStatistics returns a writer of counts by rule and by model, in the format "text" or "json".
func NewStatistics(format string, w io.Writer, options Options) (Writer, error) {
	if _, err := New(format, w, options); err != nil {
		return nil, err
	}
	if format != "text" && format != "json" {
		return nil, fmt.Errorf("statistics have the formats text and json, not %s", format)
	}
	return &statisticsWriter{
		text: textWriter{w: w, color: options.Color}, json: format == "json",
		byModel: map[string]*modelCounts{}, failures: []failure{},
	}, nil
}

type statisticsWriter struct {
	text     textWriter
	json     bool
	all      counts
	byModel  map[string]*modelCounts
	failures []failure
}

// counts are the statistics of some widgets.
type counts struct {
	Widgets      int           `json:"widgets"`
	Clean        int           `json:"clean"`
	OffGuideline int           `json:"offGuideline"`
	Broken       int           `json:"broken"`
	Unchecked    int           `json:"unchecked"`
	Skipped      int           `json:"skipped"` // the widgets, of any status, in which some check was skipped
	Findings     int           `json:"findings"`
	Rules        []*ruleCounts `json:"rules"`

	byRule map[string]*ruleCounts
}

type modelCounts struct {
	Model string `json:"model"` // "" for the widgets whose file names none
	counts
}

type ruleCounts struct {
	Rule     string `json:"rule"`
	Widgets  int    `json:"widgets"`
	Broken   int    `json:"broken"` // the widgets that it makes broken
	Findings int    `json:"findings"`
	Fixable  int    `json:"fixable"` // the findings that have a fix
	Safe     int    `json:"safe"`    // those that have a safe one
}

func (*statisticsWriter) forgetsFindings() {}

func (s *statisticsWriter) Write(r rules.Result) error {
	s.failures = appendFailures(s.failures, r)
	type key struct {
		widget int
		rule   string
	}
	found := map[key]*ruleCounts{}
	for i := range r.Findings {
		f := &r.Findings[i]
		k := key{f.Checked, f.Rule}
		if found[k] == nil {
			found[k] = &ruleCounts{Rule: f.Rule, Widgets: 1}
		}
		found[k].addFinding(f)
	}
	for k, c := range found {
		if s.all.addRule(c); k.widget < len(r.Checked) {
			s.model(r.Checked[k.widget].Model).addRule(c)
		}
	}
	for i, tally := range r.Tallies() {
		s.all.addWidget(&r.Checked[i], tally)
		s.model(r.Checked[i].Model).addWidget(&r.Checked[i], tally)
	}
	return nil
}

func (s *statisticsWriter) model(name string) *modelCounts {
	if s.byModel[name] == nil {
		s.byModel[name] = &modelCounts{Model: name}
	}
	return s.byModel[name]
}

// addFinding adds to the counts of one widget.
func (c *ruleCounts) addFinding(f *rules.Finding) {
	if c.Findings++; f.Breaks() {
		c.Broken = 1
	}
	if f.Fix != nil {
		if c.Fixable++; f.Fix.Safe {
			c.Safe++
		}
	}
}

func (c *counts) addRule(more *ruleCounts) {
	if c.byRule == nil {
		c.byRule = map[string]*ruleCounts{}
	}
	sum := c.byRule[more.Rule]
	if sum == nil {
		sum = &ruleCounts{Rule: more.Rule}
		c.byRule[more.Rule], c.Rules = sum, append(c.Rules, sum)
	}
	c.Findings += more.Findings
	sum.Widgets, sum.Broken, sum.Findings = sum.Widgets+more.Widgets, sum.Broken+more.Broken, sum.Findings+more.Findings
	sum.Fixable, sum.Safe = sum.Fixable+more.Fixable, sum.Safe+more.Safe
}

func (c *counts) addWidget(widget *rules.Checked, tally rules.Tally) {
	if widget.Skipped != nil {
		c.Skipped++
	}
	switch c.Widgets++; widget.Status(tally) {
	case rules.StatusBroken:
		c.Broken++
	case rules.StatusOffGuideline:
		c.OffGuideline++
	case rules.StatusUnchecked:
		c.Unchecked++
	case rules.StatusClean:
		c.Clean++
	}
}

// sortRules puts the rule that is in most widgets first.
func (c *counts) sortRules() {
	c.Rules = append([]*ruleCounts{}, c.Rules...) // JSON gets [] and not null
	slices.SortFunc(c.Rules, func(a, b *ruleCounts) int {
		return cmp.Or(b.Widgets-a.Widgets, b.Findings-a.Findings, cmp.Compare(a.Rule, b.Rule))
	})
}

// models returns the models, those with most widgets first. There are none unless a file has named one.
func (s *statisticsWriter) models() []*modelCounts {
	models := []*modelCounts{}
	for name, m := range s.byModel {
		if m.sortRules(); name != "" {
			models = append(models, m)
		}
	}
	slices.SortFunc(models, func(a, b *modelCounts) int { return cmp.Or(b.Widgets-a.Widgets, cmp.Compare(a.Model, b.Model)) })
	if unnamed := s.byModel[""]; unnamed != nil && len(models) > 0 {
		models = append(models, unnamed)
	}
	return models
}

func (s *statisticsWriter) Close(summary Summary) error {
	if s.all.sortRules(); !s.json {
		s.text.statistics(&s.all, s.models())
		s.text.summary(summary)
		return s.text.flush()
	}
	return writeJSON(s.text.w, "", struct {
		Version int `json:"version"`
		Files   int `json:"files"`
		counts
		Baselined int            `json:"baselined,omitempty"`
		Models    []*modelCounts `json:"models"`
		Errors    []failure      `json:"errors"`
	}{jsonVersion, summary.Files, s.all, summary.Baselined, s.models(), s.failures}, "\n")
}
