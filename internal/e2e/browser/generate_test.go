package browser

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
)

// cssGrammar has the alternatives for each {symbol}, separated by " | ". An alternative that is
// listed twice is twice as likely. The few names make rules collide, so that the cascade has to rank them.
//
// The generator leaves out what the model is known to get wrong: a layer inside a layer, a declaration after
// a nested rule, a pseudo-class that no browser knows, "opacity: inherit", and queries on the frame's height.
var cssGrammar = map[string]string{
	"tag":   "div | section | span",
	"class": "a | b | c",
	"attributes": ` | class="{class}" | class="{class}" | class="{class} {class}" | id="{class}" | id="{class}" class="{class}"` +
		` | data-k="{word}" | class="{class}" data-k="{word}"`,
	"word": "x | X | x-y | y x | yx",

	"selectors": "{complex} | {complex} | {complex} | {complex}, {complex}",
	"complex":   "{compound} | {compound} | {compound}{combinator}{compound} | {simple}{combinator}{simple}{combinator}{compound}",
	"nested": "& {compound} | {compound} | > {compound} | + {simple} | ~ {simple} | &.{class} | &{pseudo} | {simple} & | & + & |" +
		" :not(&) > {simple} | & > {simple}, {simple}",
	"combinator": "{space} | {space} | > | {space}>{space} | + | {space}~{space}",
	"simple":     "{tag} | {tag} | .{class} | .{class} | #{class} | *",
	"compound": "{simple} | {simple} | {simple}.{class} | {simple}{pseudo} | {pseudo} | {attribute} | DIV |" +
		" {simple}{pseudo}{pseudo}",
	"attribute": `[data-k] | [data-k{operator}"{word}"] | [data-k{operator}x] | [data-k{operator}"x" i]`,
	"operator":  "= | ~= | |= | ^= | $= | *=",
	"pseudo": ":first-child | :last-child | :only-child | :first-of-type | :last-of-type | :only-of-type | :empty | :hover |" +
		" :nth-child({nth}) | :nth-last-child({nth}) | :nth-of-type({nth}) | :nth-last-of-type({nth}) |" +
		" :nth-child({nth} of .{class}) | :nth-last-child({nth} of {simple}, {simple}) | :not({argument}) | :not(:hover) |" +
		" :is({argument}) | :where({argument}) | :has({relative}) | :has({relative}, {relative}) | :not(:has({relative})) | {rare}",
	"rare":     ":root | :focus-within | :disabled | :FIRST-CHILD | :is(.{class}, :no-such-state)",
	"argument": "{simple} | {simple}, {simple} | {simple}{combinator}{simple} | :first-child",
	"relative": "{simple} | > {simple} | + {simple} | ~ {simple} | {simple}{combinator}{simple} |" +
		" + {simple}{combinator}{simple} | > {simple}{combinator}{simple}",
	"nth": "1 | 2 | 3 | odd | even | 2n | 2n+1 | 3n - 1 | n+2 | -n+2 | -2n + 5 | n | +2",

	"group": "@media {query} | @media {query} | @media {query}, {query} | @supports {support}",
	"layer": "@layer p | @layer q | @layer r | @layer",
	"support": "(display: grid) | not (display: grid) | (color: red) and (fill: red) | (not (color: red)) |" +
		" (display: grid) and (not (color: red))",
	"query": "{feature} | {feature} | screen and {feature} | {feature} and {feature} | {feature} or {feature} | not {feature} |" +
		" not all and {feature} | only screen | print | not print | ({feature} or {feature}) and {feature}",
	"feature": "(min-width: {width}) | (max-width: {width}) | (width >= {width}) | (width < {width}) | ({width} < width) |" +
		" ({width} <= width <= {width}) | (width: {width}) | (prefers-color-scheme: dark) | (prefers-color-scheme: light) |" +
		" (prefers-color-scheme) | (prefers-reduced-motion: reduce) | (prefers-reduced-motion: no-preference) |" +
		" (forced-colors: none) | (forced-colors: active)",
	"width": "360px | 500px | 680px | 681px | 30em | 50rem | calc(600px + 5em)",

	"declaration": "{plain} | {plain} | {plain} | {plain} | {plain} !important",
	"plain": "color: {paint} | color: {paint} | background-color: {paint} | background: {paint} | fill: {paint} |" +
		" font-size: {size} | font-size: {size} | font-weight: {weight} | font: {font} | letter-spacing: {spacing} |" +
		" opacity: {opacity} | visibility: {visibility} | display: {display} |" +
		" --{class}: {variable} | --{class}: {variable} | --size: {length} | --n: {factor}",
	"wide":  "inherit | initial | unset",
	"paint": "{color} | {color} | {color} | {reference} | {reference} | currentColor | {wide} | 12px | {color} top: 0",
	"color": "#{byte}{byte}{byte} | #{byte}{byte}{byte} | rgb(10 20 30 / 50%) | teal | transparent |" +
		" light-dark(#{byte}0000, #00{byte}00)",
	"byte":     "00 | 33 | 66 | 99 | cc | ff",
	"variable": "{color} | {color} | {color} | 3px | var(--fixed) | var(--missing) | var(--missing, {color}) | {wide}",
	"reference": "var(--{class}) | var(--{class}, {color}) | var(--{class}, var(--{class}, {color})) | var(--fixed) |" +
		" var(--missing)",
	"size": "{length} | {length} | {math} | {math} | var(--size) | var(--size, 13px) | small | larger | smaller |" +
		" {wide} | red | 14 | -2px",
	"length": "12px | 18px | 1.25em | .9em | 1.5rem | 110% | 3vw | 12pt",
	"math": "calc({length} + {length}) | calc({length} * {factor}) | calc(({length} + 4px) / {factor}) |" +
		" min({length}, {length}) | max({length}, {length}, {length}) | min({length}) | clamp(10px, {length} + 1vw, 30px) |" +
		" calc(var(--size, 1em) * var(--n, 1)) | calc(2 * {length} - 1px) | calc(1px + min({length}, 2em))",
	"factor":     "1 | 1.5 | 2",
	"weight":     "300 | 500 | 600 | 900 | normal | bold | bolder | lighter | {wide} | calc(200 * {factor}) | 0",
	"font":       "{length} serif | 600 {length}/1.4 serif | italic bold {length} serif | bolder 14px serif | inherit | 14px",
	"spacing":    "1px | .1em | -.02em | normal | calc(1px + .1em) | {wide} | red",
	"opacity":    ".5 | 80% | 1 | 2 | calc(1 / {factor}) | initial | unset",
	"visibility": "hidden | visible | {wide}",
	"display":    "none | block | block | flex | initial",
}

