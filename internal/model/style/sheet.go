package style

import (
	"slices"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/model/css"
)

// rule is a block of a stylesheet, with what the cascade needs to rank it.
type rule struct {
	*Block
	key   string // equal for rules with the same selectors; "" when nested
	layer int    // 0 outside any @layer
}

// nesting is what the rules around a rule impose on it.
type nesting struct {
	selectors []css.Selector
	key       string
	themes    Themes
	layer     int
	keyframe  bool
	print     bool
}

// sheetReader flattens nested rules and at-rules into a list.
type sheetReader struct {
	reader   *css.Reader
	blocks   *arena.Store[Block]
	column   Column
	template Block
	rules    []rule
	layers   []string
	atRules  []AtRule
}

// AtRule is an @import, @font-face or @property rule: one that styles nothing itself.
type AtRule struct {
	css.Rule
	Block *Block // holds the source that the rule's offsets refer to
}

func (r *sheetReader) read(rules []css.Rule, around nesting) {
	for _, source := range rules {
		in := around
		switch source.At {
		case "", "scope":
			if prelude := source.Prelude; !in.keyframe {
				if source.At == "scope" && len(prelude) > 0 {
					prelude = prelude[0].Args
				}
				in.selectors, in.key = r.reader.Selectors(prelude, around.selectors), ""
				if around.selectors == nil && len(prelude) > 0 {
					in.key = r.template.Source.Value[prelude[0].Start:prelude[len(prelude)-1].End]
				}
				if in.selectors == nil {
					in.themes = 0
				}
			}
		case "media", "container":
			in.themes, in.print = in.themes&r.column.mediaThemes(source.Prelude), in.print || onlyInPrint(source.Prelude)
		case "supports":
			in.themes &= condition(source.Prelude, func([]css.Value) Themes { return BothThemes }) // every feature is supported
		case "layer":
			for name := range css.Split(source.Prelude) {
				in.layer = r.layer(css.Format(name))
			}
		case "keyframes":
			in.keyframe, in.selectors = true, nil
		case "import", "font-face", "property":
			block := r.template
			r.atRules = append(r.atRules, AtRule{source, &block})
			continue
		default:
			in.themes = 0
		}
		if len(source.Declarations) > 0 {
			block := r.blocks.Copy(&r.template)
			block.Declarations, block.Selectors, block.Themes = source.Declarations, in.selectors, in.themes
			block.Keyframe, block.Print = in.keyframe, in.print
			r.rules = append(r.rules, rule{block, in.key, in.layer})
		}
		r.read(source.Rules, in)
	}
}

// layer numbers cascade layers from 1, in the order in which they are first named.
func (r *sheetReader) layer(name string) int {
	if i := slices.Index(r.layers, name); i >= 0 && name != "" {
		return i + 1
	}
	if len(r.layers) < maxLayers {
		r.layers = append(r.layers, name)
	}
	return len(r.layers)
}
