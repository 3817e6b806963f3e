package edit

import (
	"regexp"
	"strings"

	"widgetlint/internal/model/script"
)

// Substitute makes an expression yield a text, which must need no escaping, wherever it yields an old one.
// Its other values stay as they are. The substitutions for one expression can be applied together.
func Substitute(expression *script.Node, old, text string) Edits {
	pattern := "/^" + strings.ReplaceAll(regexp.QuoteMeta(old), "/", `\/`) + "$/"
	if expression == nil || strings.Contains(expression.Code(), pattern) {
		return nil
	}
	at := expression.Span()
	call := Insert(at.End, ".replace("+pattern+",'"+text+"')")
	if expression.Callee() == "replace" {
		return call
	}
	before, after := "String(", ")" // it may be undefined in another state
	if expression.Parent.Kind == script.Assign {
		before, after = "String((", ")??'')" // null resets a style, as only the empty text does too
	}
	return All(Insert(at.Start, before), Insert(at.End, after), call)
}
