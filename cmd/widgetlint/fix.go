package main

import (
	"bytes"
	"errors"
	"io"

	"widgetlint"
	"widgetlint/internal/app/project"
	"widgetlint/internal/input"
	"widgetlint/report"
	"widgetlint/rules"
)

// Its writer would go on with the file that was replaced, or at the old offset.
var errGrowing = errors.New("not fixed: an unfinished file may still be growing, and would lose what comes later; " +
	"use --diff, or pass it on standard input: widgetlint --partial --fix - < FILE > PREVIEW")

type fixFunc func(name string, content []byte, fixes widgetlint.Fixes) ([]byte, rules.Result)

// fixFile fixes one file: in place, as a diff, or from standard input to standard output.
func (s *session) fixFile(f project.File, name string, in io.Reader, fix fixFunc) outcome {
	if f.Path != project.Stdin && s.options.Partial && !s.diff {
		return outcome{Result: rules.Result{File: name, Errors: []error{errGrowing}}}
	}
	content, err := input.ReadAll(name, in)
	if err != nil {
		return outcome{Result: rules.Result{File: name, Errors: []error{err}}}
	}
	fixed, result := fix(name, content, widgetlint.Fixes(s.unsafe))
	switch changed := !bytes.Equal(fixed, content); {
	case changed && f.Unclaimed && !f.Linter.UsesHost(name, content):
		return outcome{Result: f.Linter.Lint(name, content), spared: true}
	case s.diff && changed:
		text, real := s.patch.diff(name, content, fixed)
		return outcome{Result: result, output: []byte(forTerminal(s.stdout, text)), patched: real}
	case f.Path == project.Stdin && !s.diff:
		if isTerminal(s.stdout) {
			fixed = []byte(forTerminal(s.stdout, decoded(fixed)))
		}
		return outcome{Result: result, output: fixed}
	case changed:
		if err := project.Rewrite(f.Path, content, fixed); err != nil {
			result = f.Linter.Lint(name, content)
			result.Errors = append(result.Errors, err)
		}
	}
	return outcome{Result: result}
}

func decoded(content []byte) string {
	encoding, _ := input.EncodingOf(content)
	text, _ := encoding.Codec().NewDecoder().Bytes(content) // it replaces what it cannot decode
	return string(text)
}

// forTerminal disarms control characters on a terminal. In a pipe the text must stay exact, to be applied or saved.
func forTerminal(w io.Writer, text string) string {
	if !isTerminal(w) {
		return text
	}
	return report.PrintableLines(text)
}
