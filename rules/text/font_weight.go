package text

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/fix/gate"
	"widgetlint/internal/model"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/style"
	"widgetlint/rules"
	"widgetlint/spec"
)

// FontWeight flags every weight but regular and medium.
var FontWeight = &engine.Rule{
	Rule: rules.Rule{
		ID:       "font-weight",
		Concern:  rules.Text,
		Core:     true,
		Summary:  "A font weight other than 400 and 500, or those that the host's profile lists",
		Reason:   "The host's own text has two weights. A heavier one shouts beside it, and a lighter one fades.",
		Allows:   "`normal`, `inherit` and its kin, and the descriptors of `@font-face`.",
		Severity: rules.Error,
		Impact:   rules.Guideline,
		Fix:      rules.EitherFix,
		Example:  rules.Example{Bad: `<h3 style="font-weight:700">Sales</h3>`, Good: `<h3 style="font-weight:500">Sales</h3>`},
		Streams:  true,
	},
	Advice: func(s engine.Setup) string {
		advice := "Use font weights " + listWeights(s.Host, "and") + " only"
		if slices.Max(s.Host.Weights) < 600 {
			return advice + ", never bold, 600 or 700."
		}
		return advice + "."
	},
	FixesPartial: true,
	Check:        checkWeights,
}

func checkWeights(p *engine.Pass) {
	allowed := listWeights(p.Host, "or")
	for _, d := range p.Styles().All {
		if d.Property != "font-weight" && d.Property != "font" {
			continue
		}
		if v := wrongWeight(p, d.Property, d.Values); v != nil {
			problem := weightProblem(p, d, v, "", allowed)
			problem.Fix = edit.Value(d, v, rightWeight(p, v))
			if d.Block.Origin == style.Utility {
				useClassInstead(p, d, &problem, rightWeight(p, v))
			} else {
				problem.Standalone = standsAlone(p, d, v)
			}
			keepMeaning(p, d, &problem)
			p.Report(problem)
			continue
		}
		if !d.HasVar {
			continue
		}
		for values := range p.Styles().Readings(d) {
			if v := wrongWeight(p, d.Property, values); v != nil {
				problem := weightProblem(p, d, v, ", through "+engine.Brief(d.Text())+",", allowed)
				problem.Provisional = true
				if d.Block.Origin == style.Utility {
					useClassInstead(p, d, &problem, rightWeight(p, v))
					keepMeaning(p, d, &problem)
				} else {
					fixVariable(p, d, &problem, rightWeight(p, v))
				}
				p.Report(problem)
				break
			}
		}
	}
}

// standsAlone reports whether the text gets no wider with the right weight, and the wrong one is not all that marks a state.
func standsAlone(p *engine.Pass, d style.Declaration, wrong *css.Value) bool {
	const regular = 400 // lighter text is measured as this
	old := int(style.FontWeight(wrong, regular))
	if right, _ := strconv.Atoi(rightWeight(p, wrong)); right > max(old, regular) || d.Block.Built ||
		p.StateOf(d) != model.Resting && !model.HasOtherSign(d) {
		return false
	}
	// Until the widget uses something of this host's, a later variable may show that it is for one that allows the weight.
	return !p.Unfinished || !slices.ContainsFunc(p.Host.Recognizes, func(name string) bool {
		other, _ := spec.LoadHost(name) // the profile's names are checked
		return slices.Contains(other.Weights, old)
	}) || p.UsesHost()
}

// keepMeaning adjusts the hint and the fix when a script reads the weight, or when the weight alone marks a state.
func keepMeaning(p *engine.Pass, d style.Declaration, problem *engine.Problem) {
	switch problem.Withhold(p.Gate.Value(d)); {
	case problem.Withheld == gate.ScriptReads:
		problem.Hint += ", here and where the script reads the weight"
	case problem.Withheld == gate.ScriptNames:
		problem.Hint += ", here and in the script"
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

// wrongWeight returns the value that sets a weight that the host does not allow, or nil.
func wrongWeight(p *engine.Pass, property string, values []css.Value) *css.Value {
	var weight *css.Value
	if property == "font" {
		if font := style.SplitFont(values); font.Size != nil {
			weight = font.Weight
		}
	} else if len(values) == 1 {
		weight = &values[0]
	}
	if weight == nil {
		return nil
	}
	if number := style.FontWeight(weight, 400); number == 0 || slices.Contains(p.Host.Weights, int(number)) {
		return nil
	}
	return weight
}

// rightWeight returns the nearest of the host's weights. Of two as near, it is the heavier.
func rightWeight(p *engine.Pass, wrong *css.Value) string {
	written := style.FontWeight(wrong, 400)
	return strconv.Itoa(slices.MinFunc(p.Host.Weights, func(a, b int) int {
		return cmp.Or(cmp.Compare(math.Abs(float64(a)-written), math.Abs(float64(b)-written)), b-a)
	}))
}

func listWeights(host *style.Host, conjunction string) string {
	var weights []string
	for _, weight := range host.Weights {
		weights = append(weights, strconv.Itoa(weight))
	}
	return engine.List(weights, conjunction)
}

func weightProblem(p *engine.Pass, d style.Declaration, weight *css.Value, through, allowed string) engine.Problem {
	if d.Block.Origin == style.Utility {
		through = ", through " + d.String() + ","
	}
	return engine.Problem{
		Span:    d.Span(),
		Message: "font weight " + css.Format([]css.Value{*weight}) + through + " is not " + allowed,
		Hint:    "write " + rightWeight(p, weight),
		Safe:    true,
	}
}

// fixVariable fixes a weight that comes through a variable. For the widget's own variable it edits only
// the wrong definitions, so that the others keep their effect. A host's variable is replaced where it is used.
func fixVariable(p *engine.Pass, d style.Declaration, problem *engine.Problem, right string) {
	const mostDefinitions = 8
	name, _, _ := d.Values[0].Var()
	definitions := p.Styles().Definitions(name)
	property := "font-weight"
	if len(d.Values) == 1 {
		property = d.Property
	}
	for _, definition := range definitions[:min(len(definitions), mostDefinitions)] {
		if v := wrongWeight(p, property, definition.Values); v != nil {
			problem.Related = append(problem.Related, engine.Mention{
				Span: definition.Span(), Message: engine.Brief(name) + " is defined here",
			})
			problem.Fix = append(problem.Fix, edit.Value(definition, v, rightWeight(p, v))...)
		}
	}
	if problem.Related == nil && name != "" && property == "font-weight" {
		problem.Fix = edit.Value(d, &d.Values[0], right)
	}
}

// useClassInstead turns the remedy for a utility class into one on the class attribute.
func useClassInstead(p *engine.Pass, d style.Declaration, problem *engine.Problem, weight string) {
	problem.Hint, problem.Fix, problem.Provisional = "remove the class, or write font-weight: "+weight, nil, true
	class := map[string]string{"400": "font-normal", "500": "font-medium", "600": "font-semibold", "700": "font-bold"}[weight]
	if _, ok := p.Host.Class(class); ok {
		problem.Hint, problem.Fix = "use the class "+class, edit.SwapClass(d, class)
	}
}
