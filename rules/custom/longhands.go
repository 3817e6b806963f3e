package custom

import (
	"slices"
	"strings"
	"sync"

	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/style"
)

// shorthand is a property that sets others. Logical properties are taken as in a text that runs from left to right.
type shorthand struct {
	longhands []string
	// positional says that its values are one to a longhand, as in "margin: 0 4px".
	positional bool
}

var shorthands = sync.OnceValue(func() map[string]shorthand {
	all := map[string]shorthand{}
	add := func(name string, positional bool, pattern, words string) {
		s := shorthand{all[name].longhands, positional}
		for word := range strings.FieldsSeq(words) {
			s.longhands = append(s.longhands, strings.Replace(pattern, "*", word, 1))
		}
		all[name] = s
	}
	for suffix, sides := range map[string]string{
		"": "top right bottom left", "-top": "top", "-right": "right", "-bottom": "bottom", "-left": "left",
		"-block": "top bottom", "-block-start": "top", "-block-end": "bottom",
		"-inline": "left right", "-inline-start": "left", "-inline-end": "right",
	} {
		add("margin"+suffix, true, "margin-*", sides)
		add("padding"+suffix, true, "padding-*", sides)
		add("inset"+suffix, true, "*", sides)
		for _, aspect := range []string{"-width", "-style", "-color"} {
			add("border"+suffix+aspect, true, "border-*"+aspect, sides)
			add("border"+suffix, false, "border-*"+aspect, sides)
		}
	}
	for logical, corners := range map[string]string{
		"": "top-left top-right bottom-right bottom-left", "-start-start": "top-left", "-start-end": "top-right",
		"-end-start": "bottom-left", "-end-end": "bottom-right",
	} {
		add("border"+logical+"-radius", true, "border-*-radius", corners)
	}
	add("gap", true, "*-gap", "row column")
	add("overflow", true, "overflow-*", "x y")
	for name, words := range map[string]string{
		"outline": "width style color", "column-rule": "width style color", "text-decoration": "line style color thickness",
		"background": "color image position size repeat attachment origin clip", "font": "style variant weight stretch size family",
		"flex": "grow shrink basis", "list-style": "type position image", "marker": "start mid end",
		"transition": "property duration timing-function delay", "grid-template": "rows columns areas",
		"animation": "name duration timing-function delay iteration-count direction fill-mode play-state",
	} {
		add(name, false, name+"-*", words)
	}
	return all
})

func longhandsOf(property string) []string {
	if s, ok := shorthands()[property]; ok {
		return s.longhands
	}
	return []string{property}
}

// valuesFor returns the parts of a shorthand's value that set one of its longhands, as far as they can be told.
func valuesFor(d style.Declaration, longhand string, on *style.Computed) (parts [][]css.Value) {
	if s := shorthands()[d.Property]; s.positional {
		for rest := d.Values; len(rest) > 0; { // a radius may have a second list after "/"
			end := slices.IndexFunc(rest, func(v css.Value) bool { return v.IsDelim("/") })
			if end < 0 {
				end = len(rest)
			}
			i := slices.Index(s.longhands, longhand)
			for i > 0 && i >= end { // a side that is left out is like the opposite one
				i = max(i-2, 0)
			}
			parts, rest = append(parts, rest[i:i+1]), rest[min(end+1, len(rest)):]
		}
		return parts
	}
	if font := style.SplitFont(d.Values); longhand == "font-family" && len(font.Family) > 0 {
		return append(parts, font.Family)
	}
	for i := range d.Values {
		if aspect := aspectOf(d, i, on); aspect != "" && strings.HasSuffix(longhand, "-"+aspect) {
			parts = append(parts, d.Values[i:i+1])
		}
	}
	return parts
}

// aspectOf returns the last word of the longhand that one of a shorthand's values sets, or "".
func aspectOf(d style.Declaration, i int, on *style.Computed) string {
	if d.Property == "font" {
		switch font, v := style.SplitFont(d.Values), &d.Values[i]; {
		case v == font.Size:
			return "size"
		case v == font.Weight:
			return "weight"
		case v.IsIdent("italic", "oblique"):
			return "style"
		}
		return ""
	}
	resolved, _ := on.Substitute(d.Values[i : i+1])
	if len(resolved) != 1 {
		return ""
	}
	switch v := &resolved[0]; {
	case v.Kind == css.URL, style.IsGradient(v):
		return "image"
	case v.IsIdent("underline", "overline", "line-through"):
		return "line"
	case v.IsIdent("none", "hidden", "solid", "dashed", "dotted", "double", "groove", "ridge", "inset", "outset", "wavy"):
		return "style"
	case v.Numeric(), v.IsFunction("calc"), v.IsIdent("thin", "medium", "thick"):
		return "width"
	}
	if colors, known := on.ColorsIn(resolved); colors != nil || !known {
		return "color"
	}
	return ""
}

// inherits reports whether n takes a longhand from its parent where no declaration sets it.
func inherits(n *markup.Node, longhand string) bool {
	switch family, _, _ := strings.Cut(longhand, "-"); {
	case n.IsControl(): // the browser has values of its own for these
		return false
	case longhand == "color":
		return n.Name != "a" || n.Href() == nil
	case family == "font":
		return longhand == "font-family" || !n.Is("h1", "h2", "h3", "h4", "b", "strong", "th", "em", "i")
	case family == "fill", family == "stroke", family == "marker":
		return n.Space == markup.SVG
	}
	return slices.Contains([]string{
		"line-height", "letter-spacing", "word-spacing", "text-align", "text-anchor", "text-transform", "text-indent", "text-shadow",
		"white-space", "word-break", "overflow-wrap", "cursor", "visibility", "direction", "list-style-type",
	}, longhand)
}