// rootRule wins over every generated rule. The model takes rem to be 16px, and Chromium
// resolves currentColor on the root to black in either theme.
const rootRule = "@layer first { :root { font-size: 16px !important;" +
	" color: light-dark(#000, #fff) !important; --fixed: #123456 } }\n"

var cssSymbol = regexp.MustCompile(`\{[a-z]+\}`)

type generator struct{ *rand.Rand }

// generateWidget returns a stylesheet and a tree that depend only on the seed.
func generateWidget(seed uint64) generatedWidget {
	g := generator{rand.New(rand.NewPCG(seed, 0))}
	sheet := generatedWidget{{open: rootRule, required: true}}
	for range 12 {
		rule := g.rule("{selectors}", 2)
		if g.IntN(5) == 0 {
			rule = piece{open: g.expand("{layer} { "), close: "}\n", children: generatedWidget{rule}}
		}
		sheet = append(sheet, rule)
	}
	return append(generatedWidget{{open: "<style>", close: "</style>\n", children: sheet, required: true}}, g.elements(3)...)
}

func (g generator) expand(text string) string {
	return cssSymbol.ReplaceAllStringFunc(text, func(symbol string) string {
		if symbol == "{space}" {
			return " "
		}
		alternatives := strings.Split(cssGrammar[strings.Trim(symbol, "{}")], " | ")
		return g.expand(alternatives[g.IntN(len(alternatives))])
	})
}

func (g generator) declarations(count int) (list generatedWidget) {
	for range count {
		list = append(list, piece{open: g.expand("{declaration}; ")})
	}
	return list
}

// rule returns a style rule or a group rule, with others nested in it up to a depth.
func (g generator) rule(selectors string, depth int) piece {
	if depth > 0 && g.IntN(4) == 0 {
		group := piece{open: g.expand("{group}") + " { ", close: "}\n"}
		if selectors == "{nested}" {
			group.children = g.declarations(1)
		}
		group.children = append(group.children, g.rule(selectors, depth-1), g.rule(selectors, 0))
		return group
	}
	rule := piece{open: g.expand(selectors) + " { ", close: "}\n", children: g.declarations(1 + g.IntN(3))}
	if depth > 0 && g.IntN(3) == 0 {
		rule.children = append(rule.children, g.rule("{nested}", depth-1))
	}
	return rule
}

func (g generator) elements(depth int) (siblings generatedWidget) {
	for range 1 + g.IntN(4) {
		tag, attributes := g.expand("{tag}"), g.expand("{attributes}")
		if g.IntN(5) == 0 {
			attributes += fmt.Sprintf(` style="%s"`, g.declarations(2))
		}
		element := piece{open: "<" + tag + " " + attributes + ">", close: "</" + tag + ">"}
		if depth > 1 && g.IntN(3) > 0 {
			element.children = g.elements(depth - 1)
		} else if g.IntN(2) == 0 {
			element.children = generatedWidget{{open: "text"}}
		}
		siblings = append(siblings, element)
	}
	return siblings
}
