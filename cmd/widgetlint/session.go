package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"widgetlint"
	"widgetlint/internal/app/baseline"
	"widgetlint/internal/app/config"
	"widgetlint/internal/app/project"
	"widgetlint/internal/base/parallel"
	"widgetlint/internal/engine"
	"widgetlint/internal/input"
	"widgetlint/report"
	"widgetlint/rules"
)

// session is one run of the linter over the paths of a command line.
type session struct {
	*lintFlags
	stdin          io.Reader
	stdout, stderr io.Writer
	project        *project.Project
	baselines      baseline.Set
	known          map[string]*baseline.File // by path, for the files that have a baseline
	patch          *patch                    // with --diff
	progress       *progress
	failing        bool // a finding has reached --fail-on
}

// outcome is a result, and what goes to standard output with it: a diff, or fixed standard input.
type outcome struct {
	rules.Result
	output  []byte
	patched string          // the real path of the file, if output is its diff
	spared  bool            // it has fixes, but nothing shows that it is a widget
	note    string          // for standard error; it does not bear on the exit code
	row     *report.Row     // under --field, the one that it is about
	claim   *baseline.Claim // if it may be a renamed file, whose baseline is yet to be applied
}

func lint(cmd *cobra.Command, flags *lintFlags, paths []string) (err error) {
	s := session{lintFlags: flags, stdin: cmd.InOrStdin(), stdout: cmd.OutOrStdout(), stderr: cmd.ErrOrStderr()}
	if s.stream || len(paths) == 0 && s.stdinName != "" {
		paths = []string{project.Stdin}
	}
	destination := s.stdout
	if s.diff || s.fix && slices.Contains(paths, project.Stdin) {
		destination = s.stderr
	}
	out := bufio.NewWriterSize(destination, 64<<10)
	s.options.KeepSources, s.options.OmitEdits = s.format == "html", (s.format == "text" || s.format == "jsonl") && !s.stream
	if s.project, err = s.open(); err != nil {
		return err
	}
	search, err := s.find(paths)
	if err != nil {
		return err
	}
	newWriter := report.New
	if s.statistics {
		newWriter = report.NewStatistics
	}
	writer, err := newWriter(s.format, out, report.Options{
		Fixing: s.fix || s.diff, Color: wantsColor(destination), Rules: rulesOf(search.Files), Version: version(), InRepo: project.InRepo,
	})
	if err != nil {
		return err
	}
	if s.stream && s.format != "a2ui" {
		writer = report.NewLines(out)
	}
	if err := s.openBaselines(search); err != nil {
		return err
	}
	for _, note := range search.EmptyIncludes() {
		complain(s.stderr, note)
	}
	if s.diff {
		s.patch = s.newPatch(search)
	} else if s.fix {
		search.TakeTurns()
	}
	prepareForBulk(len(search.Files))
	summary, err := s.report(search, writer, out)
	switch {
	case err != nil:
		return err
	case summary.Failures > 0:
		return exitCode(exitFailure)
	case s.failing, s.diff && summary.Fixed > 0:
		return exitCode(exitFindings)
	}
	return nil
}

// rulesOf returns the built-in rules, and the custom ones of every config that governs a file.
func rulesOf(files []project.File) []*rules.Rule {
	all, seen := widgetlint.Rules(), map[*widgetlint.Linter]bool{}
	builtIn := len(all)
	for _, f := range files {
		if seen[f.Linter] {
			continue
		}
		seen[f.Linter] = true
		for _, rule := range f.Linter.Rules()[builtIn:] {
			if !slices.ContainsFunc(all, func(other *rules.Rule) bool { return other.ID == rule.ID }) {
				all = append(all, rule)
			}
		}
	}
	return all
}

func (s *session) find(paths []string) (*project.Search, error) {
	if len(paths) == 0 {
		paths = []string{"."}
		if c, err := s.project.Config(config.FileName); err != nil {
			return nil, err
		} else if s.fix && !s.diff && (c == nil || len(c.Include) == 0) {
			return nil, errors.New("--fix needs a path, or an include in " + config.FileName + ", so that it rewrites nothing but widgets")
		}
	}
	search, err := s.project.Find(slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path == project.Stdin }))
	if err != nil || !slices.Contains(paths, project.Stdin) {
		return search, err
	}
	linter, err := s.project.Linter(s.nameOf(project.Stdin))
	search.Files = slices.Insert(search.Files, 0, project.File{Path: project.Stdin, Linter: linter, Named: true})
	return search, err
}

func (s *session) nameOf(path string) string {
	if path == project.Stdin {
		return cmp.Or(s.stdinName, widgetlint.Stdin)
	}
	return path
}

