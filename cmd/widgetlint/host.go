package main

import (
	"io"

	"github.com/pelletier/go-toml/v2"
	"github.com/spf13/cobra"

	"widgetlint"
	"widgetlint/internal/app/config"
	"widgetlint/internal/app/project"
	"widgetlint/spec"
)

func newHostCommand() *cobra.Command {
	var configPath string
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
			var options widgetlint.Options
			if len(args) > 0 {
				options.Host = args[0]
			}
			p, err := project.Open(options, configPath)
			if err != nil {
				return err
			}
			linter, err := p.Linter(config.FileName)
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
	cmd.Flags().StringVar(&configPath, "config", "", "use this `file` and look for no .widgetlint.toml")
	return cmd
}
