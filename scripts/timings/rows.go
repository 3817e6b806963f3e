//go:build timings

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"widgetlint"
	"widgetlint/browser"
	"widgetlint/report"
)

const exitFindings = 1

func (p *programs) commandRows() []row {
	rows := []row{
		{"An empty Go program", func(widget) error { return run(p.command(p.empty)) }},
		{"`--version`", func(widget) error { return run(p.command(p.widgetlint, "--version")) }},
	}
	for _, format := range report.Formats() {
		rows = append(rows, p.withFlags("--format", format))
	}
	stylesheet := p.withFlags("--host", filepath.Join(p.root, "testdata", "hosts", "oklch.css"))
	stylesheet.name = "`--host FILE.css`"
	custom := p.withFlags("--config", filepath.Join(p.root, "scripts", "timings", "custom.toml"))
	custom.name = "Five custom rules"
	return append(rows, stylesheet, p.withFlags("--width", "680,360"), custom, p.withFlags("--fix"), p.withFlags("--fix", "--unsafe-fixes"),
		row{"`--stream`, written 64 bytes at a time", p.stream})
}

func (p *programs) withFlags(flags ...string) row {
	return row{"`" + strings.Join(flags, " ") + "`", func(w widget) error {
		return run(p.command(p.widgetlint, append(slices.Clip(flags), w.path)...), exitFindings)
	}}
}

func (p *programs) stream(w widget) error {
	cmd := p.command(p.widgetlint, "--stream")
	cmd.Stdin = trickle{bytes.NewReader(w.code)}
	return run(cmd, exitFindings)
}

// trickle reads in small pieces, as a model writes, but with no pause.
type trickle struct{ r io.Reader }

func (t trickle) Read(p []byte) (int, error) { return t.r.Read(p[:min(len(p), 64)]) }

func (p *programs) hookRows() []row {
	type arguments struct {
		Code string `json:"widget_code"`
	}
	// It names no session, so that every call is judged as a first attempt.
	type event struct {
		Name  string    `json:"hook_event_name"`
		Tool  string    `json:"tool_name"`
		Input arguments `json:"tool_input"`
	}
	return []row{{"`hook`, which fixes and judges a call", func(w widget) error {
		call, err := json.Marshal(event{"PreToolUse", "show_widget", arguments{string(w.code)}})
		if err != nil {
			return err
		}
		cmd := p.command(p.widgetlint, "hook")
		cmd.Stdin = bytes.NewReader(call)
		return run(cmd)
	}}}
}

func (p *programs) mcpRows() []row {
	connect := func() (*sdk.ClientSession, error) {
		client := sdk.NewClient(&sdk.Implementation{Name: "timings", Version: "1"}, nil)
		return client.Connect(context.Background(), &sdk.CommandTransport{Command: p.command(p.widgetlint, "mcp")}, nil)
	}
	kept := sync.OnceValues(func() (*sdk.ClientSession, error) {
		session, err := connect()
		if err == nil {
			p.servers = append(p.servers, session)
		}
		return session, err
	})
	warm := func(tool string) row {
		return row{"MCP `" + tool + "`, on a running server", func(w widget) error {
			session, err := kept()
			if err != nil {
				return err
			}
			return callTool(session, tool, w)
		}}
	}
	cold := func(w widget) error {
		session, err := connect()
		if err != nil {
			return err
		}
		return errors.Join(callTool(session, "lint", w), session.Close())
	}
	return []row{{"MCP `lint`, with the server's start", cold}, warm("lint"), warm("fix")}
}

func callTool(session *sdk.ClientSession, tool string, w widget) error {
	type arguments struct {
		Code string `json:"code"`
	}
	result, err := session.CallTool(context.Background(), &sdk.CallToolParams{Name: tool, Arguments: arguments{string(w.code)}})
	if err == nil && result.IsError {
		reason, _ := json.Marshal(result.Content) // it has just been decoded
		return fmt.Errorf("the tool failed: %s", reason)
	}
	return err
}

// goRows time the library in this process, with one linter for all calls.
func goRows() []row {
	linter, err := widgetlint.New(widgetlint.Options{})
	timed := func(name string, call func(widget) widgetlint.Result) row {
		return row{name, func(w widget) error {
			if err != nil {
				return err
			}
			return errors.Join(call(w).Errors...)
		}}
	}
	return []row{
		timed("Go `Lint`", func(w widget) widgetlint.Result { return linter.Lint(w.path, w.code) }),
		timed("Go `Fix`", func(w widget) widgetlint.Result {
			_, result := linter.Fix(w.path, w.code, widgetlint.SafeFixes)
			return result
		}),
	}
}

func (p *programs) browserRows() []row {
	r := p.withFlags("--browser")
	if b, err := browser.New(browser.Options{}); err == nil {
		b.Close()
	} else if errors.Is(err, browser.ErrNotFound) {
		r.run = func(widget) error { return missing("no browser") }
	}
	return []row{r}
}
