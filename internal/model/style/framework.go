package style

import (
	"slices"
	"strconv"
	"strings"

	"widgetlint/internal/base/span"
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/spec"
)

// frameworks are the libraries of classes that paint, as their addresses name them.
var frameworks = []string{
	"tailwind", "twind", "unocss", "windicss", "daisyui", "flowbite", "bootstrap", "bootswatch", "bulma", "tachyons", "picocss",
	"materialize", "uikit", "foundation", "semantic-ui", "fomantic", "@primer/css", "beercss", "w3.css",
}

// LoadsFramework reports whether the widget brings a CSS framework along, whose classes are not known.
func (s *Styles) LoadsFramework() bool { return s.loadsFramework }

// findFramework gives the widget a stand-in for what a framework's class may declare, if it loads one or counts on one.
func (s *Styles) findFramework(docs []*markup.Document) {
	loads := func(n *markup.Node) bool {
		return n.Name == "script" && isFramework(n.Get("src")) || n.Name == "link" && isFramework(n.Get("href"))
	}
	imports := func(r AtRule) bool { return r.At == "import" && len(r.Prelude) > 0 && isFramework(r.Prelude[0].Text) }
	lacksColor := func(n *markup.Node) bool {
		return n.Space == markup.HTML && slices.ContainsFunc(n.Classes, func(class string) bool { return s.LacksColorClass(n, class) })
	}
	countsOnOne := func(d *markup.Document) bool { return slices.ContainsFunc(d.Elements, lacksColor) }
	s.loadsFramework = slices.ContainsFunc(docs[0].ByName("script", "link"), loads) || slices.ContainsFunc(s.AtRules, imports)
	if s.loadsFramework || slices.ContainsFunc(docs, countsOnOne) {
		const anyPaint = "color:" + script.Hole + ";background:" + script.Hole
		s.framework = &Block{
			Origin: HostSheet, Themes: BothThemes, Source: span.Plain(anyPaint), Declarations: s.reader.Block(hostValues(anyPaint)).Declarations,
		}
	}
}

func isFramework(address string) bool {
	address = strings.ToLower(address)
	return !strings.Contains(address, "icons") && slices.ContainsFunc(frameworks, func(name string) bool { return strings.Contains(address, name) })
}

// LacksColorClass reports whether n takes a colour from a class of Tailwind or Bootstrap that nothing defines, on a host that
// is not known. A page around the widget may have the class, so the fault is the missing class and not the colours without it.
func (s *Styles) LacksColorClass(n *markup.Node, class string) bool {
	role, color, _ := strings.Cut(strings.Replace(class, "text-bg-", "bg-", 1), "-")
	color, _, _ = strings.Cut(color, "/") // an opacity
	property, paints := "background", false
	switch role {
	case "bg":
		paints = IsShade(color) || slices.Contains(bootstrapColors, color) || strings.HasPrefix(color, "[#")
	case "from": // a gradient's first stop
		paints = IsShade(color)
	case "btn":
		paints = slices.Contains(bootstrapColors, color) && n.HasClass("btn") && !s.ownClasses["btn"]
	case "text":
		property, paints = "color", IsShade(color)
	}
	if !paints || s.Host.Name != spec.DefaultHost || n.Space != markup.HTML || s.ownClasses[class] {
		return false
	}
	_, hosts := s.Host.Class(class)
	return !hosts && !strings.Contains(strings.ToLower(n.Get("style")), property)
}

var bootstrapColors = []string{"primary", "secondary", "success", "danger", "warning", "info", "light", "dark"}

// IsShade reports whether a name, such as "blue-600", is that of a colour in Tailwind's palette.
func IsShade(name string) bool {
	const hues = " slate gray zinc neutral stone red orange amber yellow lime green emerald teal cyan sky blue indigo violet " +
		"purple fuchsia pink rose "
	hue, number, found := strings.Cut(name, "-")
	if !found || !strings.Contains(hues, " "+hue+" ") {
		return false
	}
	step, _ := strconv.Atoi(number)
	return 50 <= step && step <= 950
}

// applyFramework makes the colours of the elements with a class unknown, unless the widget or its host defines that.
// With a framework that the widget only counts on, the page around it is not known, and so neither are the host's classes.
func (c *cascade) applyFramework(class string, elements []*markup.Node) {
	s := c.styles
	if _, hosts := s.Host.Class(class); hosts && s.loadsFramework || s.ownClasses[class] || s.Host.RampOf(class) != "" {
		return
	}
	entries := appendEntries(nil, s.framework, unlayeredLevel, -len(s.framework.Declarations))
	for _, n := range elements {
		if n.Space == markup.HTML && n.Parent != nil {
			c.give(n, entries, css.ClassSpecificity, BothThemes)
		}
	}
}
