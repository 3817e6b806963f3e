package script

import (
	"strings"

	"widgetlint/internal/base/span"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/css"
)

// Style is a value that a script gives to a style property.
type Style struct {
	Property  string // in CSS spelling; "" when Value is a list of declarations
	Value     span.Text
	Target    Target
	Attribute bool // Property is the name of an attribute, which may be no style at all
}

// Target is what a script styles.
type Target uint8

const (
	// Element is an element's own style or attribute.
	Element Target = iota
	// Library is a selection or an option of a chart library that draws SVG or HTML.
	Library
	// Canvas is a drawing context, or Chart.js, which draws on one.
	Canvas
)

// Color is a literal that is a colour.
type Color struct {
	color.Color
	Span    span.Span
	Numeric bool // 0x378add, as 3D libraries take it
}

// findStyle looks at the name at token i for the ways in which scripts set styles.
func (f *finder) findStyle(i int) {
	name := f.Tokens[i].Text
	if !f.IsMember(i) {
		if f.Key(i) != "" {
			f.findOption(i, name)
		}
		return
	}
	if value, ok := f.Assigned(i); ok {
		f.findAssignment(i, name, value)
		return
	}
	switch name {
	case "style":
		if property, ok := f.Literal(One(i + 2)); ok && f.Reads(i+1, "[") {
			if value, ok := f.Assigned(i + 3); ok {
				f.addStyle(cssName(property), value, Element)
			}
		} else if f.Callee(i) == "assign" && f.Reads(i+1, ",", "{") {
			for item := range f.Items(i + 2) {
				if key := f.Key(item.From); key != "" {
					f.addStyle(cssName(key), Range{item.From + 2, item.To}, Element)
				}
			}
		}
		f.findSetter(name, f.Arguments(i), Library)
	case "setProperty", "setAttribute":
		f.findSetter(name, f.Arguments(i), Element)
	case "setAttributeNS":
		if args := f.Arguments(i); len(args) == 3 {
			f.findSetter(name, args[1:], Element)
		}
	case "attr", "css":
		f.findSetter(name, f.Arguments(i), Library)
	case "add", "toggle":
		if args := f.Arguments(i); f.Reads(i-2, "classList") {
			for _, arg := range args {
				f.all.Classes = append(f.all.Classes, f.take(arg)...)
			}
		}
	case "createElement", "createElementNS", "append":
		if args := f.Arguments(i); len(args) > 0 {
			if _, ok := f.Literal(args[len(args)-1]); ok {
				f.all.Elements = append(f.all.Elements, f.Content(args[len(args)-1].From))
			}
		}
	}
}

func (f *finder) findAssignment(i int, name string, value Range) {
	switch owner := f.At(i - 2).Text; {
	case name == "cssText" || name == "style":
		f.addStyle("", value, Element)
	case owner == "style":
		f.addStyle(cssName(name), value, Element)
	case name == "className":
		f.all.Classes = append(f.all.Classes, f.take(value)...)
	case name == "font" || name == "filter":
		f.addStyle(name, value, Canvas)
	case owner == "font" && (name == "weight" || name == "size"):
		f.addStyle("font-"+name, value, Canvas)
	}
}

// findOption reads the font options of chart libraries.
func (f *finder) findOption(i int, key string) {
	value, object := f.Expression(i+2), f.Owner(f.Parent(i))
	switch {
	case f.taken[min(value.From, len(f.taken)-1)]:
	case (key == "weight" || key == "size") && (object == "font" || strings.HasSuffix(object, "Font")):
		f.addStyle("font-"+key, value, Canvas)
	case key == "fontWeight" && f.IsOption(i):
		f.addStyle("font-weight", value, Library)
	}
}

// findSetter reads the arguments of a call such as setAttribute(name, value).
func (f *finder) findSetter(method string, args []Range, target Target) {
	if len(args) < 2 {
		return
	}
	switch name, ok := f.Literal(args[0]); {
	case !ok:
	case name == "class":
		f.all.Classes = append(f.all.Classes, f.take(args[1])...)
	case name == "style":
		f.addStyle("", args[1], target)
	default:
		first := len(f.all.Styles)
		f.addStyle(name, args[1], target)
		for i := range f.all.Styles[first:] {
			f.all.Styles[first+i].Attribute = method == "attr" || strings.HasPrefix(method, "setAttribute")
		}
	}
}

func (f *finder) addStyle(property string, value Range, target Target) {
	switch property {
	case "transform", "x", "y", "cx", "cy", "x1", "y1", "x2", "y2", "d", "points":
		f.all.placesThings = true
	}
	texts := f.take(value)
	if texts == nil && (property == "fill" || strings.HasPrefix(property, "background")) {
		f.all.ComputesBackground = true
	}
	if texts == nil && strings.HasPrefix(property, "--") {
		texts = f.Texts(value) // the variable is defined, whatever its value
	}
	for _, text := range texts {
		f.all.Styles = append(f.all.Styles, Style{Property: property, Value: text, Target: target})
	}
}

// cssName turns "webkitBackdropFilter" into "-webkit-backdrop-filter".
func cssName(property string) string {
	if strings.Contains(property, "-") {
		return property
	}
	var name strings.Builder
	if strings.HasPrefix(property, "webkit") {
		name.WriteByte('-')
	}
	for _, r := range property {
		if 'A' <= r && r <= 'Z' {
			name.WriteByte('-')
			r += 'a' - 'A'
		}
		name.WriteRune(r)
	}
	return name.String()
}

// findColor records the string at token i if it is a colour.
func (f *finder) findColor(i int) {
	const longestColor = 64
	text, ok := f.Literal(One(i))
	if !ok || text == "" || len(text) > longestColor || !f.mayBeColor(i, text) {
		return
	}
	if parsed, _ := css.Parse(text); len(parsed.Values) == 1 {
		if c, ok := color.Literal(&parsed.Values[0]); ok {
			f.all.Colors = append(f.all.Colors, Color{Color: c, Span: f.Content(i).Whole()})
		}
	}
}

// mayBeColor rules out the selector "#add", the ticket "#1042" and the medal "gold".
func (f *finder) mayBeColor(i int, text string) bool {
	switch f.Callee(i) {
	case "querySelector", "querySelectorAll", "select", "selectAll", "closest", "matches", "$":
		return false
	}
	if text[0] == '#' && (len(text) > len("#1042") || strings.Trim(text, "#0123456789") != "") || strings.HasSuffix(text, ")") {
		return true
	}
	if f.Reads(f.Parent(i), "[") {
		i = f.Parent(i)
	}
	owner := strings.ToLower(f.Owner(i))
	// A bare "color: 'blue'" in data is as often the name of a ramp or a class.
	return strings.HasSuffix(owner, "color") && owner != "color" || owner == "fillstyle" || owner == "strokestyle"
}

func (f *finder) findNumericColor(i int) {
	if digits := f.Tokens[i].Text[len("0x"):]; len(digits) == len("rrggbb") {
		c, _ := color.Hex(digits)
		f.all.Colors = append(f.all.Colors, Color{c, f.Span(One(i)), true})
	}
}
