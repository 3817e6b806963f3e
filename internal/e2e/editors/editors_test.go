//go:build linux

package editors

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// patience is how long anything may take. Tests wait for conditions, so only a failure uses it up.
const patience = 2 * time.Minute

const (
	integrations = "../../../integrations/"
	card         = `<p>𝒜</p><p style="font-weight:700">Sales</p>` + "\n" + `<p style="font-weight:600">Costs</p>` + "\n"
)

var programs string // the folder of the built command

func TestMain(m *testing.M) {
	programs, _ = os.MkdirTemp("", "widgetlint-editors-") // the build fails without it
	defer os.RemoveAll(programs)
	m.Run()
}

var build = sync.OnceValues(func() ([]byte, error) {
	return exec.Command("go", "build", "-o", filepath.Join(programs, "widgetlint"), "widgetlint/cmd/widgetlint").CombinedOutput()
})

// user has an empty home, a project with card.html, and widgetlint on PATH.
type user struct {
	*testing.T
	home, project string
}

func newUser(t *testing.T) user {
	if os.Getenv("WIDGETLINT_EDITORS") == "" {
		t.Skip("run by .ci/editors")
	}
	if output, err := build(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	u := user{T: t, home: t.TempDir()}
	u.project = filepath.Join(u.home, "my project+é")
	u.write(filepath.Join(u.project, ".widgetlint.toml"), `include = ["*.html", "*.svg", "*.md"]`+"\n")
	u.write(filepath.Join(u.project, "card.html"), card)
	return u
}

func (u user) write(path, content string) {
	_ = os.MkdirAll(filepath.Dir(path), 0o755) // writing fails then
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		u.Fatal(err)
	}
}

func (u user) install(from, inHome string) {
	content, err := os.ReadFile(from)
	if err != nil {
		u.Fatal(err)
	}
	u.write(filepath.Join(u.home, inHome), string(content))
}

// command returns a program that ends with the test, along with all that it starts.
func (u user) command(name string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(u.Context(), patience)
	u.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir, cmd.SysProcAttr = u.project, &syscall.SysProcAttr{Setpgid: true}
	cmd.Env = []string{"HOME=" + u.home, "PATH=" + programs + ":" + os.Getenv("PATH"), "TERM=xterm", "LANG=C.UTF-8"}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return cmd
}

// screen is what a running program has printed.
type screen struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (s *screen) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.Write(p)
}

func (s *screen) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.String()
}

func (u user) start(cmd *exec.Cmd) *screen {
	s := &screen{}
	cmd.Stdout, cmd.Stderr = s, s
	if err := cmd.Start(); err != nil {
		u.Fatal(err)
	}
	u.Cleanup(func() { _ = cmd.Wait() }) // it has been killed by then
	return s
}

// await returns the first match of a pattern in some text, once there is one.
func (u user) await(pattern string, text func() string) string {
	u.Helper()
	wanted := regexp.MustCompile(pattern)
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if match := wanted.FindString(text()); match != "" {
			return match
		}
	}
	u.Fatalf("no %s in %q", pattern, text())
	return ""
}

func (u user) file(name string) func() string {
	return func() string {
		content, _ := os.ReadFile(filepath.Join(u.project, name)) // it may be yet to be written
		return string(content)
	}
}

func TestNeovim(t *testing.T) {
	u := newUser(t)
	u.install(integrations+"neovim/widgetlint.lua", ".config/nvim/lsp/widgetlint.lua")
	u.install("testdata/neovim.lua", "test.lua")
	u.write(filepath.Join(u.home, ".config/nvim/init.lua"), `vim.lsp.enable("widgetlint")`)
	if output, err := u.command("nvim", "--headless", "-u", "../.config/nvim/init.lua", "-l", "../test.lua").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
}

func TestHelix(t *testing.T) {
	u := newUser(t)
	u.install(integrations+"helix/languages.toml", ".config/helix/languages.toml")
	// Helix has no headless mode, so script gives it a terminal. The cursor starts on the first finding.
	cmd := u.command("script", "--quiet", "--command", "stty cols 200 rows 50; exec hx card.html:1:22", os.DevNull)
	keys, err := cmd.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	shown := u.start(cmd).String
	press := func(typed, until string) {
		t.Helper()
		before := len(shown())
		_, _ = io.WriteString(keys, typed) // if Helix is gone, the wait fails
		u.await(until, func() string { return shown()[before:] })
	}
	u.await("hint:", shown)
	press(" k", "Impact:")
	press("\x03 a", "Fix.*all")
	press("\r", `\[\+\]`)
	fmt.Fprint(keys, ":wq\r")
	u.await(regexp.QuoteMeta(strings.Replace(card, "700", "500", 1)), u.file("card.html"))
}
