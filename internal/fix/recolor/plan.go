// Package recolor chooses what to write for a widget's hard-coded colours.
//
// It plans for the widget as a whole. Literals that paint alike form a paint, and get one
// replacement. Each mark of the picture and what is behind it form a pair, which must keep its
// contrast in every theme. A paint takes the first of its options that keeps its hue, its pairs
// and its distance from the other paints. If there is none it stays, and so does what depends on it.
package recolor

import (
	"slices"

	"widgetlint/internal/analysis/hardcoded"
	"widgetlint/internal/base/arena"
	"widgetlint/internal/engine"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// analysis makes the plan when a fault first asks for it. It is nil if no colour is hard-coded.
var analysis = engine.NewAnalysis(newPlan)

// Plan has a remedy for each hard-coded colour of a widget.
type Plan struct {
	*picture.Picture
	pass         *engine.Pass
	styles       *style.Styles
	host         *style.Host
	catalog      *catalog
	hasVariables bool // for text and for backgrounds
	allowPalette bool
	redefined    []string   // the variables that it could write, had the widget not given them other values
	image        bool       // the widget must still draw the same without a host
	design       spec.Theme // that its colours were chosen for
	lead         int        // the index of that theme among the host's; 0 if the host lacks it

	memory
	sites     []site
	byUse     style.Table[[]*site]
	pairs     []*pair
	paints    []*paint
	ground    color.Color // behind all of the widget, if it paints its own page
	stayHint  string
	rampHints map[string]string // by ramp
	settled   []*paint          // those that have chosen in this round
	fixed     *picture.Categories[*paint]
}

// memory is where the plan's many small lists come from.
type memory struct {
	useLists  *arena.Store[style.Declaration]
	siteLists *arena.Store[*site]
	pairLists *arena.Store[*pair]
	newPairs  *arena.Store[pair]
	newPaints *arena.Store[paint]
}

func memoryIn(a *arena.Arena) memory {
	return memory{arena.Of[style.Declaration](a), arena.Of[*site](a), arena.Of[*pair](a), arena.Of[pair](a), arena.Of[paint](a)}
}

// newPlan plans for the literals that are hard-coded. Of the others, a legend's swatch changes with what it names.
func newPlan(pass *engine.Pass) *Plan {
	p, literals := pass.Picture, hardcoded.Analysis.Of(pass)
	if len(literals.HardCoded) == 0 {
		return nil
	}
	plan := emptyPlan(pass, p.Design(), literals.AllowPalette)
	plan.memory, plan.rampHints = memoryIn(p.Doc.Arena), arena.Map[string, string](p.Doc.Arena)
	plan.lead = max(slices.Index(p.Themes, plan.design), 0)
	plan.ground = p.Ground().Color
	for _, role := range roles {
		for _, s := range plan.host.Suggestions(role) {
			if plan.styles.Definitions(s.Name) != nil {
				plan.redefined = append(plan.redefined, s.Name)
			}
		}
	}
	plan.addSites(literals.HardCoded, literals.Excused)
	plan.addMarks()
	plan.addLatent()
	plan.findNodes()
	plan.formPaints()
	plan.solve()
	plan.write()
	return plan
}

// emptyPlan returns a plan that can list options, but has no sites.
func emptyPlan(pass *engine.Pass, design spec.Theme, allowPalette bool) *Plan {
	p := pass.Picture
	host, image := p.Styles().Host, mayLackHost(p)
	return arena.Keep(p.Doc.Arena, &Plan{
		Picture: p, pass: pass, styles: p.Styles(), host: host, allowPalette: allowPalette, image: image, design: design,
		catalog:      catalogFor(pass, setting{host, listOf(p.Themes), design, image}),
		hasVariables: len(host.Suggestions(style.TextRole)) > 0 && len(host.Suggestions(style.BackgroundRole)) > 0,
	})
}

// mayLackHost reports whether a widget may be shown without the host's variables, and so must keep its colours as fallbacks.
func mayLackHost(p *picture.Picture) bool {
	return p.Image() != nil || p.Styles().Host.OptionalVariables
}

// HardCoded is the fault of a literal that does not follow the theme: its index among those of [hardcoded.Analysis].
type HardCoded int

// Remedy implements [engine.Fault].
func (i HardCoded) Remedy(p *engine.Pass, problem *engine.Problem) {
	analysis.Of(p).sites[i].remedy(problem)
}

// Ground is the fault of a background behind the whole widget.
type Ground style.Paint

// Remedy implements [engine.Fault].
func (f Ground) Remedy(p *engine.Pass, problem *engine.Problem) {
	if problem.Hint = groundHint; replaced(p, f.From, f.Color) != nil {
		problem.Hint = replaced(p, f.From, f.Color).hint
	}
}

// replaced returns the literal that a colour comes from, if the plan replaces that.
func replaced(p *engine.Pass, from style.Declaration, c color.Color) *site {
	if plan := analysis.Of(p); plan != nil {
		if s := plan.siteOf(from, c); s != nil && !s.excused && s.paint.changes() {
			return s
		}
	}
	return nil
}
