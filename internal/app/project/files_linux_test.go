package project

import (
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

func TestANamedPipeWaitsForItsWriter(t *testing.T) {
	path := filepath.Join(t.TempDir(), "widget.html")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	time.AfterFunc(20*time.Millisecond, func() { _ = os.WriteFile(path, []byte("<p>"), 0) }) // the reader sees a failure
	file, err := File{Path: path, Named: true}.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if text, err := io.ReadAll(file); string(text) != "<p>" {
		t.Errorf("read %q, %v", text, err)
	}
}
