package input

import (
	"slices"
	"strings"

	"widgetlint/internal/base/span"
	"widgetlint/internal/input/jsontree"
)

// compose makes one widget of the arguments of generateSandboxedUi, in the order in which
// CopilotKit applies them: css, html, jsFunctions, and then each of jsExpressions as a script of its own.
func compose(p Place, args *jsontree.Value, unfinished bool) Place {
	type section struct {
		value       *jsontree.Value
		open, close string
	}
	sections := []section{{args.Get("css"), "<style>", "\n</style>"}, {args.Get("html"), "", "\n\n"}}
	for _, script := range append([]*jsontree.Value{args.Get("jsFunctions")}, items(args.Get("jsExpressions"))...) {
		sections = append(sections, section{script, "<script>", "\n</script>"})
	}
	parsed, b := p.Text, span.NewBuilder(p.Text)
	var scripts []span.Span
	for _, s := range sections {
		if !s.value.Is(jsontree.String) || isBlank(s.value) {
			continue
		}
		b.Replace(s.value.Start, s.value.Start+1, s.open)
		start := b.Len()
		s.value.AppendContent(b, parsed)
		if s.open == "<script>" {
			scripts = append(scripts, span.Span{Start: start, End: b.Len()})
		}
		// An edit of a last line may take in the line break after it, which maps to the end of the string.
		p.parts = append(p.parts, span.Span{Start: start, End: b.Len() + len("\n")})
		// The last string of an unfinished call may go on, even if a snapshot has closed it.
		if s.value.Open || unfinished && strings.Trim(parsed.Value[s.value.End:args.End], space+"]}") == "" {
			break
		}
		b.Replace(s.value.Inner().End, s.value.Inner().End, s.close)
	}
	p.Text = b.Text()
	if html := args.Get("html"); html.Is(jsontree.String) {
		p.strings = append(slices.Clip(p.strings), html)
	}
	return escapeEndTags(p, scripts)
}

// escapeEndTags keeps a "</script>" in a script's string from ending it. The host runs the script without parsing it as HTML.
func escapeEndTags(p Place, scripts []span.Span) Place {
	text, b, copied := p.Text.Value, span.NewBuilder(p.Text), 0
	for _, script := range scripts {
		for at := script.Start; at+len("</script") <= script.End; at++ {
			if text[at] == '<' && strings.EqualFold(text[at:at+len("</script")], "</script") {
				b.Copy(copied, at)
				b.Replace(at, at+1, `<\`)
				copied = at + 1
			}
		}
	}
	if copied > 0 {
		b.Copy(copied, len(text))
		p.Text, p.readOnly = b.Text(), true
	}
	return p
}
