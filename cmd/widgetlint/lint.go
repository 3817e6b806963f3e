package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"widgetlint/internal/app/project"
	"widgetlint/report"
	"widgetlint/rules"
)

// lintFlags are the flags of the root command.
type lintFlags struct {
	setupFlags
	format, stdinName, field  string
	failOn                    rules.Threshold
	fix, unsafe, diff, stream bool
	statistics, quiet         bool
	version                   bool
	baseline                  baselineFlags
}

func newLintCommand() *cobra.Command {
	var f lintFlags
	cmd := &cobra.Command{
		Use:   "widgetlint [flags] [PATH | -]...",
		Short: "Lint the HTML and SVG widgets, and the A2UI messages, that models generate",
		Long: `widgetlint finds what a browser would show wrongly in a generated widget, and says how to fix it.

It takes files, folders or standard input (-); with no path, the current folder.
It exits with 0 if nothing fails, 1 on findings, and 2 if the job could not be done.`,
		Example: `  widgetlint widgets/
  widgetlint --host claude --fix card.html
  widgetlint --statistics transcripts/
  widgetlint --baseline .widgetlint-baseline --update-baseline widgets/
  widgetlint --field completion --format jsonl rows.jsonl
  widgetlint --format agent - < reply.md`,
		Args: cobra.ArbitraryArgs,
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return nil, cobra.ShellCompDirectiveDefault
		},
		RunE: func(cmd *cobra.Command, paths []string) error {
			if f.version {
				_, err := fmt.Fprintln(cmd.OutOrStdout(), "widgetlint", version())
				return err
			}
			f.baseline.off = f.baseline.path == "" && cmd.Flags().Changed("baseline")
			if err := f.check(paths, cmd.Flags().Changed("format")); err != nil {
				return err
			}
			defer f.browser.close()
			return lint(cmd, &f, paths)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.format, "format", "text", "the output `format`: "+strings.Join(report.Formats(), ", "))
	f.addModule(cmd)
	f.add(cmd)
	f.browser.add(cmd)
	addFailOn(cmd, &f.failOn, "gives exit code 1")
	flags.BoolVarP(&f.quiet, "quiet", "q", false, "report errors only")
	flags.BoolVar(&f.statistics, "statistics", false, "print counts by rule and by model in the place of the findings")
	flags.StringVar(&f.baseline.path, "baseline", "", "report only the findings that are not in this `file`; \"\" for none")
	flags.BoolVar(&f.baseline.update, "update-baseline", false, "write the findings of the linted files to the baseline")
	flags.BoolVar(&f.fix, "fix", false, "apply the safe fixes")
	flags.BoolVar(&f.unsafe, "unsafe-fixes", false, "with --fix or --diff, also the fixes that take judgement")
	flags.BoolVar(&f.diff, "diff", false, "print the fixes as a diff and write nothing")
	flags.BoolVar(&f.options.Partial, "partial", false, "the input is unfinished: report only what no continuation can cure")
	flags.BoolVar(&f.stream, "stream", false, "read standard input as it arrives, and print each finding as a JSON line once it is certain")
	flags.StringVar(&f.stdinName, "stdin-filename", "", "the `name` under which standard input is linted")
	f.addField(cmd)
	// Cobra's own flag takes a template, which makes the linker keep every method of every type.
	flags.BoolVarP(&f.version, "version", "v", false, "print the version")
	complete(cmd, "format", report.Formats)
	return cmd
}

func (f *lintFlags) fixes() bool { return f.fix || f.diff }

func (f *lintFlags) check(paths []string, formatGiven bool) error {
	stdin := slices.Contains(paths, project.Stdin)
	switch {
	case checkFailOn(f.failOn) != nil:
		return checkFailOn(f.failOn)
	case f.unsafe && !f.fixes():
		return errors.New("--unsafe-fixes needs --fix or --diff")
	case f.fixes() && f.stream:
		return errors.New("--stream prints findings and cannot fix: give the text that has arrived to --partial --fix -")
	case f.browser.wanted && f.options.Partial:
		return errors.New("unfinished input cannot be run: leave out --partial or --browser")
	case f.stream && (len(paths) > 1 || len(paths) == 1 && !stdin):
		return errors.New("--stream reads standard input only")
	case f.stream && formatGiven && f.format != "json" && f.format != "a2ui":
		return errors.New("--stream prints JSON lines: its --format can only be json or a2ui")
	case f.fix && stdin && len(paths) > 1:
		return errors.New("--fix takes standard input or paths, not both")
	case f.statistics && f.stream:
		return errors.New("--stream prints each finding as it comes: leave out --statistics")
	case f.quiet && f.failOn == rules.FailOnWarning:
		return errors.New("--quiet hides the warnings that --fail-on warning fails on: leave out one of them")
	}
	return cmp.Or(f.checkField(), f.checkBaseline(paths))
}
