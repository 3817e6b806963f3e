package drawing

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"widgetlint/internal/base/span"
	"widgetlint/internal/engine"
	"widgetlint/internal/model"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// checkUtilities reports, once, the framework's classes that nothing provides. It is a part of unknown-class.
func checkUtilities(p *engine.Pass) {
	const shown = 5
	var first span.Span
	var names, declarations []string
	seen, families := map[string]bool{}, map[string]bool{}
	kind := "Tailwind"
	missed := false     // one of them plainly changes what a reader sees
	lacksColor := false // then contrast is not judged, and this finding stands for it
	for n := range p.Elements() {
		if len(n.Classes) == 0 || n.Space != markup.HTML {
			continue
		}
		for class := range style.Words(n.Attr("class").Value) {
			name := class.Value
			isColor := !p.Styles().LoadsFramework() && p.Styles().LacksColorClass(n, name)
			if lacksColor = lacksColor || isColor; p.Styles().OwnClass(name) || seen[name] {
				continue
			}
			u, ok := parseUtility(name)
			if !ok && !isColor {
				continue
			}
			if u.hides && (!p.Styles().Of(n).Shown() || !model.HoldsText(n) && len(n.Descendants()) == 0 && !n.IsControl()) {
				continue // it is only a mark of a state
			}
			seen[name] = true
			isHook := !n.Doc.Piece && p.Scripts().Mentions(name) && !u.hides
			if !isColor && (mayProvide(p.Host.Host, name, u) || isHook) {
				continue
			}
			if _, elsewhere := spec.AnyHost().Classes[name]; elsewhere && !u.hides {
				continue // reported as another host's
			}
			if !ok {
				kind = "framework"
			}
			if names == nil {
				first = class.Whole()
			}
			missed = missed || u.keyword && !p.Styles().Winner(n, p.Theme(), u.family).Exists() || u.hides
			names, families[u.family] = append(names, engine.Brief(name)), true
			if u.css != "" && len(declarations) < shown {
				declarations = append(declarations, name+" is "+u.css)
			}
		}
	}
	// One family alone, such as p-1 and p-2, may be the widget's own names for its parts.
	tooFew := len(families) == 0 || len(families) == 1 && !lacksColor && !missed
	if tooFew || p.LoadsStylesheet() || p.Spells("tailwind", "twind", "unocss", "windicss") {
		return
	}
	if len(names) > shown {
		names = append(names[:shown], fmt.Sprintf("%d more", len(names)-shown))
	}
	hint := "write out the styles of every such class, in colours that follow the theme"
	if declarations != nil {
		hint += ": " + strings.Join(declarations, "; ")
	}
	if lacksColor && !p.Carrier.Envelope() {
		hint += "; or, if a page around the widget has them, give its stylesheet as --host"
	}
	message := "nothing provides the " + kind + " classes " + engine.List(names, "and") + ", so they do nothing"
	if len(names) == 1 {
		message = "nothing provides the " + kind + " class " + names[0] + ", so it does nothing"
	}
	p.ReportUnless(p.TemplateDoubt(), engine.Problem{Span: first, Once: true, Hint: hint, Message: message})
}

// hasUtilities reports whether a host has Tailwind-like classes.
func hasUtilities(host *spec.Host) bool {
	_, listed := host.Classes["text-sm"]
	return listed || host.App.Tailwind
}

// mayProvide reports whether a host may define a utility. A profile lists all of its colours, but not its classes for layout.
func mayProvide(host *spec.Host, name string, u utility) bool {
	if _, listed := host.Class(name); listed || host.App.Tailwind || strings.Contains(host.Stylesheet, "."+name) {
		return true
	}
	return hasUtilities(host) && !u.shade
}

// utility is a class in Tailwind's naming scheme.
type utility struct {
	family  string
	css     string // what it stands for, where that is simple
	keyword bool   // its name says what it does, as w-full does
	hides   bool   // a script takes it off to show the element
	shade   bool   // it is a colour of Tailwind's palette
}

