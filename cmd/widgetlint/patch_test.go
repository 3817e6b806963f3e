package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func symlink(t *testing.T, target, name string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil {
		t.Skip("no symlinks here:", err)
	}
}

// expectApplies checks that git, in a folder, applies the diff of some paths, and so does to a file what --fix would.
func expectApplies(t *testing.T, folder, file string, paths ...string) ran {
	t.Helper()
	old := read(t, file)
	want := command(old, "--fix", "--stdin-filename", file, "-").stdout
	r := command("", append([]string{"--diff"}, paths...)...)
	git := exec.Command("git", "-C", folder, "apply")
	git.Stdin = strings.NewReader(r.stdout)
	if output, err := git.CombinedOutput(); err != nil || want == old || read(t, file) != want {
		t.Errorf("%q: %v, %s\n%s", paths, err, output, r.stdout)
	}
	write(t, file, old)
	return r
}

func TestGitAppliesTheDiffHoweverAPathIsSpelled(t *testing.T) {
	needs(t, "git")
	tree{"w/a.html": bad, "other/b.html": good}.enterRepo(t)
	root, _ := os.Getwd()
	for _, path := range []string{"./w/a.html", "w//a.html", "other/../w/a.html", "./w/", filepath.Join(root, "w"), "../" + filepath.Base(root) + "/w"} {
		expectApplies(t, ".", "w/a.html", path)
	}
	t.Chdir("w")
	expectApplies(t, ".", "a.html", "../w/a.html")
	t.Chdir("../other")
	if r := expectApplies(t, root, "../w/a.html", "b.html", "../w/a.html"); !strings.Contains(r.stderr, "apply the diff in ") {
		t.Errorf("it does not say where: %s", r.stderr)
	}
	t.Chdir(root)
	symlink(t, "a.html", "w/0.html")
	symlink(t, "w", "link")
	for _, path := range []string{"w/0.html", "link/a.html", "w"} {
		if r := expectApplies(t, ".", "w/a.html", path); !strings.Contains(r.stderr, "would fix 1 finding") {
			t.Errorf("%s: %s", path, r.stderr)
		}
	}
}

func TestGitAppliesTheDiffOfAnyFile(t *testing.T) {
	needs(t, "git")
	files := tree{
		"two words.html": bad, "größe.html": bad, "crlf.html": strings.ReplaceAll(good+bad+good, "\n", "\r\n"),
		"open.html": strings.TrimSpace(bad), "open-later.html": bad + strings.TrimSpace(good), "bom.html": "\ufeff" + bad,
	}
	if runtime.GOOS != "windows" {
		files["tab\t\"quote\"\\\n.html"] = bad
	}
	files.enterRepo(t)
	for name := range files {
		expectApplies(t, ".", name, name)
	}
}

func TestFileAndItsSymlinksAreFixedInTurn(t *testing.T) {
	files := tree{}
	for i := range 20 {
		files[fmt.Sprintf("w/%d.html", i)] = bad
	}
	files.enter(t)
	for name := range files {
		symlink(t, filepath.Base(name), name+"-link.html")
	}
	expect(t, "--fix w", 0, "Fixed 20 findings")
	for name := range files {
		if _, err := os.Readlink(name + "-link.html"); err != nil || read(t, name) != fixedText {
			t.Errorf("%s: %v, %q", name, err, read(t, name))
		}
	}
}
