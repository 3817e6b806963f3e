package report

import (
	"bytes"
	"io"

	"widgetlint/rules"
)

// JSON returns results in the JSON format. Unlike [New], it links no other format into a program.
func JSON(results ...rules.Result) []byte { return inMemory(newJSON, results) }

// ForAgent returns results in the agent format.
func ForAgent(results ...rules.Result) string { return string(inMemory(newAgent, results)) }

func inMemory(open func(io.Writer, Options) Writer, results []rules.Result) []byte {
	var text bytes.Buffer
	var summary Summary
	w := open(&text, Options{})
	for _, r := range results {
		summary.Add(r)
		_ = w.Write(r) // a bytes.Buffer does not fail
	}
	_ = w.Close(summary)
	return text.Bytes()
}
