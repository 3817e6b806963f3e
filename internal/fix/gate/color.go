package gate

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"widgetlint/internal/base/span"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/internal/model/style"
)

// Literal reports on one colour in a declaration.
func (g *Gate) Literal(l *style.Literal) Reason {
	switch {
	case g.w.Styles().Blended(l):
		return "it is a part of a gradient or a mix"
	case l.Role() == style.BackgroundRole && l.Block.Origin != style.Attribute && l.SetsAlso("background-clip"):
		return "it paints the letters"
	case l.Block.Built && g.w.Scripts().Observed().Compared[l.TextOf(*l.Value)]:
		return ScriptReads
	case l.Block.Origin == style.Attribute && isAnimated(l.Block.Node, l.Property):
		return "an animation goes on from it"
	case l.Block.Origin == style.Attribute && g.w.Scripts().Mentions(l.Property) && g.usesColors().computes:
		return ScriptReads
	case l.Block.Origin == style.Library:
		return g.ScriptColor(l.SpanOf(l.Value))
	}
	return g.Value(l.Declaration)
}

// ScriptColor reports on a string in a script that is a colour. The script may compare it, compute with it, or show it as words.
func (g *Gate) ScriptColor(at span.Span) Reason {
	scripts, text := g.w.Scripts(), at.Of(g.w.Code)
	if slices.ContainsFunc(scripts.Colors, func(c script.Color) bool { return c.Direct && c.Span == at }) {
		return unless(scripts.Observed().Compared[text], ScriptReads)
	}
	use := g.usesColors()
	// A chart also writes on its tooltips and its marks, where what suits the page may not read.
	mayBeElsewhere := g.w.Scripts().HasName("titleColor", "bodyColor", "datalabels")
	isKey := strings.Contains(g.w.Code, text+g.w.Code[at.End:at.End+1]+":") && !strings.Contains(g.w.Code, "?"+g.w.Code[at.Start-1:at.End])
	return cmp.Or(unless(scripts.Observed().Compared[text] || isKey || strings.Contains(use.shown, text), ScriptReads),
		unless(use.computes || mayBeElsewhere, "a script computes with this colour"))
}

// colorUse is what the scripts do with colours, other than paint.
type colorUse struct {
	computes bool
	shown    string // the texts of their states that may spell one
}

func (g *Gate) usesColors() *colorUse {
	if g.colorUse == nil {
		g.colorUse = &colorUse{slices.ContainsFunc(g.w.Scripts().All, computesWithColors), g.hexWords()}
	}
	return g.colorUse
}

func isAnimated(n *markup.Node, property string) bool {
	return slices.ContainsFunc(n.Descendants()[:min(len(n.Descendants()), style.Sample)], func(inner *markup.Node) bool {
		return inner.Parent == n && inner.Is("animate", "set") && inner.Get("attributename") == property
	})
}

// ChartMarks reports on the colours of a chart's marks. A plug-in may write labels on them.
func (g *Gate) ChartMarks() Reason {
	return unless(g.w.Scripts().HasName("datalabels") || g.w.Scripts().HasName("fillText") && g.w.Scripts().HasName("Chart"), UnknownPair)
}

func (g *Gate) hexWords() string {
	var words strings.Builder
	for _, v := range g.w.Variants() {
		for _, n := range v.Root.Subtree() {
			for _, c := range n.Children {
				if c.Kind == markup.Text && strings.ContainsAny(c.Data.Value, "#(") {
					words.WriteString(c.Data.Value)
				}
			}
		}
	}
	return words.String()
}

// hexSuffix matches a piece of text that makes a colour sheer when it is joined to one: '22', or the "}22;" of a template.
var hexSuffix = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("^['\"}][0-9a-fA-F]{2}[^0-9a-zA-Z%]") })

// computesWithColors reports whether a script may take a colour's digits apart, add some, or have a library do so.
func computesWithColors(s *script.Script) bool {
	for i := range s.Tokens {
		t := &s.Tokens[i]
		follows := func(text string) bool { return i > 0 && s.Tokens[i-1].Text == text }
		switch t.Text {
		case "THREE", "darker", "brighter", "interpolateRgb", "interpolateHcl", "clipboard":
			return true
		}
		if t.Text == "16" && follows(",") || t.Textual() && (t.Text[0] == '}' || follows("+")) && hexSuffix().MatchString(t.Text) {
			return true
		}
	}
	return false
}

// NeedsPlainColors reports whether a script's colour may reach something that cannot read a variable, as a canvas cannot.
func (g *Gate) NeedsPlainColors() bool {
	return g.w.Scripts().HasName("getContext", "Chart", "Plotly", "echarts", "mermaid")
}

// Restyle reports on giving an element a colour in its own tag, which would win over the colours of its other states.
// surface is what paints its background.
func (g *Gate) Restyle(n *markup.Node, surface style.Declaration) Reason {
	styles := g.w.Styles()
	hasStates := slices.ContainsFunc(styles.Sheets, func(b *style.Block) bool {
		return len(b.Targets) == 0 && len(b.Declarations) > 0 &&
			(style.Declaration{Block: b}).SetsAlso("color", "fill", "background", "background-color") && slices.Contains(styles.WouldMatch(b), n)
	})
	return unless(hasStates || surface.Written() && len(g.w.Scripts().Styles) > 0 && g.w.Evaluated().Repainted[n], "it has other colours in another state")
}

// NewElement reports on adding an element that does not show, such as a <style>.
func (g *Gate) NewElement() Reason {
	observed := g.w.Scripts().Observed()
	return unless(observed.Nodes || observed.Siblings, "a script counts elements")
}
