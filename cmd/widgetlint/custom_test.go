package main

import (
	"encoding/json"
	"strings"
	"testing"
)

const (
	captionRule = `
[[custom]]
id = "table-caption"
select = "table:not(:has(caption))"
message = "a table needs a caption"
advice = "Give each table a <caption>."
bad = "<table><tr><td>Tea</td></tr></table>"
`
	bareTable = "<table><tr><td>Tea</td></tr></table>"
)

func TestACustomRuleIsTaughtAndEnforced(t *testing.T) {
	call := func(code string) string {
		return `{"hook_event_name":"PreToolUse","tool_name":"show_widget","tool_input":{"widget_code":"` + code + `"}}`
	}
	for where, files := range map[string]tree{
		"config":  {".widgetlint.toml": captionRule},
		"profile": {".widgetlint.toml": "host = 'team.toml'", "team.toml": "extends = 'base.toml'", "base.toml": "extends = 'claude'" + captionRule},
	} {
		t.Run(where, func(t *testing.T) {
			files["a.html"] = bareTable
			files.enter(t)
			for args, want := range map[string]string{
				"guide":                 "## House rules\n- Give each table a <caption>.\n",
				"rules":                 "a table needs a caption",
				"explain table-caption": "Bad:\n\n```html\n" + bareTable,
				"--statistics a.html":   "table-caption",
				"--format html a.html":  "Nothing may match",
				"__complete --select t": "table-caption",
			} {
				if r := command("", strings.Fields(args)...); !strings.Contains(r.stdout, want) {
					t.Errorf("%s: got %+.300v, want %q", args, r, want)
				}
			}
			if r := command(call(bareTable), "hook"); !strings.Contains(r.stdout, `"deny"`) || !strings.Contains(r.stdout, "a table needs a caption") {
				t.Errorf("the hook gave %+v", r)
			}
			if r := command(call("<table><caption>Stock</caption></table>"), "hook"); r != (ran{}) {
				t.Errorf("for a table with a caption, the hook gave %+v", r)
			}
		})
	}
}

func TestACustomRuleIsConfiguredLikeAnyOther(t *testing.T) {
	tree{
		".widgetlint.toml": captionRule + "[[overrides]]\npaths = ['old/**']\nrules.table-caption = 'warning'",
		"a.html":           bareTable + bad, "old/a.html": bareTable, "b.html": `<div data-widgetlint-ignore="table-caption">` + bareTable + "</div>",
	}.enter(t)
	for args, want := range map[string]string{
		"--select table-caption": "a.html table-caption error; old/a.html table-caption warning",
		"--ignore table-caption": "a.html font-weight error",
	} {
		if got := flagged(t, strings.Fields(args)...); got != want {
			t.Errorf("%s: got %q, want %q", args, got, want)
		}
	}
	if r := command("", "--select", "table-captoin"); r.code != 2 || !strings.Contains(r.stderr, `did you mean "table-caption"`) {
		t.Errorf("a typo gave %+v", r)
	}

	var sarif struct {
		Runs []struct {
			Results []struct{ RuleIndex int }
			Tool    struct {
				Driver struct{ Rules []struct{ ID string } }
			}
		}
	}
	if err := json.Unmarshal([]byte(command("", "--format", "sarif", "old").stdout), &sarif); err != nil {
		t.Fatal(err)
	}
	if run := sarif.Runs[0]; run.Tool.Driver.Rules[run.Results[0].RuleIndex].ID != "table-caption" {
		t.Errorf("SARIF does not describe the rule: %+v", run.Results)
	}

	command("", "--baseline", "known", "--update-baseline")
	if got := flagged(t, "--baseline", "known"); got != "" || !strings.Contains(read(t, "known"), "table-caption") {
		t.Errorf("with a baseline, got %q", got)
	}
}

func TestAProfilesRulesGoWithIt(t *testing.T) {
	tree{
		".widgetlint.toml": "host = 'team.toml'\nrules.table-caption = 'warning'\n[[overrides]]\npaths = ['pi/**']\nhost = 'pi'",
		"team.toml":        "extends = 'claude'" + captionRule, "a.html": bareTable, "pi/a.html": bareTable,
	}.enter(t)
	if got := flagged(t); got != "a.html table-caption warning" {
		t.Errorf("got %q", got)
	}
	if got := flagged(t, "--host", "claude"); got != "" {
		t.Errorf("with another host, got %q", got)
	}
	if r := command("", "host"); !strings.Contains(r.stdout, "[[custom]]\nid = 'table-caption'") {
		t.Errorf("the printed profile lacks the rule: %s", r.stdout)
	}
}

func TestNoFixBreaksACustomRule(t *testing.T) {
	tree{
		".widgetlint.toml": "[[custom]]\nid = 'regular'\nproperty = 'font-weight'\ndeny = ['500']\nmessage = 'no medium'", "a.html": bad,
	}.enter(t)
	if r := command("", "--fix", "a.html"); read(t, "a.html") != bad || !strings.Contains(r.stdout, "a finding of regular") {
		t.Errorf("got %+v", r)
	}
}

func TestWidthsComeFromFlagConfigOrProfile(t *testing.T) {
	tree{
		"list.toml": "width = [680, 360]", "one.toml": "width = 360", "host.toml": "extends = 'claude'\nwidth = [360, 680]",
		"a.html": `<canvas width="500"></canvas>`,
	}.enter(t)
	for args, want := range map[string]string{
		"--width 680,360": "error: in a column of 360 px, <canvas>", "--config list.toml": "error: in a column of 360 px, <canvas>",
		"--host host.toml": "error: in a column of 360 px, <canvas>", "--config one.toml": "error: <canvas>",
		"--config list.toml --width 400": "where there are 400", "--config one.toml --width 0": "where there are 360",
	} {
		if r := command("", append(strings.Fields(args), "a.html")...); !strings.Contains(r.stdout, want) {
			t.Errorf("%s: got %+v, want %q", args, r, want)
		}
	}
}
