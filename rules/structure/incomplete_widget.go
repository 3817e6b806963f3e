package structure

import (
	"slices"
	"strings"

	"widgetlint/internal/base/span"
	"widgetlint/internal/engine"
	"widgetlint/internal/input"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/style"
	"widgetlint/rules"
)

// IncompleteWidget flags a widget that was cut off, or has nothing to show.
var IncompleteWidget = &engine.Rule{
	Rule: rules.Rule{
		ID:      "incomplete-widget",
		Concern: rules.Structure,
		Summary: "A widget that is cut off, as inside a tag, a script or an `<svg>` or by the end of its stream; " +
			"that shows nothing; or whose handler is only a comment",
		Reason: "The generation ran out or left a part out: the host shows half a widget, an empty frame or a dead control.",
		Allows: "HTML elements left open, which a browser closes. A `.css` file. Unfinished input, under `--partial`. " +
			"Empty elements that a style paints or a script may fill. A function that is meant to do nothing.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Example: rules.Example{
			Bad: "<p>Sales</p>\n<script>const months = [1, 2,", Good: "<p>Sales</p>\n<script>const months = [1, 2, 3]</script>",
		},
	},
	Subject: engine.WidgetsAndEnvelopes,
	Check: func(p *engine.Pass) {
		switch d := p.Dropped; {
		case d != nil && d.CutOff:
			p.Report(engine.Problem{Span: d.Span, Message: d.Cause, Hint: finish})
		case d == nil && p.Carrier != input.Stylesheet:
			checkCompleteness(p)
			checkStubs(p)
		}
	},
}

const finish = "write the rest; if the output limit was reached, make the widget smaller"

func checkCompleteness(p *engine.Pass) {
	for _, n := range slices.Backward(p.Doc.Open) {
		if n.Is("script", "style", "svg", "textarea") && !unclosedQuote(p) {
			p.Report(engine.Problem{Span: n.Tag, Message: "the widget ends before this <" + n.Name + "> is closed", Hint: finish})
			return
		}
	}
	if cut := p.Doc.Cut; cut.Len() > 0 {
		if what := "tag"; !unclosedQuote(p) {
			if strings.HasPrefix(cut.Of(p.Code), "<!--") {
				what = "comment"
			}
			p.Report(engine.Problem{Span: cut, Message: "the widget ends in the middle of this " + what, Hint: finish})
		}
		return
	}
	if lacksContent(p) || p.Generated && hasOnlyEmptyBoxes(p) {
		at := span.At(0)
		if first := p.Doc.First(); first != nil {
			at = first.Tag
		}
		p.Report(engine.Problem{
			Span: at, Message: "the widget has nothing to show, so its frame stays empty",
			Hint: "write the content as markup, before any script",
		})
	}
}

func lacksContent(p *engine.Pass) bool {
	isContent := func(n *markup.Node) bool { return n.Name != "svg" || n.Parent != p.Doc.Root || mayBeDrawnInto(p) }
	return !slices.ContainsFunc(p.Content(), isContent) && !hasHiddenContent(p)
}

// hasOnlyEmptyBoxes reports whether the widget has only elements that draw nothing by themselves,
// and nothing that could paint or fill them. In a file, such an element may be where an app mounts.
func hasOnlyEmptyBoxes(p *engine.Pass) bool {
	mayPaint := func(class string) bool {
		_, hosts := p.Host.Class(class)
		return hosts || startsWithAny(class, "ti-", "fa-", "bg-", "border")
	}
	for _, n := range p.Content() {
		isBox := n.Is("div", "span", "p", "section", "main", "article", "header", "footer", "figure", "form",
			"h1", "h2", "h3", "h4", "ul", "ol", "table", "thead", "tbody", "tr", "br", "canvas", "svg", "g", "text")
		if !p.ForScreenReaders(n) && (!isBox || slices.ContainsFunc(n.Classes, mayPaint)) {
			return false
		}
	}
	paints := func(d style.Declaration) bool {
		return startsWithAny(d.Property, "background", "outline", "box-shadow", "content", "animation") ||
			strings.HasPrefix(d.Property, "border") && !strings.HasSuffix(d.Property, "radius")
	}
	return !mayBeDrawnInto(p) && len(p.Doc.ByName("script", "link", "template")) == 0 && !slices.ContainsFunc(p.Styles().All, paints)
}

func startsWithAny(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

func mayBeDrawnInto(p *engine.Pass) bool { return len(p.Scripts().All) > 0 }

func hasHiddenContent(p *engine.Pass) bool {
	return slices.ContainsFunc(p.Doc.Root.Children, func(n *markup.Node) bool {
		return n.Kind == markup.Element && n.Space == markup.HTML && !n.Metadata()
	})
}

// unclosedQuote reports whether the last tag is unfinished only because a quote swallowed what follows it.
func unclosedQuote(p *engine.Pass) bool {
	cut := p.Doc.Cut.Of(p.Code)
	if strings.HasPrefix(cut, "<!") || strings.HasPrefix(cut, "<?") {
		return false
	}
	return strings.HasSuffix(strings.TrimSpace(cut), ">") && strings.Contains(cut, "</")
}
