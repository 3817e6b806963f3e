package color

import (
	"math"
	"slices"
	"strings"

	"widgetlint/internal/base/nearest"
	"widgetlint/internal/engine"
	"widgetlint/internal/model"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/scene"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// What was probably meant by a variable that nothing defines.

// guess is the value that was probably meant.
type guess struct {
	value        string // what to write; "" if there is no telling
	unmistakable bool
}

// query is an undefined variable, and what its value is for.
type query struct {
	name    string
	role    style.Role // "" if it is for no colour
	anyType bool       // it is for another variable, or for a shorthand with several kinds of value
	solid   bool       // it paints an arrow or a mark without text, which a faint colour would hide
	arrow   bool       // it paints a line that has a head or joins nodes, whatever its name says
	// inverted says that its rule writes in the colour of the page, for which this host has no variable.
	inverted bool
}

func queryFor(p *engine.Pass, d style.Declaration, name string) query {
	isHalo := d.Property == "text-shadow" && len(d.Values) > 1 // the offsets are written, so the variable is the colour
	q := query{name: name, anyType: d.Custom() || strings.HasSuffix(d.Property, "shadow") && !isHalo || d.Property == "filter"}
	if !d.TakesColor() || q.anyType {
		return q
	}
	if q.role = d.Role(); len(d.Block.Targets) > 0 {
		n := d.Block.Targets[0]
		shape := p.Drawn(n).Shape
		q.arrow = d.Property == "stroke" && wouldConnect(p.Drawn(n))
		mark := shape != nil && shape.Labels == nil && shape.Role != scene.Container || n.Space == markup.HTML && len(n.Children) == 0
		q.solid = n.Closest("marker") != nil || q.role == style.BackgroundRole && mark || q.arrow
	} else if d.Property == "fill" {
		q.solid = true // a script will draw it, and it may be text
	}
	if text := d.Neighbour("color"); text.Exists() && p.Host.PageVariable().Name == "" && p.Styles().IsVoid(text) {
		q.inverted = strings.Contains(meaning(style.VariableIn(text.Text())), "background")
	}
	// A name that says what it is for keeps that role, as in an inverted button whose background is the text's colour.
	switch words := strings.Split(meaning(name), "-"); {
	case slices.Contains(words, "text"):
		q.role = style.TextRole
	case slices.Contains(words, "background") && !q.solid:
		q.role = style.BackgroundRole
	}
	return q
}

// wouldConnect reports whether a line would be a connector if it showed.
func wouldConnect(drawn model.Drawn) bool {
	line := drawn.Shape
	if line == nil || line.Closed || len(line.Outline()) == 0 {
		return false
	}
	ends := line.Outline().Ends()
	return line.Role == scene.Connector || line.Headed() || drawn.Scene.NodeAt(ends[0]) != nil && drawn.Scene.NodeAt(ends[1]) != nil
}

// suits reports whether a variable's value may be of the type that the query needs.
func (q query) suits(p *engine.Pass, variable string) bool {
	known := p.Host.Variables[variable] != ""
	isColor := known && p.Host.VariableColor(variable, p.Theme()).A() > 0
	if own := p.Styles().Definitions(variable); own != nil {
		isColor, known = p.Styles().ColorOf(own[0], p.Theme()).Kind == style.Solid, true
	}
	return q.anyType || !known || isColor == (q.role != "")
}

func guessVariable(p *engine.Pass, q query) guess {
	const mostOwn = 200
	name := q.name
	all := slices.Sorted(p.Styles().Variables())
	all = append(all[:min(len(all), mostOwn)], p.Host.VariableNames()...)
	alike := slices.DeleteFunc(slices.Clone(all), func(other string) bool {
		return max(len(other)-len(name), len(name)-len(other)) > 2 || !q.suits(p, other)
	})
	// A typo of a letter or two. A digit or a size that differs is a choice, not a typo.
	if best, distance := nearest.Name(name, alike); best != "" && distance <= min(2, len(name)/6) &&
		(q.role == "" || rampIn(p, name) == rampIn(p, best)) {
		second, runnerUp := nearest.Name(name, slices.DeleteFunc(alike, func(other string) bool { return other == best }))
		return guess{p.Host.Reference(best), (second == "" || runnerUp > distance) && !strings.ContainsAny(name, "0123456789") &&
			len(name)-strings.LastIndexByte(name, '-') > len("-2xl")}
	}
	if q.inverted {
		return guess{}
	} else if q.role != "" {
		return guessColor(p, q)
	}
	// "--radius-md" is short for "--border-radius-md".
	if i := slices.IndexFunc(all, func(other string) bool { return strings.HasSuffix(other, name[1:]) && q.suits(p, other) }); i >= 0 &&
		strings.Count(name, "-") > 2 {
		return guess{value: p.Host.Reference(all[i])}
	}
	if found := byMeaning(meaning(name), all); found != "" && q.suits(p, found) {
		return guess{value: p.Host.Reference(found)}
	}
	if strings.Contains(name, "radius") && p.Host.Offers("--radius") && !p.Host.Defines("--border-radius-md") {
		return guess{value: "var(--radius)"}
	}
	return guess{}
}

// byMeaning returns the candidate whose name says nearly the same, or "".
func byMeaning(wanted string, candidates []string) string {
	meanings := make([]string, len(candidates))
	for i, candidate := range candidates {
		meanings[i] = meaning(candidate)
	}
	if best, distance := nearest.Name(wanted, meanings); best != "" && distance <= min(2, len(wanted)/4) {
		return candidates[slices.Index(meanings, best)]
	}
	return ""
}

func guessColor(p *engine.Pass, q query) guess {
	name, role := q.name, q.role
	if ramp := rampIn(p, name); ramp != "" {
		return guessInRamp(p, q, ramp)
	}
	if q.arrow && statusHue(name) == "" && q.role != style.TextRole { // a border's colour is too faint for it
		return guess{value: p.Host.SecondaryForeground().Var()}
	}
	if q.solid && !strings.Contains(meaning(name), "background") && !strings.Contains(meaning(name), "border") {
		role = style.TextRole
	}
	var candidates []string
	for _, r := range []style.Role{role, style.TextRole, style.BackgroundRole, style.BorderRole} {
		for _, s := range p.Host.Suggestions(r) {
			if r == role || meaning(s.Name) == meaning(name) {
				candidates = append(candidates, s.Name)
			}
		}
	}
	wanted := meaning(name)
	if !strings.Contains(wanted, string(role)) && !slices.ContainsFunc(candidates, func(c string) bool { return meaning(c) == wanted }) {
		wanted = string(role) + "-" + wanted[strings.LastIndexByte(wanted, '-')+1:]
	}
	switch found, elsewhere := byMeaning(wanted, candidates), likeOtherHosts(p, name, role); {
	case found != "":
		return guess{p.Host.Reference(found), strings.Replace(name, "-bg-", "-background-", 1) == found}
	case elsewhere.Name != "":
		return guess{value: elsewhere.Var()}
	case statusHue(name) != "":
		return guessInRamp(p, q, p.Host.RampNamedLike(statusHue(name)))
	case q.solid && strings.ContainsAny(name, "0123456789"): // one of a series, which one colour would merge
		return guess{}
	case q.solid:
		return guess{value: p.Host.SecondaryForeground().Var()}
	case role == style.TextRole:
		return guess{value: p.Host.Foreground().Var()}
	case role == style.BackgroundRole:
		return guess{value: p.Host.Surface().Var()}
	}
	return guess{value: p.Host.Hairline().Var()}
}

func guessInRamp(p *engine.Pass, q query, ramp string) guess {
	pale := slices.ContainsFunc([]string{"-bg", "-light", "-soft", "-50", "-100"}, func(end string) bool {
		return strings.HasSuffix(q.name, end)
	})
	if q.role == style.BackgroundRole && q.solid && !pale {
		q.role = style.SeriesRole
	}
	return guess{value: p.Host.FromRamp(ramp, q.role)}
}

// statusHue returns the hue that readers expect of the status in a variable's name, or "".
func statusHue(name string) string {
	if strings.HasPrefix(name, "--on-") { // the text on a status colour
		return ""
	}
	for word := range strings.SplitSeq(meaning(name), "-") {
		if hue := map[string]string{"danger": "red", "success": "green", "warning": "amber", "info": "blue"}[word]; hue != "" {
			return hue
		}
	}
	return ""
}

// likeOtherHosts returns the variable that looks like the one which a built-in host has by this name. It may have no name.
func likeOtherHosts(p *engine.Pass, name string, role style.Role) style.Suggestion {
	value, ok := spec.AnyHost().Variables[name]
	meant := p.Host.Color(string(value), spec.Light)
	if !ok || meant.Kind != style.Solid {
		return style.Suggestion{}
	}
	s := p.Host.Nearest(meant.Color, role)
	sameHue := s.Hued() == meant.Color.Look().Chromatic() && picture.KeepsHue(meant.Color, s.In(spec.Light))
	if !sameHue || math.Abs(s.Look(spec.Light).L-meant.Color.Over(color.White, 1).Look().L) > .2 {
		return style.Suggestion{}
	}
	return s
}

// rampIn returns the ramp whose hue a variable's name has a word for, as "--c-teal" and "--orange-light" do, or "".
func rampIn(p *engine.Pass, name string) string {
	for word := range strings.SplitSeq(strings.ToLower(name), "-") {
		c, named := color.Literal(&css.Value{Kind: css.Ident, Text: word})
		switch {
		case word == p.Host.Palette.Neutral:
		case p.Host.Palette.Ramps[word] != "":
			return word
		case spec.AnyHost().Palette.Ramps[word] != "", named && c.Look().Chromatic():
			return p.Host.RampNamedLike(word)
		}
	}
	return ""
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
