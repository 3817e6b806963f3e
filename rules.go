package widgetlint

import (
	"slices"

	"widgetlint/internal/nearest"
	"widgetlint/rules"
	"widgetlint/rules/a2ui"
	"widgetlint/rules/core"
	"widgetlint/rules/diagram"
	"widgetlint/rules/sandbox"
	"widgetlint/rules/structure"
	"widgetlint/rules/typography"
)

// Family is a group of rules with one concern.
type Family struct {
	Name  string
	Rules []*rules.Rule
}

// Families returns every rule. This is the one list: a new rule is added here and nowhere else.
func Families() []Family {
	return []Family{
		{"The core nine", []*rules.Rule{
			core.NoGradient, core.NoShadow, core.NoBlur, core.NoComment, core.FontWeight,
			core.MaxColorRamps, core.ScriptLast, core.NoHardcodedColor, core.ArrowCrossesNode,
		}},
		{"Diagram and theme", []*rules.Rule{
			diagram.TextOverflow, diagram.NodeOverlap, diagram.ViewBoxClip, diagram.ConnectorFill,
			diagram.UnpaintedShape, diagram.BrokenReference, diagram.TextContrast, diagram.ArrowCrossesLabel,
			diagram.ArrowEntersNode, diagram.TextOverlap, diagram.ViewBoxWidth, diagram.TextClass,
		}},
		{"Streaming and structure", []*rules.Rule{
			structure.NoDocumentTags, structure.IncompleteWidget, structure.MalformedMarkup, structure.StrayProse,
			structure.InvalidEnvelope, structure.StyleFirst, structure.SingleSVG, structure.NoHiddenContent,
		}},
		{"Sandbox", []*rules.Rule{
			sandbox.CDNAllowlist, sandbox.ScriptSyntax, sandbox.ScriptOrder, sandbox.SandboxAPI, sandbox.UnknownVariable,
			sandbox.UnknownClass, sandbox.CanvasCSSVariable, sandbox.NoViewportLayout, sandbox.NoNestedScroll,
		}},
		{"Type and components", []*rules.Rule{
			typography.MinFontSize, typography.NoEmoji, typography.SentenceCase, typography.NoInlineBold, typography.OuterBackground,
			typography.SideBorderRadius, typography.ChartContainer, typography.ChartLegend, typography.AccessibleName,
		}},
		{"A2UI", []*rules.Rule{a2ui.Schema, a2ui.Reference, a2ui.Order, a2ui.Binding}},
	}
}

// Rules returns the rules of all families.
func Rules() (all []*rules.Rule) {
	for _, family := range Families() {
		all = append(all, family.Rules...)
	}
	return all
}

// RuleIDs returns the id of every rule.
func RuleIDs() (ids []string) {
	for _, rule := range Rules() {
		ids = append(ids, rule.ID)
	}
	return ids
}

// RuleByID returns a rule, or an error that names the nearest one.
func RuleByID(id string) (*rules.Rule, error) {
	ids := RuleIDs()
	if i := slices.Index(ids, id); i >= 0 {
		return Rules()[i], nil
	}
	return nil, nearest.Unknown("rule", id, ids)
}
