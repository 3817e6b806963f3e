package edit

import "testing"

func TestSortedDropsRepeatsThatAreNoNeighbours(t *testing.T) {
	fill, stroke := Insert(2, ` fill="red"`), Insert(2, ` stroke="blue"`)
	got := All(Nothing, fill, stroke, fill, stroke).Sorted().Apply("<a/>")
	if want := `<a fill="red" stroke="blue"/>`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
