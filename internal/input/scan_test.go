package input

import (
	"errors"
	"io"
	"strings"
	"testing"
)

type endless byte

func (b endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(b)
	}
	return len(p), nil
}

func TestEndlessInputIsRefused(t *testing.T) {
	for want, r := range map[error]io.Reader{
		errBinary: endless(0), errWidgetTooLarge: io.MultiReader(strings.NewReader("<p>"), endless('a')),
	} {
		for found := range Scan("stdin", r, false) {
			if !errors.Is(found.Err, want) {
				t.Errorf("got %+v, want %v", found, want)
			}
		}
	}
}

func TestPositionsOnALongLine(t *testing.T) {
	line := strings.Repeat("aé売😀", 500)
	chunk := &Chunk{Text: "x\n" + line, start: Position{Line: 1, Column: 1}, encoding: UTF16LE}
	column, units := 1, 2
	for offset, r := range line {
		if got, want := chunk.Position(2+offset), (Position{2, column, 2 * units}); got != want {
			t.Fatalf("at %d: got %+v, want %+v", offset, got, want)
		}
		if column, units = column+1, units+1; r > 0xffff {
			units++
		}
	}
}

func FuzzScan(f *testing.F) {
	f.Add("a ```show-widget\n{\"widget_code\":\"<p>\\u00e9\",}\n``` <a2ui-json>[{\"deleteSurface\":1}]", false)
	f.Add(`{"name":"show_widget","arguments":"{\"widget_code\":\"<p>\\ud83d`, true)
	f.Add(`data: {"type":"text-delta","delta":"@@@VIZ-START\n<p>"}`+"\n"+`data: {"type":"text-end"}`, false)
	f.Add(`{"candidates":[{"content":{"parts":[{"functionCall":{"name":"generateSandboxedUi","partialArgs":[`+
		`{"jsonPath":"$.css"},{"jsonPath":"$.html","stringValue":"<p>"},{"jsonPath":"$.a[0]","numberValue":1}]}}]}}]}`, true)
	f.Add(`{"mimeType":"text/html;profile=mcp-app","blob":"PHA+YQ=="}`, false)
	f.Fuzz(func(t *testing.T, content string, partial bool) {
		for _, name := range []string{"stdin", "a.md", "a.json", "a.jsonl"} {
			for found := range Scan(name, strings.NewReader(content), partial) {
				if w := found.Widget; w != nil {
					if at := w.Text.Whole(); at.Len() < 0 || w.Chunk.Position(at.End).Byte > len(content)+1 {
						t.Fatalf("widget at %v", at)
					}
				}
				if d := found.Dropped; d != nil && (d.Span.Len() < 0 || d.Span.End > len(d.Text.Value)) {
					t.Fatalf("fault at %v", d.Span)
				}
			}
		}
	})
}
