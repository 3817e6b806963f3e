package recolor

import (
	"slices"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/fix/gate"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// site is a literal where it is written.
type site struct {
	style.Literal
	excused bool                // it changes only if it is a swatch for a paint that does
	uses    []style.Declaration // itself or, for a variable, where that is used

	kind     picture.Kind
	mark     *picture.Mark // the first that it paints, if any is known
	seen     bool          // it is part of some pair
	labelled bool          // text stands on it
	carries  bool          // some mark does
	pinned   gate.Reason   // why it stays
	onImage  bool          // it is painted on a gradient or an image, or in a pattern, where no theme can be followed
	node     *node         // whose ramp class would make it needless

	paint *paint
	hint  string
}

func (p *Plan) addSites(hardCoded, excused []style.Literal) {
	p.sites, p.byUse = arena.Of[site](p.Doc.Arena).Reserve(len(hardCoded)+len(excused)), style.NewTable[[]*site](p.styles)
	for _, l := range hardCoded {
		p.addSite(l, false)
	}
	for _, l := range excused {
		// A swatch's outline, and a sign on a node, go with their node's class too.
		mayFollow := l.Property == "stroke" || l.Property == "fill" || l.Role() == style.BackgroundRole
		if mayFollow && !l.Custom() && l.Written() && len(l.Block.Targets) > 0 {
			p.addSite(l, true)
		}
	}
}

func (p *Plan) addSite(l style.Literal, excused bool) {
	p.sites = append(p.sites, site{})
	s := &p.sites[len(p.sites)-1]
	if s.Literal, s.excused = l, excused; s.Custom() {
		s.uses = p.styles.Uses(s.Declaration)
	} else {
		s.uses = p.useLists.Append(nil, s.Declaration)
	}
	s.kind, s.pinned = p.kindOf(s), p.pass.Gate.Literal(&s.Literal)
	const mostLiterals = 16 // behind one declaration
	for _, use := range s.uses {
		if sites := p.byUse.Get(use); len(sites) < mostLiterals {
			p.byUse.Set(use, p.siteLists.Append(sites, s))
		}
	}
}

// pin keeps a site as it is, since a mark that it paints or stands behind cannot be judged. A nil site is no literal.
func (s *site) pin(reason gate.Reason) {
	if s != nil && s.pinned == "" {
		s.pinned = reason
	}
}

// siteOf returns the site that gives a declaration its colour, or nil.
func (p *Plan) siteOf(from style.Declaration, c color.Color) *site {
	for _, s := range p.byUse.Get(from) {
		if s.Color == c {
			return s
		}
	}
	return nil
}

// kindOf returns the kind of mark that most of a site's uses paint.
func (p *Plan) kindOf(s *site) picture.Kind {
	if len(s.uses) == 0 { // only its colour tells what it is for
		if (s.Color.Look().L < .7) == (p.design == spec.Light) {
			return picture.Text
		}
		return picture.Fill
	}
	var counts [3]int
	for _, use := range s.uses {
		counts[kindOfUse(use)]++
	}
	return picture.Kind(slices.Index(counts[:], slices.Max(counts[:])))
}

func kindOfUse(d style.Declaration) picture.Kind {
	forText := func(s css.Selector) bool {
		subject := s.Compounds[len(s.Compounds)-1].Type
		return subject == "text" || subject == "tspan"
	}
	switch role := d.Role(); {
	case role == style.TextRole:
		return picture.Text
	case role == style.BorderRole:
		return picture.Line
	case d.Property == "fill" && len(d.Block.Targets) == 0 &&
		(d.SetsAlso("font-size", "font", "text-anchor") || slices.ContainsFunc(d.Block.Selectors, forText)):
		return picture.Text
	}
	return picture.Fill
}
