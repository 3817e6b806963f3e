package drawing

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"widgetlint/internal/base/arena"
	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model/color"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/scene"
	"widgetlint/internal/model/style"
	"widgetlint/rules"
)

// TextClass flags SVG text that does without the host's text classes.
var TextClass = &engine.Rule{
	Rule: rules.Rule{
		ID:      "text-class",
		Concern: rules.Drawing,
		Summary: "SVG text without `t`, `ts` or `th`, where the host has them",
		Reason:  "These classes give a label the host's size and colour, and let a ramp class recolour it in the dark theme.",
		Allows: "Text whose group or whose every `<tspan>` has one. Display text, of more than 16 px, " +
			"which a class would shrink. The art module.",
		Severity: rules.Warning,
		Impact:   rules.Guideline,
		Fix:      rules.UnsafeFix,
		Example: engine.Drawn(`<text x="40" y="40" font-size="14" fill="var(--p)">Revenue</text>`,
			`<text class="t" x="40" y="40">Revenue</text>`),
	},
	Advice: func(s engine.Setup) string {
		d := s.Host.Diagram
		if d.LabelClass == "" {
			return ""
		}
		return "Give every <text> a class: " + d.LabelClass + " (14 px), " + d.TitleClass + " (14 px, for a title) or " +
			d.SubtitleClass + " (12 px, quiet). " +
			"It overrides the fill and font-size attributes; to change those, use style."
	},
	Check: checkTextClasses,
}

func checkTextClasses(p *engine.Pass) {
	if p.Host.Diagram.LabelClass == "" || len(p.Diagrams()) == 0 {
		return
	}
	message := "SVG text has none of the classes " + engine.List(p.Host.Diagram.TextClasses(), "and")
	foreground := p.Host.Foreground().Color
	remedies := arena.Map[classAndStyle, *classRemedy](p.Doc.Arena) // many labels share a few
	for _, s := range p.Diagrams() {
		for _, label := range s.Labels {
			if isDisplay(label) || !slices.ContainsFunc(label.Runs,
				func(run scene.Run) bool { return run.Box.Sane() && !classed(p, run) }) {
				continue
			}
			fill, own := keptFill(p, label, foreground)
			key := classAndStyle{class: scene.TextClass(label, p.Host), fill: fill}
			if s.ClassMakesTooSmall(label, p.Styles()) {
				key.fontSize = label.Style.FontSize
			}
			remedy := remedies[key]
			if remedy == nil {
				remedy = key.remedy(p.Host)
				remedies[key] = remedy
			}
			problem := engine.Problem{Span: label.Element.Tag, Message: message, Hint: remedy.hint}
			if math.Abs(label.Style.FontSize-remedy.fontSize) <= 1 || s.ClassKeepsSize(label, p.Styles(), 2) {
				// Labels of one size stay alike.
				problem.Fix, problem.Plan = remedy.edits(label.Element, own), p.Together(int(10*label.Style.FontSize))
			}
			p.Report(problem)
		}
	}
}

// classAndStyle is the class that a label should have, and the fill and the size that it should keep, if any.
type classAndStyle struct {
	class, fill string
	fontSize    float64
}

type classRemedy struct {
	class, style, hint string
	fontSize           float64 // that the label will have
}

func (c classAndStyle) remedy(host *style.Host) *classRemedy {
	r := &classRemedy{class: c.class, hint: `give it class="` + c.class + `"`, fontSize: host.ClassFontSize(c.class)}
	var kept, declarations []string
	if c.fill != "" {
		kept, declarations = append(kept, "colour"), append(declarations, "fill:"+c.fill)
	}
	if c.fontSize > 0 {
		kept, declarations, r.fontSize = append(kept, "size"), append(declarations, fmt.Sprintf("font-size:%.4gpx", c.fontSize)), c.fontSize
	}
	if r.style = strings.Join(declarations, ";"); r.style != "" {
		r.hint += ", and move its " + engine.List(kept, "and") + ` into style="` + engine.Brief(r.style) + `", since the class overrides an attribute`
	}
	return r
}

// edits gives n the class and the style. moveFill says that the style takes the place of a fill attribute.
func (r *classRemedy) edits(n *markup.Node, moveFill bool) edit.Edits {
	if r.style == "" {
		return edit.AddClass(n, r.class)
	}
	if strings.ContainsAny(r.style, `"'`) {
		return nil
	}
	edits := edit.All(make(edit.Edits, 0, 3), edit.AddClass(n, r.class), edit.AddStyle(n, r.style))
	if moveFill {
		edits = edit.All(edits, edit.RemoveAttr(n, "fill"))
	}
	return edits
}

func classed(p *engine.Pass, run scene.Run) bool {
	for n := run.Element; n != nil; n = n.Parent {
		if len(n.Classes) > 0 && scene.HasTextClass(n, p.Host) {
			return true
		}
	}
	return false
}

// isDisplay reports whether a label is set large on purpose, as a formula or a headline number is.
func isDisplay(label *scene.Label) bool { return label.Style.FontSize > 16 }

// keptFill returns the fill that keeps a label's colour once it has a class, which beats an attribute
// and what is inherited. It is "" if none is needed. own says that it is the label's own attribute.
func keptFill(p *engine.Pass, label *scene.Label, foreground color.Color) (fill string, own bool) {
	from := label.Style.Fill.From
	if !from.Written() || label.Style.Fill.Color == foreground || p.Styles().IsVoid(from) {
		return "", false
	}
	switch winner := p.Styles().Winner(label.Element, p.Theme(), "fill"); {
	case !winner.Exists():
		return "inherit", false
	case winner.Block.Origin != style.Attribute:
		return "", false
	}
	return from.Text(), true
}