func parseUtility(class string) (utility, bool) {
	if variant, rest, found := strings.Cut(class, ":"); found {
		u, ok := parseUtility(rest[strings.LastIndexByte(rest, ':')+1:])
		u.css, u.hides = "", false
		return u, ok && slices.Contains([]string{"sm", "md", "lg", "xl", "2xl", "hover", "focus", "dark"}, variant)
	}
	if css := keywordUtility(class); css != "" {
		property, _, _ := strings.Cut(css, ":")
		return utility{family: property, css: css, keyword: true, hides: isHiding(class)}, true
	}
	if role, token, _ := strings.Cut(class, "-"); isThemeColor(role, token) {
		return utility{family: role}, true
	}
	at := strings.LastIndexByte(class, '-')
	if at < 0 {
		return utility{}, false
	}
	family := class[:at]
	step, err := strconv.ParseFloat(class[at+1:], 64)
	if err != nil || !(step >= 0 && step <= 950) {
		return utility{}, false
	}
	if family == "grid-cols" {
		return utility{family: family, css: "grid-template-columns:repeat(" + class[at+1:] + ",minmax(0,1fr))"}, true
	}
	if property := spacingProperty(family); property != "" {
		return utility{family: family, css: property + ":" + geom.Format(4*step) + "px"}, true
	}
	role, color, _ := strings.Cut(class, "-")
	isShade := slices.Contains([]string{"bg", "text", "border"}, role) && style.IsShade(color)
	return utility{family: role, shade: true}, isShade
}

// isHiding reports whether a class hides an element in Tailwind or in Bootstrap.
func isHiding(class string) bool { return class == "hidden" || class == "d-none" }

// isThemeColor reports whether a class has one of the names that shadcn/ui adds to Tailwind.
func isThemeColor(role, token string) bool {
	surface, isText := strings.CutSuffix(token, "-foreground")
	return (role == "bg" || role == "text" && isText) &&
		slices.Contains([]string{"background", "card", "popover", "primary", "secondary", "muted", "accent", "destructive"}, surface)
}

// keywordUtility leaves out words such as "flex" and "grid", which any widget may use as names.
func keywordUtility(class string) string {
	if isHiding(class) {
		return "display:none"
	}
	switch family, value, _ := strings.Cut(class, "-"); class {
	case "flex-col":
		return "flex-direction:column"
	case "flex-wrap":
		return "flex-wrap:wrap"
	case "flex-1":
		return "flex:1"
	case "items-center", "items-start", "items-end", "items-baseline":
		return "align-items:" + value
	case "justify-center", "justify-start", "justify-end":
		return "justify-content:" + value
	case "justify-between", "justify-around":
		return "justify-content:space-" + value
	case "text-center", "text-right":
		return family + "-align:" + value
	case "w-full":
		return "width:100%"
	case "mx-auto":
		return "margin-inline:auto"
	case "rounded-md":
		return "border-radius:6px"
	case "rounded-lg":
		return "border-radius:8px"
	case "rounded-xl":
		return "border-radius:12px"
	case "rounded-2xl":
		return "border-radius:16px"
	case "rounded-full":
		return "border-radius:9999px"
	}
	return ""
}

// spacingProperty returns what a family that counts in steps of 4 px sets, or "".
func spacingProperty(family string) string {
	switch family {
	case "gap", "space-x", "space-y":
		return "gap"
	case "w":
		return "width"
	case "h":
		return "height"
	}
	property := "margin"
	side, found := strings.CutPrefix(family, "m")
	if !found {
		property = "padding"
		side, found = strings.CutPrefix(family, "p")
	}
	if at := slices.Index([]string{"", "x", "y", "t", "r", "b", "l"}, side); found && at >= 0 {
		return property + [...]string{"", "-inline", "-block", "-top", "-right", "-bottom", "-left"}[at]
	}
	return ""
}
