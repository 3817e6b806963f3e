package diagram

import (
	"math"
	"slices"

	"widgetlint/internal/edit"
	"widgetlint/internal/repair"
	"widgetlint/internal/scene"
	"widgetlint/internal/style"
	"widgetlint/rules"
)

// TextClass flags SVG text that does without the host's text classes.
var TextClass = &rules.Rule{
	ID:       "text-class",
	Summary:  "SVG text without `t`, `ts` or `th`, where the host has them",
	Reason:   "These classes give a label the host's size and colour, and let a ramp class recolour it in the dark theme.",
	Allows:   "Text whose group or whose every `<tspan>` has one. The art module.",
	Severity: rules.Warning,
	Impact:   rules.Guideline,
	Fix:      rules.UnsafeFix,
	Example:  rules.Drawn(`<text x="40" y="40" font-size="14" fill="var(--p)">Revenue</text>`, `<text class="t" x="40" y="40">Revenue</text>`),
	Advice: func(s rules.Setup) string {
		d := s.Host.Diagram
		if d.LabelClass == "" {
			return ""
		}
		return "Give every <text> a class: " + d.LabelClass + " (14 px), " + d.TitleClass + " (14 px, for a title) or " + d.SubtitleClass + " (12 px, quiet). " +
			"It overrides the fill and font-size attributes; to change those, use style."
	},
	Topic: rules.Drawing,
	Check: checkTextClasses,
}

func checkTextClasses(p *rules.Pass) {
	if p.Host.Diagram.LabelClass == "" {
		return
	}
	message := "SVG text has none of the classes " + rules.List(p.Host.Diagram.TextClasses(), "and")
	for _, s := range diagrams(p) {
		for _, label := range s.Labels {
			if !slices.ContainsFunc(label.Runs, func(run scene.Run) bool { return run.Box.Sane() && !classed(p, run) }) {
				continue
			}
			class := repair.TextClass(label, p.Host)
			problem := rules.Problem{Span: label.Element.Tag, Message: message, Hint: `give it class="` + class + `"`}
			if keepsItsLook(p, label) {
				problem.Fix = edit.AddClass(label.Element, class)
			}
			p.Report(problem)
		}
	}
}

func classed(p *rules.Pass, run scene.Run) bool {
	for n := run.Element; n != nil; n = n.Parent {
		if len(n.Classes) > 0 && repair.HasTextClass(n, p.Host) {
			return true
		}
	}
	return false
}

// keepsItsLook reports whether a class, which beats attributes and what is
// inherited, would leave a label about its size and not take its hue away.
func keepsItsLook(p *rules.Pass, label *scene.Label) bool {
	beatsClass := func(properties ...string) bool {
		d := p.Styles().Winner(label.Element, p.Host.Themes[0], properties...)
		return d.Exists() && d.Block.Origin != style.Attribute
	}
	return (math.Abs(label.Style.FontSize-13) <= 3 || beatsClass("font-size", "font")) && (!label.Style.Fill.Color.Look().Chromatic() || beatsClass("fill"))
}
