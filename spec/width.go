package spec

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Widths are the widths of the columns that a widget is shown in, in px. A file may give one as a bare number.
type Widths []int

// The limits on widths.
const (
	MinWidth, MaxWidth = 100, 10000
	MaxWidths          = 8
)

// CheckWidth reports a column width that no screen has. 0 stands for the default.
func CheckWidth(px int) error {
	if px != 0 && (px < MinWidth || px > MaxWidth) {
		return fmt.Errorf("a width of %d px is not between %d and %d", px, MinWidth, MaxWidth)
	}
	return nil
}

// Check reports a width that no screen has, or too many.
func (w Widths) Check() error {
	for _, px := range w {
		if err := CheckWidth(px); err != nil {
			return err
		}
	}
	if count := len(w.Sorted()); count > MaxWidths {
		return fmt.Errorf("%d widths are more than the limit of %d", count, MaxWidths)
	}
	return nil
}

// Sorted returns each width once, the widest first, and without the 0 that stands for the default.
func (w Widths) Sorted() Widths {
	sorted := slices.DeleteFunc(slices.Clone(w), func(px int) bool { return px == 0 })
	slices.SortFunc(sorted, func(a, b int) int { return b - a })
	return slices.Compact(sorted)
}

// Or returns the sorted widths or, if there are none, those of other.
func (w Widths) Or(other Widths) Widths {
	if sorted := w.Sorted(); len(sorted) > 0 {
		return sorted
	}
	return other.Sorted()
}

// UnmarshalText reads a bare number.
func (w *Widths) UnmarshalText(text []byte) error {
	px, err := strconv.ParseInt(string(text), 0, 0)
	if err != nil {
		return errors.New("expected a whole number here, or a list of them")
	}
	*w = Widths{int(px)}
	return nil
}

// MarshalTOML writes one width as a bare number.
func (w Widths) MarshalTOML() ([]byte, error) {
	if len(w) == 1 {
		return fmt.Append(nil, w[0]), nil
	}
	return []byte(strings.ReplaceAll(fmt.Sprint([]int(w)), " ", ", ")), nil
}
