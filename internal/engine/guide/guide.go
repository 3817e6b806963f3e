// Package guide words the guideline as a prompt, from the rules and the profile that will check the answer.
package guide

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"widgetlint/internal/engine"
	"widgetlint/internal/model/style"
	"widgetlint/rules"
	"widgetlint/spec"
)

// concernsOf returns the concerns that a module needs advice on, besides those of every widget.
func concernsOf(module spec.Module) []rules.Concern {
	switch module {
	case spec.ModuleDiagram, spec.ModuleIllustration:
		return []rules.Concern{rules.Drawing, rules.Diagram}
	case spec.ModuleArt:
		return []rules.Concern{rules.Drawing}
	case spec.ModuleChart:
		return []rules.Concern{rules.Script, rules.Chart, rules.Drawing}
	case spec.ModuleInteractive:
		return []rules.Concern{rules.Script, rules.Drawing}
	}
	return []rules.Concern{rules.Script}
}

// forEveryWidget reports whether a rule's advice belongs in the core of the guide.
func forEveryWidget(rule *rules.Rule) bool {
	general := []rules.Concern{rules.Effects, rules.Color, rules.Text, rules.Layout, rules.Structure, rules.Sandbox}
	return slices.Contains(general, rule.Concern) || rule.Core && rule.Concern != rules.Diagram
}

type writer struct {
	strings.Builder
	engine *engine.Engine
	said   map[string]bool
}

// Write returns the core of the guide, then each module's part. Nothing is said twice.
func Write(e *engine.Engine, modules []spec.Module) string {
	w := &writer{engine: e, said: map[string]bool{}}
	fmt.Fprintf(w, "# Widget guideline\n\nA widget is an HTML or SVG fragment. The chat streams it into a column %d px wide, "+
		"on a %s page.\n",
		int(e.Width), engine.List(themeNames(e.Themes), "or"))
	if n := len(e.Narrower); n > 0 {
		fmt.Fprintf(w, "The column may also be as narrow as %d px, and HTML must fit there too.\n", int(e.Narrower[n-1]))
	}
	w.section("Approach", approach())
	w.section("Always", w.advice("", forEveryWidget))
	w.section(string(rules.Custom), w.advice("", func(rule *rules.Rule) bool { return rule.Concern == rules.Custom }))
	w.section("Variables", w.variables())
	w.section("Classes", w.ownClasses())
	w.section("Palette", w.palette())
	for i, module := range modules {
		if slices.Contains(modules[:i], module) {
			continue
		}
		w.section("Approach for "+string(module), lessonsFor(module))
		for _, concern := range concernsOf(module) {
			w.section(string(concern), w.advice(module, func(rule *rules.Rule) bool { return rule.Concern == concern }))
		}
		exceptions := w.advice(module, forEveryWidget)
		if len(exceptions) > 0 && e.Module != module {
			exceptions = slices.Insert(exceptions, 0, fmt.Sprintf(`Put data-widgetlint-module="%s" on the first element.`, module))
		}
		w.section("Exceptions for "+string(module), exceptions)
		w.patterns(module)
	}
	return w.String()
}

func themeNames(themes []spec.Theme) (names []string) {
	for _, theme := range themes {
		names = append(names, string(theme))
	}
	return names
}

func (w *writer) section(heading string, lines []string) {
	if len(lines) > 0 {
		fmt.Fprintf(w, "\n## %s\n- %s\n", heading, strings.Join(lines, "\n- "))
	}
}

func (w *writer) patterns(module spec.Module) {
	for _, p := range patternsFor(module) {
		if code := p.madeFor(w.engine); code != "" {
			fmt.Fprintf(w, "\n## Pattern: %s\n```html\n%s\n```\n", p.name, code)
		}
	}
}

func (w *writer) advice(module spec.Module, wanted func(*rules.Rule) bool) (lines []string) {
	for _, rule := range w.engine.Rules {
		if !wanted(&rule.Rule.Rule) || rule.Advice == nil {
			continue
		}
		if line := rule.Advice(engine.Setup{Env: w.engine.Env, Module: module, Options: w.engine.Settings[rule.ID].Options}); line != "" && !w.said[line] {
			lines, w.said[line] = append(lines, line), true
		}
	}
	return lines
}

