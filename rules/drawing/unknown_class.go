package drawing

import (
	"strings"

	"widgetlint/internal/engine"
	"widgetlint/internal/model"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/style"
	"widgetlint/rules"
	"widgetlint/spec"
)

// UnknownClass flags a class that was expected of the host and is not there.
var UnknownClass = &engine.Rule{
	Rule: rules.Rule{
		ID:      "unknown-class",
		Concern: rules.Drawing,
		Summary: "A ramp class, another host's class or Tailwind utilities that nothing defines on this host",
		Reason:  "The class does nothing, so the node is black, the text unstyled or the layout a plain stack.",
		Allows: "Classes that the widget defines, and those that a script looks for, but not `hidden` on something that shows. " +
			"Any other class without a rule. " +
			"Utilities in a widget that loads Tailwind or a stylesheet.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Example: engine.Drawn(`<rect class="c-orange" x="40" y="40" width="120" height="44"/>`,
			`<rect class="c-coral" x="40" y="40" width="120" height="44"/>`),
	},
	Needs: model.Styles,
	Advice: func(s engine.Setup) string {
		advice := "This host has no classes for SVG: set fill, stroke and font-size on each element."
		if d := s.Host.Diagram; d.RampClass != "" {
			advice = "The only ramp classes are " + d.ClassFor("{"+strings.Join(s.Host.Palette.RampNames(), ",")+"}") + "."
		}
		if !hasUtilities(s.Host.Host) {
			advice += " There is no Tailwind."
		}
		return advice
	},
	Check: checkClasses,
}

func checkClasses(p *engine.Pass) {
	checkUtilities(p)
	others := spec.AnyHost()
	for n := range p.Elements() {
		if len(n.Classes) == 0 {
			continue
		}
		for class := range style.Words(n.Attr("class").Value) {
			name := class.Value
			anyMayExist := (p.Host.App.Tailwind || p.Styles().LoadsFramework()) && n.Space == markup.HTML && name != "ti"
			if _, here := p.Host.Class(name); here || anyMayExist {
				continue
			}
			declares, elsewhere := others.Classes[name]
			// In HTML, "box" and "c-card" are the widget's own words.
			forSVG := others.Diagram.Has(name) || !elsewhere
			if forSVG && n.Space != markup.SVG || p.Styles().OwnClass(name) || isHiding(name) && n.Space == markup.HTML {
				continue
			}
			problem := engine.Problem{Span: class.Whole()}
			switch ramp := p.UnknownRamp(name); {
			case ramp != "" && p.Host.Diagram.RampClass != "":
				problem.Message, problem.Hint = "there is no ramp "+engine.Quote(ramp)+", so the class paints nothing",
					"write "+p.Host.Diagram.ClassFor(p.Host.RampNamedLike(ramp))
			case ramp != "" && others.RampOf(name) != "" && len(p.Host.Palette.Ramps) > 0:
				stops := p.Host.Palette.Ramps[p.Host.RampNamedLike(ramp)].List()
				problem.Hint = `give the shape fill="` + stops[0] + `" stroke="` + stops[1] + `", and its labels fill="` +
					stops[len(stops)-1] + `"`
			case elsewhere && declares != "":
				problem.Hint = "write its styles out: " + inHostsTerms(p, string(declares))
			case elsewhere:
				problem.Hint = "this host has no icon font: use words, or a small inline SVG"
			default:
				continue
			}
			if problem.Message == "" {
				problem.Message = "the class " + engine.Quote(name) + " is another host's, and does nothing here"
			}
			if n.Doc.Piece || !p.Scripts().Mentions(name) {
				p.Report(problem)
			}
		}
	}
}

// inHostsTerms replaces the variables of another host's class with the nearest that this host has.
func inHostsTerms(p *engine.Pass, declarations string) string {
	secondary := p.Host.SecondaryForeground().Var()
	return strings.NewReplacer("var(--p)", p.Host.Foreground().Var(), "var(--s)", secondary, "var(--t)", secondary,
		"var(--bg2)", p.Host.Surface().Var(), "var(--b)", p.Host.Hairline().Var()).Replace(declarations)
}
