package model

import (
	"slices"
	"strings"

	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/style"
)

// How to tell a widget from the other HTML and SVG in a repository.

// WholePage reports whether the code is an HTML document, which is probably no widget at all.
func (w *Widget) WholePage() bool { return len(w.Doc.PageTags) > 0 }

// Image returns the <svg> of a widget that could be shown as an image file, without any host. It is nil for any other.
func (w *Widget) Image() *markup.Node {
	root := w.Doc.First()
	if root == nil || root.Name != "svg" || root.Next != nil || root.Attr("xmlns") == nil {
		return nil
	}
	return root
}

// Artwork reports whether the code is a logo or an icon: an image file that
// is not sized for the chat's column, is no diagram, and uses nothing of the host's.
func (w *Widget) Artwork() bool {
	const mostLabels = 3 // a name and a tagline
	root := w.Doc.First()
	if w.Carrier.Envelope() || root == nil || root.Name != "svg" || root.Next != nil || len(w.Scenes()) == 0 {
		return false
	}
	s := w.Scenes()[0]
	forColumn := s.HasViewBox && s.View.Width() == float64(w.env.Width) || root.Get("width") == "100%" && w.Image() == nil
	return !forColumn && len(s.Labels) <= mostLabels && (len(s.Nodes) < 2 || len(s.Connectors) == 0) && !w.UsesHost()
}

// UsesHost reports whether the code relies on the host's colours, classes or bridge.
// Names that an ordinary site may have too, such as --border and font-bold, do not count.
func (w *Widget) UsesHost() bool {
	styles := w.Styles()
	for n := range w.Elements() {
		if slices.ContainsFunc(n.Classes, func(class string) bool { return w.isHostClass(n, class) && !styles.OwnClass(class) }) {
			return true
		}
	}
	isHostColor := func(v *css.Value) bool {
		name, _, _ := v.Var()
		compound := strings.Contains(strings.TrimPrefix(name, "--"), "-")
		return compound && styles.Definitions(name) == nil && w.env.Host.VariableColor(name, w.env.Theme()).A() > 0
	}
	if slices.ContainsFunc(styles.WithFunctions, func(d style.Declaration) bool {
		return d.HasVar && d.Written() && css.Find(d.Values, isHostColor) != nil
	}) {
		return true
	}
	for range w.Scripts().Globals(w.env.Host.Sandbox.Globals()...) {
		return true
	}
	return false
}

func (w *Widget) isHostClass(n *markup.Node, class string) bool {
	if n.Space == markup.SVG && (w.env.Host.RampOf(class) != "" || w.env.Host.Diagram.Has(class)) {
		return true
	}
	// Two-word names such as text-danger are Bootstrap's too.
	return strings.Count(class, "-") > 1 && strings.Contains(string(w.env.Host.Classes[class]), "var(")
}