func (w *writer) variables() (lines []string) {
	host, spaces := w.engine.Host, map[string]string{}
	for _, role := range []style.Role{style.TextRole, style.BackgroundRole, style.BorderRole} {
		var names []string
		for _, s := range shortlist(host, role) {
			names = append(names, s.Name)
			spaces[host.ChannelSpace(s.Name)] = s.Var()
		}
		if names != nil {
			lines = append(lines, string(role)+": "+condense(names))
		}
	}
	var pairs []string
	for _, background := range plainest(slices.Collect(maps.Keys(host.Suggest.Pairs)), pairBytes) {
		pairs = append(pairs, host.Suggest.Pairs[background]+" on "+background)
	}
	if pairs != nil {
		lines = append(lines, "pairs: "+strings.Join(pairs, ", "))
	}
	delete(spaces, "")
	for _, example := range slices.Sorted(maps.Values(spaces)) {
		lines = append(lines, "They hold bare channels, so write "+example+".")
	}
	others := slices.DeleteFunc([]string{
		"--font-sans", "--font-body", "--font-mono", "--radius-md", "--radius-lg", "--border-radius-md", "--border-radius-lg",
	}, func(name string) bool { return !host.Offers(name) })
	if len(others) > 0 {
		lines = append(lines, "other: "+condense(others))
	}
	return lines
}

// The bytes that the names of one role may take, and the backgrounds of all pairs. A design system can have hundreds.
const roleBytes, pairBytes = 450, 150

// shortlist returns the variables to list for a role: the plainest, and the grays that patterns use.
func shortlist(host *style.Host, role style.Role) []style.Suggestion {
	var names []string
	for _, s := range host.Suggestions(role) {
		names = append(names, s.Name)
	}
	listed := append(plainest(names, roleBytes),
		host.Foreground().Name, quietText(host).Name, host.Surface().Name, host.Hairline().Name)
	return slices.DeleteFunc(slices.Clone(host.Suggestions(role)), func(s style.Suggestion) bool {
		return !slices.Contains(listed, s.Name)
	})
}

// plainest returns, sorted, as many of the shortest names as fit into some bytes.
func plainest(names []string, bytes int) []string {
	slices.SortFunc(names, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	names = slices.DeleteFunc(names, func(name string) bool {
		bytes -= len(name)
		return bytes < 0
	})
	slices.Sort(names)
	return names
}

// ownClasses returns the classes that a team's profile adds. The rules' advice has those of the built-in hosts.
func (w *writer) ownClasses() (lines []string) {
	classes := w.engine.Host.Classes
	for _, name := range slices.Sorted(maps.Keys(classes)) {
		if _, builtIn := spec.AnyHost().Classes[name]; !builtIn {
			lines = append(lines, name+": "+string(classes[name]))
		}
	}
	return lines
}

// condense writes sorted names that differ in their last word as "--text-{muted,primary}".
func condense(names []string) string {
	stem := func(name string) string { return name[:strings.LastIndexByte(name, '-')+1] }
	var groups []string
	for len(names) > 0 {
		prefix, n := stem(names[0]), 1
		for n < len(names) && stem(names[n]) == prefix && prefix != "--" {
			n++
		}
		group := names[0]
		if n > 1 {
			group = prefix + "{" + strings.ReplaceAll(strings.Join(names[:n], ","), prefix, "") + "}"
		}
		groups, names = append(groups, group), names[n:]
	}
	return strings.Join(groups, ", ")
}

func (w *writer) palette() []string {
	p := w.engine.Host.Palette
	if len(p.Ramps) == 0 {
		var series []string
		for _, s := range seriesOf(w.engine.Host) {
			series = append(series, s.Var())
		}
		if series == nil {
			return nil
		}
		return []string{"for series and categories, in this order: " + strings.Join(series, " ")}
	}
	lines := []string{"stops: " + strings.Trim(fmt.Sprint(p.Stops), "[]")}
	for _, ramp := range p.RampNames() {
		lines = append(lines, ramp+": "+strings.Join(p.Ramps[ramp].List(), " "))
	}
	return lines
}
