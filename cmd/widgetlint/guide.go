package main

import (
	"io"
	"strings"

	"github.com/spf13/cobra"

	"widgetlint/internal/config"
	"widgetlint/spec"
)

func newGuideCommand() *cobra.Command {
	var f setupFlags
	var modules []string
	cmd := &cobra.Command{
		Use:               "guide",
		Short:             "Print the guideline that the linter enforces, as a prompt",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			p, err := f.open()
			if err != nil {
				return err
			}
			linter, err := p.Linter(config.FileName)
			if err != nil {
				return err
			}
			text, err := linter.Guide(modules...)
			if err != nil {
				return err
			}
			_, err = io.WriteString(cmd.OutOrStdout(), text)
			return err
		},
	}
	f.add(cmd)
	cmd.Flags().StringSliceVar(&modules, "module", nil, "add the parts for these `kinds` of widget: "+strings.Join(spec.ModuleNames(), ", "))
	complete(cmd, "module", spec.ModuleNames)
	return cmd
}
