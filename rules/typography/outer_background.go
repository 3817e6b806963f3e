package typography

import (
	"widgetlint/internal/color"
	"widgetlint/internal/markup"
	"widgetlint/internal/style"
	"widgetlint/rules"
	"widgetlint/spec"
)

// OuterBackground flags a widget that brings its own page.
var OuterBackground = &rules.Rule{
	ID:       "outer-background",
	Summary:  "A dark or coloured background on a container around the whole widget",
	Reason:   "The widget should look like a part of the chat. With a slab of colour behind it, it looks pasted in.",
	Allows:   "The host's surfaces. A modal's scrim. A device frame narrower than the column. The art module.",
	Severity: rules.Warning,
	Example: rules.Example{
		Bad:  `<div style="background:#26215C;color:#EEEDFE"><h3>Sales</h3><p>Up 12%</p></div>`,
		Good: `<div style="background:var(--color-background-secondary)"><h3>Sales</h3><p>Up 12%</p></div>`,
	},
	Advice: func(s rules.Setup) string {
		if s.Module == spec.ModuleArt {
			return "Art may have a background of its own."
		}
		return "Leave the outermost container transparent; the host paints the page."
	},
	Check: checkOuterBackground,
}

func checkOuterBackground(p *rules.Pass) {
	if p.Module == spec.ModuleArt || len(p.Content()) == 0 {
		return
	}
	reported := func(paint style.Paint) bool {
		look := paint.Color.Over(color.White, 1).Look()
		scrim := paint.Color.Opaque() == color.Black && paint.Color.A < 255
		// A colour with a counterpart in the other theme is judged by its light one.
		if paint.Kind != style.Solid || p.Styles().Themed(paint.From) || scrim || look.L > .6 && !look.Chromatic() {
			return false
		}
		p.Report(rules.Problem{
			Span: paint.From.Span(), Message: "the whole widget has the background " + paint.Color.String(),
			Hint: "remove it, or write " + p.Host.Surface().Var(),
		})
		return true
	}
	if reported(p.Styles().Of(p.Doc.Root.Parent).Background) {
		return
	}
	for n := onlyChild(p, p.Doc.Root); n != nil && isFullWidthContainer(p, n); n = onlyChild(p, n) {
		if reported(p.Styles().Of(n).Background) {
			return
		}
		for _, s := range p.Scenes() {
			if s.Root == n && len(s.Shapes) > 0 && s.Shapes[0].Box.Holds(s.View.Grow(-2, -2)) && s.Shapes[0].Opaque() {
				reported(s.Shapes[0].Style.Fill)
			}
		}
	}
}

// onlyChild returns the one element that is all of parent's visible content, or nil.
func onlyChild(p *rules.Pass, parent *markup.Node) (only *markup.Node) {
	for _, n := range parent.Children {
		if n.Blank() || n.Kind == markup.Comment || n.Metadata() || p.ForScreenReaders(n) {
			continue
		}
		if only != nil || n.Kind == markup.Text || parent.Name == "svg" {
			return nil
		}
		only = n
	}
	return only
}

func isFullWidthContainer(p *rules.Pass, n *markup.Node) bool {
	const narrow = 500
	width := p.Styles().Value(n, "width", "max-width")
	return n.Is("div", "section", "main", "article", "svg") && len(n.Descendants()) > 0 && !(len(width) == 1 && width[0].Text == "px" && width[0].Number < narrow)
}
