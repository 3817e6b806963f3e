package eval

import (
	"math"
	"slices"
	"strings"

	"widgetlint/internal/model/script"
)

type kind uint8

const (
	null kind = iota // also undefined, which has no name
	boolean
	number
	text
	symbol // not known; a number may have been added to it
	native // a part of the browser or of a library, known by its name
	list
	record
	function
	node      // an element
	part      // an element's style, classList or dataset, or a canvas's context
	selection // of D3
)

// value is what an expression yields. With more than four fields or four words, the compiler would not keep it in registers.
type value struct {
	traits
	number float64 // also of a boolean, and what has been added to a symbol
	text   *rope   // for another kind than a text, its name
	object *object
}

type traits struct {
	kind kind
	// undecided says that it has one value, which is not to be guessed: it may tell the theme, or is worked out from a colour.
	// In an exact run that holds for every symbol.
	undecided bool
	id        symbolID
}

type symbolID uint32

// The names that set some values apart from others of their kind.
var (
	nullName, keysName, scaleName, contextName = &rope{leaf: "null"}, &rope{leaf: "keys"}, &rope{leaf: "scale"}, &rope{leaf: "context"}

	partNames = map[string]*rope{"style": {leaf: "style"}, "classList": {leaf: "classList"}, "dataset": {leaf: "dataset"}}
)

func (v value) name() string {
	if v.kind == text || v.text == nil {
		return ""
	}
	return v.text.leaf
}

// node returns the element of a node or a part, or nil.
func (v value) node() *element {
	if v.object == nil {
		return nil
	}
	return v.object.owner
}

// object is a list, a record, a function, a selection, or the properties that scripts have given an element.
type object struct {
	owner *element
	keys  []string
	cells []cell
	open  bool // it may hold more than is known
	id    symbolID

	code  *script.Node
	scope *scope

	rows, parents  []row
	awaitsElements bool // the rows have been given data, and hold their parents until elements are appended
}

// cell holds a variable, a property or an item.
type cell struct {
	value
	variable *script.Variable
	set      bool
	epoch    int // of the last write
}

var nullValue = value{text: nullName}

func (v value) isUndefined() bool { return v.kind == null && v.text == nil }

func truth(b bool) value {
	if b {
		return value{traits: traits{kind: boolean}, number: 1}
	}
	return value{traits: traits{kind: boolean}}
}

func numeric(x float64) value { return value{traits: traits{kind: number}, number: x} }

func (r *rope) value() value { return value{traits: traits{kind: text}, text: r} }

func (o *object) as(k kind) value { return value{traits: traits{kind: k}, object: o} }

func symbolOf(id symbolID, undecided bool) value { return value{traits: traits{symbol, undecided, id}} }

// nativeOf returns the part of the browser or of a library that has a name, such as "document.body".
func (p *pass) nativeOf(name string) value {
	root, _, _ := strings.Cut(name, ".")
	undecided := root == "matchMedia" || root == "getComputedStyle" || root == "localStorage" || root == "parent" ||
		strings.HasPrefix(name, "document.documentElement") || strings.HasPrefix(name, "document.body")
	return value{traits: traits{kind: native, undecided: undecided}, text: p.ropes.Copy(&rope{leaf: name})}
}

func textOf(s string, at *script.Node) value {
	return (&rope{leaf: s, at: at, size: len(s), holes: script.HasHole(s)}).value()
}

func (p *pass) listOf(items []value, open bool) value {
	o := p.objects.New()
	o.open, o.cells = open || len(items) > mostItems, p.cells.Make(min(len(items), mostItems))
	for i := range o.cells {
		o.cells[i].value = items[i]
	}
	return o.as(list)
}

func (o *object) push(v value) {
	if len(o.cells) < mostItems {
		o.cells = append(o.cells, cell{value: v})
	} else {
		o.open = true
	}
}

