package engine

import (
	"cmp"
	"slices"

	"widgetlint/internal/model/style"
)

// Widths returns every column that a widget is judged in, the widest first.
func (e *Engine) Widths() []style.Column { return append([]style.Column{e.Width}, e.Narrower...) }

// At returns an engine for one width alone.
func (e *Engine) At(width style.Column) *Engine {
	one := *e
	one.Width, one.Narrower = width, nil
	return &one
}

// AtEachWidth runs a check with an engine for each width, and merges what it finds.
func (e *Engine) AtEachWidth(check func(*Engine) (Checked, error)) (_ Checked, err error) {
	var each []Checked
	for _, width := range e.Widths() {
		c, failure := check(e.At(width))
		each, err = append(each, c), cmp.Or(err, failure)
	}
	return e.Merge(each), err
}

// widthSet has a bit for each of an engine's widths.
type widthSet uint8

// Within reports whether other is found at every width at which p is.
func (p *Problem) Within(other *Problem) bool { return p.absent&other.absent == other.absent }

// Merge joins what was found at each of the widths. A fault is reported once, and names its widths unless it has all.
func (e *Engine) Merge(each []Checked) Checked {
	merged, all := Checked{Env: each[0].Env, Scripted: each[0].Scripted}, widthSet(1<<len(each)-1)
	type place struct {
		rule    *Rule
		start   int
		message string // "" stands for any
	}
	for i, c := range each {
		merged.Refused = cmp.Or(merged.Refused, c.Refused)
		for _, skip := range c.Skipped {
			for _, rule := range skip.Rules {
				merged.Skipped = withSkip(merged.Skipped, rule, skip.Reason)
			}
		}
		// A message may hold measurements, so those that are equal are paired first, and then the rest at one place.
		unpaired, bit := slices.Clone(c.Problems), widthSet(1)<<i
		for _, byMessage := range []bool{true, false} {
			placeOf := func(p *Problem) place {
				if byMessage {
					return place{p.Rule(), p.Span.Start, p.Message}
				}
				return place{p.Rule(), p.Span.Start, ""}
			}
			waiting := map[place][]*Problem{}
			for j := range merged.Problems {
				if p := &merged.Problems[j]; p.absent&bit != 0 {
					waiting[placeOf(p)] = append(waiting[placeOf(p)], p)
				}
			}
			unpaired = slices.DeleteFunc(unpaired, func(narrow Problem) bool {
				wide := waiting[placeOf(&narrow)]
				if len(wide) > 0 {
					waiting[placeOf(&narrow)] = wide[1:]
					e.pair(wide[0], narrow, bit)
				}
				return len(wide) > 0
			})
		}
		for _, p := range unpaired {
			p.absent = all &^ bit
			merged.Problems = append(merged.Problems, p)
		}
	}
	merged.Problems = slices.DeleteFunc(merged.Problems, func(p Problem) bool { return p.absent != 0 && e.suitsOneWidth(&p) })
	for i := range merged.Problems {
		if p := &merged.Problems[i]; p.absent != 0 {
			p.Message = "in a column of " + e.nameWidths(^p.absent) + " px, " + p.Message
		}
	}
	slices.SortStableFunc(merged.Problems, func(a, b Problem) int { return a.Span.Start - b.Span.Start })
	return merged
}

// pair notes that a problem is found at a narrower width too. If the two differ, it keeps the more severe
// or else the narrower, whose cure also holds where there is more room.
func (e *Engine) pair(wide *Problem, narrow Problem, width widthSet) {
	absent := wide.absent &^ width
	if wide.WarnOnly && !narrow.WarnOnly || wide.WarnOnly == narrow.WarnOnly && wide.Message != narrow.Message && !e.suitsOneWidth(wide) {
		*wide = narrow
	}
	wide.absent = absent
}

func (e *Engine) suitsOneWidth(p *Problem) bool { return slices.Contains(e.SuitOneWidth, p.Rule()) }

func (e *Engine) nameWidths(set widthSet) string {
	var names []string
	for i, width := range e.Widths() {
		if set&(1<<i) != 0 {
			names = append(names, Pixels(float64(width)))
		}
	}
	return List(names, "or")
}
