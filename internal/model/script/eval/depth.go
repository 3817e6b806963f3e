package eval

import "widgetlint/internal/model/script"

// mostDepth bounds the statements and expressions that are open at once, through calls too.
// WebAssembly's stack does not grow, and holds only a few hundred of them.
const mostDepth = 100

// enter counts a step, and a level that the caller must leave. Too deep a level ends the run, as too many steps do.
func (p *pass) enter() bool {
	if p.depth == mostDepth {
		p.steps = 0
	}
	if p.steps--; p.steps < 0 {
		return false
	}
	p.depth++
	return true
}

func (p *pass) expression(n *script.Node) value {
	if !p.enter() {
		return p.fresh()
	}
	v := p.evaluate(n)
	p.depth--
	return v
}

func (p *pass) statement(n *script.Node) ending {
	if !p.enter() {
		return returns
	}
	end := p.execute(n)
	if end == breaks && p.label != "" && hasLabel(n, p.label) {
		end = goesOn
	}
	p.depth--
	return end
}