func (o *object) find(key string) *cell {
	if i := slices.Index(o.keys, key); i >= 0 {
		return &o.cells[i]
	}
	return nil
}

func (o *object) put(key string, v value, epoch int) {
	if c := o.find(key); c != nil {
		c.value, c.epoch = v, epoch
	} else if len(o.keys) < mostItems {
		at := o.placeFor(key)
		o.keys, o.cells = slices.Insert(o.keys, at, key), slices.Insert(o.cells, at, cell{value: v, epoch: epoch})
	} else {
		o.open = true
	}
}

// placeFor returns where a new key goes: whole numbers come first, in ascending order, and the others as they were added.
func (o *object) placeFor(key string) int {
	if index, ok := parseIndex(key); ok {
		for i, other := range o.keys {
			if n, ok := parseIndex(other); !ok || n > index {
				return i
			}
		}
	}
	return len(o.keys)
}

// get follows keys through records, and gives null where there is none.
func (v value) get(keys ...string) value {
	for _, key := range keys {
		if v.kind != record || v.object.find(key) == nil {
			return value{}
		}
		v = v.object.find(key).value
	}
	return v
}

// scalar reports whether v is a primitive that is wholly known.
func (v value) scalar() bool { return v.kind < text || v.kind == text && !v.text.holes }

func (v value) vague() bool {
	return v.kind == symbol || v.kind == native || v.kind == text && v.text.holes
}

func (v value) isFalse() bool { return v.kind == boolean && v.number == 0 }

// rope is a text as the sum of its parts, each of which knows where it was written.
type rope struct {
	left, right *rope
	leaf        string
	at          *script.Node
	literal     bool     // leaf is the content of at
	symbol      symbolID // that a hole stands for, with what is added to it
	offset      float64
	size        int
	holes       bool
}

func (r *rope) each(visit func(*rope)) {
	for ; r.left != nil; r = r.right {
		r.left.each(visit)
	}
	visit(r)
}

func (r *rope) String() string {
	if r.left == nil {
		return r.leaf
	}
	var b strings.Builder
	b.Grow(r.size)
	r.each(func(leaf *rope) { b.WriteString(leaf.leaf) })
	return b.String()
}

func (p *pass) ropeOf(v value, at *script.Node) *rope {
	if v.kind == text {
		return v.text
	}
	r := p.ropes.New()
	r.leaf, r.at = v.String(), at
	r.size, r.holes = len(r.leaf), script.HasHole(r.leaf)
	if v.kind == symbol {
		r.symbol, r.offset = v.id, v.number
	}
	return r
}

func (p *pass) concat(a, b value, at *script.Node) value {
	left, right := p.ropeOf(a, at), p.ropeOf(b, at)
	switch {
	case left.size == 0:
		return right.value()
	case right.size == 0:
		return left.value()
	case left.size+right.size > longestText:
		return p.fresh()
	}
	sum := p.ropes.New()
	sum.left, sum.right, sum.size, sum.holes = left, right, left.size+right.size, left.holes || right.holes
	return sum.value()
}

// facts is what a pass has settled about its symbols.
type facts struct {
	symbols   symbolID
	equals    map[symbolID]value
	truths    map[symbolID]bool
	ranges    map[symbolID][2]float64
	target    value // of the present event
	undecided bool  // no symbol may be decided
}

func newFacts(undecided bool) facts {
	return facts{undecided: undecided, equals: map[symbolID]value{}, truths: map[symbolID]bool{}, ranges: map[symbolID][2]float64{}}
}

func (f *facts) fresh() value {
	f.symbols++
	return symbolOf(f.symbols, f.undecided)
}

func (f *facts) identify(h hash, v value) hash {
	switch {
	case v.node() != nil:
		return h.with(uint64(v.node().id)).withText(v.name())
	case v.object != nil:
		if v.object.id == 0 {
			v.object.id = f.fresh().id
		}
		return h.with(uint64(v.object.id))
	case v.kind == text && (v.text.holes || v.text.size > mostItems):
		return h.with(uint64(f.fresh().id))
	case v.kind == text:
		return h.withText(v.String())
	}
	return h.with(uint64(v.id)).with(math.Float64bits(v.number)).withText(v.name())
}

