package color

import (
	"fmt"
	"slices"
	"strings"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/base/span"
	"widgetlint/internal/engine"
	"widgetlint/internal/model"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/style"
	"widgetlint/rules"
)

const defaultMaxRamps = 3

var (
	maxRamps  = engine.Option[rules.Int]{Key: "max", Meaning: "the number of ramps allowed; 3 by default"}
	countGray = engine.Option[rules.Bool]{Key: "count-gray", Meaning: "whether the neutral ramp counts; by default, as the host has it"}
)

func countsNeutral(s engine.Setup) bool {
	return bool(countGray.Or(s, rules.Bool(s.Host.Palette.CountNeutral)))
}

// MaxColorRamps flags a widget that uses too many hues.
var MaxColorRamps = &engine.Rule{
	Rule: rules.Rule{
		ID:      "max-color-ramps",
		Concern: rules.Color,
		Core:    true,
		Summary: "More than three colour ramps in one widget",
		Reason:  "Colour should say which things are alike. With a hue for each step it says nothing.",
		Allows: "Host variables, the host's chart series, neutrals that are off the palette, " +
			"a rule that the host's classes override, and the art and illustration modules. " +
			"Gray counts as a class or a palette fill, not as a stroke or as text. Any other colour counts for its nearest ramp, " +
			"and shades of one hue count once.",
		Severity: rules.Error,
		Impact:   rules.Guideline,
		Fix:      rules.UnsafeFix,
		Takes:    []rules.Option{maxRamps.Describe(), countGray.Describe()},
		Example: engine.Drawn(
			`<circle class="c-purple" cx="60" cy="60" r="20"/><circle class="c-teal" cx="120" cy="60" r="20"/>`+"\n"+
				`<circle class="c-coral" cx="180" cy="60" r="20"/><circle class="c-pink" cx="240" cy="60" r="20"/>`,
			`<circle class="c-purple" cx="60" cy="60" r="20"/><circle class="c-teal" cx="120" cy="60" r="20"/>`+"\n"+
				`<circle class="c-teal" cx="180" cy="60" r="20"/><circle class="c-purple" cx="240" cy="60" r="20"/>`),
		Streams: true,
	},
	Advice: func(s engine.Setup) string {
		if s.Module.Pictorial() {
			return "Any number of hues is fine in art and illustration."
		}
		advice := fmt.Sprintf("Use at most %d colour ramps, one for each kind of thing", maxRamps.Or(s, defaultMaxRamps))
		if countsNeutral(s) {
			return advice + "; " + s.Host.Palette.Neutral + " counts."
		}
		return advice + "."
	},
	Check: checkRamps,
}

// rampUse is the first place where a ramp appears.
type rampUse struct {
	ramp  string
	at    span.Span
	count int // of the places
}

func checkRamps(p *engine.Pass) {
	if p.Module.Pictorial() {
		return
	}
	used, limit := usedRamps(p), int(maxRamps.Or(p.Setup, defaultMaxRamps))
	if len(used) <= limit {
		return
	}
	var names []string
	var related []engine.Mention
	for i, use := range used {
		if names = append(names, use.ramp); i != limit {
			related = append(related, engine.Mention{Span: use.at, Message: use.ramp + " first appears here"})
		}
	}
	problem := engine.Problem{
		Span:    used[limit].at,
		Message: fmt.Sprintf("%s is colour ramp number %d, and the limit is %d", names[limit], limit+1, limit),
		Hint:    fmt.Sprintf("the widget uses %s; keep %d, and give things of one kind the same ramp", engine.List(names, "and"), limit),
		Related: related,
		Once:    true,
		// Elements may yet come whose classes override such a rule.
		Provisional: p.Unfinished && slices.ContainsFunc(p.Styles().Literals(), func(l style.Literal) bool {
			return paintsSVGByRule(l.Declaration)
		}),
	}
	if steps, into := mergeableSteps(p, used, limit); steps != nil {
		problem.Hint = fmt.Sprintf("the widget uses %s, but colour only counts steps: ", engine.List(names, "and")) +
			mergeHint(p, steps, into)
		problem.Fix, problem.Plan = mergeSteps(p, steps, into), &engine.Plan{Stage: engine.Hues}
	}
	p.Report(problem)
}

