package project

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRewrite(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target.html"), filepath.Join(dir, "link.html")
	if err := os.WriteFile(target, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Chmod(target, 0o751); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink("target.html", link); err != nil {
		t.Skip("no symlinks here:", err)
	}
	check := func(want string) {
		t.Helper()
		content, _ := os.ReadFile(target)
		info, _ := os.Stat(target)
		points, _ := os.Readlink(link)
		entries, _ := os.ReadDir(dir)
		if string(content) != want || info.Mode().Perm() != 0o751 || points != "target.html" || len(entries) != 2 {
			t.Errorf("got %q, mode %v, link to %q, %d files", content, info.Mode(), points, len(entries))
		}
	}
	if err := Rewrite(link, []byte("old"), []byte("new")); err != nil {
		t.Fatal(err)
	}
	check("new")
	if err := Rewrite(link, []byte("old"), []byte("newer")); err == nil || !strings.Contains(err.Error(), "changed") {
		t.Errorf("got %v for a file that changed meanwhile", err)
	}
	check("new")
}
