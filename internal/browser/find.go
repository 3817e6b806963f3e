package browser

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// PathVariable is the environment variable that names the browser.
const PathVariable = "WIDGETLINT_BROWSER"

// ErrNotFound says that the machine has no browser to run widgets in.
var ErrNotFound = errors.New("no Chromium, Chrome or Edge found: install one, such as with `apt install chromium` or " +
	"`brew install --cask google-chrome`, or set " + PathVariable + " to its program")

// find returns the program that is named, or else the first that the machine has.
func find(named string) (string, error) {
	if named = cmp.Or(named, os.Getenv(PathVariable)); named != "" {
		path, err := exec.LookPath(named)
		if err != nil {
			return "", fmt.Errorf("the browser cannot be run: %w", err)
		}
		return path, nil
	}
	names := []string{
		"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge", "msedge",
	}
	for _, name := range append(names, usualPlaces()...) {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", ErrNotFound
}

func usualPlaces() (paths []string) {
	switch runtime.GOOS {
	case "darwin":
		for _, folder := range []string{"/Applications", os.ExpandEnv("$HOME/Applications")} {
			for _, app := range []string{"Chromium", "Google Chrome", "Microsoft Edge"} {
				paths = append(paths, filepath.Join(folder, app+".app", "Contents", "MacOS", app))
			}
		}
	case "windows":
		for _, variable := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
			for _, program := range []string{
				`Chromium\Application\chrome.exe`, `Google\Chrome\Application\chrome.exe`,
				`Microsoft\Edge\Application\msedge.exe`,
			} {
				if folder := os.Getenv(variable); folder != "" {
					paths = append(paths, filepath.Join(folder, program))
				}
			}
		}
	default:
		paths = []string{"/snap/bin/chromium", "/opt/google/chrome/chrome", "/opt/microsoft/msedge/msedge"}
	}
	return paths
}
