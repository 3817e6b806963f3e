package text

import (
	"slices"
	"strings"

	"widgetlint/internal/base/span"
	"widgetlint/internal/model/script"
)

// A script often keeps its icons in a table, and builds `class="ti ${row.icon}"` or `class="ti ti-${row.icon}"`.

// noteComputed records where the computed class of an icon takes its name from.
func (c *iconChecker) noteComputed(class span.Text) {
	switch class.Value {
	case script.Hole:
		c.wholeClasses = true
	case c.prefix + script.Hole:
		code := strings.TrimRight(class.Whole().Of(c.Code), "} ")
		if key := code[strings.LastIndexAny(code, ".{+ ")+1:]; len(c.nameKeys) < 8 && !slices.Contains(c.nameKeys, key) {
			c.nameKeys = append(c.nameKeys, key)
		}
	}
}

// checkTables looks at the strings that may become computed classes.
func (c *iconChecker) checkTables() {
	if !c.wholeClasses && c.nameKeys == nil || c.loads(string(c.font)) {
		return
	}
	for _, s := range c.Scripts().All {
		var unknown []span.Text
		known := 0
		for i := range s.Tokens {
			value, isLiteral := s.Literal(script.One(i))
			if !isLiteral || s.Reads(i+1, "+") || s.Reads(i-1, "+") {
				continue
			}
			name, isClass := strings.CutPrefix(value, c.prefix)
			isName := !isClass && i >= 2 && s.Reads(i-1, ":") && slices.Contains(c.nameKeys, s.Key(i-2))
			switch {
			case !isName && !(isClass && c.wholeClasses):
			case c.font.Has(name):
				known++
			case isIconName(name) && !c.isDefined(c.prefix+name) && c.Doc.ByID(value) == nil:
				unknown = append(unknown, s.Content(i))
			}
		}
		// Where most are icons, the others are meant to be.
		if known > len(unknown) {
			for _, text := range unknown {
				c.reportName(text, nil)
			}
		}
	}
}

func isIconName(name string) bool {
	return name != "" && !strings.HasSuffix(name, "-") && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-") == ""
}
