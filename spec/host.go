// Package spec holds the guideline as data: a profile for each host that shows
// widgets, and the modules that a widget may belong to.
package spec

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Host describes the page that a chat host puts around a widget.
// docs/hosts.md documents the TOML form.
type Host struct {
	Name    string   `toml:"-"`
	Extends string   `toml:"extends,omitempty"`
	CSS     []string `toml:"css,omitempty"`     // the application's stylesheets
	Borrows []string `toml:"borrows,omitempty"` // hosts whose variable names, classes and bridge functions are accepted too
	// Recognizes lists built-in hosts that judge a widget in this one's place if it is plainly written for them.
	Recognizes []string `toml:"recognizes,omitempty"`

	Themes    []Theme `toml:"themes"`
	Page      string  `toml:"page"`            // the CSS colour behind the widget
	Widths    Widths  `toml:"width,omitempty"` // none for the usual 680
	Width     int     `toml:"-"`               // the widest of those, or 0
	Documents bool    `toml:"documents"`       // whether a widget may be a whole HTML document
	// OptionalCode says that the widget tool has uses without code, and itself tells the model what a call lacks.
	OptionalCode bool     `toml:"optional-code,omitempty"`
	MaxLength    int      `toml:"max-length,omitempty"` // of a widget's code, in UTF-16 code units; 0 for no limit
	Weights      []int    `toml:"weights"`              // the font weights that a widget may use
	Stylesheet   string   `toml:"stylesheet,omitempty,multiline"`
	IDs          []string `toml:"ids,omitempty"` // elements that the host defines, such as an arrow marker
	Root         Root     `toml:"root,omitempty"`

	NativeControls NativeControls `toml:"native-controls,omitempty"`

	// OptionalVariables says that the host only offers its variables: a document has them if its own script applies them.
	OptionalVariables bool `toml:"optional-variables,omitempty"`
	// Unapplied marks the copy of such a host that judges a document which does not.
	Unapplied bool `toml:"-"`

	Variables      map[string]CSS `toml:"variables,omitempty"`
	DarkVariables  map[string]CSS `toml:"dark-variables,omitempty"`            // the values that differ in the dark theme
	OtherVariables []string       `toml:"other-variables,omitempty,multiline"` // globs of names whose values are unknown
	// UnsureVariables are names that may not exist where a widget is shown. A widget may use them, but nothing proposes them.
	// The list is sorted.
	UnsureVariables []string       `toml:"unsure-variables,omitempty,multiline"`
	Suggest         Suggest        `toml:"suggest,omitempty"`
	Classes         map[string]CSS `toml:"classes,omitempty"`
	ShadowSelector  string         `toml:"shadow-selector,omitempty"` // elements inside which shadows are allowed
	Icons           IconFont       `toml:"icons,omitempty"`           // the icon font that the host loads

	Palette Palette  `toml:"palette,omitempty"`
	Diagram Diagram  `toml:"diagram,omitempty"`
	Sandbox Sandbox  `toml:"sandbox"`
	Tools   []Tool   `toml:"tools,omitempty"`
	Custom  []Custom `toml:"custom,omitempty"`

	// App is what the stylesheets in CSS gave, besides their variables.
	App App `toml:"-"`
}

// CSS is a value, or a list of declarations, in CSS syntax.
type CSS string

// Root holds the attributes of the host's <html> element in each theme.
type Root struct {
	Light Attributes `toml:"light,omitempty,inline"`
	Dark  Attributes `toml:"dark,omitempty,inline"`
}

// Attributes maps the names of HTML attributes to their values.
type Attributes map[string]string

// In returns the root's attributes in a theme.
func (r Root) In(theme Theme) Attributes {
	if theme == Dark {
		return r.Dark
	}
	return r.Light
}

// DarkSelector returns how a widget's stylesheet selects the dark theme on this host.
func (r Root) DarkSelector() string {
	if len(r.Dark) == 0 {
		return "@media (prefers-color-scheme: dark)"
	}
	name := slices.Max(slices.Collect(maps.Keys(r.Dark))) // data-* before class
	if name == "class" {
		return "." + strings.Join(strings.Fields(r.Dark[name]), ".")
	}
	return "[" + name + "=" + strconv.Quote(r.Dark[name]) + "]"
}

