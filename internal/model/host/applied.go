package host

import (
	"net/url"
	"slices"
	"strings"

	"widgetlint/internal/input"
	"widgetlint/internal/model"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/script"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// MissesVariables reports whether a document refers to a host's optional variables, and surely never applies them.
// A fragment may be put into a page that does.
func MissesVariables(w *model.Widget, h *style.Host) bool {
	if w.Unfinished || !w.WholePage() && w.Carrier != input.Resource || w.Template() || mayApplyVariables(w) {
		return false
	}
	isHosts := func(v *css.Value) bool {
		name, _, _ := v.Var()
		return name != "" && h.Defines(name)
	}
	return slices.ContainsFunc(w.Styles().All, func(d style.Declaration) bool {
		return d.HasVar && d.Written() && css.Find(d.Values, isHosts) != nil
	})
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

// FollowsScheme reports whether a document names color-scheme: as a property, in a <meta> or in a media query.
func FollowsScheme(w *model.Widget) bool {
	return strings.Contains(strings.ToLower(w.Code), "color-scheme")
}
