package drawing

import (
	"math"
	"slices"
	"strings"

	"widgetlint/internal/engine"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/style"
	"widgetlint/rules"
)

const hoverGrows = "<style>.step:hover{transform:scale(1.04)}</style>\n"

// TransformOverride flags a CSS transform that throws an SVG element out of its place.
var TransformOverride = &engine.Rule{
	Rule: rules.Rule{
		ID:      "transform-override",
		Concern: rules.Drawing,
		Summary: "A CSS `transform` that replaces an SVG element's `transform` attribute, so that it jumps",
		Reason:  "The property does not add to the attribute. On hover, or while it is animated, the element leaps to the corner.",
		Allows: "A CSS transform that repeats the attribute's position, or moves the element to another on purpose. " +
			"One that turns an element which the attribute only turns.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Example: engine.Drawn(hoverGrows+`<g class="step" transform="translate(300,40)">`+engine.Box(0, "Roast")+`</g>`,
			hoverGrows+`<g transform="translate(300,40)"><g class="step">`+engine.Box(0, "Roast")+`</g></g>`),
	},
	Advice: engine.Say("A CSS transform replaces the transform attribute: place with an outer <g>, and animate an inner one."),
	Check:  checkTransforms,
}

// override is a CSS transform that an element gets in some state.
type override struct {
	by     style.Declaration // the transform, or the animation that has it in a frame
	values []css.Value
}

func checkTransforms(p *engine.Pass) {
	if !slices.ContainsFunc(p.Doc.Elements, hasTransformAttribute) {
		return
	}
	overrides := overridesOf(p)
	for _, n := range p.Doc.Written() {
		list := overrides[n]
		if list == nil || p.Styles().Value(n, "translate") != nil {
			continue
		}
		written := n.Get("transform")
		jumps := slices.IndexFunc(list, func(o override) bool { return isEffect(o.values) })
		if jumps < 0 || slices.ContainsFunc(list, func(o override) bool { return keepsPlace(written, o.values) }) {
			continue
		}
		by := list[jumps].by
		p.Report(engine.Problem{
			Span:    n.Tag,
			Message: by.String() + " replaces transform=" + engine.Quote(written) + ", so the <" + n.Name + "> jumps out of its place",
			Hint:    "move the attribute to a new <g> around the element",
			Related: []engine.Mention{{Span: by.Span(), Message: "the CSS that replaces it"}},
		})
	}
}

func hasTransformAttribute(n *markup.Node) bool {
	return n.Space == markup.SVG && n.Parent.Space == markup.SVG && n.Attr("transform") != nil
}

func overridesOf(p *engine.Pass) map[*markup.Node][]override {
	const mostMatches = 1 << 18 // far above any real widget; many rules that each match everything would take quadratic time
	overrides, matches := map[*markup.Node][]override{}, 0
	var keyframes style.Keyframes
	for d := range p.Styles().Declaring("transform", "animation", "animation-name") {
		animates := d.Property != "transform"
		if d.Block.Origin == style.Attribute || d.Block.Keyframe || d.Block.Themes == 0 {
			continue
		}
		for _, n := range mayApplyTo(p, d) {
			if matches++; matches > mostMatches {
				return nil
			}
			if !hasTransformAttribute(n) || len(overrides[n]) > style.Sample {
				continue
			}
			if !animates {
				overrides[n] = append(overrides[n], override{d, d.Values})
				continue
			}
			if keyframes == nil {
				keyframes = p.Styles().Keyframes()
			}
			for _, values := range keyframes.Values(d.Values, "transform") {
				overrides[n] = append(overrides[n], override{d, values})
			}
		}
	}
	return overrides
}

// mayApplyTo returns the elements that a declaration reaches at first, under the pointer, or once a script adds a class.
func mayApplyTo(p *engine.Pass, d style.Declaration) []*markup.Node {
	selectors := d.Block.Selectors
	if len(selectors) == 0 {
		return d.Block.Targets
	}
	if selected := p.Styles().Select(selectors); selected != nil {
		return selected
	}
	tests := selectors[0].Compounds[0].Tests
	switchedOn := len(tests) > 1 && p.Scripts().Mentions(tests[len(tests)-1].Name)
	if len(selectors[0].Compounds) > 1 || !switchedOn {
		return nil
	}
	return p.WouldApply(d)
}

// isEffect tells a transform that scales, turns or nudges from one that is there to put an element at the origin.
func isEffect(functions []css.Value) bool {
	return slices.ContainsFunc(functions, func(f css.Value) bool {
		return f.Kind == css.Function && (!isTranslation(f) || reachOf(f) > 0)
	})
}

func isTranslation(f css.Value) bool { return strings.HasPrefix(f.Text, "translate") }

// reachOf returns the longest length in a translation. One that is not known in pixels counts as endless.
func reachOf(f css.Value) (reach float64) {
	for _, v := range f.Args {
		if v.Kind == css.Number || v.Kind == css.Dimension && v.Text == "px" {
			reach = max(reach, math.Abs(v.Number))
		} else if !v.IsDelim(",") {
			return math.Inf(1)
		}
	}
	return reach
}

// keepsPlace reports whether a CSS transform may leave an element about where its attribute put it, or means to move it.
func keepsPlace(attribute string, functions []css.Value) bool {
	const leastJump, leastTurn, nudge = 12, .2, 24 // .2 is the sine of about 12°
	has := func(prefix string) bool {
		return slices.ContainsFunc(functions, func(f css.Value) bool { return strings.HasPrefix(f.Text, prefix) })
	}
	if css.HasVar(functions) || has("matrix") {
		return true
	}
	m := geom.ParseTransform(attribute)
	offset := math.Hypot(m.E, m.F)
	if offset >= leastJump && (strings.Contains(attribute, "translate") || strings.Contains(attribute, "matrix")) {
		return slices.ContainsFunc(functions, func(f css.Value) bool { return isTranslation(f) && reachOf(f) > min(offset/2, nudge) })
	}
	return math.Abs(m.B) < leastTurn*m.Zoom() || has("rotate")
}
