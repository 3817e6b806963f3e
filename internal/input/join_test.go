package input_test

import (
	"fmt"
	"strings"
	"testing"

	"widgetlint"
)

// openCalls returns the events of n calls that start and never end.
func openCalls(n int) (events []string) {
	for i := range n {
		events = append(events,
			fmt.Sprintf(`{"type":"tool-input-start","toolCallId":"c%d","toolName":"show_widget"}`, i),
			fmt.Sprintf(`{"type":"tool-input-delta","toolCallId":"c%d","inputTextDelta":"%s"}`,
				i, escaped(`{"widget_code":"`+escaped(inCall))))
	}
	return events
}

func TestEveryCallThatIsLeftOpenIsReadInOrder(t *testing.T) {
	const calls = 1100 // more than may be open at once
	result := linterWith(t, widgetlint.Options{Partial: true}).Lint("a.jsonl", jsonLines(openCalls(calls)))
	if result.Widgets != calls || len(result.Findings) != calls || result.Errors != nil {
		t.Fatalf("got %d findings in %d widgets, and %v", len(result.Findings), result.Widgets, result.Errors)
	}
	for i, checked := range result.Checked {
		if checked.Line != 2*i+2 {
			t.Fatalf("widget %d is on line %d", i, checked.Line)
		}
	}
}

func TestACopyOfAnOpenReplyIsKnownThroughEscapes(t *testing.T) {
	fence := escaped("\n```show-widget\n" + argumentsFor(inCall) + "\n```")
	result := linterWith(t, widgetlint.Options{}).Lint("a.jsonl", jsonLines([]string{
		`{"type":"text-delta","id":"a","delta":"` + strings.Repeat(`\u0061`, 2000) + fence + strings.Repeat(`\n`, 2000) + `"}`,
		`{"role":"assistant","content":"` + strings.Repeat("a", 2000) + fence + `"}`,
	}))
	if got := rulesOf(result); got != "font-weight" {
		t.Errorf("got %q", got)
	}
}
