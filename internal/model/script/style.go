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
	Direct  bool // it is assigned to a property, or is an option in a call, so no script gets it back
	Numeric bool // 0x378add, as 3D libraries take it
}

func (f *finder) findAssignment(target, value *Node) {
	if target.Kind != Member && target.Kind != Index {
		return
	}
	name, owner := target.Name, target.Kids[0]
	if target.Kind == Index {
		name, _ = target.Kids[1].Literal()
	}
	switch {
	case name == "":
	case name == "cssText" || name == "style":
		f.addStyle("", value, Element)
	case owner.Name == "style" || owner.Resolve().Path("style"):
		f.addStyle(CSSName(name), value, Element)
	case name == "className":
		f.all.Classes = append(f.all.Classes, take(value)...)
	case name == "font" || name == "filter":
		f.addStyle(name, value, Canvas)
	case owner.Name == "font" && (name == "weight" || name == "size"):
		f.addStyle("font-"+name, value, Canvas)
	}
}

func (f *finder) findCall(call *Node) {
	if call.Kids[0].Kind != Member {
		return
	}
	switch method, args := call.Callee(), call.Args(); method {
	case "assign":
		if call.Arg(0).Name == "style" && call.Arg(1).Kind == Object {
			for _, p := range call.Arg(1).Kids {
				if p.Kind == Property && p.Name != "" {
					f.addStyle(CSSName(p.Name), p.Kids[1], Element)
				}
			}
		}
	case "setProperty", "setAttribute":
		f.findSetter(method, args, Element)
	case "setAttributeNS":
		if len(args) == 3 {
			f.findSetter(method, args[1:], Element)
		}
	case "style", "attr", "css":
		f.findSetter(method, args, Library)
	case "add", "toggle":
		for i := 0; i < len(args) && call.Receiver().Name == "classList"; i++ {
			f.all.Classes = append(f.all.Classes, take(args[i])...)
		}
	case "createElement", "createElementNS", "append":
		if name := call.Last(); name.Kind == String {
			f.all.Elements = append(f.all.Elements, name.Script.Content(name.From))
		}
	}
}

// findOption reads the font options of chart libraries.
func (f *finder) findOption(p *Node) {
	switch key, value := p.Name, p.Kids[1]; {
	case key != "weight" && key != "size" && key != "fontWeight" || value.Kind == Empty || value.token().taken:
	case key == "fontWeight":
		if p.isOption() {
			f.addStyle("font-weight", value, Library)
		}
	case p.Parent.Owner().Name == "font" || strings.HasSuffix(p.Parent.Owner().Name, "Font"):
		f.addStyle("font-"+key, value, Canvas)
	}
}

// findSetter reads the arguments of a call such as setAttribute(name, value).
func (f *finder) findSetter(method string, args []*Node, target Target) {
	if len(args) < 2 {
		return
	}
	switch name, ok := args[0].Literal(); {
	case !ok:
	case name == "class":
		f.all.Classes = append(f.all.Classes, take(args[1])...)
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

func (f *finder) addStyle(property string, value *Node, target Target) {
	switch property {
	case "transform", "x", "y", "cx", "cy", "x1", "y1", "x2", "y2", "d", "points":
		f.all.placesThings = true
	}
	if value.Kind == Function { // its colours reach an element, so they are no canvas's
		for _, result := range value.Results() {
			take(result)
		}
	}
	texts := take(value)
	if texts == nil && (property == "fill" || strings.HasPrefix(property, "background")) {
		f.all.ComputesBackground = true
	}
	if texts == nil && strings.HasPrefix(property, "--") {
		texts = value.Texts() // the variable is defined, whatever its value
	}
	for _, text := range texts {
		f.all.Styles = append(f.all.Styles, Style{Property: property, Value: text, Target: target})
	}
}

// CSSName turns "webkitBackdropFilter" into "-webkit-backdrop-filter".
func CSSName(property string) string {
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

// findColor records a string if it is a colour.
func (f *finder) findColor(n *Node) {
	const longestColor = 64
	text, ok := n.Literal()
	f.all.MaySpellColors = f.all.MaySpellColors || len(text) == len("#333") && text[0] == '#'
	if !ok || text == "" || len(text) > longestColor || !mayBeColor(n, text) {
		return
	}
	if parsed, _ := css.NewReader(n.Script.Node.Doc.Arena).Parse(text); len(parsed.Values) == 1 {
		if c, ok := color.Literal(&parsed.Values[0]); ok {
			f.all.MaySpellColors = true
			f.all.Colors = append(f.all.Colors, Color{Color: c, Span: n.Script.Content(n.From).Whole(), Direct: isDirect(n)})
		}
	}
}

// mayBeColor rules out the selector "#add", the ticket "#1042" and the medal "gold".
func mayBeColor(n *Node, text string) bool {
	switch n.ArgumentOf().Callee() {
	case "querySelector", "querySelectorAll", "select", "selectAll", "closest", "matches", "$":
		return false
	}
	if text[0] == '#' && (len(text) > len("#1042") || strings.Trim(text, "#0123456789") != "") || strings.HasSuffix(text, ")") {
		return true
	}
	// A bare "color: 'blue'" in data is as often the name of a ramp or a class.
	owner := keyOf(n)
	return len(owner) >= len("color") && (len(owner) > len("color") || text[0] == '#') && strings.EqualFold(owner[len(owner)-len("color"):], "color") ||
		owner == "fillStyle" || owner == "strokeStyle"
}

func isDirect(n *Node) bool {
	if n.Parent.Kind == Assign {
		return n.Parent.Kids[0].Kind == Member
	}
	for n.Parent.Kind == Property || n.Parent.Kind == Object || n.Parent.Kind == Array {
		n = n.Parent
	}
	return n.ArgumentOf().Callee() == "Chart"
}

func keyOf(n *Node) string {
	if n.Parent.Kind == Array {
		n = n.Parent
	}
	return n.Owner().Name
}

func (f *finder) findNumericColor(n *Node) {
	if digits := n.token().Text[len("0x"):]; len(digits) == len("rrggbb") {
		c, _ := color.Hex(digits)
		f.all.Colors = append(f.all.Colors, Color{Color: c, Span: n.Span(), Numeric: true})
	}
}
