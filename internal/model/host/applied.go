package host

import (
	"net/url"
	"slices"
	"strings"

	"widgetlint/internal/input"
	"widgetlint/internal/model"
	"widgetlint/internal/model/script"
	"widgetlint/spec"
)

// NeverApplies reports whether a document surely never applies a host's optional variables.
// A fragment may be put into a page that does.
func NeverApplies(w *model.Widget) bool {
	return !w.Unfinished && (w.WholePage() || w.Carrier == input.Resource) && !w.Template() && !mayApplyVariables(w)
}

// mayApplyVariables looks for the helpers of the MCP Apps SDK, for code that reads styles.variables
// from the host's context itself, and for code that cannot be seen. Both signs survive bundling and JSX.
func mayApplyVariables(w *model.Widget) bool {
	for n := range w.ByName("script") {
		code, address := n.Code().Value, script.Address(n)
		if strings.Contains(code, "HostStyle") || strings.Contains(code, "styles") && strings.Contains(code, "variables") ||
			address != nil && !isLibrary(address.Value.Value) {
			return true
		}
	}
	for s, i := range w.Scripts().Names("import", "from") {
		if s.Reads(i, "import", "(") {
			i++
		}
		specifier, ok := s.Literal(script.One(i + 1))
		if ok && (strings.Contains(specifier, "//") || strings.IndexAny(specifier, "./") == 0) && !isLibrary(specifier) {
			return true
		}
	}
	return false
}

// isLibrary tells a package on a public CDN, which does nothing until it is called, from the application's own code.
func isLibrary(address string) bool {
	u, err := url.Parse(address)
	return err == nil && spec.Matches(spec.AnyHost().Sandbox.ScriptOrigins, u.Hostname()) && !strings.HasPrefix(u.Path, "/gh/")
}

// FollowsScheme reports whether a document has some means of its own to follow the theme.
func FollowsScheme(w *model.Widget) bool {
	code := strings.ToLower(w.Code)
	return slices.ContainsFunc([]string{"color-scheme", "data-theme", ".theme", ".dark"}, func(sign string) bool {
		return strings.Contains(code, sign)
	})
}
