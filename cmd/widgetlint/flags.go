package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"widgetlint"
	"widgetlint/internal/app/config"
	"widgetlint/internal/app/project"
	"widgetlint/internal/base/nearest"
	"widgetlint/rules"
	"widgetlint/spec"
)

// setupFlags are the flags that say how to lint, which several commands share.
type setupFlags struct {
	options widgetlint.Options
	config  string
	browser browserFlags
}

// add registers all of them but --module, which guide takes in another form.
func (f *setupFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	f.addSources(cmd)
	flags.IntSliceVar(&f.options.Widths, "width", nil, "the width of the widget's column in `px`, or several, as in 680,360 (default: the host's)")
	flags.StringSliceVar(&f.options.Select, "select", nil, "run exactly these `rules`")
	flags.StringSliceVar(&f.options.Ignore, "ignore", nil, "do not run these `rules`")
	flags.StringArrayVar(&f.options.Catalogs, "catalog", nil, "an A2UI catalog `file`; may be repeated")
	complete(cmd, "select", f.ruleIDs)
	complete(cmd, "ignore", f.ruleIDs)
}

// addSources registers the flags that say where rules and settings come from.
func (f *setupFlags) addSources(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.options.Host, "host", "",
		"the `host` that shows the widgets: "+strings.Join(spec.HostNames(), ", ")+", a .toml profile or a .css stylesheet")
	cmd.Flags().StringVar(&f.config, "config", "", "use this `file` and look for no .widgetlint.toml")
	complete(cmd, "host", spec.HostNames)
}

func (f *setupFlags) addModule(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.options.Module, "module", "",
		"the `kind` of widget, for its exceptions: "+strings.Join(spec.ModuleNames(), ", "))
	complete(cmd, "module", spec.ModuleNames)
}

// open returns the project. A command that has the browser's flags must close the browser afterwards.
func (f *setupFlags) open() (*project.Project, error) {
	for _, list := range [][]string{f.options.Select, f.options.Ignore} {
		for i := range list {
			list[i] = strings.TrimSpace(list[i])
		}
	}
	if err := f.browser.open(&f.options); err != nil {
		return nil, err
	}
	return project.Open(f.options, f.config)
}

// linter returns the linter for the working folder.
func (f *setupFlags) linter() (*widgetlint.Linter, error) {
	p, err := f.open()
	if err != nil {
		return nil, err
	}
	return p.Linter(config.FileName)
}

func addFailOn(cmd *cobra.Command, level *rules.Threshold, effect string) {
	usage := "the lowest `level` that " + effect + ": broken (errors that a reader sees), error or warning"
	cmd.Flags().StringVar((*string)(level), "fail-on", string(rules.FailOnError), usage)
	complete(cmd, "fail-on", rules.Thresholds)
}

func checkFailOn(level rules.Threshold) error {
	if !slices.Contains(rules.Thresholds(), string(level)) {
		return nearest.Unknown("--fail-on level", string(level), rules.Thresholds())
	}
	return nil
}

// complete offers a flag's values to the shell, also after a comma.
func complete(cmd *cobra.Command, flag string, values func() []string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag,
		func(_ *cobra.Command, _ []string, typed string) (offers []string, _ cobra.ShellCompDirective) {
			for _, value := range values() {
				offers = append(offers, typed[:strings.LastIndexByte(typed, ',')+1]+value)
			}
			return offers, cobra.ShellCompDirectiveNoFileComp
		}))
}

func explainFlagError(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && unknown.GetSpecifiedShortnames() == "" {
		var valid []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { valid = append(valid, "--"+f.Name) })
		return nearest.Unknown("flag", "--"+unknown.GetSpecifiedName(), valid)
	}
	return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
}
