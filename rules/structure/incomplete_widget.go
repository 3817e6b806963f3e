package structure

import (
	"slices"
	"strings"

	"widgetlint/internal/engine"

	"widgetlint/internal/base/span"
	"widgetlint/internal/input"
	"widgetlint/internal/model/markup"
	"widgetlint/rules"
)

// IncompleteWidget flags a widget that was cut off, or has nothing to show.
var IncompleteWidget = &engine.Rule{
	Rule: rules.Rule{
		ID:       "incomplete-widget",
		Concern:  rules.Structure,
		Summary:  "A widget that is cut off inside a tag, a style, a script or an `<svg>`, or that has only style, script and comments",
		Reason:   "The generation ran out, or there is nothing to draw: the host shows a part of the widget, or an empty frame.",
		Allows:   "HTML elements left open, which a browser closes. A `.css` file. Unfinished input, under `--partial`.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Example: rules.Example{
			Bad: "<p>Sales</p>\n<script>const months = [1, 2,", Good: "<p>Sales</p>\n<script>const months = [1, 2, 3]</script>",
		},
	},
	Check: checkCompleteness,
}

func checkCompleteness(p *engine.Pass) {
	const finish = "write the rest; if the output limit was reached, make the widget smaller"
	if p.Carrier == input.Stylesheet {
		return
	}
	for _, n := range slices.Backward(p.Doc.Open) {
		if n.Is("script", "style", "svg", "textarea") && !unclosedQuote(p) {
			p.Report(engine.Problem{Span: n.Tag, Message: "the widget ends before this <" + n.Name + "> is closed", Hint: finish})
			return
		}
	}
	if cut := p.Doc.Cut; cut.Len() > 0 {
		if what := "tag"; !unclosedQuote(p) || !p.Runs("malformed-markup") {
			if strings.HasPrefix(cut.Of(p.Code), "<!--") {
				what = "comment"
			}
			p.Report(engine.Problem{Span: cut, Message: "the widget ends in the middle of this " + what, Hint: finish})
		}
		return
	}
	if !slices.ContainsFunc(p.Content(),
		func(n *markup.Node) bool { return n.Name != "svg" || n.Parent != p.Doc.Root || mayBeDrawnInto(p) }) && !hasHiddenContent(p) {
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
