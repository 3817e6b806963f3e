package main

import (
	"io"

	"github.com/pelletier/go-toml/v2"
	"github.com/spf13/cobra"

	"widgetlint/spec"
)

func newHostCommand() *cobra.Command {
	var f setupFlags
	var asCSS bool
	cmd := &cobra.Command{
		Use:   "host [NAME]",
		Short: "Print a host's resolved profile, or the stylesheet that it should inject",
		Long: `Print a host's resolved profile, or the stylesheet that it should inject.
NAME is a built-in host, a .toml profile or a .css stylesheet. Without it, the host is the config's.`,
		Example: `  widgetlint host app/globals.css > host.toml   # see what was read, and edit it
  widgetlint host claude --css`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(spec.HostNames(), cobra.ShellCompDirectiveDefault),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				f.options.Host = args[0]
			}
			linter, err := f.linter()
			if err != nil {
				return err
			}
			if asCSS {
				_, err = io.WriteString(cmd.OutOrStdout(), linter.Host().ThemedCSS())
				return err
			}
			profile := *linter.Host()
			profile.Extends, profile.Borrows = "", nil // what they gave is spelled out
			return toml.NewEncoder(cmd.OutOrStdout()).EnableMarshalerInterface().Encode(profile)
		},
	}
	cmd.Flags().BoolVar(&asCSS, "css", false, "print the stylesheet, with all themes")
	cmd.Flags().StringVar(&f.config, "config", "", "use this `file` and look for no .widgetlint.toml")
	return cmd
}
