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
	return All(Insert(at.Start, "String("), Insert(at.End, ")"), call) // it may be undefined in another state
}
