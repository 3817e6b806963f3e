package main

import (
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"widgetlint/spec"
)

func newGuideCommand() *cobra.Command {
	var f setupFlags
	var modules []string
	cmd := &cobra.Command{
		Use:   "guide",
		Short: "Print the guideline that the linter enforces, as a prompt",
		Example: `  widgetlint guide --module diagram
  widgetlint guide --catalog basic      # the A2UI vocabulary; also basic@1.0, or a file`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			linter, err := f.linter()
			if err != nil {
				return err
			}
			var text string
			if len(f.options.Catalogs) == 0 {
				text, err = linter.Guide(modules...)
			} else if len(modules) == 0 {
				text = linter.CatalogGuide()
			} else {
				err = errors.New("--catalog prints an A2UI vocabulary, which has no modules: leave out one of the two")
			}
			if err != nil {
				return err
			}
			_, err = io.WriteString(cmd.OutOrStdout(), text)
			return err
		},
	}
	f.add(cmd)
	cmd.Flags().StringSliceVar(&modules, "module", nil,
		"add the parts for these `kinds` of widget: "+strings.Join(spec.ModuleNames(), ", "))
	complete(cmd, "module", spec.ModuleNames)
	return cmd
}
