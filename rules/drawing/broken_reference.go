package drawing

import (
	"net/url"
	"slices"
	"strings"

	"widgetlint/internal/base/nearest"
	"widgetlint/internal/base/span"
	"widgetlint/internal/engine"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/internal/model/style"
	"widgetlint/rules"
)

const arrowMarker = `<marker id="ID" viewBox="0 0 10 10" refX="8" refY="5" markerWidth="6" markerHeight="6" orient="auto-start-reverse">` +
	`<path d="M2 1L8 5L2 9" fill="none" stroke="context-stroke" stroke-width="1.5"/></marker>`

func markerCalled(id string) string { return strings.Replace(arrowMarker, "ID", id, 1) }

const headedLine = `<line class="arr" x1="40" y1="62" x2="200" y2="62" marker-end="url(#head)"/>`

// BrokenReference flags a reference to an id that does not exist.
var BrokenReference = &engine.Rule{
	Rule: rules.Rule{
		ID:       "broken-reference",
		Concern:  rules.Drawing,
		Summary:  "A `url(#id)` or `href=\"#id\"` in SVG that neither the widget nor the host defines",
		Reason:   "The arrow loses its head, the shape its fill, and a `<use>` draws nothing.",
		Allows:   "Links. Ids that a script names, since it may create them. The host's own ids: on claude.ai, `#arrow`.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Example:  engine.Drawn(headedLine, "<defs>"+markerCalled("head")+"</defs>\n"+headedLine),
	},
	Advice: func(s engine.Setup) string {
		d := s.Host.Diagram
		arrow := `stroke="` + s.Host.Foreground().Var() + `"`
		if d.ArrowClass != "" {
			arrow = `class="` + d.ArrowClass + `"`
		}
		return "Draw an arrow with " + arrow + ` marker-end="url(#arrow)". Define that marker in <defs>, ` +
			"painted with context-stroke so that it takes the line's colour."
	},
	Check: checkReferences,
}

func checkReferences(p *engine.Pass) {
	const mostCandidates = 50
	var ids map[string]bool
	computedIDs := len(p.Scripts().Elements) > 0 && p.Scripts().Mentions("id")
	var definitions []string
	check := func(id string, at span.Span, marker, inScript bool) {
		if decoded, err := url.PathUnescape(id); p.Doc.ByID(id) != nil || err == nil && p.Doc.ByID(decoded) != nil ||
			slices.Contains(p.Host.IDs, id) {
			return
		}
		if ids == nil {
			ids = map[string]bool{}
			for n := range p.Elements() {
				if ids[n.Get("id")] = true; n.Space == markup.SVG && n.Get("id") != "" && len(definitions) < mostCandidates {
					definitions = append(definitions, n.Get("id"))
				}
				computedIDs = computedIDs || n.Space == markup.SVG && script.HasHole(n.Get("id"))
			}
		}
		if ids[id] && id != "" || script.HasHole(id) || computedIDs || !inScript && p.Scripts().Mentions(id) {
			return
		}
		hint := "define it in <defs>, or remove the reference"
		if best, distance := nearest.Name(id, definitions); best != "" && distance <= max(2, len(id)/2) {
			hint = "did you mean #" + engine.Brief(best) + "?"
		} else if marker {
			hint = "define it in <defs>: " + markerCalled(engine.Brief(id))
		}
		p.ReportUnless(p.UnreadScript(), engine.Problem{Span: at, Message: "nothing has the id " + engine.Quote(id), Hint: hint})
	}
	for _, d := range p.Styles().WithFunctions {
		for i := 0; i < len(d.Values) && !d.Plain; i++ {
			if v := &d.Values[i]; v.Kind == css.URL {
				if id, local := style.LocalID(v); local {
					check(id, d.SpanOf(v), strings.HasPrefix(d.Property, "marker"), d.Block.Built)
				}
			}
		}
	}
	for n := range p.Elements() {
		if n.Space != markup.SVG || n.Name == "a" || n.Href() == nil {
			continue
		}
		if id, local := strings.CutPrefix(n.Href().Value.Value, "#"); local {
			check(id, n.Href().Span, false, n.Doc.Piece)
		}
	}
}
