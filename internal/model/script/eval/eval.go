// Package eval works out what a widget's scripts put on the page, as it loads and after each control is used.
//
// It folds constants over the syntax tree and runs nothing: whatever comes from the reader, the clock or a library is a
// symbol. A condition on a symbol is decided once and then holds, so a colour and the background that were chosen by the
// same test, or taken from the same row of a table, stay together. Later passes take the ways that are left.
package eval

import (
	"regexp"
	"slices"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/base/span"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/spec"
)

// State is a part of the page after scripts have changed it.
type State struct {
	Element *markup.Node // the widget's own element that has changed, or in which something has
	Markup  span.Text    // what it has become, with a [script.Hole] for all that is not known
	Theme   spec.Theme   // the only one in which it arises, or ""
}

// Result is what the scripts can make of a page.
type Result struct {
	States []State
	// Repainted has the widget's own elements whose colours or content a script sets.
	Repainted map[*markup.Node]bool
	// Untraced has the ids and classes by which a script restyles elements that could not be told. They may have holes.
	Untraced []string
	// Switched has the classes that a script adds, together and with no colour besides, to an element that could not be told.
	Switched [][]string
	// CutShort says that the scripts take too many steps to be followed even through loading.
	CutShort bool
}

// Page finds the widget's own elements.
type Page interface {
	Select([]css.Selector) []*markup.Node
}

// The bounds on the work. What lies past them is not judged.
const (
	mostPasses     = 8
	mostRows       = 12 // of one loop; a nested one gets half as many
	mostItems      = 64 // of one list or object
	mostEvents     = 48 // in one pass
	mostCallDepth  = 12
	longestText    = 1 << 16
	baseSteps      = 4000
	stepsPerToken  = 8
	mostSteps      = 1 << 20
	baseBytes      = 8 << 10 // of all states
	bytesPerSource = 3
)

// run is what lasts from one pass to the next.
type run struct {
	Result
	doc     *markup.Document
	scripts *script.Scripts
	page    Page

	steps, bytes int                    // what is left
	taken        map[*script.Node][]int // how often each way of a choice has been
	untaken      int                    // ways
	literals     map[*script.Node]*rope // those that have been reached
	selectors    map[string]matched
	patterns     map[string]*regexp.Regexp // nil for one that is not followed
	looks        map[hash]bool
	idle         map[hash]int // for each kind of event, how often in a row it has reached nothing new
	seen         map[stateKey]bool
	assignedKeys map[string]bool       // properties that some script assigns to
	activeLoops  map[*script.Node]bool // those that are known not to be inert
	novel        bool                  // the present event has reached something new
	readsTheme   bool
	exact        bool // nothing is guessed; see [Contents]
}

// memory is where the many small values of a pass come from.
type memory struct {
	ropes        *arena.Store[rope]
	objects      *arena.Store[object]
	cells        *arena.Store[cell]
	cellLists    *arena.Store[*cell]
	valueLists   *arena.Store[value]
	scopes       *arena.Store[scope]
	keyLists     *arena.Store[string]
	settings     *arena.Store[setting]
	children     *arena.Store[child]
	elementStore *arena.Store[element]
}

// memoryIn gives a pass the memory of the one before it, which is still in the cache. Only strings are not this package's own.
func memoryIn(a *arena.Arena) memory {
	return memory{
		arena.Of[rope](a).Reuse(), arena.Of[object](a).Reuse(), arena.Of[cell](a).Reuse(), arena.Of[*cell](a).Reuse(),
		arena.Of[value](a).Reuse(), arena.Of[scope](a).Reuse(), arena.Of[string](a), arena.Of[setting](a).Reuse(),
		arena.Of[child](a).Reuse(), arena.Of[element](a).Reuse(),
	}
}

type matched struct {
	list    []css.Selector
	matches []*markup.Node
}

type stateKey struct {
	markup string
	theme  spec.Theme
}

// pass is one way through the scripts: the load, and then each event in turn.
type pass struct {
	*run
	memory
	facts
	theme      spec.Theme
	globals    []cell
	scope      *scope
	result     value  // of the last return
	label      string // of the break or continue that is under way
	exits      int    // counts the ways out of the present function that may or may not have been taken
	closures   int    // counts the functions that have been made
	calls      []*script.Node
	depth      int // see mostDepth
	loops      int
	entering   int     // above 0 in the test of a loop, which is left undecided if it is not known
	written    []*cell // in the present loops
	blind      bool    // the code is under a condition on the theme that cannot be read
	guessed    bool    // a choice has been made that the reader's page may not share
	epoch      int     // counts the events
	events     []event
	queued     map[*script.Node]int
	elements   map[*markup.Node]*element
	made       []*element
	changed    []*element
	standIns   map[symbolID]*element // the element that stands in for each symbol which is used as one
	chartColor value                 // Chart.defaults.color
}

// event is a function that the browser or a library will call.
type event struct {
	function *object
	target   value
	args     []value
}

