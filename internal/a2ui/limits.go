package a2ui

import "widgetlint/internal/input/jsontree"

// The limits of A2UI's own validators, which no schema states.
const (
	// MaxDepth is how far a value may lie below its message, and a component below the root.
	MaxDepth = 50
	// MaxCallDepth is how many function calls may be nested before 1.0.
	MaxCallDepth = 5
)

// checkLimits rejects what the validators do anywhere in a message, even in its data: a value that
// is nested too deeply, and a string under "path" that is no JSON pointer. calls counts those around v.
func (r *reader) checkLimits(m *Message, v *jsontree.Value, depth, calls int, inData bool) {
	if depth > MaxDepth {
		r.rejectOnce(m, v, TooDeep)
		return
	}
	isCall := m.Protocol.LimitsCalls && v.Get("call") != nil && v.Get("args") != nil
	if isCall && calls == MaxCallDepth {
		r.rejectOnce(m, v, CallsTooDeep)
	}
	for _, item := range v.Items {
		r.checkLimits(m, item, depth+1, calls, inData)
	}
	for _, member := range v.Members {
		key, value, inner := member.Key, member.Value, calls
		if value == nil {
			continue
		}
		if isCall && key == "args" {
			inner++
		}
		if (key == "path" || key == m.Protocol.PathKey) && m.settled(value) {
			r.checkPointer(m.at(value), value.Str(), inData)
		}
		isData := v == m.payload && (key == "value" || key == "data" || key == "dataModel")
		r.checkLimits(m, value, depth+1, inner, inData || isData)
	}
}

// rejectOnce points at the start of a value, unless the message has just been rejected for the same.
func (r *reader) rejectOnce(m *Message, v *jsontree.Value, kind RejectionKind) {
	if last := len(r.Rejections) - 1; last < 0 || r.Rejections[last].Message != m || r.Rejections[last].Kind != kind {
		at := m.at(v)
		at.Span.End = at.Span.Start + 1
		r.reject(Rejection{Site: at, Kind: kind})
	}
}

// TooDeep returns the first reference that puts a component more than [MaxDepth] levels below the root.
// As in the validators, a component with several parents counts where it is first reached.
func (s *Surface) TooDeep() (child Child, found bool) {
	if s.lifeInDoubt || len(s.components) <= MaxDepth {
		return child, false
	}
	seen := map[*Component]bool{}
	var descend func(c *Component, depth int) bool
	descend = func(c *Component, depth int) bool {
		if c == nil || seen[c] {
			return false
		}
		if seen[c] = true; depth > MaxDepth {
			return true
		}
		for _, child = range c.children {
			if descend(s.components[child.ID], depth+1) {
				return true
			}
		}
		return false
	}
	found = descend(s.components[s.Root], 0)
	return child, found
}
