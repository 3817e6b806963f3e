package text

import (
	"slices"
	"strings"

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
		Allows: "A class that the widget defines. A name that a script computes, unless it takes it from a table. " +
			"Any icon once the widget loads a stylesheet or a script that may define it.",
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
			return `Icons are Tabler's outline ones, as <i class="` + class + " " + class + `-coffee">: ` +
				"only names that you are sure of, none with -filled, and no other icon font."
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

	wholeClasses bool     // a script computes an icon's whole class
	nameKeys     []string // the keys under which it finds an icon's name
	reported     map[span.Span]bool
}

func checkIcons(p *engine.Pass) {
	c := iconChecker{Pass: p, font: p.Host.Icons, prefix: p.Host.Icons.Class() + "-", reported: map[span.Span]bool{}}
	for n := range p.Elements() {
		if len(n.Classes) > 0 && n.Space == markup.HTML {
			c.checkHostIcon(n.Attr("class").Value, n)
			c.checkForeignIcon(n)
		}
	}
	for _, list := range p.Scripts().Classes {
		c.checkHostIcon(list, nil)
	}
	c.checkTables()
}

// checkHostIcon looks at the classes of an element or, without one, at those that a script gives to some element.
func (c *iconChecker) checkHostIcon(list span.Text, n *markup.Node) {
	if c.font == "" || !strings.Contains(list.Value, c.font.Class()) {
		return
	}
	var unknown, known span.Text
	inFont, computed := false, false
	for class := range style.Words(list) {
		name, isIcon := strings.CutPrefix(class.Value, c.prefix)
		switch {
		case class.Value == c.font.Class():
			inFont = true
		case script.HasHole(class.Value):
			if computed = true; inFont && known.Value == "" {
				c.noteComputed(class)
			}
		case isIcon && (name == "" || strings.HasSuffix(name, "-") || c.isDefined(class.Value)):
			computed = true
		case isIcon && c.font.Has(name):
			known = class
		case isIcon && unknown.Value == "":
			unknown = class
		}
	}
	// Beside an icon, a name such as "ti-spin" is a modifier that does no harm.
	misnamed := inFont && known.Value == "" && unknown.Value != ""
	lacksFont := !inFont && known.Value != "" && n != nil && isIconElement(n)
	switch {
	case computed || !misnamed && !lacksFont || c.loads(string(c.font)):
	case misnamed:
		c.reportName(unknown, n)
	case !c.Named(n):
		c.Report(engine.Problem{
			Span: known.Whole(), Subject: known.Value, Hint: `write class="` + c.font.Class() + " " + known.Value + `"`,
			Fix:     edit.AddClass(n, c.font.Class()),
			Message: engine.Quote(known.Value) + " without the class " + engine.Quote(c.font.Class()) + " draws an empty box",
		})
	}
}

func isIconElement(n *markup.Node) bool { return n.Is("i", "span") && len(n.Children) == 0 }

// isDefined reports whether the widget or the host has a rule for a class.
func (c *iconChecker) isDefined(class string) bool {
	_, byHost := c.Host.Classes[class]
	return byHost || c.Styles().OwnClass(class)
}

// reportName reports an icon's class, or its bare name. n is nil if its element is not known.
func (c *iconChecker) reportName(written span.Text, n *markup.Node) {
	if c.reported[written.Whole()] {
		return
	}
	c.reported[written.Whole()] = true
	name := strings.TrimPrefix(written.Value, c.prefix)
	problem := engine.Problem{
		Span: written.Whole(), Subject: name, Message: "the host's icon font has no " + engine.Quote(c.prefix+name) + ", so it draws nothing",
		Hint: "write an icon that the font has, or a word",
	}
	if c.suggestions++; c.suggestions <= style.Sample {
		names, same := iconsLike(c.font, name)
		for i := range names {
			names[i] = strings.TrimSuffix(written.Value, name) + names[i]
		}
		if same {
			problem.Hint = "write " + names[0]
			if written.Verbatim(0, len(written.Value)) {
				problem.Fix = edit.Replace(written.Whole(), names[0])
			}
		} else if names != nil {
			problem.Hint = "write an icon that the font has, such as " + engine.List(names, "or")
		}
	}
	// A decoration beside words leaves only a gap, and the words say it all.
	if problem.Fix == nil && n != nil && !n.Doc.Piece && isIconElement(n) && n.Get("aria-hidden") == "true" && n.Parent.OwnsWords() {
		problem.Hint, problem.Fix = problem.Hint+"; or remove it", edit.RemoveElement(n)
		problem.Withhold(c.Gate.Element(n))
	}
	c.Report(problem)
}

// foreignFont returns the icon font that an element is written for, and a word that an address which loads it has.
func foreignFont(n *markup.Node) (name, address string) {
	for _, class := range n.Classes {
		family, icon, _ := strings.Cut(class, "-")
		switch {
		case family == "material" && (strings.HasPrefix(icon, "icons") || strings.HasPrefix(icon, "symbols-")):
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
	if font == "" || len(c.Host.CSS) > 0 || c.loads(address) { // an application may load more than the stylesheets it names
		return
	}
	for _, class := range n.Classes {
		// A widget's rule for an empty icon may give it a glyph. Its rule for one that is written as a word only sizes the word.
		_, byHost := c.Host.Classes[class]
		if strings.Contains(class, "-") && (byHost || isIconElement(n) && c.isDefined(class)) {
			return
		}
	}
	problem := engine.Problem{
		Span: n.Attr("class").Value.Whole(), Hint: "use a word, or a small inline SVG",
		Message: "nothing loads " + font + ", so " + engine.Quote(n.Get("class")) + " draws no icon",
	}
	if c.font != "" {
		classes := c.font.Class() + " " + c.prefix + c.counterpart(n)
		problem.Hint = `use the host's icon font, as in <i class="` + classes + `"></i>`
	}
	c.Report(problem)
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
