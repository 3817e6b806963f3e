package style

import "strings"

// Role is the job that a colour does.
type Role string

// The roles.
const (
	TextRole       Role = "text"
	BackgroundRole Role = "background"
	BorderRole     Role = "border"
	SeriesRole     Role = "series" // of a chart
)

// Role returns the job that d gives its colour.
func (d Declaration) Role() Role {
	switch property := d.Property; {
	case property == "color", property == "text-fill-color", property == "caret-color":
		return TextRole
	case property == "fill":
		if targets := d.Block.Targets; len(targets) > 0 && !targets[0].IsShape() {
			return TextRole
		}
		return BackgroundRole
	case strings.HasPrefix(property, "background"), property == "stop-color", property == "flood-color":
		return BackgroundRole
	}
	return BorderRole
}
