package spec

import (
	"slices"

	"widgetlint/internal/base/nearest"
)

// Module is a kind of widget with a part of the guideline to itself. The zero value is none.
type Module string

// The modules.
const (
	ModuleDiagram      Module = "diagram"
	ModuleIllustration Module = "illustration"
	ModuleChart        Module = "chart"
	ModuleInteractive  Module = "interactive"
	ModuleMockup       Module = "mockup"
	ModuleArt          Module = "art"
)

// ModuleNames lists the modules.
func ModuleNames() []string {
	return []string{"diagram", "illustration", "chart", "interactive", "mockup", "art"}
}

// Check returns an error that names the nearest module, unless m is one or is empty.
func (m Module) Check() error {
	if m != "" && !slices.Contains(ModuleNames(), string(m)) {
		return nearest.Unknown("module", string(m), ModuleNames())
	}
	return nil
}

// Pictorial reports whether the module draws things in their own colours.
func (m Module) Pictorial() bool { return m == ModuleArt || m == ModuleIllustration }
