// Command widgetlint lints the widgets that language models generate inside chat.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"widgetlint/report"
)

// Exit codes.
const (
	exitClean    = 0
	exitFindings = 1
	exitFailure  = 2
	// exitHookFailure is the one failing code that every agent shows to the user and goes on from. 2 would block it.
	exitHookFailure = 1
)

// exitCode is an error that has been reported already and only sets the exit code.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprint("exit code ", int(c)) }

func main() {
	relaxCollector()
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newLintCommand()
	root.AddCommand(newRulesCommand(), newExplainCommand(), newGuideCommand(), newHostCommand(), newSchemaCommand(), newHookCommand(),
		newMCPCommand(), newLSPCommand(), newServeCallsCommand())
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(explainFlagError)
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)

	err := root.Execute()
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	if err == nil {
		return exitClean
	}
	if !errors.Is(err, syscall.EPIPE) {
		complain(stderr, err.Error())
	}
	if slices.Contains(args, "hook") { // also when a bad flag kept the command from being found
		return exitHookFailure
	}
	return exitFailure
}

func complain(stderr io.Writer, message string) {
	fmt.Fprintln(stderr, "widgetlint:", report.Printable(message))
}

// version returns what the go command stamps into every build: the tag, or a version made from the commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func init() { cobra.MousetrapHelpText = "" } // on Windows it would list all processes at each start
