package jsontree

import (
	"iter"
	"sort"
	"strconv"
	"strings"
)

// Step leads from an array or an object to one of its values.
type Step struct {
	Key   string // or the index, in digits
	Value *Value
}

// StepsTo returns the way from v to the value, or the member's key, that starts at an offset.
func (v *Value) StepsTo(offset int) (steps []Step) {
	for v != nil && v.Start < offset {
		item := sort.Search(len(v.Items), func(i int) bool { return v.Items[i].End > offset })
		member := sort.Search(len(v.Members), func(i int) bool { return v.Members[i].Value.End > offset })
		switch {
		case item < len(v.Items) && v.Items[item].Start <= offset:
			steps = append(steps, Step{strconv.Itoa(item), v.Items[item]})
		case member < len(v.Members) && v.Members[member].KeySpan.Start <= offset:
			steps = append(steps, Step{v.Members[member].Key, v.Members[member].Value})
		default:
			return steps
		}
		v = steps[len(steps)-1].Value
	}
	return steps
}

// Pointer writes steps as a JSON pointer (RFC 6901).
func Pointer(steps []Step) string {
	var b strings.Builder
	for _, step := range steps {
		b.WriteString("/" + strings.ReplaceAll(strings.ReplaceAll(step.Key, "~", "~0"), "/", "~1"))
	}
	return b.String()
}

// PointerKeys returns the keys that a JSON pointer names, without the empty ones.
func PointerKeys(pointer string) (keys []string) {
	for key := range strings.SplitSeq(pointer, "/") {
		if key != "" {
			keys = append(keys, strings.ReplaceAll(strings.ReplaceAll(key, "~1", "/"), "~0", "~"))
		}
	}
	return keys
}

// At returns the value at a JSON pointer, or nil.
func (v *Value) At(pointer string) *Value {
	for _, key := range PointerKeys(pointer) {
		if i, err := strconv.Atoi(key); err == nil && v.Is(Array) && 0 <= i && i < len(v.Items) {
			v = v.Items[i]
		} else {
			v = v.Get(key)
		}
	}
	return v
}

// All yields v and every value in it, in the order of the text, each with its key if it has one.
func (v *Value) All() iter.Seq2[string, *Value] {
	return func(yield func(string, *Value) bool) { v.all("", yield) }
}

func (v *Value) all(key string, yield func(string, *Value) bool) bool {
	if !yield(key, v) {
		return false
	}
	for _, item := range v.Items {
		if !item.all("", yield) {
			return false
		}
	}
	for _, m := range v.Members {
		if !m.Value.all(m.Key, yield) {
			return false
		}
	}
	return true
}
