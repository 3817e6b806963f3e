package text

import (
	"slices"
	"strings"

	"widgetlint/internal/base/nearest"
	"widgetlint/internal/base/span"
	"widgetlint/internal/engine"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/internal/model/style"
	"widgetlint/rules"
	"widgetlint/spec"
)

// UnknownIcon flags an icon that draws nothing.
var UnknownIcon = &engine.Rule{
	Rule: rules.Rule{
		ID:      "unknown-icon",
		Concern: rules.Text,
		Summary: "An icon name that the host's font lacks, or an icon font that nothing loads",
		Reason:  "The icon draws nothing, so a button is blank, or its name shows as a word.",
		Allows: "A class that the widget defines. A name that a script computes. Any icon once the widget loads a stylesheet " +
			"or a script that may define it.",
		Severity: rules.Error,
		Impact:   rules.Broken,
		Fix:      rules.UnsafeFix,
		Example: rules.Example{
			Bad:  `<button aria-label="Save"><i class="ti ti-star-filled"></i></button>`,
			Good: `<button aria-label="Save"><i class="ti ti-star"></i></button>`,
		},
	},
	Advice: func(s engine.Setup) string {
		if class := s.Host.Icons.Class(); class != "" {
			return `Icons are Tabler's outline ones, as <i class="` + class + " " + class + `-coffee">: only names that you are sure of, ` +
				"none with -filled, and no other icon font."
		}
		return "This host has no icon font: use words, or a small inline SVG."
	},
	Check: checkIcons,
}

// iconChecker looks at one widget's class lists.
type iconChecker struct {
	*engine.Pass
	font        spec.IconFont
	prefix      string          // of an icon's class
	loaded      map[string]bool // see loads
	suggestions int             // how many it has searched for
}

func checkIcons(p *engine.Pass) {
	c := iconChecker{Pass: p, font: p.Host.Icons, prefix: p.Host.Icons.Class() + "-"}
	for n := range p.Elements() {
		if len(n.Classes) > 0 && n.Space == markup.HTML {
			c.checkHostIcon(n.Attr("class").Value, n)
			c.checkForeignIcon(n)
		}
	}
	for _, list := range p.Scripts().Classes {
		c.checkHostIcon(list, nil)
	}
}

// checkHostIcon looks at the classes of an element or, without one, at those that a script gives to some element.
func (c *iconChecker) checkHostIcon(list span.Text, n *markup.Node) {
	if c.font == "" || !strings.Contains(list.Value, c.prefix) {
		return
	}
	var unknown, known span.Text
	inFont, computed := false, false
	for class := range style.Words(list) {
		name, isIcon := strings.CutPrefix(class.Value, c.prefix)
		switch {
		case class.Value == c.font.Class():
			inFont = true
		case script.HasHole(class.Value), isIcon && (name == "" || strings.HasSuffix(name, "-") || c.Styles().OwnClass(class.Value)):
			computed = true
		case isIcon && c.font.Has(name):
			known = class
		case isIcon && unknown.Value == "":
			unknown = class
		}
	}
	switch {
	// Beside an icon, a name such as "ti-spin" is a modifier that does no harm.
	case computed || known.Value != "" && inFont || c.loads(string(c.font)):
	case inFont && unknown.Value != "":
		c.reportName(unknown)
	case !inFont && known.Value != "" && n != nil && isIconElement(n) && !c.Named(n):
		c.Report(engine.Problem{
			Span: known.Whole(), Hint: `write class="` + c.font.Class() + " " + known.Value + `"`, Fix: edit.AddClass(n, c.font.Class()),
			Message: engine.Quote(known.Value) + " without the class " + engine.Quote(c.font.Class()) + " draws an empty box",
		})
	}
}

func isIconElement(n *markup.Node) bool { return n.Is("i", "span") && len(n.Children) == 0 }

func (c *iconChecker) reportName(class span.Text) {
	problem := engine.Problem{
		Span: class.Whole(), Message: "the host's icon font has no " + engine.Quote(class.Value) + ", so it draws nothing",
		Hint: "write an icon that the font has, or a word",
	}
	if c.suggestions++; c.suggestions <= style.Sample {
		names, same := iconsLike(c.font, strings.TrimPrefix(class.Value, c.prefix))
		for i := range names {
			names[i] = c.prefix + names[i]
		}
		if same {
			problem.Hint = "write " + names[0]
			if class.Verbatim(0, len(class.Value)) {
				problem.Fix = edit.Replace(class.Whole(), names[0])
			}
		} else if names != nil {
			problem.Hint = "write an icon that the font has, such as " + engine.List(names, "or")
		}
	}
	c.Report(problem)
}

