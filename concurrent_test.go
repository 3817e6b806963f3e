package widgetlint_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"widgetlint"
)

type sample struct {
	name    string
	content []byte
}

// samples returns the sample widgets, and the first cases of each subject.
func samples(t *testing.T) (all []sample) {
	const casesOfEach = 4
	widgets, _ := filepath.Glob("testdata/widgets/*/*.*")
	cases, _ := filepath.Glob("testdata/cases/*.txt")
	if widgets == nil || cases == nil {
		t.Fatal("no samples")
	}
	for _, path := range slices.Concat(widgets, cases) {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if slices.Contains(widgets, path) {
			all = append(all, sample{path, content})
			continue
		}
		texts := strings.Split("\n"+string(content), "\n== ")[1:]
		for _, text := range texts[:min(len(texts), casesOfEach)] {
			head, body, _ := strings.Cut(text, "\n")
			all = append(all, sample{strings.Fields(head)[0], []byte(body)})
		}
	}
	return all
}

// useAll calls each way to lint and fix a sample, and returns the answers as JSON.
func useAll(t *testing.T, l *widgetlint.Linter, s sample) string {
	fixed, left := l.Fix(s.name, s.content, widgetlint.AllFixes)
	feed := l.NewFeed(s.name)
	_, _ = feed.Write(s.content[:len(s.content)/2])
	early := feed.Check()
	_, _ = feed.Write(s.content[len(s.content)/2:])
	answers := []any{
		l.Lint(s.name, s.content), string(fixed), left, early, feed.End(), l.UsesHost(s.name, s.content),
	}
	for result := range l.Preview(s.name, bytes.NewReader(s.content)) {
		answers = append(answers, result.Findings, result.Checked)
	}
	encoded, err := json.Marshal(answers)
	if err != nil {
		t.Error(err)
	}
	return string(encoded)
}

// The goroutines go first, so that under -race it is they who fill the caches.
func TestALinterIsSafeForConcurrentUse(t *testing.T) {
	open := func() *widgetlint.Linter {
		l, err := widgetlint.New(widgetlint.Options{Select: widgetlint.RuleIDs()})
		if err != nil {
			t.Fatal(err)
		}
		return l
	}
	all, shared := samples(t), open()
	linters := []*widgetlint.Linter{shared, shared, open()}
	got := make([][]string, len(all))
	for i, s := range all {
		got[i] = make([]string, len(linters))
		var group sync.WaitGroup
		for j, l := range linters {
			group.Go(func() { got[i][j] = useAll(t, l, s) })
		}
		group.Wait()
	}
	alone := open()
	for i, s := range all {
		want := useAll(t, alone, s)
		for _, answer := range got[i] {
			if answer != want {
				t.Errorf("%s gives\n%s\nand alone\n%s", s.name, answer, want)
			}
		}
	}
}
