package layout

import (
	"slices"
	"strings"
	"unicode"

	"widgetlint/internal/engine"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// checkTransparent reports words at opacity 0 that nothing lifts. It is a part of no-hidden-content.
func checkTransparent(p *engine.Pass) {
	styles := p.Styles()
	var lifted subjects
	var keyframes style.Keyframes
	var foreignKeyframes bool
	for _, n := range p.Doc.Written() {
		if c := styles.Of(n); c.Opacity != 0 || styles.Of(n.Parent).Opacity == 0 || c.Undisplayed || !isContent(p, n) {
			continue
		}
		if lifted == nil {
			if fadesByOtherMeans(p) {
				return
			}
			lifted, keyframes = liftedSubjects(p), styles.Keyframes()
			foreignKeyframes = p.LoadsStylesheet() || strings.Contains(p.Host.Stylesheet+p.Host.App.Rules, "keyframes")
		}
		shownInTheme := slices.ContainsFunc(p.Themes, func(theme spec.Theme) bool { return styles.In(n, theme).Opacity != 0 })
		if lifted.has(n) || p.Scripted(n) || shownInTheme {
			continue
		}
		problem := engine.Problem{
			Span: n.Tag, Message: engine.Quote(n.ShownText()) + " has an opacity of 0, and nothing lifts it",
			Hint: "remove the opacity, or the element",
		}
		if styles.Winner(n, p.Theme(), "animation", "animation-name").Exists() {
			animation := styles.Value(n, "animation", "animation-name")
			fades := keyframes.Values(animation, "opacity") != nil
			if fades && styles.AnimationLasts(n) || !fades && (animation == nil || foreignKeyframes) {
				continue
			}
			if fades {
				problem.Message = engine.Quote(n.ShownText()) + " falls back to an opacity of 0 when its animation ends"
				problem.Hint = "add animation-fill-mode: forwards, or remove the element if it is meant to go"
			}
		}
		p.Report(problem)
	}
}

// isContent tells words that are meant to be read from a control under its own skin, and from a spacer.
func isContent(p *engine.Pass, n *markup.Node) bool {
	if n.Metadata() || n.IsControl() || n.Is("label") || n.Get("aria-hidden") == "true" || p.Styles().OutOfSight(n) {
		return false
	}
	text := n.ShownText()
	return len(text) > 3 && strings.ContainsFunc(text, unicode.IsLetter)
}

// fadesByOtherMeans reports whether a script, a library or an SVG animation may change any opacity.
func fadesByOtherMeans(p *engine.Pass) bool {
	if p.Scripts().HasName("opacity", "animate", "animation", "animationName", "animationPlayState", "setProperty", "style") {
		return true
	}
	return p.Scripts().Mentions("opacity") || slices.ContainsFunc(p.Doc.Elements, func(n *markup.Node) bool {
		return n.Is("script") && script.Address(n) != nil || n.Is("animate", "set") && n.Get("attributename") == "opacity"
	})
}

// liftedSubjects returns what a rule may make visible or animate, if it asks for no class that is absent: no script adds one.
func liftedSubjects(p *engine.Pass) subjects {
	present := map[string]bool{}
	for n := range p.Elements() {
		for _, class := range n.Classes {
			present[class] = true
		}
	}
	canMatch := func(s css.Selector) bool {
		return !slices.ContainsFunc(s.Compounds, func(c css.Compound) bool {
			return slices.ContainsFunc(c.Tests, func(t css.Test) bool { return t.Kind == css.Class && !present[t.Name] })
		})
	}
	return subjectsOf(p.Styles(), func(d style.Declaration) bool {
		raises := d.Property == "opacity" && len(d.Values) > 0 && (!d.Values[0].Numeric() || d.Values[0].Number > 0)
		animatesLater := strings.HasPrefix(d.Property, "animation") && len(d.Block.Targets) == 0
		return (raises || animatesLater) && slices.ContainsFunc(d.Block.Selectors, canMatch)
	})
}
