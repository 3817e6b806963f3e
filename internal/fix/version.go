package fix

import (
	"cmp"
	"slices"
	"sync"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/engine"
	"widgetlint/internal/fix/gate"
	"widgetlint/internal/input"
	"widgetlint/internal/model"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/picture"
	"widgetlint/internal/model/style"
	"widgetlint/rules"
	"widgetlint/spec"
)

// version is a widget's code at one step, with its model and its problems.
type version struct {
	*model.Widget
	engine *engine.Engine
	source *input.Widget  // where the first version came from
	found  engine.Checked // once it is linted
	memory *arena.Arena
	held   bool // see hold
	// narrower are the same code at the engine's other widths. They share its memory.
	narrower []*version

	picture *picture.Picture
	// image is the picture without a host. It is nil unless the code is an SVG file that draws by itself.
	image      func() *picture.Picture
	wellFormed func() bool             // as XML, which an image file has to be
	doubts     func() []engine.Problem // see [engine.Rule.Wary]

	gate      gate.Gate
	refused   []*candidate    // the fixes that were tried on it and not taken
	concluded *engine.Checked // see checked
}

// noHost is the environment of an SVG file shown as an image: a white page with no variables or classes.
var noHost = sync.OnceValue(func() *style.Host {
	return style.NewHost(&spec.Host{Themes: []spec.Theme{spec.Light}, Page: "#fff"})
})

// newVersion parses code. It reports false if the code exceeds a limit.
func newVersion(e *engine.Engine, from *input.Widget, code string, unfinished bool) (*version, bool) {
	v, ok := parseVersion(e, from, code, unfinished, arena.Borrow())
	for i := 0; ok && i < len(e.Narrower); i++ {
		var narrow *version
		narrow, ok = parseVersion(e.At(e.Narrower[i]), from, code, unfinished, v.memory)
		v.narrower = append(v.narrower, narrow)
	}
	return v, ok
}

func parseVersion(e *engine.Engine, from *input.Widget, code string, unfinished bool, memory *arena.Arena) (*version, bool) {
	v := &version{engine: e, source: from, memory: memory}
	m, err := model.New(code, from, unfinished, e.Env, v.memory)
	if err != nil {
		return nil, false
	}
	if m.Styles(); m.Err() != nil {
		return nil, false
	}
	v.Widget, v.picture, v.gate = m, picture.Of(m), gate.New(m, from)
	v.image = sync.OnceValue(func() *picture.Picture {
		if m.Image() == nil {
			return nil
		}
		alone, _ := model.New(code, from, false, noHost().Env(), v.memory) // it has just been parsed
		return picture.Of(alone)
	})
	v.wellFormed = sync.OnceValue(func() bool { return m.Image() != nil && markup.CheckXML(code) == nil })
	v.doubts = sync.OnceValue(func() []engine.Problem {
		found, _ := e.Wary().CheckModel(m, from) // a limit or a failure shows in lint too
		return found.Problems
	})
	return v, true
}

// lint finds the problems of an engine's rules, at every width. It reports false if the code exceeds a limit, or a rule fails.
func (v *version) lint(e *engine.Engine) bool {
	var err error
	if v.found, err = e.CheckModel(v.Widget, v.source); err != nil || v.narrower == nil {
		return err == nil
	}
	each := []engine.Checked{v.found}
	for _, narrow := range v.narrower {
		if !narrow.lint(e.At(narrow.engine.Width)) {
			return false
		}
		each = append(each, narrow.found)
	}
	v.found = e.Merge(each)
	return true
}

// checked returns what its engine's CheckWidget would for a linted version, or nil if that is an error.
func (v *version) checked() *engine.Checked {
	if v.concluded == nil {
		if c, err := v.engine.Conclude(v.Widget, v.found); err == nil {
			v.concluded = &c
		}
	}
	return v.concluded
}

// withRefusals is like checked, and says of each problem whose fix was not taken why that is.
func (v *version) withRefusals() *engine.Checked {
	if v.checked() == nil {
		return nil
	}
	c := *v.checked()
	c.Problems = slices.Clone(c.Problems)
	for _, fix := range v.refused {
		for _, i := range fix.problems {
			c.Problems[i].Withhold(cmp.Or(fix.objection, "it would harm the widget"))
		}
	}
	return &c
}

// release gives the model's memory to the next version. Only the problems may be used afterwards.
func (v *version) release() {
	if !v.held {
		v.memory.Return()
	}
}

// hold keeps a version from being released, other than by the function that it returns.
func (v *version) hold() (release func()) {
	v.held = true
	return v.memory.Return
}

// The places in a tally.
const (
	brokenErrors = iota
	allBroken
	allProblems
)

// tally counts the problems by how much they matter, the gravest first.
func (v *version) tally() []int {
	counts := []int{allProblems: len(v.found.Problems)}
	for i := range v.found.Problems {
		if p := &v.found.Problems[i]; p.Impact() == rules.Broken {
			if counts[allBroken]++; p.Severity() == rules.Error {
				counts[brokenErrors]++
			}
		}
	}
	return counts
}

// layoutFaults counts the problems that are for a layout to end.
func (v *version) layoutFaults() (n int) {
	for i := range v.found.Problems {
		if p := &v.found.Problems[i]; p.Plan != nil && p.Plan.Stage == engine.Layout {
			n++
		}
	}
	return n
}
