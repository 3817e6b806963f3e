package spec

import (
	"slices"
	"strings"
)

// BridgeFunction is a function that the host gives to a widget.
type BridgeFunction struct {
	Path   string // as it is called: "glimpse.send"
	Global string // the name that a script starts from: "glimpse"
}

// BridgeFunctions returns the functions of the bridge, in its order.
func (s *Sandbox) BridgeFunctions() []BridgeFunction {
	functions := make([]BridgeFunction, len(s.Bridge))
	for i, path := range s.Bridge {
		global, _, _ := strings.Cut(path, ".")
		functions[i] = BridgeFunction{path, global}
	}
	return functions
}

// SendCall returns the call that sends the value of a JavaScript expression to the chat, or "" if none is known.
func (s *Sandbox) SendCall(text string) string {
	switch {
	case len(s.Bridge) == 0 || !s.KnowsBridge():
		return ""
	case s.MessageKey != "":
		text = "{" + s.MessageKey + ": " + text + "}"
	}
	return s.Bridge[0] + "(" + text + ")"
}

// Globals returns the bridge's functions that are globals, and the objects that hold the others, each once.
func (s *Sandbox) Globals() (globals []string) {
	for _, function := range s.BridgeFunctions() {
		if !slices.Contains(globals, function.Global) {
			globals = append(globals, function.Global)
		}
	}
	return globals
}

// DefinesGlobal reports whether a name is one of [Sandbox.Globals].
func (s *Sandbox) DefinesGlobal(name string) bool { return slices.Contains(s.Globals(), name) }

// PackageAddress returns where one of the origins serves an npm package's file, given as package@version/path, or "".
func PackageAddress(file string, origins []string) string {
	switch {
	case file == "":
	case slices.Contains(origins, "*") || Matches(origins, "cdn.jsdelivr.net"):
		return "https://cdn.jsdelivr.net/npm/" + file
	case Matches(origins, "unpkg.com"):
		return "https://unpkg.com/" + file
	}
	return ""
}
