package main

import (
	"os"
	"os/signal"
	"syscall"

	"widgetlint/internal/app/project"
)

// cleanUpOnSignal makes an interrupt or a closed pipe wait for the files being written and for the
// browser's end, so that no temporary file is left. It returns the function that undoes this.
func cleanUpOnSignal(closeBrowser func()) (undo func()) {
	signals, done := make(chan os.Signal, 1), make(chan struct{})
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	go func() {
		defer close(done)
		if received, ok := (<-signals).(syscall.Signal); ok {
			project.StopWriting()
			closeBrowser()
			os.Exit(128 + int(received))
		}
	}()
	return func() {
		project.AwaitWrites()
		signal.Stop(signals)
		close(signals)
		<-done
	}
}
