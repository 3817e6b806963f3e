package input

import (
	"encoding/json"
	"strings"
	"testing"
)

// FuzzRows holds that any output is one row, whose widgets are parts of that output.
func FuzzRows(f *testing.F) {
	for _, output := range []string{
		"<p>a</p>", "Here: ```html\n<p>a</p>```\nand\n~~~svg\n<svg>", "<think>a</think><answer><p>a</p></answer>", "</think><a", "a </",
	} {
		f.Add(output)
	}
	f.Fuzz(func(t *testing.T, output string) {
		output = strings.ToValidUTF8(output, "?")
		line, _ := json.Marshal(map[string]string{"out": output})
		rows := 0
		for row, err := range Rows(strings.NewReader(string(line)), "out") {
			if rows++; err != nil {
				t.Fatal(err)
			}
			for found := range Scan("", row, false) {
				if w := found.Widget; w != nil && w.Carrier == Output && !strings.Contains(output, w.Text.Value) {
					t.Errorf("%q is not in the output", w.Text.Value)
				}
			}
		}
		if rows != 1 {
			t.Errorf("%d rows", rows)
		}
	})
}
