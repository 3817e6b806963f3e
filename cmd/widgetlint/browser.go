package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"widgetlint"
	"widgetlint/browser"
	"widgetlint/internal/app/jsapi"
)

// browserFlags are the flags that ask for a run in a browser.
type browserFlags struct {
	wanted    bool
	libraries string
	running   *browser.Browser
	undo      func()
}

func (f *browserFlags) add(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.wanted, "browser", false, "also run each widget in Chromium, Chrome or Edge, and work its controls")
	cmd.Flags().StringVar(&f.libraries, "libraries", "", "with --browser, take libraries only from this node_modules `folder`")
}

// open puts a browser into the options, if one is wanted.
func (f *browserFlags) open(options *widgetlint.Options) (err error) {
	if !f.wanted {
		if f.libraries != "" {
			return errors.New("--libraries needs --browser")
		}
		return checkStatic(options.Select)
	}
	if f.running, err = browser.New(browser.Options{Libraries: f.libraries}); err == nil {
		options.Browser, f.undo = f.running, cleanUpOnSignal(f.running.Close)
	}
	return err
}

// newServeCallsCommand returns the command that the npm package's middleware starts.
func newServeCallsCommand() *cobra.Command {
	f := browserFlags{}
	cmd := &cobra.Command{
		Use: "serve-calls", Hidden: true, Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			var options widgetlint.Options
			f.wanted = true
			if err := f.open(&options); err != nil {
				return err
			}
			defer f.close()
			return jsapi.ServeCalls(options.Browser, cmd.InOrStdin(), cmd.OutOrStdout())
		},
	}
	f.add(cmd)
	return cmd
}

// checkStatic refuses a selection that would pass for lack of a browser.
func checkStatic(selected []string) error {
	for _, id := range selected {
		if rule, err := widgetlint.RuleByID(id); err != nil || !rule.NeedsBrowser {
			return nil
		}
	}
	if len(selected) > 0 {
		return fmt.Errorf("%s needs --browser", selected[0])
	}
	return nil
}

func (f *browserFlags) close() {
	if f.running != nil {
		f.running.Close()
		f.undo()
	}
}
