package color

import (
	"strings"

	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/fix/recolor"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/style"
)

// Mistakes with a variable that the host does define.

// checkBareChannels flags a variable that holds just a colour's channels and is used as a colour, and the reverse.
func checkBareChannels(p *engine.Pass, d style.Declaration) {
	if d.Custom() || !d.TakesColor() {
		return
	}
	for i := range d.Values {
		v := &d.Values[i]
		name, _, _ := style.Unwrapped(v).Var()
		if name == "" || p.Styles().Definitions(name) != nil || p.Host.VariableColor(name, p.Theme()).A() == 0 {
			continue
		}
		wrapped, bare := style.Unwrapped(v) != v, p.Host.ChannelSpace(name) != ""
		if wrapped == bare {
			continue
		}
		holds, right := "a whole colour", p.Host.Reference(name)
		if bare {
			holds = "only the channels of a colour"
		}
		p.Report(engine.Problem{
			Span: d.SpanOf(v), Message: name + " holds " + holds + ", so the declaration is void",
			Hint: "write " + right, Fix: edit.Value(d, v, right), Safe: true,
		})
	}
}

// checkAssumedHost warns of a variable that made the engine assume a host, though it may as well be short for a common name.
func checkAssumedHost(p *engine.Pass, d style.Declaration, v *css.Value, name string) {
	named := p.NamedHost()
	if named.Name == p.Host.Name || named.Defines(name) {
		return
	}
	long := strings.NewReplacer("-bg-", "-background-", "--radius-", "--border-radius-").Replace(name)
	if named.Defines(long) {
		p.Report(engine.Problem{
			Span: d.SpanOf(v), Message: name + " is defined only on the host " + p.Host.Name, WarnOnly: true,
			Hint: "on any other host write var(" + long + "); on that one keep it, and pass --host " + p.Host.Name,
		})
	}
}

// reportUnapplied reports an optional variable without a fallback, in a document that never applies the host's.
func reportUnapplied(p *engine.Pass, d style.Declaration, v *css.Value, name string) {
	problem := engine.Problem{
		Span: d.SpanOf(v), Message: "the document never applies the host's variables, so " + name + " is not defined and the declaration is void",
		Hint: "give it a fallback, or " + recolor.ApplyHint, Cosmetic: isCosmetic(d),
	}
	if p.Host.Variables[name] != "" {
		withFallback := p.Host.Reference(name)
		problem.Hint, problem.Fix = "write "+withFallback+", or "+recolor.ApplyHint, edit.Value(d, v, withFallback)
	}
	p.Report(problem)
}