func newRun(doc *markup.Document, scripts *script.Scripts, page Page) *run {
	r := &run{
		Result: Result{Repainted: map[*markup.Node]bool{}}, doc: doc, scripts: scripts, page: page,
		steps: baseSteps, bytes: baseBytes + bytesPerSource*len(doc.Source.Value),
		taken: map[*script.Node][]int{}, literals: arena.Map[*script.Node, *rope](doc.Arena), selectors: map[string]matched{},
		patterns: map[string]*regexp.Regexp{},
		looks:    arena.Map[hash, bool](doc.Arena), idle: map[hash]int{},
		seen: map[stateKey]bool{}, assignedKeys: arena.Map[string, bool](doc.Arena), activeLoops: map[*script.Node]bool{},
	}
	for _, s := range scripts.All {
		r.steps = min(r.steps+stepsPerToken*len(s.Tokens), mostSteps)
		for i := range s.Tokens {
			if n := s.NodeAt(i); n.Kind == script.Member && (n.Assigned() != nil || n.Updated()) {
				r.assignedKeys[n.Name] = true
			}
		}
	}
	return r
}

// States returns what the scripts can make of the page.
func States(doc *markup.Document, scripts *script.Scripts, page Page) *Result {
	r := newRun(doc, scripts, page)
	for n := 0; n < mostPasses && r.steps > 0 && r.bytes > 0; n++ {
		before := r.untaken
		reached := len(r.literals)
		p := r.load([...]spec.Theme{spec.Dark, spec.Light}[n%2])
		r.CutShort = r.CutShort || n == 0 && r.steps <= 0
		p.snapshot()
		p.playEvents(p.snapshot)
		otherTheme := r.readsTheme && n%2 == 0
		if stuck := r.untaken == before && len(r.literals) == reached; !otherTheme && (r.untaken == 0 || stuck) {
			break
		}
	}
	return &r.Result
}

// load starts a pass, and runs the scripts that are not handlers.
func (r *run) load(theme spec.Theme) *pass {
	p := &pass{
		run: r, memory: memoryIn(r.doc.Arena), facts: newFacts(r.exact), theme: theme,
		queued: map[*script.Node]int{}, standIns: map[symbolID]*element{},
		elements: arena.Map[*markup.Node, *element](r.doc.Arena),
	}
	p.globals = p.cells.Make(len(r.scripts.Variables))
	for _, s := range r.scripts.All {
		if s.Handler == nil {
			p.runScript(s, p.fresh())
		}
	}
	return p
}

// playEvents calls record after each event.
func (p *pass) playEvents(record func()) {
	handlers := slices.Concat(p.scripts.All, p.scripts.BuiltHandlers)
	handlers = slices.DeleteFunc(handlers, func(s *script.Script) bool { return s.Handler == nil })
	// What a script has put off, such as its work for DOMContentLoaded, comes before the reader's first click.
	// Once an exact run has had to guess, all that follows rests on that guess, so it stops there.
	for p.epoch < mostEvents && p.steps > 0 && !p.guessing() && len(p.events)+len(handlers) > 0 {
		if len(p.events) > 0 {
			e := p.events[0]
			p.events = p.events[1:]
			p.happen(hash(e.function.code.From), e.target, record, func() {
				p.call(e.function, e.target, append([]value{p.nativeOf("event")}, e.args...))
			})
			continue
		}
		s, target := handlers[0], p.untraced()
		if handlers = handlers[1:]; !s.Built() {
			target = p.own(s.Node).value()
		}
		p.happen(hash(0).withText(s.At(0).Text), target, record, func() { p.runScript(s, target) })
	}
}

// happen plays an event, unless the last ones of its kind have reached nothing new.
func (p *pass) happen(kind hash, target value, record, play func()) {
	const patience = 2
	if p.readsTheme {
		kind = kind.withText(string(p.theme))
	}
	if p.idle[kind] >= patience && p.epoch > 0 {
		return
	}
	p.epoch, p.target, p.novel = p.epoch+1, target, false
	play()
	if record(); p.novel {
		p.idle[kind] = 0
	} else {
		p.idle[kind]++
	}
}

func (p *pass) runScript(s *script.Script, this value) {
	p.scope = p.scopes.New()
	p.scope.function, p.scope.this = p.scope, this
	p.statement(s.Tree)
}

// later queues a function that is handed to something unknown.
func (p *pass) later(f, target value, args ...value) {
	const mostOfOne = 3 // closures of one function, such as the listeners of a row of buttons
	if f.kind == function && p.queued[f.object.code] < mostOfOne {
		p.queued[f.object.code]++
		p.events = append(p.events, event{f.object, target, slices.Clone(args)})
	}
}

// choose returns the one of n ways that has been taken least often at a place.
func (p *pass) choose(at *script.Node, n int) int {
	p.guessed = true
	counts := p.taken[at]
	if more := n - len(counts); more > 0 {
		counts, p.untaken = append(counts, make([]int, more)...), p.untaken+more
		p.taken[at] = counts
	}
	way := slices.Index(counts, slices.Min(counts[:n]))
	if counts[way]++; counts[way] == 1 {
		p.untaken, p.novel = p.untaken-1, true
	}
	return way
}
