package color

import (
	"slices"
	"strings"

	"github.com/lucasb-eyer/go-colorful"
	"github.com/mazznoer/csscolorparser"

	"widgetlint/internal/base/memo"
	"widgetlint/internal/model/css"
)

// Literal reads a hex, named or functional colour that depends on nothing else.
// "transparent" is one; "currentColor" and a function of a variable are not.
func Literal(v *css.Value) (Color, bool) {
	switch v.Kind {
	case css.Hash:
		return Hex(v.Text)
	case css.Ident:
		// The library is slow to reject a name, and also accepts hex digits without "#", such as "bad" and "fade".
		if !v.IsIdent("none", "solid", "inherit", "currentcolor", "context-stroke") &&
			!strings.HasPrefix(v.Text, "--") && strings.Trim(v.Text, "0123456789abcdefABCDEF") != "" {
			named := names.Get(v.Text, func() (named namedColor) {
				named.color, named.exists = parse(v.Text)
				return named
			})
			return named.color, named.exists
		}
	case css.Function:
		switch v.Text {
		case "rgb", "rgba":
			if c, ok := channels(v.Args, 255); ok { // fast path: the library would need the value formatted as text
				return c, true
			}
			fallthrough
		case "hsl", "hsla", "hwb", "lab", "lch", "oklab", "oklch":
			return parse(css.Format([]css.Value{*v}))
		case "color":
			// Wide-gamut spaces are taken for sRGB, which is near enough to name a role or a ramp.
			if len(v.Args) > 3 && v.Args[0].IsIdent("srgb", "display-p3", "a98-rgb", "prophoto-rgb", "rec2020") {
				return channels(v.Args[1:], 1)
			}
		}
	}
	return Transparent, false
}

type namedColor struct {
	color  Color
	exists bool
}

var names memo.ByName[namedColor]

// Hex reads 3, 4, 6 or 8 hex digits, with or without "#".
func Hex(digits string) (Color, bool) {
	digits = strings.TrimPrefix(digits, "#")
	var n uint32
	for i := range len(digits) {
		switch c := digits[i]; {
		case '0' <= c && c <= '9':
			n = n<<4 | uint32(c-'0')
		case 'a' <= c|0x20 && c|0x20 <= 'f':
			n = n<<4 | uint32(c|0x20-'a'+10)
		default:
			return Transparent, false
		}
	}
	switch len(digits) {
	case 3:
		n = n<<4 | 0xf
		fallthrough
	case 4:
		return RGBA(uint8(n>>12)*17, uint8(n>>8&15)*17, uint8(n>>4&15)*17, uint8(n&15)*17), true
	case 6:
		n = n<<8 | 0xff
		fallthrough
	case 8:
		return Color(n), true
	}
	return Transparent, false
}

func parse(text string) (Color, bool) {
	c, err := csscolorparser.Parse(text)
	r, g, b, a := c.Clamp().RGBA255()
	return RGBA(r, g, b, a), err == nil
}

// channels reads red, green and blue on a scale up to full, then an optional alpha.
func channels(args []css.Value, full float64) (Color, bool) {
	parts, n := [4]float64{3: 1}, 0
	for i := range args {
		switch v := &args[i]; {
		case v.Kind == css.Delim:
			continue
		case n == 4:
			return Transparent, false
		case v.Kind == css.Percentage:
			parts[n] = v.Number / 100
		case v.Kind == css.Number && n == 3:
			parts[n] = v.Number
		case v.Kind == css.Number:
			parts[n] = v.Number / full
		default:
			return Transparent, false
		}
		n++
	}
	return RGBA(toByte(parts[0]), toByte(parts[1]), toByte(parts[2]), toByte(parts[3])), n >= 3
}

func toByte(share float64) uint8 {
	if !(share > 0) {
		return 0
	} else if share > 1 {
		return 255
	}
	return uint8(255*share + .5)
}

// Mix evaluates the arguments of color-mix(), with operand giving the value of each colour.
// OkLab and OkLch stand in for the spaces other than sRGB, from which they differ little for a tint or a shade.
func Mix(args []css.Value, operand func(*css.Value) (Color, bool)) (Color, bool) {
	parts := slices.Collect(css.Split(args))
	if len(parts) != 3 || len(parts[0]) < 2 {
		return Transparent, false
	}
	var colors [2]Color
	shares := [2]float64{-1, -1}
	for i, part := range parts[1:] {
		ok := false
		for j := range part {
			if part[j].Kind == css.Percentage {
				shares[i] = part[j].Number / 100
			} else {
				colors[i], ok = operand(&part[j])
			}
		}
		if !ok {
			return Transparent, false
		}
	}
	switch {
	case shares[0] < 0 && shares[1] < 0:
		shares = [2]float64{.5, .5}
	case shares[0] < 0:
		shares[0] = 1 - shares[1]
	case shares[1] < 0:
		shares[1] = 1 - shares[0]
	}
	first, second := shares[0]*colors[0].Alpha(), shares[1]*colors[1].Alpha()
	if first+second <= 0 {
		return Transparent, true
	}
	blend := colorful.Color.BlendOkLab
	if space := &parts[0][1]; space.IsIdent("srgb") {
		blend = colorful.Color.BlendRgb
	} else if space.IsIdent("oklch", "lch", "hsl", "hwb") && colors[0].Look().Chromatic() && colors[1].Look().Chromatic() {
		blend = colorful.Color.BlendOkLch
	}
	r, g, b := blend(colors[0].colorful(), colors[1].colorful(), second/(first+second)).Clamped().RGB255()
	return RGBA(r, g, b, toByte((first+second)/max(shares[0]+shares[1], 1))), true
}
