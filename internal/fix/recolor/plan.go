// Package recolor chooses what to write for a widget's hard-coded colours.
//
// It plans for the widget as a whole. Literals that paint alike form a paint, and get one
// replacement. Each mark of the picture and what is behind it form a pair, which must keep its
// contrast in every theme. A paint takes the first of its options that keeps its hue, its pairs
// and its distance from the other paints. If there is none it stays, and so does what depends on it.
package recolor

import (
	"slices"

	"widgetlint/internal/base/arena"

	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// Remedy is what to do about one literal.
type Remedy struct {
	Hint  string
	Edits edit.Edits // nil if no replacement keeps the picture
	Safe  bool       // the host's first theme looks just as it did
	Group int        // remedies of one group only work together
}

// Plan has a remedy for each hard-coded colour of a widget.
type Plan struct {
	*picture.Picture
	styles       *style.Styles
	host         *style.Host
	catalog      *catalog
	hasVariables bool // for text and for backgrounds
	allowPalette bool
	omitEdits    bool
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

// Options say how to plan.
type Options struct {
	AllowPalette bool // stops may be written as literals
	OmitEdits    bool // a remedy's edits may be [edit.Unstated]
}

// New plans for the literals that are hard-coded. excused are the widget's other literals,
// of which a legend's swatch changes with what it names.
func New(p *picture.Picture, hardCoded, excused []style.Literal, options Options, cache *Cache) *Plan {
	plan := emptyPlan(p, p.Design(), options.AllowPalette, cache)
	plan.omitEdits = options.OmitEdits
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
	plan.addSites(hardCoded, excused)
	plan.addMarks()
	plan.addLatent()
	plan.findNodes()
	plan.formPaints()
	plan.solve()
	plan.write()
	return plan
}

// emptyPlan returns a plan that can list options, but has no sites.
func emptyPlan(p *picture.Picture, design spec.Theme, allowPalette bool, cache *Cache) *Plan {
	host, image := p.Styles().Host, mayLackHost(p)
	return arena.Keep(p.Doc.Arena, &Plan{
		Picture: p, styles: p.Styles(), host: host, allowPalette: allowPalette, image: image, design: design,
		catalog:      cache.catalogFor(setting{host, listOf(p.Themes), design, image}),
		hasVariables: len(host.Suggestions(style.TextRole)) > 0 && len(host.Suggestions(style.BackgroundRole)) > 0,
	})
}

// mayLackHost reports whether a widget may be shown without the host's variables, and so must keep its colours as fallbacks.
func mayLackHost(p *picture.Picture) bool {
	return p.Image() != nil || p.Styles().Host.OptionalVariables
}

// Remedy returns the remedy for the i-th hard-coded literal.
func (p *Plan) Remedy(i int) Remedy { return p.sites[i].remedy }

// Replacement returns the hint for the literal that a colour comes from, if the plan replaces that. A nil plan replaces nothing.
func (p *Plan) Replacement(from style.Declaration, c color.Color) (hint string, ok bool) {
	if p == nil {
		return "", false
	}
	if s := p.siteOf(from, c); s != nil && !s.excused && s.paint.changes() {
		return s.remedy.Hint, true
	}
	return "", false
}
