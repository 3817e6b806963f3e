package widgetlint

import (
	"slices"

	"widgetlint/internal/engine"
	"widgetlint/rules"
	"widgetlint/rules/a2ui"
	"widgetlint/rules/chart"
	"widgetlint/rules/color"
	"widgetlint/rules/diagram"
	"widgetlint/rules/drawing"
	"widgetlint/rules/effects"
	"widgetlint/rules/layout"
	"widgetlint/rules/sandbox"
	"widgetlint/rules/script"
	"widgetlint/rules/structure"
	"widgetlint/rules/text"
)

// allRules is the one list: a new rule is added here and nowhere else.
// It gives the order of findings at one place.
var allRules = engine.Set{
	effects.NoGradient, effects.NoShadow, effects.NoBlur,
	structure.NoComment, text.FontWeight, color.MaxColorRamps,
	script.ScriptLast, color.NoHardcodedColor, diagram.ArrowCrossesNode,
	diagram.TextOverflow, diagram.NodeOverlap, drawing.ViewBoxClip, diagram.ConnectorFill,
	drawing.UnpaintedShape, drawing.BrokenReference, color.TextContrast, color.MarkContrast, diagram.ArrowCrossesLabel,
	diagram.ArrowEntersNode, drawing.TextOverlap, drawing.ViewBoxWidth, drawing.TextClass,
	diagram.TextCovered, diagram.LabelCrossesNode, diagram.ArrowContrast, diagram.ArrowDangling,
	diagram.ArrowOverlap, drawing.TransformOverride, structure.LeakedSource,
	structure.NoDocumentTags, structure.IncompleteWidget, structure.MalformedMarkup, structure.StrayProse,
	structure.InvalidEnvelope, structure.StyleFirst, drawing.SingleSVG, layout.NoHiddenContent,
	sandbox.CDNAllowlist, script.ScriptSyntax, script.ScriptOrder, sandbox.SandboxAPI,
	script.UndefinedName, script.MissingElement, script.LibrarySetup, script.MermaidSyntax,
	color.UnknownVariable, drawing.UnknownClass, script.CanvasCSSVariable, layout.NoViewportLayout,
	layout.NoNestedScroll, layout.TooWide, text.MinFontSize, text.NoEmoji, text.UnknownIcon, text.SentenceCase,
	text.NoInlineBold, color.OuterBackground, layout.SideBorderRadius, chart.ChartContainer,
	chart.ChartLegend, text.AccessibleName, a2ui.Schema, a2ui.Reference,
	a2ui.Order, a2ui.Binding, script.ScriptError, script.BadValue, layout.BlankOutput,
}

// Family is a group of rules that are listed together.
type Family struct {
	Name  string
	Rules []*rules.Rule
}

// Families returns every rule once: the core nine first, and then the others by concern.
func Families() []Family {
	families := []Family{{Name: "The core nine"}}
	for _, concern := range rules.Concerns() {
		families = append(families, Family{Name: string(concern)})
	}
	for _, rule := range Rules() {
		family := &families[0]
		if !rule.Core {
			family = &families[1+slices.Index(rules.Concerns(), rule.Concern)]
		}
		family.Rules = append(family.Rules, rule)
	}
	return slices.DeleteFunc(families, func(f Family) bool { return f.Rules == nil })
}

// Rules returns every rule.
func Rules() (all []*rules.Rule) {
	for _, rule := range allRules {
		all = append(all, &rule.Rule)
	}
	return all
}

// RuleIDs returns the id of every rule.
func RuleIDs() []string { return allRules.IDs() }

// RuleByID returns a rule, or an error that names the nearest one.
func RuleByID(id string) (*rules.Rule, error) {
	rule, err := allRules.ByID(id)
	if err != nil {
		return nil, err
	}
	return &rule.Rule, nil
}
