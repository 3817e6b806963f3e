package style

import (
	"iter"
	"slices"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/script"
	"widgetlint/spec"
)

// Bounds on var(), which could otherwise double a value with each level. Past them a value is unknown.
const (
	maxVarDepth    = 64
	maxVarValues   = 1024
	maxVarReadings = 8
)

// state is how much is known of a value.
type state uint8

const (
	known   state = iota
	invalid       // a browser would find an undefined variable or a cycle
	opaque        // it exists, but only the host or a script knows its value
)

// scope is the variables that one element defines. The outermost holds the host's too.
type scope struct {
	styles    *Styles
	parent    *scope
	variables map[string]*variable
	reading   int        // see Readings; -1 in the cascade
	theme     spec.Theme // if set, the scope has the host's variables of this theme alone
}

type variable struct {
	values   []css.Value
	size     int
	state    state
	resolved bool
}

func newScope(styles *Styles, parent *scope) *scope {
	return &scope{styles: styles, parent: parent, variables: map[string]*variable{}, reading: -1}
}

func (s *scope) lookup(name string, depth int) *variable {
	v := s.variables[name]
	for ; v == nil && s.parent != nil; v = s.variables[name] {
		s = s.parent
	}
	if v == nil {
		v = s.outside(name)
		s.variables[name] = v
	}
	if !v.resolved {
		written := v.values
		*v = variable{state: invalid, resolved: true} // what a cycle finds
		v.values, v.state = s.substitute(written, depth+1)
		css.Walk(v.values, func(*css.Value) bool { v.size++; return true })
	}
	return v
}

// outside finds a variable that no element in scope defines.
func (s *scope) outside(name string) *variable {
	own := s.styles.definitions[name]
	if s.reading >= 0 && own != nil {
		return &variable{values: own[min(s.reading, len(own)-1)].Values}
	}
	if s.theme != "" {
		if text, ok := s.styles.Host.Variable(name, s.theme); ok {
			return &variable{values: hostValues(text)}
		}
	} else if values, ok := s.styles.Host.variable(name); ok {
		return &variable{values: values}
	}
	setByScript := slices.ContainsFunc(own, func(d Declaration) bool { // or by a rule that a script has yet to switch on
		return d.Block.Built || len(d.Block.Targets) == 0 && s.styles.main.doc.ByName("script") != nil
	})
	if setByScript || script.HasHole(name) || own == nil && s.styles.Defined(name) {
		return &variable{state: opaque, resolved: true}
	}
	return &variable{state: invalid, resolved: true}
}

// substitute replaces each var() in values.
func (s *scope) substitute(values []css.Value, depth int) ([]css.Value, state) {
	if len(values) == 1 && len(values[0].Args) == 1 && values[0].IsFunction("var") && depth < maxVarDepth {
		v := s.lookup(values[0].Args[0].Text, depth) // the usual case needs no copy
		return v.values, v.state
	}
	room := maxVarValues
	return s.expand(values, depth, &room)
}

func (s *scope) expand(values []css.Value, depth int, room *int) ([]css.Value, state) {
	if !css.HasVar(values) {
		return values, known
	}
	if depth >= maxVarDepth {
		return nil, opaque
	}
	store := s.styles.values
	if store == nil {
		store = arena.Of[css.Value](nil)
	}
	expanded := store.Reserve(len(values))
	for _, value := range values {
		var part []css.Value
		var result state
		if name, fallback, hasFallback := value.Var(); name == "" {
			value.Args, result = s.expand(value.Args, depth+1, room)
			part = []css.Value{splitByTheme(value)}
		} else if v := s.lookup(name, depth); v.state == invalid && hasFallback {
			part, result = s.expand(fallback, depth+1, room)
		} else {
			part, result = v.values, v.state
			*room -= v.size
		}
		if result != known {
			return nil, result
		}
		if *room < 0 {
			return nil, opaque
		}
		expanded = append(store.Grow(expanded, len(part)), part...)
	}
	return expanded, known
}

// Readings yields the values that d can take, whichever definition of its variables
// is in force: the n-th reading uses the n-th definition of each.
// Values that came through a variable have no position in d.
func (s *Styles) Readings(d Declaration) iter.Seq[[]css.Value] {
	return func(yield func([]css.Value) bool) {
		if !d.HasVar {
			yield(d.Values)
			return
		}
		var last []css.Value
		for _, reading := range s.readingScopes() {
			values, result := reading.substitute(d.Values, 0)
			if result == known && len(values) > 0 && (last == nil || css.Format(values) != css.Format(last)) {
				if last = values; !yield(values) {
					return
				}
			}
		}
	}
}

func (s *Styles) readingScopes() []*scope {
	if s.readings == nil {
		count := 1
		for _, own := range s.definitions {
			count = max(count, min(len(own), maxVarReadings))
		}
		for n := range count {
			s.readings = append(s.readings, newScope(s, nil))
			s.readings[n].reading = n
		}
	}
	return s.readings
}

// IsVoid reports whether a declaration names a variable that nothing defines, so that its colour is only inherited.
func (s *Styles) IsVoid(d Declaration) bool {
	return d.Written() && d.HasVar && css.Find(d.Values, func(v *css.Value) bool {
		name, _, hasFallback := v.Var()
		return name != "" && !hasFallback && !s.Defined(name)
	}) != nil
}
