package text

import (
	"slices"

	"widgetlint/internal/engine"
	"widgetlint/internal/model"

	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/style"
	"widgetlint/rules"
)

// FontWeight flags every weight but regular and medium.
var FontWeight = &engine.Rule{
	Rule: rules.Rule{
		ID:       "font-weight",
		Concern:  rules.Text,
		Core:     true,
		Summary:  "A font weight other than 400 and 500",
		Reason:   "The host's own text has two weights. A heavier one shouts beside it, and a lighter one fades.",
		Allows:   "`normal`, `inherit` and its kin, and the descriptors of `@font-face`.",
		Severity: rules.Error,
		Impact:   rules.Guideline,
		Fix:      rules.EitherFix,
		Example:  rules.Example{Bad: `<h3 style="font-weight:700">Sales</h3>`, Good: `<h3 style="font-weight:500">Sales</h3>`},
		Streams:  true,
	},
	Advice: engine.Say("Use font weights 400 and 500 only, never bold, 600 or 700."),
	Check:  checkWeights,
}

func checkWeights(p *engine.Pass) {
	for _, d := range p.Styles().All {
		if d.Property != "font-weight" && d.Property != "font" {
			continue
		}
		if v := wrongWeight(d.Property, d.Values); v != nil {
			problem := weightProblem(d, v, "")
			problem.Fix = edit.Value(d, v, rightWeight(v))
			if d.Block.Origin == style.Utility {
				problem.Hint, problem.Fix, problem.Provisional = "remove the class, or write font-weight: 500", nil, true
				if class := mediumClass(p); class != "" {
					problem.Hint, problem.Fix = "use the class "+class, edit.SwapClass(d, class)
				}
			}
			keepMeaning(p, d, &problem)
			p.Report(problem)
			continue
		}
		for values := range p.Styles().Readings(d) {
			if v := wrongWeight(d.Property, values); v != nil {
				problem := weightProblem(d, v, ", through "+engine.Brief(d.Text())+",")
				problem.Provisional = true
				fixVariable(p, d, &problem, rightWeight(v))
				p.Report(problem)
				break
			}
		}
	}
}

// keepMeaning adapts the remedy where the weight does a job: a script looks for it, or it alone marks a state.
func keepMeaning(p *engine.Pass, d style.Declaration, problem *engine.Problem) {
	switch {
	case p.Scripts().Observed().Reads("font-weight"):
		problem.Hint, problem.Fix = problem.Hint+", here and where the script reads the weight", nil
	case d.Block.Origin == style.Utility && p.Scripts().Mentions(d.Block.Class.Value) && !d.Block.Built:
		problem.Hint, problem.Fix = problem.Hint+", here and in the script", nil
	case d.Block.Origin == style.Sheet && p.StateOf(d) != model.Resting && !model.HasOtherSign(d):
		reach := p.WouldApply(d)
		if len(reach) == 0 {
			return
		}
		base := p.Styles().Without(d, reach[0], "font-weight")
		if base.Exists() && len(base.Values) == 1 && style.FontWeight(&base.Values[0], 400) >= 450 {
			problem.Hint += ", and 400 for the elements that are not in this state, so that it still shows"
			problem.Fix, problem.Safe = edit.All(problem.Fix, edit.Value(base, &base.Values[0], "400")), false
		}
	}
}

// wrongWeight returns the value that sets a weight other than 400 and 500, or nil.
func wrongWeight(property string, values []css.Value) *css.Value {
	var weight *css.Value
	if property == "font" {
		if font := style.SplitFont(values); font.Size != nil {
			weight = font.Weight
		}
	} else if len(values) == 1 {
		weight = &values[0]
	}
	if weight == nil || slices.Contains([]float64{0, 400, 500}, style.FontWeight(weight, 400)) {
		return nil
	}
	return weight
}

func rightWeight(wrong *css.Value) string {
	if style.FontWeight(wrong, 400) < 450 {
		return "400"
	}
	return "500"
}

func weightProblem(d style.Declaration, weight *css.Value, through string) engine.Problem {
	if d.Block.Origin == style.Utility {
		through = ", through " + d.String() + ","
	}
	return engine.Problem{
		Span:    d.Span(),
		Message: "font weight " + css.Format([]css.Value{*weight}) + through + " is not 400 or 500",
		Hint:    "write " + rightWeight(weight),
		Safe:    true,
	}
}

// fixVariable corrects the widget's own definitions of a weight, so that those that
// are right keep their effect. A variable of the host's is replaced where it is used.
func fixVariable(p *engine.Pass, d style.Declaration, problem *engine.Problem, right string) {
	const mostDefinitions = 8
	name, _, _ := d.Values[0].Var()
	definitions := p.Styles().Definitions(name)
	property := "font-weight"
	if len(d.Values) == 1 {
		property = d.Property
	}
	for _, definition := range definitions[:min(len(definitions), mostDefinitions)] {
		if v := wrongWeight(property, definition.Values); v != nil {
			problem.Related = append(problem.Related, engine.Mention{
				Span: definition.Span(), Message: engine.Brief(name) + " is defined here",
			})
			problem.Fix = append(problem.Fix, edit.Value(definition, v, rightWeight(v))...)
		}
	}
	if problem.Related == nil && name != "" && property == "font-weight" {
		problem.Fix = edit.Value(d, &d.Values[0], right)
	}
}

func mediumClass(p *engine.Pass) string {
	if _, ok := p.Host.Classes["font-medium"]; ok {
		return "font-medium"
	}
	return ""
}