// usedRamps returns the ramps in the order of their first appearance.
func usedRamps(p *engine.Pass) (used []rampUse) {
	neutral, countNeutral := p.Host.Palette.Neutral, countsNeutral(p.Setup)
	note := func(ramp string, at span.Span) {
		if ramp == "" || ramp == neutral && !countNeutral {
			return
		}
		if i := slices.IndexFunc(used, func(u rampUse) bool { return u.ramp == ramp }); i < 0 {
			used = append(used, rampUse{ramp, at, 1})
		} else if used[i].count++; at.Start < used[i].at.Start {
			used[i].at = at
		}
	}
	others := arena.Map[color.Color, span.Span](p.Doc.Arena) // off the palette, with where each first appears
	noteColor := func(c color.Color, at span.Span, from style.Declaration) {
		if first, seen := others[c]; seen && first.Start <= at.Start {
			return
		}
		if stop, exact := p.Host.Colors.Stop(c); !exact {
			others[c] = at
		} else if stop.Ramp != neutral || from.Exists() && isFill(from) {
			note(stop.Ramp, at)
		}
	}
	noteClasses := func(list span.Text) {
		for class := range style.Words(list) {
			note(p.Host.RampOf(class.Value), class.Whole())
		}
	}
	for n := range p.Elements() {
		if class := n.Attr("class"); class != nil {
			noteClasses(class.Value)
		}
	}
	for _, list := range p.Scripts().Classes {
		noteClasses(list)
	}
	for _, l := range p.Styles().Literals() {
		if !hostOverrides(p, l.Declaration) {
			noteColor(l.Color, l.SpanOf(l.Value), l.Declaration)
		}
	}
	for _, c := range p.Scripts().Colors {
		if !c.Numeric && c.A() > 0 {
			noteColor(c.Color, c.Span, style.Declaration{})
		}
	}
	for _, use := range nearestRamps(p.Host.Colors, others) {
		note(use.ramp, use.at)
	}
	slices.SortFunc(used, func(a, b rampUse) int { return a.at.Start - b.at.Start })
	return used
}

func isFill(d style.Declaration) bool {
	return d.Role() == style.BackgroundRole && len(d.Block.Targets) > 0 && d.Block.Targets[0].Closest("marker") == nil
}

func paintsSVGByRule(d style.Declaration) bool {
	return d.Block.Origin == style.Sheet && (d.Property == "fill" || d.Property == "stroke")
}

// hostOverrides reports whether the host's classes paint everything that d would, so that its colour never shows.
func hostOverrides(p *engine.Pass, d style.Declaration) bool {
	if !paintsSVGByRule(d) {
		return p.Styles().OverriddenByHost(d)
	}
	overridden := false
	for _, target := range d.Targets() {
		for _, n := range model.Nearby(target) {
			if !n.IsShape() && n.Name != "text" {
				continue
			}
			if winner := p.Styles().Winner(n, p.Theme(), d.Property); winner.Exists() && !winner.Written() {
				overridden = true
			} else if n.IsShape() || d.Property == "fill" {
				return false
			}
		}
	}
	return overridden
}

// nearestRamps returns the ramps that colours off the palette count for. Shades of one
// hue count for the ramp of the first, though that hue lies on the border of two.
func nearestRamps(palette *color.Palette, firstUses map[color.Color]span.Span) (used []rampUse) {
	const sameHue = 6 * color.Degree
	type use struct {
		color color.Color
		at    span.Span
	}
	hued := make([]use, 0, 32)
	for c, at := range firstUses {
		if !palette.InSeries(c) && c.Look().Chromatic() {
			hued = append(hued, use{c, at})
		}
	}
	slices.SortFunc(hued, func(a, b use) int {
		if apart := a.at.Start - b.at.Start; apart != 0 {
			return apart
		}
		return strings.Compare(a.color.String(), b.color.String()) // a host's class puts several colours at one place
	})
	hues := make([]color.Look, 0, 16)
	for _, u := range hued {
		look := u.color.Look()
		if !slices.ContainsFunc(hues, func(earlier color.Look) bool { return look.HueGap(earlier) < sameHue }) {
			hues, used = append(hues, look), append(used, rampUse{ramp: palette.Nearest(u.color).Ramp, at: u.at})
		}
	}
	return used
}
