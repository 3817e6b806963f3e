package diagram

import (
	"widgetlint/internal/color"
	"widgetlint/internal/repair"
	"widgetlint/internal/scene"
	"widgetlint/rules"
)

const bentArrow = `<path d="M100 40V110H580V42" stroke="var(--t)" marker-end="url(#arrow)"`

// ConnectorFill flags a bent arrow that is drawn as a black shape.
var ConnectorFill = &rules.Rule{
	ID:       "connector-fill",
	Summary:  "A bent connector left with the default black fill",
	Reason:   "SVG fills an open path as if it were closed, so the arrow shows as a black wedge.",
	Allows:   "Straight connectors, and those with the host's arrow class, which has no fill. The art module.",
	Severity: rules.Error,
	Impact:   rules.Broken,
	Fix:      rules.SafeFix,
	Example:  rules.Drawn(bentArrow+`/>`, bentArrow+` fill="none"/>`),
	Advice:   rules.Say(`Give every bent or curved connector fill="none".`),
	Topic:    rules.Diagrams,
	Check:    checkConnectorFill,
}

// leastInk is the area, in square pixels, under which a fill does not show beside a stroke.
const leastInk = 16

func checkConnectorFill(p *rules.Pass) {
	for _, s := range diagrams(p) {
		for _, connector := range s.Connectors {
			if filledBlack(connector) && connector.Outline.Area() > max(leastInk, connector.Outline.Length()/2) {
				p.Report(rules.Problem{
					Span: connector.Source().Tag, Message: "the bent connector is filled black, and shows as a wedge", Hint: `give it fill="none"`,
					Fix: repair.Unfill(connector), Safe: true,
				})
			}
		}
	}
}

// filledBlack also knows the default where an export has written it out.
func filledBlack(s *scene.Shape) bool {
	fill := s.Style.Fill
	return s.Filled() && (!fill.From.Exists() || fill.Color == color.Black && !fill.From.HasVar && s.Headed())
}