// iconsLike returns the icons whose names are nearest to one that the font lacks, and whether the first means the same.
func iconsLike(font spec.IconFont, name string) (names []string, same bool) {
	const longest, offered = 64, 3
	words := strings.FieldsFunc(strings.ToLower(name[:min(len(name), longest)]), func(r rune) bool { return r == '-' || r == '_' })
	words = slices.DeleteFunc(words, func(word string) bool {
		return slices.Contains([]string{"filled", "fill", "solid", "outline", "icon"}, word)
	})
	plain := strings.Join(words, "-")
	for _, spelling := range []string{plain, strings.TrimSuffix(plain, "s"), "brand-" + plain, "device-" + plain} {
		if font.Has(spelling) {
			return []string{spelling}, true
		}
	}
	var related, alike []string
	shared := map[string]int{}
	for candidate := range font.Names() {
		count, parts := 0, 0
		for part := range strings.SplitSeq(candidate, "-") {
			if parts++; slices.Contains(words, part) {
				count++
			}
		}
		switch {
		case count == parts && count == len(words):
			return []string{candidate}, true // the same words in another order
		case count > 0:
			related, shared[candidate] = append(related, candidate), 3*count-parts
		case plain != "" && candidate[0] == plain[0]:
			alike = append(alike, candidate)
		}
	}
	slices.SortStableFunc(related, func(a, b string) int { return shared[b] - shared[a] })
	// One letter may tell two things apart, as in "bell" and "bolt", so a near spelling is only offered.
	if typo, distance := nearest.Name(plain, append(alike, related...)); typo != "" && distance <= 1+len(plain)/8 {
		related = slices.Insert(slices.DeleteFunc(related, func(other string) bool { return other == typo }), 0, typo)
	}
	return related[:min(len(related), offered)], false
}

// foreignFont returns the icon font that an element is written for, and a word that an address which loads it has.
func foreignFont(n *markup.Node) (name, address string) {
	for _, class := range n.Classes {
		family, icon, _ := strings.Cut(class, "-")
		switch {
		case class == "material-icons" || family == "material" && (strings.HasPrefix(icon, "icons-") || strings.HasPrefix(icon, "symbols-")):
			return "Material Icons", "material"
		case icon == "" || !isIconElement(n):
		case family == "fa" && len(n.Classes) > 1:
			return "Font Awesome", "awesome"
		case family == "bi" && n.HasClass("bi"):
			return "Bootstrap Icons", "bootstrap"
		case family == "mdi" && n.HasClass("mdi"):
			return "Material Design Icons", "mdi"
		}
	}
	return "", ""
}

func (c *iconChecker) checkForeignIcon(n *markup.Node) {
	font, address := foreignFont(n)
	if font == "" || slices.ContainsFunc(n.Classes, c.defines) || c.loads(address) {
		return
	}
	problem := engine.Problem{
		Span: n.Attr("class").Value.Whole(), Hint: "use a word, or a small inline SVG",
		Message: "nothing loads " + font + ", so " + engine.Quote(n.Get("class")) + " draws no icon",
	}
	if c.font != "" {
		problem.Hint = `use the host's icon font, as in <i class="` + c.font.Class() + " " + c.prefix + c.counterpart(n) + `"></i>`
	}
	c.Report(problem)
}

// defines reports whether the host, or a rule of the widget that gives a glyph, has one of an icon font's classes.
func (c *iconChecker) defines(class string) bool {
	family, _, _ := strings.Cut(class, "-")
	_, byHost := c.Host.Classes[class]
	return slices.Contains([]string{"fa", "bi", "mdi", "material"}, family) && (byHost || family != "material" && c.Styles().OwnClass(class))
}

// counterpart returns the host's icon for an element of another font, or a placeholder.
func (c *iconChecker) counterpart(n *markup.Node) string {
	_, name, _ := strings.Cut(n.Classes[len(n.Classes)-1], "-")
	if text := n.ShownText(); text != "" {
		name = text
	}
	if c.suggestions++; c.suggestions <= style.Sample {
		if names, same := iconsLike(c.font, name); same {
			return names[0]
		}
	}
	return "NAME"
}

// loads is loadsIcons, worked out once for each word.
func (c *iconChecker) loads(word string) bool {
	if _, known := c.loaded[word]; !known {
		if c.loaded == nil {
			c.loaded = map[string]bool{}
		}
		c.loaded[word] = loadsIcons(c.Pass, word)
	}
	return c.loaded[word]
}

// loadsIcons reports whether a widget may load an icon font of its own: its code has a word that
// the font's address would have, after the start of an address, or it defines a font.
func loadsIcons(p *engine.Pass, word string) bool {
	if slices.ContainsFunc(p.Styles().AtRules, func(r style.AtRule) bool { return r.At == "font-face" }) {
		return true
	}
	for rest, found := p.Code, true; found; {
		_, rest, found = strings.Cut(rest, "//")
		end := strings.IndexAny(rest, "\"'`) \n")
		if !found || end < 0 {
			break
		}
		if address := strings.ToLower(rest[:end]); strings.Contains(address, word) || strings.Contains(address, "icon") {
			return true
		}
		rest = rest[end:]
	}
	return false
}
