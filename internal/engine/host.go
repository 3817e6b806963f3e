package engine

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"

	"widgetlint/internal/base/memo"
	"widgetlint/internal/base/nearest"
	"widgetlint/internal/input"
	"widgetlint/internal/model"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/host"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// For returns the engine that judges a widget: e, or e with the host as the widget will find it.
func (e *Engine) For(w *input.Widget, m *model.Widget) *Engine {
	e = e.forIntendedHost(w, m)
	if !e.Host.OptionalVariables || e.Host.Unapplied || !host.NeverApplies(m) {
		return e
	}
	other := *e
	other.Host = e.Host.WithoutVariables(host.FollowsScheme(m))
	other.Themes = slices.DeleteFunc(slices.Clone(e.Themes), func(theme spec.Theme) bool {
		return len(e.Themes) > 1 && !slices.Contains(other.Host.Themes, theme)
	})
	return &other
}

// forIntendedHost returns e, or e with another host if the widget is plainly written for that one.
// Only a host that recognizes others gives way, and the generic one to any carrier's.
func (e *Engine) forIntendedHost(w *input.Widget, m *model.Widget) *Engine {
	name := ""
	if e.Host.Name == spec.DefaultHost {
		name = w.Host
	}
	if name == "" && len(e.Host.Recognizes) > 0 {
		name = e.recognize(m)
	}
	if name == "" {
		return e
	}
	other := *e
	if name != w.Host {
		other.named = e.Host
	}
	other.Host = builtInHosts.Get(name, func() *style.Host {
		h, _ := host.Open(nil, name) // the names are checked, and the profiles are embedded
		return h
	})
	other.Themes = other.Host.Themes
	return &other
}

var builtInHosts memo.Table[string, *style.Host]

// recognize returns the host that has all the variables which the widget needs, and spells out one that e's host lacks.
func (e *Engine) recognize(m *model.Widget) string {
	styles := m.Styles()
	if !slices.ContainsFunc(styles.WithFunctions, styles.IsVoid) {
		return ""
	}
	var needed []string
	for _, d := range styles.WithFunctions {
		if !d.HasVar || !d.Written() {
			continue
		}
		css.Walk(d.Values, func(v *css.Value) bool {
			if name, _, hasFallback := v.Var(); name != "" && !hasFallback && styles.Definitions(name) == nil {
				needed = append(needed, name)
			}
			return true
		})
	}
	for _, name := range e.Host.Recognizes {
		other, _ := spec.LoadHost(name)
		isSign := func(variable string) bool { return other.Variables[variable] != "" && !e.Host.Defines(variable) }
		isForeign := func(variable string) bool {
			return !other.Defines(variable) && (e.Host.Defines(variable) || !isTypoOf(variable, other))
		}
		if slices.ContainsFunc(needed, isSign) && !slices.ContainsFunc(needed, isForeign) {
			return name
		}
	}
	return ""
}

func isTypoOf(variable string, h *spec.Host) bool {
	_, distance := nearest.Name(variable, slices.Sorted(maps.Keys(h.Variables)))
	return distance <= 2 && len(variable) >= len("--text") // any two shorter names are that near
}

// sandboxFor returns a host's sandbox, opened to the origins that a widget's carrier declares.
func sandboxFor(sandbox spec.Sandbox, w *input.Widget) spec.Sandbox {
	declared := w.Origins
	if declared == nil || w.Carrier == input.Call && !sandbox.NetOrigins {
		return sandbox
	}
	resource := hostNames(declared.Resource)
	for _, origins := range []*[]string{&sandbox.ScriptOrigins, &sandbox.StyleOrigins, &sandbox.ImageOrigins, &sandbox.FontOrigins} {
		*origins = slices.Concat(*origins, resource)
	}
	sandbox.ConnectOrigins = slices.Concat(sandbox.ConnectOrigins, hostNames(declared.Connect))
	return sandbox
}

// hostNames returns "*.example.com" for "https://*.example.com:8443/".
func hostNames(origins []string) (names []string) {
	for _, origin := range origins {
		if !strings.Contains(origin, "//") {
			origin = "//" + origin
		}
		if u, err := url.Parse(origin); err == nil && u.Hostname() != "" {
			names = append(names, strings.ToLower(u.Hostname()))
		}
	}
	return names
}

// NamedHost returns the host that the user or the carrier named. It differs from p.Host only if that is assumed.
func (p *Pass) NamedHost() *style.Host { return cmp.Or(p.engine.named, p.Host) }

// serverDataDoubt says that a widget reads data which a run does not have, or returns "".
func (e *Engine) serverDataDoubt(m *model.Widget) string {
	for _, name := range e.Host.Sandbox.ServerData {
		for _, s := range m.Scripts().All {
			if strings.Contains(strings.ReplaceAll(s.Source.Value, "?.", "."), name) {
				return "a script uses " + name + ", whose data only the host's server has"
			}
		}
	}
	return ""
}
