package style

import (
	"slices"

	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
)

// Keyframes holds the declarations in the frames of each @keyframes rule, by the rule's name.
type Keyframes map[string][]css.Declaration

// Keyframes returns the widget's own @keyframes rules. The cascade keeps no names for them,
// so the sheets that have one are read again: ask only when there is something to judge.
func (s *Styles) Keyframes() Keyframes {
	frames, last := Keyframes{}, ""
	for _, b := range s.Sheets {
		if b.Keyframe && b.Source.Value != last {
			last = b.Source.Value
			frames.collect(s.reader.Sheet(s.parse(last).Values))
		}
	}
	return frames
}

func (k Keyframes) collect(rules []css.Rule) {
	for _, r := range rules {
		if r.At != "keyframes" || len(r.Prelude) == 0 {
			k.collect(r.Rules)
			continue
		}
		var declarations []css.Declaration
		for _, frame := range r.Rules {
			declarations = append(declarations, frame.Declarations...)
		}
		k[r.Prelude[0].Text] = declarations[:min(len(declarations), 4*Sample)]
	}
}

// Values returns what the animations that a value of animation or animation-name lists give to a property.
func (k Keyframes) Values(animation []css.Value, property string) (values [][]css.Value) {
	for _, name := range animation[:min(len(animation), Sample)] {
		for _, d := range k[name.Text] {
			if d.Property == property {
				values = append(values, d.Values)
			}
		}
	}
	return values
}

// AnimationLasts reports whether n's animation may go on for ever, or keep its last frame.
func (s *Styles) AnimationLasts(n *markup.Node) bool {
	values := slices.Concat(s.Value(n, "animation"), s.Value(n, "animation-fill-mode"), s.Value(n, "animation-iteration-count"))
	return slices.ContainsFunc(values, func(v css.Value) bool { return v.IsIdent("forwards", "both", "infinite") })
}
