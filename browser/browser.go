// Package browser lets a linter also run each widget, in Chromium, Chrome or Edge.
// It is a package of its own so that only the programs that want it link a browser's driver.
//
//	b, err := browser.New(browser.Options{})
//	if err != nil {
//		return err
//	}
//	defer b.Close()
//	result, err := widgetlint.Lint("chart.html", code, widgetlint.Options{Browser: b})
package browser

import "widgetlint/internal/browser"

type (
	// Browser is one browser process, for any number of linters and goroutines. It starts with the first widget that needs it.
	Browser = browser.Browser
	// Options say which browser to run, and where libraries come from.
	Options = browser.Options
)

// ErrNotFound is the error of [New] on a machine without a browser.
var ErrNotFound = browser.ErrNotFound

// New checks the options and finds the browser. The caller must close it.
func New(options Options) (*Browser, error) { return browser.New(options) }