// report lints the files and writes what comes of it.
func (s *session) report(search *project.Search, writer report.Writer, out *bufio.Writer) (summary report.Summary, err error) {
	if (s.fix && !s.diff || s.baseline.update) && !s.browser.wanted { // with a browser, that is seen to already
		defer cleanUpOnSignal(func() {})()
	}
	s.progress = startProgress(s.stderr, len(search.Files), s.stream ||
		len(search.Files) == 1 && search.Files[0].Path == project.Stdin && isTerminal(os.Stdin))
	defer s.progress.stop()
	// A program that feeds rows through a pipe may wait for each answer.
	interactive := s.stream || s.progress != nil || s.field != "" && len(search.Files) > 0 && search.Files[0].Path == project.Stdin
	write := func(o outcome) error {
		defer s.progress.pause(o.Result)()
		summary.Add(o.Result)
		s.failing = s.failing || s.failOn.Fails(o.Findings)
		if o.spared {
			summary.Spared++
		}
		if len(o.output) > 0 {
			if _, err := s.stdout.Write(o.output); err != nil {
				return err
			}
		}
		for _, err := range o.Errors {
			complain(s.stderr, o.File+": "+err.Error())
		}
		if o.note != "" {
			complain(s.stderr, o.File+": "+o.note)
			return nil
		}
		if err := o.writeTo(writer); err != nil || !interactive {
			return err
		}
		return out.Flush()
	}
	_, forgets := writer.(report.Forgetful)
	for o := range withRenames(s.processAll(search.Files)) {
		if s.quiet {
			o.DeleteFindings(func(i int) bool { return o.Findings[i].Severity != rules.Error })
		}
		if o.patched != "" {
			s.patch.dropRepeat(&o)
		}
		if s.options.Partial { // the rest of the file may have them
			o.Stale = 0
		}
		if err := write(o); err != nil {
			return summary, err
		}
		if forgets {
			engine.SpareFindings.Put(o.Findings)
		}
	}
	if len(search.Folders) > 0 && summary.Widgets == 0 && summary.Failures == 0 {
		nothing := errors.New("no widget found: no .html, .htm or .svg file, and none inside .md, .json or .jsonl" +
			s.suggestField(search.Files...))
		if err := write(outcome{Result: rules.Result{File: strings.Join(search.Folders, ", "), Continued: true,
			Errors: []error{nothing}}}); err != nil {
			return summary, err
		}
	}
	s.progress.stop()
	if summary.Spared > 0 {
		complain(s.stderr, fmt.Sprintf("not fixed: %d of the files, which use none of the host's variables, "+
			"classes or bridge and may be no widgets; "+
			"to fix them, name them or their folder, or set include in %s", summary.Spared, config.FileName))
	}
	if s.diff && summary.Fixed > 0 && s.patch.root != s.patch.workDir && s.format == "text" { // other formats are read by programs
		complain(s.stderr, "apply the diff in "+s.patch.root+", where its paths start")
	}
	if s.baseline.update && !s.saveBaselines() {
		return summary, exitCode(exitFailure) // a report would say that the findings are in the baseline
	}
	summary.Previewed, summary.Quiet = s.diff, s.quiet
	return summary, cmp.Or(writer.Close(summary), out.Flush())
}

func (s *session) processAll(files []project.File) iter.Seq[outcome] {
	if len(files) == 1 {
		return s.process(files[0])
	}
	return parallel.InOrder(slices.Values(files), s.process)
}

// process lints or fixes one file. It runs on a worker.
func (s *session) process(f project.File) iter.Seq[outcome] {
	return func(yield func(outcome) bool) {
		defer f.AwaitTurn()()
		name, in := s.nameOf(f.Path), s.stdin
		if f.Path != project.Stdin && f.Err == nil {
			file, err := f.Open()
			if in, f.Err = file, project.Cause(err); err == nil {
				defer file.Close()
			}
		}
		if f.Err != nil {
			yield(outcome{Result: rules.Result{File: name, Errors: []error{f.Err}}})
			return
		}
		if s.holdsRows(f, name) {
			s.rowOutcomes(f, name, in)(yield)
			return
		}
		found := 0
		for o := range s.withBaseline(s.known[f.Path], name, s.outcomes(f, name, in)) {
			for i, err := range o.Errors {
				o.Errors[i] = project.Cause(err)
			}
			if found += o.Widgets + len(o.Errors); !yield(o) {
				return
			}
		}
		const nothing = "no widget found: it is not HTML or SVG, and has no widget's fence, call or resource, and no A2UI message"
		switch result := (rules.Result{File: name, Continued: true}); {
		case found > 0 || s.options.Partial:
		case f.Path == project.Stdin || input.FormatOf(name) == input.Unknown:
			result.Errors = []error{errors.New(nothing + s.suggestField(f))}
			yield(outcome{Result: result})
		case f.Named: // Markdown and JSON may well hold none, so that is no failure
			yield(outcome{Result: result, note: nothing + s.suggestField(f)})
		}
	}
}

func (s *session) outcomes(f project.File, name string, in io.Reader) iter.Seq[outcome] {
	return func(yield func(outcome) bool) {
		if s.fixes() {
			yield(s.fixFile(f, name, in, f.Linter.Fix))
			return
		}
		read := f.Linter.Read
		if s.stream {
			read = f.Linter.Stream
		} else if s.format == "html" {
			read = f.Linter.Preview
		}
		for result := range read(name, in) {
			if !yield(outcome{Result: result}) {
				return
			}
		}
	}
}