// derive returns the result of an operation that cannot be worked out. The same one gives the same symbol.
func (f *facts) derive(op string, left, right value) value {
	if f.undecided { // nothing is learnt of a symbol, so it need not be known again
		return f.fresh()
	}
	id := f.identify(f.identify(hash(1).withText(op), left), right)
	return f.settle(symbolOf(symbolID(id^id>>32), left.undecided || right.undecided))
}

// settle returns the value that a symbol has been found to be, if it has.
func (f *facts) settle(v value) value {
	if v.kind != symbol || len(f.equals) == 0 {
		return v
	}
	known, ok := f.equals[v.id]
	if ok && v.number == 0 {
		return known
	} else if ok && known.kind == number {
		return numeric(known.number + v.number)
	}
	return v
}

func (f *facts) bind(v, to value) {
	if v.kind == symbol && (v.number == 0 || to.kind == number) {
		to.number -= v.number
		f.equals[v.id] = to
	}
}

// truthy decides a condition. It must not be one that tells the theme.
func (p *pass) truthy(v value, at *script.Node) bool {
	switch v = p.settle(v); v.kind {
	case null:
		return false
	case boolean, number:
		return v.number != 0 && !math.IsNaN(v.number)
	case text:
		return v.text.size > 0
	case symbol:
		holds, decided := p.truths[v.id]
		if !decided {
			holds = !p.mayBe(v, 0) || p.decide(at)
			p.truths[v.id] = holds
		}
		return holds
	}
	return true
}

// decide picks the outcome of a test that is not known. It passes a guard that would only leave the function.
func (p *pass) decide(at *script.Node) bool {
	wanted, n := false, at
	for ; n.Parent.Kind == script.Logical || n.Parent.Kind == script.Unary; n = n.Parent {
		wanted = wanted != (n.Parent.Kind == script.Unary)
	}
	if n.Leads(script.If) {
		then := n.Parent.Kids[1]
		if then.Kind == script.Block && len(then.Kids) == 1 {
			then = then.Kids[0]
		}
		if then.Kind == script.Jump && then.Kids[0].Kind == script.Empty {
			p.guessed = true
			return wanted
		}
	}
	return p.choose(at, 2) == 0
}

// mayBe reports whether what has been decided of a symbol lets it be x.
func (f *facts) mayBe(v value, x float64) bool {
	bounds, ok := f.ranges[v.id]
	return !ok || bounds[0] <= x-v.number && x-v.number < bounds[1]
}

// assumeItems takes the length of a list to be at least 1, unless that has been decided otherwise.
func (f *facts) assumeItems(length value) bool {
	if length.kind != symbol {
		return length.number > 0
	}
	bounds, ok := f.ranges[length.id]
	if !ok {
		bounds[1] = math.Inf(1)
	}
	if holds, decided := f.truths[length.id]; decided && !holds || bounds[1] <= 1 {
		return false
	}
	f.ranges[length.id] = [2]float64{max(bounds[0], 1), bounds[1]}
	return true
}

// below decides whether a symbol is less than a limit, in keeping with what has been decided before.
func (p *pass) below(v value, limit float64, at *script.Node, negated bool) bool {
	bounds, ok := p.ranges[v.id]
	if limit -= v.number; !ok {
		bounds = [2]float64{math.Inf(-1), math.Inf(1)}
	}
	holds := bounds[1] <= limit || bounds[0] < limit && p.decide(at) != negated
	if holds {
		bounds[1] = min(bounds[1], limit)
	} else {
		bounds[0] = max(bounds[0], limit)
	}
	p.ranges[v.id] = bounds
	return holds
}
