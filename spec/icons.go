package spec

import (
	_ "embed"
	"iter"
	"strings"

	"widgetlint/internal/base/nearest"
)

//go:generate go test -run TestIconNames -update

// tablerNames has the name of each icon in @tabler/icons-webfont's outline font, sorted, each between two line ends.
// It is searched where it lies, so it costs nothing until a widget has an icon.
//
//go:embed icons/tabler.txt
var tablerNames string

// IconFont names the icon font that a host loads, or is empty.
type IconFont string

// Tabler is the outline font of Tabler Icons.
const Tabler IconFont = "tabler"

// Check returns an error that names the nearest font, unless f is one or is empty.
func (f IconFont) Check() error {
	if f != "" && f != Tabler {
		return nearest.Unknown("icon font", string(f), []string{string(Tabler)})
	}
	return nil
}

// Class returns the class that sets an element in the font. An icon's own class is this one, a hyphen and its name.
func (f IconFont) Class() string {
	if f == Tabler {
		return "ti"
	}
	return ""
}

func (f IconFont) names() string {
	if f == Tabler {
		return tablerNames
	}
	return ""
}

// Has reports whether the font has an icon.
func (f IconFont) Has(name string) bool {
	// A binary search over the lines. Both ends of the range are line ends.
	for names := f.names(); len(names) > 1; {
		from := strings.LastIndexByte(names[:len(names)/2], '\n')
		to := from + 1 + strings.IndexByte(names[from+1:], '\n')
		switch middle := names[from+1 : to]; {
		case name < middle:
			names = names[:from+1]
		case name > middle:
			names = names[to:]
		default:
			return true
		}
	}
	return false
}

// Names yields the names of the font's icons, sorted.
func (f IconFont) Names() iter.Seq[string] { return strings.FieldsSeq(f.names()) }
