// Package recolor makes a widget's colours follow the theme.
//
// The picture stays as it is in the theme that it was designed for. In the other theme each colour lies as far
// along the way from the page to the text, so hues, emphasis and contrasts carry over. That is its counterpart.
// What is written is the cheapest option that comes close to both: a host's variable or class, a palette stop,
// a mix with a variable, or a variable of the widget's own. A mix comes first: it needs no new element, fits into one line
// of a hint, and stays in step with the host's own colours where the media query does not.
//
// A surface is the unit. Each mark and what is behind it form a pair, in every state that is known. A pair follows the
// theme whole or keeps its colours whole, so one colour that cannot change holds back its surface and all that is on it.
// A text or an arrow that is still faint after that is repainted by itself.
package recolor

import (
	"slices"

	"widgetlint/internal/analysis/hardcoded"
	"widgetlint/internal/base/arena"
	"widgetlint/internal/engine"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// analysis makes the plan when a fault first asks for it.
var analysis = engine.NewAnalysis(newPlan)

// plan has a choice for each colour that a widget spells out.
type plan struct {
	*picture.Picture
	pass     *engine.Pass
	styles   *style.Styles
	host     *style.Host
	catalog  *catalog
	literals hardcoded.Literals
	design   spec.Theme // that the colours were chosen for
	lead     int        // the index of that theme among the host's; 0 if the host lacks it
	readable float64    // the contrast that text is to reach

	sites         []*site // the hard-coded ones first, in the order of the analysis
	siteLists     *arena.Store[*site]
	byDeclaration style.Table[*site]
	lastFound     style.Table[*site] // by [plan.siteOf], perhaps through variables
	byOffset      map[int]*site      // those that a declaration does not tell: it has several, or a script repeats it
	paints        []*paint
	byKey         map[paintKey]*paint
	pairs         []*pair
	pairLists     *arena.Store[*pair]
	known         map[uint64]*pair // by the hash of its key
	tiles         map[row][]*paint
	turn          int  // counts the choices
	isImage       bool // the widget may be shown as an image file
	guessing      bool // all the pairs that are known have been added
}

func newPlan(pass *engine.Pass) *plan {
	pic, memory := pass.Picture, pass.Doc.Arena
	p := arena.Keep(memory, &plan{
		Picture: pic, pass: pass, styles: pic.Styles(), host: pic.Styles().Host, literals: hardcoded.Analysis.Of(pass), design: pic.Design(),
		isImage:   pic.Image() != nil,
		readable:  max(float64(MinContrast.Or(pass.SetupOf(TextRuleID), 0)), picture.Readable),
		siteLists: arena.Of[*site](memory), byOffset: arena.Map[int, *site](memory),
		tiles: arena.Map[row, []*paint](memory), byKey: arena.Map[paintKey, *paint](memory),
		pairLists: arena.Of[*pair](memory), known: arena.Map[uint64, *pair](memory),
	})
	p.lead, p.catalog = max(slices.Index(p.Themes, p.design), 0), catalogFor(pass)
	p.addSites()
	p.findNodes()
	p.addPairs()
	p.pinContent()
	p.solve()
	p.write()
	return p
}
