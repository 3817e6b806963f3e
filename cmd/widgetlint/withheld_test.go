package main

import (
	"strings"
	"testing"

	"widgetlint/internal/fix/gate"
)

func TestTheReasonForAWithheldFixIsShown(t *testing.T) {
	for name, c := range map[string]struct{ code, reason string }{
		"by the gate": {
			`<p id="a" style="font-weight:700">Sales</p><script>if (a.style.fontWeight == "700") a.remove()</script>`, string(gate.ScriptReads),
		},
		"by the harm check": {
			`<!-- a --><svg viewBox="0 0 680 40"><rect class="box" width="9" height="9"/></svg><script>let a</script>`, "it would bring a finding of sandbox-api",
		},
	} {
		t.Run(name, func(t *testing.T) {
			tree{"a.html": c.code}.enter(t)
			for args, want := range map[string]string{
				"--diff":              "not fixed: " + c.reason,
				"--fix":               "not fixed: " + c.reason,
				"--fix --format json": `"withheld":"` + c.reason,
				"--format html":       `"withheld":"` + c.reason,
			} {
				t.Run(args, func(t *testing.T) {
					if r := command("", append(strings.Fields(args), "a.html")...); !strings.Contains(r.stdout+r.stderr, want) {
						t.Errorf("want %s, got %.600s%s", want, r.stdout, r.stderr)
					}
				})
			}
			if got := read(t, "a.html"); got != c.code {
				t.Errorf("fixed to %s", got)
			}
		})
	}
}

func TestTextThatCannotGetAColorOfItsOwnSaysWhy(t *testing.T) {
	const code = `<style>h4{color:var(--color-background-primary)}h4:hover{color:inherit}</style><h4>Urgent</h4>`
	if r := command(code, "--select", "text-contrast", "--format", "json", "-"); !strings.Contains(r.stdout, `"withheld":"it has other colours in another state`) {
		t.Errorf("got %+v", r)
	}
}

func TestWithoutFixingJSONGivesTheReasonAndTextDoesNot(t *testing.T) {
	const code = `<p id="a" style="font-weight:700">Sales</p><script>if (a.style.fontWeight == "700") a.remove()</script>`
	if r := command(code, "--format", "json", "-"); !strings.Contains(r.stdout, `"withheld":"`+string(gate.ScriptReads)) {
		t.Errorf("got %+v", r)
	}
	if r := command(code, "-"); r.code != 1 || strings.Contains(r.stdout, "not fixed") {
		t.Errorf("got %+v", r)
	}
}
