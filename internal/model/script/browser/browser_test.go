package browser

import (
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"widgetlint/internal/model/markup"
)

var update = flag.Bool("update", false, "install the packages with npm, and write the tables from them")

var packages = []string{"globals@17.14.0", "@mdn/browser-compat-data@8.1.9"}

// TestTables is also the tables' generator. It lives in a test so that the module has one main package.
func TestTables(t *testing.T) {
	if *update {
		generate(t)
		return
	}
	for _, table := range []string{globals, members} {
		for _, name := range strings.Fields(table) {
			if !has(table, name) || has(table, name+"_") {
				t.Errorf("the search fails at %s", name)
			}
		}
	}
	input := &markup.Node{Name: "input"}
	if !Global("requestAnimationFrame") || !Global("Intl") || Global("require") ||
		!InHandler("value", input) || InHandler("play", input) {
		t.Error("the tables are not those of a browser")
	}
}

func generate(t *testing.T) {
	install := exec.Command("npm", append([]string{"install", "--ignore-scripts", "--prefix", "."}, packages...)...)
	install.Dir = t.TempDir()
	if out, err := install.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	type names = map[string]json.RawMessage
	var environments map[string]names
	var compat struct{ API map[string]names }
	for file, into := range map[string]any{"globals/globals.json": &environments, "@mdn/browser-compat-data/data.json": &compat} {
		data, err := os.ReadFile(filepath.Join(install.Dir, "node_modules", file))
		if err == nil {
			err = json.Unmarshal(data, into)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	write(t, "globals.txt", slices.Concat(list("", environments["builtin"]), list("", environments["browser"]),
		list("", compat.API["Window"]), list("", compat.API["EventTarget"])))
	var all []string
	for name, members := range compat.API {
		switch kind := strings.ToLower(strings.TrimSuffix(strings.TrimPrefix(name, "HTML"), "Element")); {
		case slices.Contains([]string{"Document", "Node", "Element", "HTMLElement"}, name):
			all = append(all, list("", members)...)
		case !strings.HasSuffix(name, "Element"):
		case strings.HasPrefix(name, "SVG"):
			all = append(all, list("svg.", members)...)
		case slices.Contains([]string{"button", "input", "select", "textarea", "form"}, kind):
			all = append(all, list(kind+".", members)...)
		default:
			all = append(all, list("other.", members)...)
		}
	}
	write(t, "members.txt", all)
}

func list(prefix string, set map[string]json.RawMessage) (all []string) {
	isName := regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]*$`)
	isFeature := regexp.MustCompile(`^[a-z][A-Za-z0-9]*_`) // "worker_support" is a note, and no member
	for name := range set {
		if event, ok := strings.CutSuffix(name, "_event"); ok {
			name = "on" + event
		}
		if isName.MatchString(name) && !isFeature.MatchString(name) {
			all = append(all, prefix+name)
		}
	}
	return all
}

func write(t *testing.T, file string, names []string) {
	slices.Sort(names)
	if err := os.WriteFile(file, []byte(strings.Join(slices.Compact(names), "\n")+"\n"), 0o644); err != nil {
		t.Fatal(err)
	}
}
