package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

func transcript(model string, codes ...string) (log string) {
	for i, code := range codes {
		quoted, _ := json.Marshal(code)
		log += fmt.Sprintf(`{"model":%q,"content":[{"name":"show_widget","id":"c%d","input":{"title":"t","widget_code":%s}}]}`+"\n",
			model, i, quoted)
	}
	return log
}

func TestStatistics(t *testing.T) {
	tree{"a.jsonl": transcript("large", good, bad+bad, late), "b.jsonl": transcript("small", bad+"<script>(</script>")}.enter(t)
	const want = `4 widgets: 1 clean (25%), 2 off-guideline (50%), 1 broken (25%); 1 with skipped checks

Model     Widgets  Clean  Off-guideline  Broken  Findings
A: large        3    33%            67%      0%         3
B: small        1     0%             0%    100%         2

Rule           Widgets  Broken  Findings  Own fix  In A  In B
font-weight          2       0         3     100%   33%  100%
script-syntax        1       1         1       0%    0%  100%
style-first          1       0         1     100%   33%    0%
Another rule's fix may end a finding too. --format html counts what is fixable.
`
	if r := expect(t, "--statistics", 1, "4 errors (1 broken) and 1 warning"); !strings.HasPrefix(r.stdout, want) {
		t.Errorf("got\n%s", r.stdout)
	}
	expect(t, "--statistics --format json", 1,
		`{"version":1,"files":2,"widgets":4,"clean":1,"offGuideline":2,"broken":1,"unchecked":0,"skipped":1,"findings":5,"rules":[`+
			`{"rule":"font-weight","widgets":2,"broken":0,"findings":3,"fixable":3,"safe":3},`,
		`{"model":"small","widgets":1,"clean":0,"offGuideline":0,"broken":1,"unchecked":0,"skipped":1,"findings":2,"rules":[`)
	expect(t, "--format json", 1,
		`{"file":"a.jsonl","line":1,"title":"t","model":"large","callId":"c0","status":"clean","errors":0,"warnings":0}`,
		`"callId":"c2","status":"off-guideline","errors":0,"warnings":1}`)
	expect(t, "--statistics --format sarif", 2, "text and json")
	expect(t, "--statistics --stream", 2, "leave out --statistics")
}

func TestAWidgetThatWasNotCheckedIsNotClean(t *testing.T) {
	tree{"deep.html": strings.Repeat("<div>", 1000)}.enter(t)
	expect(t, "--statistics", 2, "0 clean", "1 unchecked")
}

func TestQuiet(t *testing.T) {
	tree{"late.html": late, "both.html": bad + late}.enter(t)
	expect(t, "--quiet late.html", 0, "No errors in 1 widget.")
	expect(t, "--quiet --fail-on warning", 2, "leave out one")
	if got := flagged(t, "-q"); got != "both.html font-weight error" {
		t.Errorf("got %s", got)
	}
}
