package recolor

import (
	"cmp"
	"slices"
	"strings"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/scene"
	"widgetlint/internal/model/script"
	"widgetlint/internal/model/style"
)

// The last resort, for a text or an arrow whose colour is the host's, or has to stay for others: it gets one of its own.

func lastResort(plan *engine.Plan) *engine.Plan {
	plan.Stage = engine.Hues
	return plan
}

// colorFor returns the least change to one mark's colour that shows in every theme, on what is behind it now.
// On a fixed background that is a fixed colour. It is nil if there is none.
func (p *plan) colorFor(m *picture.Mark, least float64) *paint {
	best := 1 - m.FaintestTheme()
	if len(p.Themes) == 1 || m.Views[best].Paint.Kind != style.Solid {
		best = m.FaintestTheme()
	}
	v := &m.Views[best]
	old, fixed := v.Paint.Color, m.Views[0].Behind.Color == m.Views[len(p.Themes)-1].Behind.Color && v.Behind.From.Exists()
	shows := func(colors themed[color.Color]) bool {
		for t := range p.Themes {
			view := m.Views[t]
			grays := least > p.readable && old.Look().Chromatic() && !colors[t].Look().Chromatic() // comfort is not worth the hue
			if view.Paint.Color, view.Opacity = colors[t], 1; grays || view.Contrast() < max(least, picture.LeastContrast(m.Kind, false, m.Views[t].Contrast(), 0)) {
				return false
			}
		}
		return true
	}
	alone := &paint{required: true, mustShow: true, isFaint: true}
	alone.use = use{color: old.Over(v.Behind.Color, 1), kind: m.Kind, design: p.Themes[best], arrow: m.Kind == picture.Line}
	if old.Look().Chromatic() {
		alone.color = old.Opaque()
	}
	alone.literal, alone.stops = m.Views[0].Paint.Color, alone.arrow && p.literals.AllowPalette
	if pr, known := p.pairOf(m); known {
		alone.pairs = []*pair{&pr}
	}
	if v.Behind.From.Exists() {
		alone.behind = style.VariableIn(v.Behind.From.Text())
	}
	if !fixed && color.Contrast(alone.color, v.Behind.Color) >= least && len(alone.pairs) > 0 {
		alone.pale = p.isReversed(alone.pairs[0], alone.design)
	}
	for o := range p.options(alone) {
		if alone.chosen = o; (o.form != ownVariable || o.literal()) && shows(o.colors) && (o.literal() || !fixed || len(p.Themes) == 1) {
			return alone
		}
	}
	return nil
}

// repaint fills in the problem of a text that the plan leaves faint.
func (p *plan) repaint(m *picture.Mark, problem *engine.Problem) {
	least, v := p.readable, &m.Views[m.FaintestTheme()]
	if v.Contrast() < picture.Unreadable { // it changes much in any case
		least = max(least, comfortable)
	}
	alone := p.colorFor(m, least)
	if alone == nil {
		alone = p.colorFor(m, p.readable)
	}
	if alone == nil {
		problem.Hint = "make what is behind it " + p.host.Surface().Var() + ", and the text " + p.host.Foreground().Var()
		return
	}
	value, definition := p.spell(alone.chosen, alone.literal), edit.Nothing
	switch property := textProperty(m); {
	case alone.chosen.form == ownVariable:
		problem.Hint, definition = `write style="`+property+":"+alone.chosen.designed.String()+`"`, p.addRule(p.definitions([]*paint{alone}))
	case m.Element.Closest("canvas") != nil:
		problem.Hint = "a canvas reads no variable: write getComputedStyle(document.body).color, or a mid-tone such as '#888780'"
		return
	case m.Element.Doc.Piece && v.Behind.From.Written(): // in another state or row it may have another background
		problem.Hint = "wherever it gets this background, also give it " + property + ":" + value
	default:
		problem.Hint = `write style="` + property + ":" + value + `"`
	}
	if v.Opacity > .95 && !p.styles.IsVoid(v.Behind.From) {
		problem.Fix, problem.Plan = edit.All(p.repaintText(m, value), definition), lastResort(new(engine.Plan))
		if problem.Fix == nil {
			problem.Withhold(p.pass.Gate.Restyle(m.Element, v.Behind.From))
		}
		if use := cmp.Or(p.useOf(v.Paint.From, v.Paint.Color), p.useOf(v.Behind.From, v.Behind.Top)); use != nil {
			problem.Plan = lastResort(p.pass.Together(use.Span().Start))
		}
	}
}

func textProperty(m *picture.Mark) string {
	if m.Element.Space == markup.SVG {
		return "fill"
	}
	return "color"
}

