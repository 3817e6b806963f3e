package eval

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"widgetlint/internal/model/script"
)

// JavaScript's conversions between primitives, which differ from Go's in their details.

// String returns v as JavaScript would write it, with a hole for what is not known.
func (v value) String() string {
	switch v.kind {
	case text:
		return v.text.String()
	case number:
		if size := math.Abs(v.number); size == 0 {
			return "0"
		} else if 1e-6 <= size && size < 1e21 { // the others take an exponent
			return strconv.FormatFloat(v.number, 'f', -1, 64)
		}
	case boolean:
		return strconv.FormatBool(v.number != 0)
	}
	return script.Hole
}

// toNumber reports false for what is not known, and for a text that is not a decimal number.
func (v value) toNumber() (float64, bool) {
	if v.kind == text {
		s := trimSpace(v.String())
		if strings.Trim(s, "0123456789+-.eE") != "" { // Go also reads "inf" and "1_000"
			return 0, false
		}
		x, err := strconv.ParseFloat(s, 64)
		return x, err == nil
	}
	return v.number, v.kind == number || v.kind == boolean
}

// toIndex returns the place in a list that v names as a key.
func (v value) toIndex() (int, bool) {
	if v.kind == text {
		return parseIndex(v.String())
	}
	return int(v.number), v.kind == number && 0 <= v.number && v.number <= math.MaxInt32 && v.number == math.Trunc(v.number)
}

func parseIndex(key string) (int, bool) {
	if key == "" || key[0] < '0' || key[0] > '9' || key[0] == '0' && key != "0" {
		return 0, false
	}
	i, err := strconv.ParseInt(key, 10, 32)
	return int(i), err == nil
}

func isSpace(r rune) bool { return r == '\ufeff' || unicode.IsSpace(r) && r != '\u0085' }

func trimSpace(s string) string { return strings.TrimFunc(s, isSpace) }

// codeUnits returns what a text's length counts, and what texts are ordered by.
func codeUnits(s string) []uint16 { return utf16.Encode([]rune(s)) }

// toFixed rounds the exact value of x, and a tie away from zero.
func toFixed(x float64, digits int) string {
	size := math.Abs(x)
	if math.Mod(math.Ldexp(size, digits+1), 2) == 1 { // a tie, which Go would round to even
		return signIf(x < 0) + roundDecimal(strconv.FormatFloat(size, 'f', digits+1, 64), digits)
	}
	return signIf(x < 0) + strconv.FormatFloat(size, 'f', digits, 64)
}

// withCommas writes a number as toLocaleString does in English. That rounds the number's shortest form.
func withCommas(x float64) string {
	whole, fraction, _ := strings.Cut(roundDecimal(strconv.FormatFloat(math.Abs(x), 'f', -1, 64), 3), ".")
	for i := len(whole) - 3; i > 0; i -= 3 {
		whole = whole[:i] + "," + whole[i:]
	}
	return signIf(math.Signbit(x)) + whole + strings.TrimRight("."+fraction, "0.")
}

// roundDecimal shortens an unsigned decimal to at most some digits after the point. A half rounds up.
func roundDecimal(s string, digits int) string {
	point := strings.IndexByte(s, '.')
	end := point + 1 + digits
	if point < 0 || end >= len(s) {
		return s
	}
	kept, carries := []byte(strings.TrimSuffix(s[:end], ".")), s[end] >= '5'
	for i, digit := range slices.Backward(kept) {
		if carries && digit != '.' {
			kept[i], carries = '0'+(digit-'0'+1)%10, digit == '9'
		}
	}
	if carries {
		return "1" + string(kept)
	}
	return string(kept)
}

func signIf(negative bool) string {
	if negative {
		return "-"
	}
	return ""
}

// sameScalar compares two known primitives as === does.
func sameScalar(a, b value) bool {
	if a.kind == text && b.kind == text {
		return a.text.size == b.text.size && a.String() == b.String()
	}
	return a.kind == b.kind && a.number == b.number && a.name() == b.name()
}
