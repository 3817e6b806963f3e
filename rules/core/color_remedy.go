package core

import (
	"fmt"
	"slices"

	"widgetlint/internal/color"
	"widgetlint/internal/edit"
	"widgetlint/internal/markup"
	"widgetlint/internal/repair"
	"widgetlint/internal/scene"
	"widgetlint/internal/source"
	"widgetlint/internal/style"
	"widgetlint/rules"
	"widgetlint/spec"
)

// What to write in the place of a hard-coded colour.

func (j *colorJudge) problem(l style.Literal) rules.Problem {
	use := l.Declaration
	if l.Custom() {
		use = mainUse(l.Declaration, j.Styles().Uses(use))
	}
	message := j.messages[l.Value]
	if message == "" {
		message = rules.Brief(l.Property) + " " + rules.Brief(l.TextOf(*l.Value)) + " does not follow the theme"
		j.messages[l.Value] = message
	}
	problem := rules.Problem{
		Span:    l.SpanOf(l.Value),
		Message: message,
		// A later rule, script or label may excuse any colour but that of words already shown.
		Provisional: l.Block.Origin != style.Inline || l.Property != "color" || l.HasVar || l.Block.Built || j.Host.Colors.Has(l.Color) || !l.Block.Node.OwnsWords(),
	}
	problem.Keystone = j.ground.From.Exists() && l.Color == j.ground.Color && (l.Declaration == j.ground.From || l.Custom() && j.ground.From.HasVar)
	if class := j.rampClass(l.Declaration); class != nil {
		problem.Hint = class.hint
		// A fence is probably for CodePilot, which has no such classes.
		problem.Fix, problem.Safe = class.Edits, class.Exact && (j.Carrier != source.Fence || j.Host.Name != spec.DefaultHost)
		return problem
	}
	if l.Custom() && j.Host.Defines(l.Property) {
		problem.Hint, problem.Fix = "remove this definition; the host has "+l.Property+" in both themes", edit.RemoveDeclarations(l.Declaration)
		return problem
	}
	replacement, exact := j.replacement(use, l.Color)
	if j.hints[replacement] == "" {
		j.hints[replacement] = "write " + replacement
	}
	if problem.Hint = j.hints[replacement]; l.Block.Origin == style.Attribute && l.Block.Node.Space != markup.SVG {
		problem.Hint = `write style="` + l.Property + ":" + replacement + `" in its place`
	} else {
		problem.Fix, problem.Safe = edit.Value(l.Declaration, l.Value, replacement), exact && j.flipsAlone(use)
	}
	return problem
}

// flipsAlone reports whether d's colour can start to follow the theme without a judgement. It cannot if
// the colour that it pairs with stays behind, or if it fills a knob or a dot, which may have to stay white.
func (j *colorJudge) flipsAlone(d style.Declaration) bool {
	role, opposite := d.Role(), style.TextRole
	if role == style.BorderRole {
		return true
	} else if role == style.TextRole {
		opposite = style.BackgroundRole
	}
	stays := func(c color.Color) bool { return c.A > 0 && j.Host.Nearest(c, opposite).Color != c }
	for i := range d.Neighbours() {
		other := style.Declaration{Declaration: &d.Block.Declarations[i], Block: d.Block}
		if other.TakesColor() && other.Role() == opposite && len(other.Values) > 0 {
			if c, literal := color.Literal(&other.Values[0]); literal && stays(c) {
				return false
			}
		}
	}
	return !slices.ContainsFunc(d.Targets(), func(n *markup.Node) bool {
		if n.Space != markup.HTML {
			return false
		}
		if ink := j.Styles().Of(n).Color; role == style.BackgroundRole {
			return !holdsText(n) || !j.Styles().Themed(ink.From) && stays(ink.Color)
		}
		paper := j.Styles().Behind(n, j.Host.Themes[0])
		return !j.Styles().Themed(paper.From) && stays(paper.Color)
	})
}

// mainUse returns the first use of a variable in the role that it has most often, or else its definition.
func mainUse(definition style.Declaration, uses []style.Declaration) style.Declaration {
	main, counts := definition, map[style.Role]int{}
	for _, use := range uses {
		counts[use.Role()]++
	}
	for _, use := range uses {
		if main == definition || counts[use.Role()] > counts[main.Role()] {
			main = use
		}
	}
	return main
}

// nodeRemedy is shared by the findings on one node.
type nodeRemedy struct {
	repair.RampClass
	hint string
}

