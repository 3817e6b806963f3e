package e2e

import (
	"os"
	"strings"
	"testing"

	"widgetlint/spec"
)

func TestReferenceOfHostsInNPMIsCurrent(t *testing.T) {
	const path, command = "../../npm/src/hosts.ts", "go test ./internal/e2e -run Reference -update"
	want := "// Generated from the built-in hosts: " + command + "\n\nexport type HostName =\n  | \"" +
		strings.Join(spec.HostNames(), "\"\n  | \"") + "\";\n"
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if written, err := os.ReadFile(path); err != nil || string(written) != want {
		t.Errorf("%s is stale; run %s", path, command)
	}
}

func TestManualDescribesEveryHost(t *testing.T) {
	page := prose(t, "../../docs/hosts.md")
	for _, name := range spec.HostNames() {
		if !strings.Contains(page, "\n| `"+name+"` |") {
			t.Errorf("docs/hosts.md has no row for %s", name)
		}
	}
}