// Suggest lists, as globs, the variables that hints and fixes may propose in each role.
type Suggest struct {
	Text       []string `toml:"text"`
	Background []string `toml:"background"`
	Border     []string `toml:"border"`
	// Pairs gives, for a background, the variable for the text on it.
	Pairs map[string]string `toml:"pairs,omitempty"`
}

// Palette is the set of colours that a widget may write as literals.
type Palette struct {
	Stops        []int             `toml:"stops"`
	Ramps        map[string]Colors `toml:"ramps"`
	Neutral      string            `toml:"neutral"`
	CountNeutral bool              `toml:"count-neutral"`
	Series       Colors            `toml:"series,omitempty"`
}

// Colors is a list of hex colours, separated by white space.
type Colors string

// List returns the colours one by one.
func (c Colors) List() []string { return strings.Fields(string(c)) }

// Sandbox says what a widget's scripts can reach. An origin is a host name, or a glob of them.
type Sandbox struct {
	ScriptOrigins    []string `toml:"script-origins"`
	StyleOrigins     []string `toml:"style-origins"`
	ConnectOrigins   []string `toml:"connect-origins"`
	ImageOrigins     []string `toml:"image-origins"`
	FontOrigins      []string `toml:"font-origins"`
	Dialogs          bool     `toml:"dialogs"` // whether alert, confirm and prompt show
	Forms            bool     `toml:"forms"`   // whether a form can be submitted
	Eval             bool     `toml:"eval"`
	Storage          bool     `toml:"storage"`
	Fullscreen       bool     `toml:"fullscreen"`
	SVGScripts       bool     `toml:"svg-scripts"`               // whether scripts run in a widget that starts with <svg>
	Bridge           []string `toml:"bridge"`                    // the first one sends a message to the chat
	MessageKey       string   `toml:"message-key,omitempty"`     // the key for the text, if that function takes an object
	StaticDocument   bool     `toml:"static-document,omitempty"` // a fragment is served in a document, so scripts run in order and onload fires
	NetOrigins       bool     `toml:"net-origins,omitempty"`     // a pinned call may name origins to fetch from
	ServerData       []string `toml:"server-data,omitempty"`     // the names by which a script reads what only the host's server has
	StrippedElements []string `toml:"stripped-elements"`
}

// KnowsBridge reports whether the profile lists the host's functions. One that does not has the bridge "*".
func (s *Sandbox) KnowsBridge() bool { return !slices.Contains(s.Bridge, "*") }

// Variable returns a variable's value in a theme, if the profile has it.
func (h *Host) Variable(name string, theme Theme) (CSS, bool) {
	if value, ok := h.DarkVariables[name]; ok && theme == Dark {
		return value, true
	}
	value, ok := h.Variables[name]
	return value, ok
}

// Defines reports whether the host defines a CSS variable.
func (h *Host) Defines(variable string) bool {
	_, ok := h.Variables[variable]
	return ok || Matches(h.OtherVariables, variable)
}

// Matches reports whether name matches one of a profile's globs.
func Matches(globs []string, name string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool { return doublestar.MatchUnvalidated(glob, name) })
}

// Offers reports whether a hint may propose a variable: the profile has its value, and it is sure to exist.
func (h *Host) Offers(variable string) bool {
	return h.Variables[variable] != "" && !h.isUnsure(variable)
}

func (h *Host) isUnsure(variable string) bool {
	_, found := slices.BinarySearch(h.UnsureVariables, variable)
	return found
}

// VariableNames returns, sorted, every variable that the profile spells out and that is sure to exist.
func (h *Host) VariableNames() []string {
	var names []string
	for name := range h.Variables {
		names = append(names, name)
	}
	for _, glob := range h.OtherVariables {
		if !strings.ContainsAny(glob, "*?[") {
			names = append(names, expandBraces(glob)...)
		}
	}
	names = slices.DeleteFunc(names, h.isUnsure)
	slices.Sort(names)
	return slices.Compact(names)
}

func expandBraces(glob string) []string {
	before, rest, _ := strings.Cut(glob, "{")
	choices, after, found := strings.Cut(rest, "}")
	if !found {
		return []string{glob}
	}
	var names []string
	for choice := range strings.SplitSeq(choices, ",") {
		names = append(names, expandBraces(before+choice+after)...)
	}
	return names
}
