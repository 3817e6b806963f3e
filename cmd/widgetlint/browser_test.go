package main

import (
	"bufio"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"widgetlint/browser"
)

const (
	showsNaN = "<p id=o>0</p><script>o.textContent = 0 / 0</script>"
	mcpStart = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},` +
		`"clientInfo":{"name":"t","version":"1"}}}` + "\n" + `{"jsonrpc":"2.0","method":"notifications/initialized"}` + "\n"
	mcpLint = `{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"lint","arguments":{"code":"` + showsNaN + `"}}}` + "\n"
)

func needBrowser(t *testing.T) {
	if _, err := browser.New(browser.Options{}); errors.Is(err, browser.ErrNotFound) {
		t.Skip(err)
	}
}

func TestBrowserFlags(t *testing.T) {
	tree{"a.html": good}.enter(t)
	t.Setenv("WIDGETLINT_BROWSER", "no-such-browser")
	for args, want := range map[string]string{
		"--browser":           "no-such-browser",
		"--libraries .":       "--libraries needs --browser",
		"--select bad-value":  "bad-value needs --browser",
		"--browser --partial": "unfinished input cannot be run",
	} {
		if r := command("", append(strings.Fields(args), "a.html")...); r.code != exitFailure || !strings.Contains(r.stderr, want) {
			t.Errorf("%s: %+v", args, r)
		}
	}
}

func TestWidgetThatIsNotCheckedFailsAlone(t *testing.T) {
	needBrowser(t)
	tree{"a.html": `<p>a</p><script src="https://unpkg.com/absent"></script>`, "b.html": showsNaN}.enter(t)
	r := command("", "--browser", "--libraries", ".", "a.html", "b.html")
	if r.code != exitFailure || !strings.Contains(r.stderr, "a.html: not checked") || !strings.Contains(r.stdout, "bad-value") {
		t.Errorf("%+v", r)
	}
}

func TestHookRunsTheWidget(t *testing.T) {
	needBrowser(t)
	tree{}.enter(t)
	event := `{"hook_event_name":"PreToolUse","tool_name":"show_widget","tool_input":{"title":"a","widget_code":"` + showsNaN + `"}}`
	r := command(event, "hook", "--browser", "--libraries", ".")
	if !strings.Contains(r.stdout, "deny") || !strings.Contains(r.stdout, "bad-value") {
		t.Errorf("%+v", r)
	}
}

// processesWith returns the ids of the processes whose command line has a text.
func processesWith(text string) (ids []int) {
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range paths {
		if line, _ := os.ReadFile(path); strings.Contains(string(line), text) {
			id, _ := strconv.Atoi(filepath.Base(filepath.Dir(path)))
			ids = append(ids, id)
		}
	}
	return ids
}

// The MCP server keeps its browser between calls, which gives the test a moment to end it in.
func TestBrowserEndsWithTheCommand(t *testing.T) {
	const asServer = "WIDGETLINT_TEST_SERVER"
	if os.Getenv(asServer) != "" {
		os.Exit(run([]string{"mcp", "--browser", "--libraries", "."}, os.Stdin, os.Stdout, os.Stderr))
	}
	if needBrowser(t); runtime.GOOS != "linux" {
		t.Skip("it finds processes through /proc")
	}
	for _, signal := range []os.Signal{nil, os.Interrupt, syscall.SIGKILL} {
		temporary, err := os.MkdirTemp("", "") // short, since the browser puts a socket there
		if err != nil {
			t.Fatal(err)
		}
		defer os.RemoveAll(temporary)
		server := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		server.Env = append(os.Environ(), asServer+"=1", "TMPDIR="+temporary)
		in, _ := server.StdinPipe()
		out, _ := server.StdoutPipe()
		if err := server.Start(); err != nil {
			t.Fatal(err)
		}
		_, _ = io.WriteString(in, mcpStart+mcpLint)
		answers := bufio.NewReader(out)
		_, _ = answers.ReadString('\n')
		if answer, _ := answers.ReadString('\n'); !strings.Contains(answer, "bad-value") || processesWith(temporary) == nil {
			t.Errorf("no browser is running, or the answer is wrong: %s", answer)
		}
		if signal == nil {
			in.Close()
		} else if err := server.Process.Signal(signal); err != nil {
			t.Error(err)
		}
		_ = server.Wait()
		for deadline := time.Now().Add(time.Minute); processesWith(temporary) != nil; time.Sleep(10 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("after %v, these live on: %v", signal, processesWith(temporary))
			}
		}
		if signal == syscall.SIGKILL { // it is for the next run to tidy up
			t.Setenv("TMPDIR", temporary)
			command(showsNaN, "--browser", "--libraries", ".", "-")
		}
		if left, _ := os.ReadDir(temporary); len(left) > 0 {
			t.Errorf("after %v, this is left: %v", signal, left)
		}
	}
}
