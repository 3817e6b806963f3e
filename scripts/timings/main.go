//go:build timings

// Command timings times each interface on a small and a large widget, and prints a Markdown table.
// Run it from the root of the repository:
//
//	go run -tags timings ./scripts/timings [-seed N] [SMALL LARGE]
//
// The two files are HTML or SVG widgets, and are not changed. Without them it generates two.
// The build tag keeps cmd/widgetlint the only program that "go install ./..." builds.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// After one run to warm up, a cell of the table takes runs until its time is up.
const (
	fewestRuns, mostRuns = 3, 101
	timePerCell          = 2 * time.Second
)

// widget is an input, and the path of its copy in the scratch folder.
type widget struct {
	path string
	code []byte
}

// row is one use of an interface.
type row struct {
	name string
	run  func(widget) error
}

func main() {
	seed := flag.Uint64("seed", 1, "of the generated widgets")
	flag.Parse()
	if err := printTable(*seed, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "timings:", err)
		os.Exit(1)
	}
}

func printTable(seed uint64, files []string) error {
	scratch, err := os.MkdirTemp("", "timings")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	widgets, err := inputs(scratch, seed, files)
	if err != nil {
		return err
	}
	p, err := build(scratch)
	if err != nil {
		return err
	}
	defer p.close()

	fmt.Printf("| Median wall time | Small, %.1f KB | Large, %.0f KB |\n|---|--:|--:|\n",
		float64(len(widgets[0].code))/1000, float64(len(widgets[1].code))/1000)
	for _, r := range slices.Concat(p.commandRows(), p.hookRows(), p.mcpRows(), p.lspRows(), goRows(), p.npmRows(), p.browserRows()) {
		cells := []string{r.name}
		for _, w := range widgets {
			cell, err := measure(r, w)
			if err != nil {
				return fmt.Errorf("%s, on %s: %w", r.name, filepath.Base(w.path), err)
			}
			cells = append(cells, cell)
		}
		fmt.Printf("| %s |\n", strings.Join(cells, " | "))
	}
	return nil
}

// inputs returns the small and the large widget.
func inputs(scratch string, seed uint64, files []string) (widgets [2]widget, err error) {
	if len(files) != 0 && len(files) != len(widgets) {
		return widgets, errors.New("give a small and a large widget, or no file")
	}
	for i, name := range []string{"small", "large"} {
		if len(files) == 0 {
			widgets[i] = widget{filepath.Join(scratch, name+".html"), generate(seed, generatedSizes[i])}
			continue
		}
		widgets[i].path = filepath.Join(scratch, name+filepath.Ext(files[i]))
		if widgets[i].code, err = os.ReadFile(files[i]); err != nil {
			return widgets, err
		}
	}
	return widgets, nil
}

// missing says why a row cannot be timed on this machine.
type missing string

func (m missing) Error() string { return string(m) }

// measure returns the text of a cell.
func measure(r row, w widget) (string, error) {
	once := func() (time.Duration, error) {
		if err := os.WriteFile(w.path, w.code, 0o600); err != nil { // --fix rewrites it
			return 0, err
		}
		start := time.Now()
		err := r.run(w)
		return time.Since(start), err
	}
	_, err := once()
	if reason, ok := errors.AsType[missing](err); ok {
		return "Skipped: " + string(reason), nil
	}
	var times []time.Duration
	end := time.Now().Add(timePerCell)
	for err == nil && (len(times) < fewestRuns || len(times) < mostRuns && time.Now().Before(end)) {
		var took time.Duration
		took, err = once()
		times = append(times, took)
	}
	if err != nil {
		return "", err
	}
	slices.Sort(times)
	return readable(times[len(times)/2]), nil
}

func readable(d time.Duration) string {
	switch ms := d.Seconds() * 1000; {
	case ms < 10:
		return fmt.Sprintf("%.1f ms", ms)
	case ms < 1000:
		return fmt.Sprintf("%.0f ms", ms)
	}
	return fmt.Sprintf("%.1f s", d.Seconds())
}