// repaintText writes a text's colour where no other state depends on it: in the rule for the background that it
// fails on, or on the element itself.
func (p *plan) repaintText(m *picture.Mark, value string) edit.Edits {
	n, v := m.Element, &m.Views[m.FaintestTheme()]
	own, surface := v.Paint.From, v.Behind.From
	isAround := func(holder *markup.Node) bool { return holder.Doc != n.Doc || holder.Index < n.Index }
	inherited := !own.Written() || len(own.Block.Targets) > 0 && !slices.Contains(own.Block.Targets, n) &&
		own.Block != surface.Block && slices.ContainsFunc(own.Targets(), isAround)
	inRule := surface.Written() && n.Space == markup.HTML && !slices.ContainsFunc(surface.Targets(), func(other *markup.Node) bool {
		return v.Behind.Below != nil && p.behind(other)[m.FaintestTheme()].Color != v.Behind.Color // a tint on another ground
	})
	switch s, fills := p.siteOf(own, v.Paint.Color), p.useOf(surface, v.Behind.Top); {
	case s != nil && s.inString: // the script may use it elsewhere
		return edit.Substitute(p.useOf(own, v.Paint.Color), own.Text(), value)
	case fills != nil && n.Space == markup.HTML && (inherited || surface.Block.Node == n) && !surface.SetsAlso("color"):
		return edit.Substitute(fills, surface.Text(), surface.Text()+";color:"+value)
	case inRule && inherited && !p.styles.Themed(surface) && !surface.SetsAlso("color") && !surface.Block.ValueOnly:
		return edit.Declaration(surface, "color:"+value+";"+surface.Block.Source.Value[surface.Start:surface.Values[len(surface.Values)-1].End])
	case inRule && own.Block == surface.Block:
		return edit.Values(own, value)
	case inRule && own.Written() && own.Block.Origin == style.Sheet && surface.Block.Origin == style.Sheet &&
		!p.styles.Themed(surface) && n.Parent != nil && p.styles.Behind(n.Parent, p.Themes[0]).From == surface && len(n.Classes) > 0:
		return nestRule(surface.Block, "& ."+strings.Join(n.Classes, "."), "color:"+value) // one class may be shared with other hues
	case n.Doc.Piece || own.Exists() && own.Important && own.Block.Node != n || p.pass.Gate.Restyle(n, surface) != "":
		return nil
	}
	return edit.ForcePaint(n, v.Paint, textProperty(m), value)
}

// nestRule adds a rule at the end of another, unless that has had one for the selector.
func nestRule(b *style.Block, selector, declaration string) edit.Edits {
	last := style.Declaration{Declaration: &b.Declarations[len(b.Declarations)-1], Block: b}
	if strings.Contains(b.Source.Value[last.Start:], selector+"{") || last.Important || len(last.Values) == 0 ||
		strings.ContainsAny(selector, ":/[\\"+script.Hole) {
		return nil
	}
	return edit.Values(last, last.Text()+";"+selector+"{"+declaration+"}")
}

// repaintArrow fills in the problem of an arrow that the plan leaves faint. Arrows that were painted alike change together.
func (p *plan) repaintArrow(arrow *scene.Arrow, m *picture.Mark, problem *engine.Problem) {
	const visible, heavilyDimmed = 2.5, .7 // no colour makes up for the latter
	alone := p.colorFor(m, visible)
	if alone == nil {
		problem.Hint = "give it a mid-tone that differs from what is behind it in both themes"
		return
	}
	value := p.spell(alone.chosen, alone.literal)
	heads := p.repaintHeads(arrow, value)
	if problem.Hint = "give it the stroke " + value; len(heads) > 0 {
		problem.Hint += ", and its head the same colour"
	}
	if worst := &m.Views[m.FaintestTheme()]; worst.Opacity < heavilyDimmed {
		problem.Hint += "; remove its opacity"
	} else if arrow.Use == nil {
		problem.Fix = edit.All(heads, edit.ForcePaint(arrow.Element, arrow.Style.Stroke, "stroke", value))
		problem.Plan = lastResort(p.pass.Together(int(worst.Paint.Color)))
	}
}

// repaintHeads gives a new colour to those parts of an arrow's heads that were painted like its line.
func (p *plan) repaintHeads(arrow *scene.Arrow, value string) edit.Edits {
	parts := slices.Concat(arrow.MarkerShapes(p.styles, 0), arrow.MarkerShapes(p.styles, 1))
	if arrow.DrawnHead != nil {
		parts = append(parts, arrow.DrawnHead.Element)
	}
	edits := edit.Nothing
	for _, n := range parts {
		look := p.styles.Of(n)
		for i, paint := range []style.Paint{look.Fill, look.Stroke} {
			if paint.Kind == style.Solid && color.Gap(paint.Color, arrow.Style.Stroke.Color) <= picture.SameColor {
				edits = edit.All(edits, edit.ForcePaint(n, paint, [...]string{"fill", "stroke"}[i], value))
			}
		}
	}
	return edits
}
