// Package gate says whether a part of a widget may change, and if not, why. Rules, planners and the fixer all ask it,
// and have no such policy of their own. It goes by the widget as it is; what a change turns out to do is for the harm check.
package gate

import (
	"slices"
	"sort"

	"widgetlint/internal/base/span"
	"widgetlint/internal/input"
	"widgetlint/internal/model"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/scene"
	"widgetlint/internal/model/style"
)

// Reason says why a fix is withheld, in words that follow "not fixed:". It is "" if the change may be made.
type Reason string

// The reasons that others act on.
const (
	Unfinished  Reason = "the input is unfinished"
	UnknownPair Reason = "what this colour is seen with is not known"
	Spoiler     Reason = "it hides a spoiler"
	ScriptReads Reason = "a script reads this value"
	ScriptNames Reason = "a script names this element"
)

// Gate answers for one version of a widget.
type Gate struct {
	w        *model.Widget
	from     *input.Widget
	asked    bool
	whole    Reason      // that holds for all of the widget
	unparsed []span.Span // the scripts that do not parse
	colorUse *colorUse
}

// New returns the gate of a widget that came from some input.
func New(w *model.Widget, from *input.Widget) Gate { return Gate{w: w, from: from} }

// Text reports on a part of the code.
func (g *Gate) Text(at span.Span) Reason {
	if !g.asked {
		g.asked, g.whole = true, g.widget()
		for _, s := range g.w.Scripts().All {
			if s.Syntax().Error != nil {
				g.unparsed = append(g.unparsed, s.Source.Whole())
			}
		}
	}
	i := sort.Search(len(g.unparsed), func(i int) bool { return g.unparsed[i].End > at.Start })
	if g.whole == "" && i < len(g.unparsed) && g.unparsed[i].Start < at.End {
		return "the script does not parse, so what it means is a guess"
	}
	return g.whole
}

func (g *Gate) widget() Reason {
	switch {
	case g.from.Unfinished:
		return Unfinished
	case g.from.Example:
		return "it is an example inside another fence"
	case g.w.Template():
		return "it is a template"
	case g.w.Artwork():
		return "it is a logo or an icon"
	}
	return ""
}

// Edits reports on all that some edits touch.
func (g *Gate) Edits(edits []span.Edit) Reason {
	for _, e := range edits {
		if reason := g.Text(e.Span); reason != "" {
			return reason
		}
	}
	return ""
}

// Value reports on the value of a declaration, or on the class that it comes from.
func (g *Gate) Value(d style.Declaration) Reason {
	switch scripts := g.w.Scripts(); {
	case len(scripts.All) == 0:
	case scripts.Observed().Reads(d.Property), d.Property == "font" && scripts.Observed().Reads("font-weight"):
		return ScriptReads
	case d.Block.Origin == style.Utility && !d.Block.Built && scripts.Mentions(d.Block.Class.Value):
		return ScriptNames
	}
	return ""
}

// Element reports on removing an element, or on overriding what a script may give it.
func (g *Gate) Element(n *markup.Node) Reason { return unless(g.w.Named(n), ScriptNames) }

// Comment reports on removing an HTML comment.
func (g *Gate) Comment() Reason {
	return unless(g.w.Scripts().Observed().Nodes, "a script counts child nodes")
}

// Prose reports on deleting bare text.
func (g *Gate) Prose(text string) Reason {
	return unless(!g.w.IsProse(text), "it is not plainly prose")
}

// Reorder reports on moving an element to another offset in the code.
func (g *Gate) Reorder(n *markup.Node, to int) Reason {
	if n.Name == "script" && g.w.Scripts().HasName("currentScript", "write") {
		return "a script depends on where it stands"
	}
	holdsStyle := n.Name == "style" || slices.ContainsFunc(n.Descendants(), func(d *markup.Node) bool { return d.Name == "style" })
	switch way := (span.Span{Start: to, End: n.Tag.Start}); {
	case holdsStyle && (g.w.LinksStylesheetIn(way) ||
		slices.ContainsFunc(g.w.Doc.ByName("style"), func(other *markup.Node) bool { return way.Contains(other.Tag) })):
		return "passing another stylesheet would change which rules win"
	case !g.w.CanPass(n, to):
		return "it would pass text that may be a template's"
	}
	return ""
}

// Move reports on the place and the size of something in a drawing.
func (g *Gate) Move(item *scene.Item) Reason {
	switch {
	case item.Mover != nil:
		return "a script or an animation moves it"
	case item.Moves:
		return "its place is not known"
	case item.Clipped:
		return "it is clipped"
	}
	return g.Element(item.Source())
}

// Rearrange reports on laying out a whole drawing again.
func (g *Gate) Rearrange(s *scene.Scene, pictorial bool) Reason {
	switch {
	case pictorial:
		return "in a chart or a picture, position is the content"
	case s.Changes || g.w.MayGrow(s):
		return "a part of the drawing is hidden at first, moves, or is added by a script"
	}
	return ""
}

func unless(condition bool, reason Reason) Reason {
	if condition {
		return reason
	}
	return ""
}
