package color

import (
	"fmt"
	"slices"

	"widgetlint/internal/engine"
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
			"and shades of one hue count once, as does a tint with its own darker text and border.",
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
	// Theming keeps each hue, but may take a pale one, or one between two ramps, to where it counts.
	Tolerates: func(c engine.Change, _ *engine.Problem) bool { return c.Mends },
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

func checkRamps(p *engine.Pass) {
	if p.Module.Pictorial() {
		return
	}
	used, offPalette := usedRamps(p)
	limit := int(maxRamps.Or(p.Setup, defaultMaxRamps))
	if len(used) <= limit {
		return
	}
	var names []string
	var related []engine.Mention
	for i, use := range used {
		if names = append(names, p.Host.Colors.Name(use.ramp)); i != limit {
			related = append(related, engine.Mention{Span: use.at, Message: names[i] + " first appears here"})
		}
	}
	problem := engine.Problem{
		Span:    used[limit].at,
		Message: fmt.Sprintf("%s is colour ramp number %d, and the limit is %d", names[limit], limit+1, limit),
		Hint:    fmt.Sprintf("the widget uses %s; %s", engine.List(names, "and"), whichToMerge(p, used, limit)),
		Related: related,
		Once:    true,
		// A vivid colour may yet come that joins two hues, or elements whose classes override such a rule.
		Provisional: p.Unfinished && (offPalette || slices.ContainsFunc(p.Styles().Literals(), func(l style.Literal) bool {
			return paintsSVGByRule(l.Declaration)
		})),
	}
	if steps, into := mergeableSteps(p, used, limit); steps != nil {
		problem.Hint = fmt.Sprintf("the widget uses %s, but colour only counts steps: ", engine.List(names, "and")) +
			mergeHint(p, steps, into)
		problem.Fix, problem.Plan = mergeSteps(p, steps, into), &engine.Plan{Stage: engine.Hues}
	}
	p.Report(problem)
}

// whichToMerge keeps the ramps that tell a status and then the most used, and gives each other one the nearest of them.
// A status is not given to what has none.
func whichToMerge(p *engine.Pass, used []rampUse, limit int) string {
	colors, ranked := p.Host.Colors, slices.Clone(used)
	weight := func(use rampUse) int {
		if slices.Contains(statusRamps, use.ramp) {
			return 3 * use.count
		}
		return 2 * use.count
	}
	slices.SortStableFunc(ranked, func(a, b rampUse) int { return weight(b) - weight(a) })
	var merges []string
	for _, extra := range ranked[limit:] {
		into, least := "the host's neutral colours", 95*color.Degree
		for _, kept := range ranked[:limit] {
			gap := colors.Middle(extra.ramp).Look.HueGap(colors.Middle(kept.ramp).Look)
			if !slices.Contains([]string{extra.ramp, kept.ramp}, p.Host.Palette.Neutral) && gap < least && !slices.Contains(statusRamps, kept.ramp) {
				into, least = colors.Name(kept.ramp), gap
			}
		}
		merges = append(merges, into+" for "+colors.Name(extra.ramp))
	}
	return "take " + engine.List(merges, "and") + ", and tell those apart by label or shape"
}
