package main

import (
	"fmt"
	"os"
	"testing"
)

func TestBaselineFollowsARenamedFile(t *testing.T) {
	tree{"a.html": bad + otherBad, "b.html": bad, "new/c.html": good, ".widgetlint.toml": withBaseline}.enter(t)
	expect(t, "--update-baseline", 0)
	write(t, "copy.html", bad)
	expect(t, "copy.html", 1, "1 error") // its source is still there
	for from, to := range map[string]string{"a.html": "new/x.html", "b.html": "copy.html"} {
		if err := os.Rename(from, to); err != nil {
			t.Fatal(err)
		}
	}
	expect(t, "", 0, "3 findings in the baseline")
	write(t, "new/x.html", good+bad+otherBad+`<p style="font-weight:900">Tax</p>`)
	expect(t, "new/x.html", 1, "weight 900", "1 error")
	write(t, "other.html", `<p style="font-weight:700">Stock</p>`)
	expect(t, "other.html", 1, "1 error") // the same fault as a file that is gone, and no more
	expect(t, "--update-baseline copy.html new", 0)
	expectRecorded(t, "known", "copy.html font-weight; new/x.html font-weight; new/x.html font-weight; new/x.html font-weight")
}

func TestOneFindingOfADeletedFileMakesNoRename(t *testing.T) {
	tree{"a.html": bad + otherBad + late, ".widgetlint.toml": withBaseline}.enter(t)
	expect(t, "--update-baseline", 0)
	if err := os.Remove("a.html"); err != nil {
		t.Fatal(err)
	}
	write(t, "b.html", bad)
	expect(t, "", 1, "1 error")
}

func TestRecordsOfADeletedFileCoverOneOther(t *testing.T) {
	tree{"old.html": bad + otherBad, ".widgetlint.toml": withBaseline}.enter(t)
	expect(t, "--update-baseline", 0)
	if err := os.Rename("old.html", "b.html"); err != nil {
		t.Fatal(err)
	}
	write(t, "a.html", good+bad+otherBad) // first in order, but less like it
	write(t, "c.html", bad+otherBad)
	expect(t, "", 1, "a.html:2:", "c.html:1:", "4 errors", "2 findings in the baseline")
}

func TestMovedFolderOfSimilarFilesKeepsItsRecords(t *testing.T) {
	files := tree{".widgetlint.toml": withBaseline}
	for i := range 30 {
		files[fmt.Sprintf("old/%d.html", i)] = []string{bad + otherBad + late, bad + otherBad, bad + bad + otherBad}[i%3]
	}
	files.enter(t)
	expect(t, "--update-baseline", 0)
	if err := os.Rename("old", "new"); err != nil {
		t.Fatal(err)
	}
	expect(t, "", 0, "No new findings")
}

func TestUpdateCountsAnotherSyntaxErrorAsAdded(t *testing.T) {
	tree{"a.html": good + "<script>const total = ;</script>", ".widgetlint.toml": withBaseline}.enter(t)
	expect(t, "--update-baseline", 0, "1 added")
	write(t, "a.html", good+"<script>draw(1, 2 +;</script>")
	expect(t, "", 1, "script-syntax")
	expect(t, "--update-baseline", 0, "1 added, 1 removed")
}
