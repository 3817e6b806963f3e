// Package widgetlint lints the HTML and SVG widgets that language models
// generate inside chat, and A2UI messages. It sees what a browser would show in
// the light and the dark theme, without a browser, and says how to fix it.
//
// Unless it is given a [Runner], it never runs a widget's code and never opens the network.
package widgetlint

import (
	"cmp"
	"io/fs"
	"maps"
	"slices"

	"widgetlint/internal/a2ui"
	"widgetlint/internal/engine"
	"widgetlint/internal/model/host"
	"widgetlint/rules"
	"widgetlint/spec"
)

type (
	// Finding is a fault at a place in the input.
	Finding = rules.Finding
	// Result is what linting one input gave.
	Result = rules.Result
)

// Stdin is the name of standard input that was given no other.
const Stdin = "<stdin>"

// Options configure a [Linter]. The zero value runs the default rules for the generic host.
type Options struct {
	Host   string // the name of a built-in host, or the path of a .toml profile or a .css stylesheet
	Module string // "" lets each widget name its own
	Width  int    // of the widget's column, in px; 0 for the host's
	Widths []int  // several, in the place of Width: a widget and its fixes must hold at each
	// Tools are widget tools of your own, besides those of the host's profile and the built-in ones.
	Tools []spec.Tool

	Select []string // exactly these rules, even if they are off
	Ignore []string
	Rules  map[string]rules.Setting
	// Custom are rules of your own, besides those of the host's profile. Select, Ignore and Rules may name them.
	Custom []spec.Custom

	// ModelOutput says that a model wrote every input, so that none can switch off its own check:
	// data-widgetlint-ignore does not count, and data-widgetlint-module relaxes only the guideline.
	// A fence, a tool call and an input that is named "" or [Stdin] are always taken that way.
	ModelOutput bool
	// NoIgnoreAttribute keeps data-widgetlint-ignore from silencing rules in any input.
	NoIgnoreAttribute bool
	// TrustIgnoreAttribute lets data-widgetlint-ignore silence rules in a model's output too.
	TrustIgnoreAttribute bool
	// Partial takes the input as unfinished, and reports only what no continuation can cure.
	Partial bool
	// Catalogs are the paths of A2UI catalogs, besides the built-in basic one.
	// That is named "basic", or "basic@1.0" for A2UI 1.0.
	Catalogs []string
	// FS, if set, holds the profile, its stylesheets and the catalogs in the place of the disk: an [embed.FS], or a map in memory.
	FS fs.FS
	// Browser, if set, also runs each widget. See package widgetlint/browser.
	Browser Runner
	// KeepSources fills Result.Sources, and the Elements of each finding.
	KeepSources bool
	// OmitEdits saves time where no one reads them: a finding's Fix then says only whether it is safe.
	OmitEdits bool
}

// Linter lints any number of inputs with one set of options. It is safe for concurrent use.
type Linter struct {
	options Options
	known   engine.Set
	engine  engine.Engine
	done    *work // only in the copy that one call of Fix or Preview works with
}

// New checks the options and loads the host's profile and the catalogs.
func New(options Options) (*Linter, error) { return newLinter(options, allRules) }

func newLinter(options Options, known engine.Set) (*Linter, error) {
	profile, err := host.Open(options.FS, options.Host)
	if err != nil {
		return nil, err
	}
	if known, err = withCustom(known, profile, options); err != nil {
		return nil, err
	}
	if err := options.check(known); err != nil {
		return nil, err
	}
	catalogs, err := a2ui.LoadCatalogs(options.FS, options.Catalogs)
	if err != nil {
		return nil, err
	}
	l := &Linter{options: options, known: known, engine: engine.Engine{
		Rules:           known.Enable(options.Rules, options.Select, options.Ignore),
		Settings:        options.Rules,
		Env:             profile.Env(),
		SuitOneWidth:    suitOneWidth,
		Trace:           options.KeepSources,
		Module:          spec.Module(options.Module),
		Catalogs:        catalogs,
		Memos:           &engine.Memos{},
		IgnoreAttribute: !options.NoIgnoreAttribute,
		TrustModels:     options.TrustIgnoreAttribute,
	}}
	setWidths(&l.engine, options)
	return l, nil
}

func (o Options) check(known engine.Set) error {
	for _, id := range slices.Concat(o.Select, o.Ignore, slices.Sorted(maps.Keys(o.Rules))) {
		rule, err := known.ByID(id)
		if err != nil {
			return err
		}
		if err := o.Rules[id].Check(&rule.Rule); err != nil {
			return err
		}
	}
	return cmp.Or(spec.Module(o.Module).Check(), spec.CheckWidth(o.Width), spec.Widths(o.Widths).Check(), spec.CheckTools(o.Tools))
}

// Host returns the host's profile, with all that was worked out for it. It is shared and must not be changed.
func (l *Linter) Host() *spec.Host { return l.engine.Host.Host }

// Runs reports whether the options enable a rule.
func (l *Linter) Runs(rule string) bool { return l.engine.Runs(rule) }

// Tools returns the widget tools that the options and the host's profile add to the built-in ones.
func (l *Linter) Tools() []spec.Tool { return slices.Concat(l.options.Tools, l.engine.Host.Tools) }
