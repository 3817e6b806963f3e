package browser_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"widgetlint"
)

// A case is a line "== NAME => EXPECTATION..." and a widget. RULE@LINE names each finding that a run adds,
// "says=TEXT" is in one of their messages, and skipped means that the run leaves a check out.
func TestPicture(t *testing.T) {
	file, err := os.ReadFile("testdata/picture.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range strings.Split("\n"+string(file), "\n== ")[1:] {
		head, code, _ := strings.Cut(c, "\n")
		name, expectations, _ := strings.Cut(head, " => ")
		t.Run(name, func(t *testing.T) {
			options := widgetlint.Options{Host: "claude", Browser: shared(t)}
			var want []string
			for _, m := range regexp.MustCompile(`(\S+)@(\d+)`).FindAllStringSubmatch(expectations, -1) {
				want = append(want, m[2]+" "+m[1]+":")
			}
			_, says, _ := strings.Cut(expectations, "says=")
			got, err := added(code, options)
			if err != nil || !slices.EqualFunc(got, want, strings.HasPrefix) || !strings.Contains(strings.Join(got, ""), strings.Trim(says, `"`)) {
				t.Errorf("got %q, %v\nwant %s", got, err, expectations)
			}
			if strings.Contains(expectations, "skipped") {
				options.Select = []string{"text-overlap", "blank-output"}
				if result, _ := widgetlint.Lint(name, []byte(code), options); result.Checked[0].Skipped == nil {
					t.Error("no check is skipped")
				}
			}
		})
	}
}