// rampClass returns the class that makes d needless, if d paints a node or a label on one.
func (j *colorJudge) rampClass(d style.Declaration) *nodeRemedy {
	if d.Block.Attr == nil || d.Block.Node.Space != markup.SVG || d.Property != "fill" && d.Property != "stroke" {
		return nil
	}
	shape := j.Drawn(d.Block.Node).Body()
	if shape == nil || !isLabelled(shape) || shape.Role == scene.Plate && !j.Host.Colors.Has(shape.Style.Fill.Color) {
		return nil
	}
	class, seen := j.rampClasses[shape]
	if !seen {
		if found, ok := repair.AsRampClass(shape, j.Styles()); ok {
			class = &nodeRemedy{found, `put the node and its labels in <g class="` + found.Class + `">, give the labels the class ` +
				rules.List(j.Host.Diagram.TextClasses(), "or") + ", and remove their fill and stroke"}
			if class.Edits = class.Edits.Sorted(); j.Named(shape.Element) {
				class.Edits = nil // a script may set its fill, which the class would override
			}
		}
		j.rampClasses[shape] = class
	}
	if class == nil || !slices.Contains(class.Replace, d) {
		return nil
	}
	return class
}

// replacement returns what to write for c where d uses it, and whether that is the very same colour.
func (j *colorJudge) replacement(d style.Declaration, c color.Color) (text string, exact bool) {
	if swapped, ok := j.inverse(d, c); ok {
		return swapped.Var(), false
	}
	role := d.Role()
	if d.Custom() { // nothing uses it, so only its colour tells its role
		if role = style.BackgroundRole; c.Look().L < .7 {
			role = style.TextRole
		}
	}
	variable := j.Host.Nearest(c, role)
	switch {
	case variable.Color == c && !d.Custom():
		return variable.Var(), true
	case role == style.TextRole:
		return j.inkFor(d, c).Var(), false
	case c.A == 255 && j.allowPalette && c.Look().Chromatic() && j.paletteFits(d, c) && j.isSwatch(d):
		// The variables have four hues, so two bars of different colours could become alike.
		return j.Host.Colors.Nearest(c).Color.String(), false
	case j.drawsLikeInk(d, c):
		return j.Host.Nearest(c, style.TextRole).Var(), false
	case role == style.BackgroundRole && c.A < 255:
		return j.tintFor(c), false
	case role == style.BorderRole && c.A == 255 && c.Look().L < .6 && !c.Look().Chromatic() && !j.onDarkGround():
		// On a light page it is a strong line, though it equals a faint one on a dark page.
		return j.Host.Nearest(color.Color{R: 150, G: 150, B: 150, A: 255}, role).Var(), false
	}
	return variable.Var(), false
}

func (j *colorJudge) onDarkGround() bool { return j.ground.Shows() && j.ground.Color.Look().L < .5 }

// tintFor returns a themed colour that is translucent as c is, since an opaque one would hide what lies under it.
func (j *colorJudge) tintFor(c color.Color) string {
	const faint = .2
	variable, share := j.Host.Nearest(c.Opaque(), style.BackgroundRole), c.Alpha()
	if look := c.Look(); share < faint && (look.L < .9 || j.onDarkGround()) {
		variable = j.Host.Nearest(c.Opaque(), style.TextRole) // a breath of ink
	} else if look.Chromatic() {
		share = min(2*share, .9) // the surfaces are paler than any colour that needs thinning
	}
	return fmt.Sprintf("color-mix(in srgb,%s %.0f%%,transparent)", variable.Var(), 100*share)
}

// inkFor returns the text variable for c. White on a coloured surface takes that surface's hue, since the surface turns pale.
func (j *colorJudge) inkFor(d style.Declaration, c color.Color) style.Suggestion {
	if look := c.Look(); len(d.Block.Targets) > 0 && look.L > .9 && !look.Chromatic() && d.Block.Targets[0].Space == markup.HTML {
		if paper := j.Styles().Behind(d.Block.Targets[0], j.Host.Themes[0]); paper.Known && paper.Color.Look().Chromatic() {
			c = paper.Color
		}
	}
	return j.Host.Nearest(c, style.TextRole)
}

// drawsLikeInk reports whether d gives a strong neutral to an arrow, an arrowhead or a
// small mark. The variables for borders and surfaces would leave it nearly invisible.
func (j *colorJudge) drawsLikeInk(d style.Declaration, c color.Color) bool {
	if len(d.Block.Targets) == 0 || c.Over(color.White, 1).Look().L > .72 {
		return false
	}
	n := d.Block.Targets[0]
	if n.Space != markup.SVG {
		return d.Role() == style.BackgroundRole && len(n.Children) == 0 && c.Look().L > .4
	}
	shape := j.Drawn(n).Shape
	return shape == nil || !shape.Closed || d.Property == "fill" && shape.Labels == nil && min(shape.Box.Width(), shape.Box.Height()) < scene.BadgeHeight
}
