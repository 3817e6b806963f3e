package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"widgetlint"
)

func TestGuideNamesATeamsClasses(t *testing.T) {
	profile := filepath.Join(t.TempDir(), "team.toml")
	if err := os.WriteFile(profile, []byte("extends = 'claude'\n[classes]\nbadge = 'font-size: 12px'\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	if guide := must(newLinter(t, widgetlint.Options{Host: profile}).Guide()); !strings.Contains(guide,
		"## Classes\n- badge: font-size: 12px\n\n") {
		t.Errorf("the guide should list the one new class:\n%s", guide)
	}
}
