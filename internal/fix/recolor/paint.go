package recolor

import (
	"cmp"
	"slices"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/scene"
	"widgetlint/internal/model/script"
)

// paint is the sites that are painted alike, and so change alike.
type paint struct {
	paintKey
	sites []*site
	pairs []*pair // those in which it is on top

	pinned    bool
	labelled  bool
	connector bool // it paints an arrow
	nodes     bool // a ramp class can replace it everywhere

	rank     int // in the order of choosing
	options  []option
	rejected int     // how many of the options the paints on top of it could not work with
	chosen   *option // nil if it stays

	dots    *paint // of a line: the fill that must go on matching it
	matched bool   // the two have been given the same options

	group  *paint  // leads to the first paint of those that only work together
	change *change // of the group
}

// paintKey has no strings and no padding, so it is hashed in one go.
type paintKey struct {
	owner *paint // the fill of the node whose stroke or label it is, whose ramp class would replace it
	color color.Color
	// on is the literal behind it, where that decides the replacement: white on a button is not white on the page.
	on       color.Color
	nodeFill color.Color // of that node
	variable int32       // the host's variable that it redefines, as its place in [Plan.redefined], from 1
	kind     picture.Kind
	onImage  bool // it is a mark on a gradient or an image
	idle     bool // it has no effect
}

// byClass reports whether a ramp class replaces the paint.
func (p *paint) byClass() bool {
	fill := cmp.Or(p.owner, p)
	return fill.chosen != nil && fill.chosen.ramp != ""
}

func (p *paint) changes() bool { return p.chosen != nil || p.byClass() }

func (p *Plan) keyOf(s *site) paintKey {
	key := paintKey{color: s.Color, kind: s.kind, onImage: s.onImage && !s.labelled, idle: !s.seen && s.mark == nil}
	if s.Custom() {
		key.variable = int32(slices.Index(p.redefined, s.Property) + 1)
	}
	if s.isOwned() {
		key.nodeFill, key.owner = s.node.fill.Color, s.node.fill.paint
	} else if s.mark != nil {
		behind := &s.mark.Views[p.lead].Behind
		if !p.styles.Themed(behind.From) &&
			(s.kind == picture.Text || !nearPage(behind.Color.Look(), p.design) && !s.Color.Look().Chromatic()) {
			key.on = behind.Color
		}
	} else if s.kind == picture.Text {
		if own, ok := p.layersOf(s.Neighbour("background", "background-color")); ok {
			key.on = own[0].color
		}
	}
	return key
}

// formPaints groups the sites. A node's stroke and labels come after all fills, since they go with the paint of theirs.
func (p *Plan) formPaints() {
	byKey := arena.Map[paintKey, *paint](p.Doc.Arena)
	for _, owned := range []bool{false, true} {
		for i := range p.sites { // the excused ones come last
			s := &p.sites[i]
			if s.isOwned() != owned {
				continue
			}
			key := p.keyOf(s)
			if s.paint = byKey[key]; s.excused && key.owner == nil && (s.paint == nil || !s.paint.labelled || !p.isSwatch(s)) {
				s.paint = nil
				continue
			}
			if s.paint == nil { // one that is excused changes only with its node
				s.paint = p.newPaints.Copy(&paint{paintKey: key, nodes: true, pinned: s.excused})
				byKey[key] = s.paint
			}
			s.paint.sites = p.siteLists.Append(s.paint.sites, s)
			s.paint.takeTraitsOf(s)
		}
	}
	p.paints = make([]*paint, 0, len(byKey))
	for i := range p.sites {
		if s := &p.sites[i]; s.paint != nil && s.paint.sites[0] == s {
			p.paints = append(p.paints, s.paint)
		}
	}
	p.assignPairs()
}

// isOwned reports whether the site is the stroke or a label of a node.
func (s *site) isOwned() bool { return s.node != nil && s.node.fill != s }

// assignPairs drops the pairs that repeat a recent one, and gives each of the others to the paint on top.
func (p *Plan) assignPairs() {
	const recent = 8
	all := p.pairs
	p.pairs = all[:0]
	for _, pr := range all {
		pr.canonicalize()
		first, second := pr.views[0].layers[0].site, pr.views[1].layers[0].site
		if first != nil && slices.ContainsFunc(first.paint.pairs[max(len(first.paint.pairs)-recent, 0):],
			func(other *pair) bool { return other.equal(&pr.pairKey) }) {
			continue
		}
		p.pairs = append(p.pairs, pr)
		pr.measure()
		if first != nil {
			first.paint.pairs = p.pairLists.Append(first.paint.pairs, pr)
		}
		if second != nil && second != first {
			second.paint.pairs = p.pairLists.Append(second.paint.pairs, pr)
		}
	}
}

func (p *paint) takeTraitsOf(s *site) {
	p.pinned = p.pinned || s.pinned != ""
	p.labelled = p.labelled || s.labelled || s.mark != nil && s.mark.Kind == picture.Fill && s.mark.Shape != nil && s.mark.Shape.Labelled()
	p.connector = p.connector || s.mark != nil && s.mark.Shape != nil && s.mark.Shape.Role == scene.Connector ||
		s.kind == picture.Line && s.Property == "fill"
	p.nodes = p.nodes && s.node != nil && s.node.fill == s
}

// isSwatch reports whether an excused literal fills a mark without text, and repeats no colour of a script's.
func (p *Plan) isSwatch(s *site) bool {
	colors := p.Scripts().Colors
	return s.mark != nil && !s.labelled && s.pinned == "" &&
		!slices.ContainsFunc(colors[:min(len(colors), 256)], func(c script.Color) bool { return c.Color == s.Color })
}

// canonicalize lets the first site of each paint stand for all of them, so that equal pairs compare equal.
func (pr *pair) canonicalize() {
	for t := range pr.views {
		for i := range pr.views[t].depth {
			if l := &pr.views[t].layers[i]; l.site != nil && l.site.paint == nil {
				l.site = nil
			} else if l.site != nil {
				l.site = l.site.paint.sites[0]
			}
		}
	}
}
