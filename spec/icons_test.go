package spec

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// tablerPackage is the release that claude.ai loads.
const tablerPackage = "@tabler/icons-webfont@3.42.0"

var updateIcons = flag.Bool("update", false, "write icons/tabler.txt from "+tablerPackage+", which npm fetches")

// TestIconNames is the list's generator. It lives in a test so that the module has one main package.
func TestIconNames(t *testing.T) {
	if *updateIcons {
		writeTablerNames(t)
		return
	}
	names := slices.Collect(Tabler.Names())
	if len(names) < 5000 || !slices.IsSorted(names) {
		t.Fatalf("%d names, sorted: %v; run go generate ./spec", len(names), slices.IsSorted(names))
	}
	for _, name := range names {
		if !Tabler.Has(name) || Tabler.Has(name+"_") {
			t.Errorf("the search is wrong at %q", name)
		}
	}
	for _, name := range []string{"", "\n", "!", "~", "coffee\n", "star-filled"} {
		if Tabler.Has(name) {
			t.Errorf("%q is no icon", name)
		}
	}
	if IconFont("").Has("coffee") {
		t.Error("a host without a font has no icons")
	}
}

func writeTablerNames(t *testing.T) {
	const stylesheet = "package/dist/tabler-icons.css"
	run := func(dir, name string, args ...string) string {
		command := exec.Command(name, args...)
		command.Dir, command.Stderr = dir, os.Stderr
		out, err := command.Output()
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		return string(out)
	}
	dir := t.TempDir()
	archive := strings.TrimSpace(run(dir, "npm", "pack", "--silent", tablerPackage))
	var names []string
	rule := regexp.MustCompile(`\.ti-([a-z0-9-]+):+before`)
	for _, match := range rule.FindAllStringSubmatch(run(dir, "tar", "xzOf", archive, stylesheet), -1) {
		names = append(names, match[1])
	}
	slices.Sort(names)
	list := "\n" + strings.Join(slices.Compact(names), "\n") + "\n"
	if err := os.WriteFile(filepath.Join("icons", "tabler.txt"), []byte(list), 0o644); err != nil {
		t.Fatal(err)
	}
}
