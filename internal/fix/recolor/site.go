package recolor

import (
	"slices"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/base/span"
	"widgetlint/internal/fix/gate"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/script"
	"widgetlint/internal/model/style"
)

// site is a colour where it is written.
type site struct {
	style.Literal
	at       span.Span
	required bool // it is hard-coded. The others change only if a pair needs that.
	inString bool // it is a whole string in a script, and its declaration is only one that it reaches
	pinned   gate.Reason
	node     *node // whose ramp class would make it needless

	paint *paint
}

func (p *plan) addSites() {
	count := len(p.literals.HardCoded) + len(p.literals.Allowed)
	p.sites, p.byDeclaration, p.lastFound = p.siteLists.Reserve(count), style.NewTable[*site](p.styles), style.NewTable[*site](p.styles)
	sites := arena.Of[site](p.Doc.Arena).Make(count)
	for i := range sites {
		s := &sites[i]
		if s.required = i < len(p.literals.HardCoded); s.required {
			s.Literal = p.literals.HardCoded[i]
		} else {
			s.Literal = p.literals.Allowed[i-len(p.literals.HardCoded)]
		}
		s.at, s.pinned, p.sites = s.SpanOf(s.Value), p.pass.Gate.Literal(&s.Literal), append(p.sites, s)
		if p.byDeclaration.Set(s.Declaration, s); len(p.Scripts().All) > 0 || len(s.Values) > 1 {
			p.byOffset[s.at.Start] = s
		}
	}
}

// pin keeps a site as it is. A nil site is no literal.
func (s *site) pin(reason gate.Reason) {
	if s != nil && s.pinned == "" {
		s.pinned = reason
	}
}

// siteOf returns the site that gives a declaration some colour, also through the widget's variables, or nil.
// It goes by the place in the code, which is all that a state of a script shares with the widget.
func (p *plan) siteOf(from style.Declaration, c color.Color) *site {
	if !from.Written() {
		return nil
	}
	s := p.lastFound.Get(from)
	if s == nil || s.Color != c {
		steps := style.Sample
		s = p.siteIn(from, c, &steps)
		p.lastFound.Set(from, s)
	}
	return s
}

func (p *plan) siteIn(from style.Declaration, c color.Color, steps *int) (found *site) {
	if s := p.byDeclaration.Get(from); s != nil && s.Color == c {
		return s
	}
	css.Find(from.Values, func(v *css.Value) bool {
		name, _, _ := v.Var()
		if name == "" {
			found = p.siteAt(from, v, c)
			return found != nil
		}
		for _, definition := range p.styles.Definitions(name) {
			if *steps--; found != nil || *steps < 0 {
				break
			}
			found = p.siteIn(definition, c, steps)
		}
		return found != nil
	})
	return found
}

// siteAt returns the site of one value. A string in a script becomes a site when a state first shows it in use.
func (p *plan) siteAt(from style.Declaration, v *css.Value, c color.Color) *site {
	own, isLiteral := color.Literal(v)
	if !isLiteral || own != c {
		return nil
	}
	at, inString := from.SpanOf(v), false
	if from.Block.Node != nil && from.Block.Node.Doc.Piece && p.byOffset[at.Start] == nil {
		if at, inString = p.Scripts().StringAt(at); !inString { // a state has an element's own styles at its whole tag
			i := slices.IndexFunc(p.sites[:min(len(p.sites), 1024)], func(s *site) bool { return s.Color == c && at.Contains(s.at) })
			if i >= 0 {
				return p.sites[i]
			}
		}
	}
	if s := p.byOffset[at.Start]; s != nil && s.Color == c {
		return s
	} else if s != nil || !inString || at.Of(p.Code) != from.TextOf(*v) {
		return nil
	}
	s := &site{Literal: style.Literal{Declaration: from, Value: v, Color: c}, at: at, inString: true, pinned: p.pass.Gate.ScriptColor(at)}
	p.sites, p.byOffset[at.Start] = append(p.sites, s), s
	return s
}

// useOf returns the expression that brings a script's string into a declaration, where it can be swapped for that alone, or nil.
func (p *plan) useOf(from style.Declaration, c color.Color) *script.Node {
	if s := p.siteOf(from, c); s == nil || !s.inString || len(from.Values) != 1 || from.HasVar || from.Important {
		return nil
	}
	return p.Scripts().ValueAfter(from.Block.Source.Span(from.Values[0].Start-1, from.Values[0].Start))
}

// servesScript reports whether a site is a script's own colour, or the swatch that repeats one.
func (p *plan) servesScript(s *site) bool {
	colors := p.Scripts().Colors
	return s.inString || !s.required && slices.ContainsFunc(colors[:min(len(colors), 256)], func(c script.Color) bool { return c.Color == s.Color })
}

// addRepeats gives a mark's paint the other options of a chart that spell its colour, such as that of a line's points.
func (p *plan) addRepeats() {
	for _, c := range p.Scripts().Colors {
		if !c.Direct || p.byOffset[c.Span.Start] != nil {
			continue
		}
		if i := slices.IndexFunc(p.paints, func(pt *paint) bool { return pt.scripted && pt.kind == picture.Line && pt.literal == c.Color }); i >= 0 {
			pt := p.paints[i]
			s := &site{Literal: pt.sites[0].Literal, at: c.Span, inString: true, pinned: p.pass.Gate.ScriptColor(c.Span), paint: pt}
			pt.sites, p.byOffset[c.Span.Start] = append(pt.sites, s), s
		}
	}
}
