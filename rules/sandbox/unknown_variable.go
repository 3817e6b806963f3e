package sandbox

import (
	"slices"
	"strings"

	"widgetlint/internal/css"
	"widgetlint/internal/edit"
	"widgetlint/internal/nearest"
	"widgetlint/internal/script"
	"widgetlint/internal/style"
	"widgetlint/rules"
)

// UnknownVariable flags a variable that nothing defines.
var UnknownVariable = &rules.Rule{
	ID:       "unknown-variable",
	Summary:  "A `var(--x)` without a fallback that neither the host, the widget nor a script defines",
	Reason:   "The whole declaration is void: the background goes transparent, the border vanishes, the shape turns black.",
	Allows:   "A variable with a fallback. Under the generic host, the names of every built-in host.",
	Severity: rules.Error,
	Impact:   rules.Broken,
	Fix:      rules.EitherFix,
	Example: rules.Example{
		Bad:  `<div style="background:var(--color-bg-secondary)">Sales</div>`,
		Good: `<div style="background:var(--color-background-secondary)">Sales</div>`,
	},
	Advice: rules.Say("Use only the variables listed below, or define your own."),
	Check:  checkVariables,
}

// guess is the variable that was probably meant.
type guess struct {
	name         string
	unmistakable bool
}

func checkVariables(p *rules.Pass) {
	const mostGuesses = 100
	type query struct {
		name string
		role style.Role
	}
	defined, guesses := map[string]bool{}, map[query]guess{}
	for _, d := range p.Styles().All {
		if !d.HasVar || !d.Written() || d.Block.Origin == style.Canvas {
			continue
		}
		css.Walk(d.Values, func(v *css.Value) bool {
			name, _, hasFallback := v.Var()
			if name == "" {
				return true
			}
			if _, seen := defined[name]; !seen {
				defined[name] = p.Styles().Defined(name) || script.HasHole(name) || setByComputedName(p, name)
			}
			if defined[name] || hasFallback {
				return !defined[name] // the fallback of a defined variable is never read
			}
			q := query{name: name}
			if d.TakesColor() && !d.Custom() && !strings.HasSuffix(d.Property, "shadow") {
				q.role = d.Role()
			}
			g, seen := guesses[q]
			if !seen && len(guesses) < mostGuesses {
				g = guessVariable(p, name, q.role)
				guesses[q] = g
			}
			problem := rules.Problem{Span: d.SpanOf(v), Message: rules.Brief(name) + " is not defined, so the declaration is void", Hint: "define it, or write the value itself"}
			if g.name != "" {
				problem.Hint, problem.Fix, problem.Safe = "write var("+rules.Brief(g.name)+")", edit.Value(d, v, "var("+g.name+")"), g.unmistakable
			}
			p.Report(problem)
			return false
		})
	}
}

// setByComputedName reports whether a script may define the variable through a name that it works out.
func setByComputedName(p *rules.Pass, name string) bool {
	for s, i := range p.Scripts().Names("setProperty") {
		if args := s.Arguments(i); len(args) > 0 {
			start, _, computed := strings.Cut(s.Texts(args[0])[0].Value, script.Hole)
			if computed && strings.HasPrefix(name, start) && (start != "" || p.Scripts().Mentions(name)) {
				return true
			}
		}
	}
	return false
}

func guessVariable(p *rules.Pass, name string, role style.Role) guess {
	const mostOwn = 200
	all := slices.Sorted(p.Styles().Variables())
	all = append(all[:min(len(all), mostOwn)], p.Host.VariableNames()...)
	alike := slices.DeleteFunc(slices.Clone(all), func(other string) bool { return max(len(other)-len(name), len(name)-len(other)) > 2 })
	// A slip of a letter or two. A digit or a size that differs is a choice, not a slip.
	if best, distance := nearest.Name(name, alike); best != "" && distance <= min(2, len(name)/6) {
		second, runnerUp := nearest.Name(name, slices.DeleteFunc(alike, func(other string) bool { return other == best }))
		return guess{best, (second == "" || runnerUp > distance) && !strings.ContainsAny(name, "0123456789") && len(name)-strings.LastIndexByte(name, '-') > len("-2xl")}
	}
	if i := slices.IndexFunc(all, func(other string) bool { return strings.HasSuffix(other, name[1:]) }); i >= 0 && role == "" && strings.Count(name, "-") > 2 {
		return guess{name: all[i]} // "--radius-md" is short for "--border-radius-md"
	}
	candidates := all
	if role != "" {
		candidates = nil
		for _, r := range []style.Role{role, style.TextRole, style.BackgroundRole, style.BorderRole} {
			for _, s := range p.Host.Suggestions(r) {
				if r == role || meaning(s.Name) == meaning(name) {
					candidates = append(candidates, s.Name)
				}
			}
		}
	}
	wanted := meaning(name)
	if role != "" && !strings.Contains(wanted, string(role)) && !slices.ContainsFunc(candidates, func(c string) bool { return meaning(c) == wanted }) {
		wanted = string(role) + "-" + wanted[strings.LastIndexByte(wanted, '-')+1:]
	}
	meanings := make([]string, len(candidates))
	for i, candidate := range candidates {
		meanings[i] = meaning(candidate)
	}
	if best, distance := nearest.Name(wanted, meanings); best != "" && distance <= 2 {
		found := candidates[slices.Index(meanings, best)]
		return guess{found, strings.Replace(name, "-bg-", "-background-", 1) == found}
	}
	return guess{name: map[style.Role]style.Suggestion{style.TextRole: p.Host.Ink(), style.BackgroundRole: p.Host.Surface(), style.BorderRole: p.Host.Hairline()}[role].Name}
}

// meaning spells a variable's name in one vocabulary, so that "--bg-error" meets "--color-background-danger".
func meaning(name string) string {
	var words []string
	for word := range strings.SplitSeq(strings.ToLower(name), "-") {
		switch word {
		case "", "color":
			continue
		case "bg", "surface":
			word = "background"
		case "fg", "foreground":
			word = "text"
		case "error", "red", "destructive":
			word = "danger"
		case "accent", "blue", "link":
			word = "info"
		case "green", "ok":
			word = "success"
		case "warn", "amber":
			word = "warning"
		case "muted", "subtle", "hint":
			word = "tertiary"
		}
		words = append(words, word)
	}
	return strings.Join(words, "-")
}
