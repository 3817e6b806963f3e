package main

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"widgetlint"
	"widgetlint/rules"
)

func newRulesCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "rules",
		Short:             "List the rules",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			for _, family := range widgetlint.Families() {
				fmt.Fprintf(table, "%s\n", family.Name)
				for _, r := range family.Rules {
					fmt.Fprintf(table, "  %-20s\t%-7s\t%-9s\t%-5s\t%s\n", r.ID, r.Severity, r.Impact, fixMark(r.Fix),
						strings.ReplaceAll(r.Summary, "`", ""))
				}
				fmt.Fprintln(table)
			}
			fmt.Fprintln(table, `"fix" is fixed by --fix, "fix*" in part or only with --unsafe-fixes. For more: widgetlint explain RULE`)
			return table.Flush()
		},
	}
}

func fixMark(class rules.FixClass) string {
	switch class {
	case rules.NoFix:
		return ""
	case rules.SafeFix:
		return "fix"
	}
	return "fix*"
}

func newExplainCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "explain RULE",
		Short: "Say what a rule flags and why, with examples",
		Args:  cobra.ExactArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return widgetlint.RuleIDs(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			rule, err := widgetlint.RuleByID(args[0])
			if err != nil {
				return err
			}
			_, err = io.WriteString(cmd.OutOrStdout(), "# "+rule.ID+"\n\n"+rule.Explain())
			return err
		},
	}
}
