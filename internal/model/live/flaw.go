package live

// Flaw is a fault of the picture, as the browser has measured it. What is hidden or layered on purpose is none.
type Flaw struct {
	Kind FlawKind `json:"kind"`
	Step int      `json:"step"`
	Site Site     `json:"site"`
	Text string   `json:"text"` // the words, the colour, or the start tag of what is blank

	// Other is the other text, the cover, or the box that a text leaves. It is "" for the widget's frame.
	Other     Site   `json:"other"`
	OtherName string `json:"otherName"` // its words or its start tag

	Side   Side    `json:"side"`
	Pixels float64 `json:"pixels"`
	Size   string  `json:"size"`  // the height or the width that a blank box is given, such as "100%"
	Doubt  string  `json:"doubt"` // why it is no more than a suspicion, if it is
}

// FlawKind says what is wrong.
type FlawKind string

// The kinds of flaw.
const (
	Overlap  FlawKind = "overlap"  // a text lies on another
	Cover    FlawKind = "cover"    // a text lies under an opaque box
	Spill    FlawKind = "spill"    // a text crosses the painted edge of its box
	Cut      FlawKind = "cut"      // a box clips a text
	Flat     FlawKind = "flat"     // a box has content, but no height or no width
	FlatBar  FlawKind = "bar"      // a painted box does not get its size in per cent
	Empty    FlawKind = "empty"    // a canvas, a drawing or a mount point holds nothing
	NoData   FlawKind = "no-data"  // a chart has only its axes
	Rejected FlawKind = "rejected" // a canvas does not take a colour that it is to paint with
)

// Side is "left", "top", "right" or "bottom".
type Side string

// Sideways reports whether the side is reached along the width.
func (s Side) Sideways() bool { return s == "left" || s == "right" }
