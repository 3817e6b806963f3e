package diagram

import (
	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/scene"
	"widgetlint/rules"
)

const bentArrow = `<path d="M100 40V110H580V42" stroke="var(--t)" marker-end="url(#arrow)"`

// ConnectorFill flags a bent arrow that is drawn as a black shape.
var ConnectorFill = &engine.Rule{
	Rule: rules.Rule{
		ID:       "connector-fill",
		Concern:  rules.Diagram,
		Summary:  "A bent connector left with the default black fill",
		Reason:   "SVG fills an open path as if it were closed, so the arrow shows as a black wedge.",
		Allows:   "Straight connectors, and those with the host's arrow class, which has no fill. The art module.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Fix:      rules.SafeFix,
		Example:  engine.Drawn(bentArrow+`/>`, bentArrow+` fill="none"/>`),
	},
	Advice: engine.Say(`Give every bent or curved connector fill="none".`),
	Check:  checkConnectorFill,
}

func checkConnectorFill(p *engine.Pass) {
	for _, s := range p.Diagrams() {
		for _, connector := range s.Connectors {
			if filledBlack(connector) && connector.Outline().Area() > max(scene.MinFillArea, connector.Outline().Length()/2) {
				p.Report(engine.Problem{
					Span: connector.Source().Tag, Message: "the bent connector is filled black, and shows as a wedge",
					Hint: `give it fill="none"`,
					Fix:  edit.SetPaint(connector.Element, connector.Style.Fill, "fill", "none"), Safe: true,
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
