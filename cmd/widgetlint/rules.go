package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"widgetlint"
	"widgetlint/rules"
)

func newRulesCommand() *cobra.Command {
	var f setupFlags
	cmd := &cobra.Command{
		Use:               "rules",
		Short:             "List the rules, your own too",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			linter, err := f.linter()
			if err != nil {
				return err
			}
			families := widgetlint.Families()
			if own := slices.DeleteFunc(linter.Rules(), func(r *rules.Rule) bool { return r.Concern != rules.Custom }); len(own) > 0 {
				families = append(families, widgetlint.Family{Name: string(rules.Custom), Rules: own})
			}
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			for _, family := range families {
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
	f.addSources(cmd)
	return cmd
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
	var f setupFlags
	cmd := &cobra.Command{
		Use:   "explain RULE",
		Short: "Say what a rule flags and why, with examples",
		Args:  cobra.ExactArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return f.ruleIDs(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			rule, err := f.ruleByID(args[0])
			if err != nil {
				return err
			}
			_, err = io.WriteString(cmd.OutOrStdout(), "# "+rule.ID+"\n\n"+rule.Explain())
			return err
		},
	}
	f.addSources(cmd)
	return cmd
}

// ruleByID reads the config only for a rule that is not built in, so that a mistake there hides no explanation.
func (f *setupFlags) ruleByID(id string) (*rules.Rule, error) {
	if rule, err := widgetlint.RuleByID(id); err == nil {
		return rule, nil
	}
	linter, err := f.linter()
	if err != nil {
		return nil, err
	}
	return linter.RuleByID(id)
}

// ruleIDs returns the rules to offer to the shell.
func (f *setupFlags) ruleIDs() (ids []string) {
	sources := setupFlags{options: widgetlint.Options{Host: f.options.Host}, config: f.config}
	linter, err := sources.linter()
	if err != nil {
		return widgetlint.RuleIDs()
	}
	for _, rule := range linter.Rules() {
		ids = append(ids, rule.ID)
	}
	return ids
}
