package main

import (
	"errors"
	"io/fs"

	"github.com/spf13/cobra"

	"widgetlint/internal/app/lsp"
	"widgetlint/internal/app/project"
)

func newLSPCommand() *cobra.Command {
	var f setupFlags
	cmd := &cobra.Command{
		Use:               "lsp",
		Short:             "Serve findings and fixes to an editor over LSP, on standard input and output",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if _, err := f.open(); err != nil {
				return err
			}
			err := lsp.Serve(cmd.Context(), func(fsys fs.FS) (*project.Project, error) {
				f.options.FS = fsys
				return f.open()
			}, version(), cmd.InOrStdin(), cmd.OutOrStdout())
			if errors.Is(err, lsp.ErrNoShutdown) {
				return exitCode(1)
			}
			return err
		},
	}
	f.add(cmd)
	f.addModule(cmd)
	cmd.Flags().Bool("stdio", true, "is always so; many editors pass it")
	return cmd
}
