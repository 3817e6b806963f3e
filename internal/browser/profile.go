package browser

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/chromedp/chromedp"
)

const (
	profilePrefix = "widgetlint-browser-"
	lockName      = "in-use"
)

// profile is the folder for all that one browser process writes. It is locked for as long as this process lives.
type profile struct {
	folder string
	lock   *os.File
}

// newProfile also removes the profiles that killed runs have left behind.
func newProfile() (*profile, error) {
	entries, _ := os.ReadDir(os.TempDir()) // if it cannot be read, there is nothing to remove
	for _, entry := range entries {
		folder := filepath.Join(os.TempDir(), entry.Name())
		if strings.HasPrefix(entry.Name(), profilePrefix) && entry.IsDir() && isAbandoned(filepath.Join(folder, lockName)) {
			_ = os.RemoveAll(folder)
		}
	}
	folder, err := os.MkdirTemp("", profilePrefix)
	if err != nil {
		return nil, err
	}
	p := &profile{folder: folder}
	if p.lock, err = createLock(filepath.Join(folder, lockName)); err != nil {
		p.remove()
		return nil, err
	}
	return p, nil
}

// options put the browser's temporary files there too, unless the path of its socket would be too long.
func (p *profile) options() []chromedp.ExecAllocatorOption {
	const longest = 55
	options := []chromedp.ExecAllocatorOption{chromedp.UserDataDir(p.folder)}
	if len(p.folder) <= longest {
		options = append(options, chromedp.Env("TMPDIR="+p.folder))
	}
	return options
}

// remove leaves the lock for last, so that what cannot go now is known to be abandoned.
func (p *profile) remove() {
	entries, _ := os.ReadDir(p.folder)
	for _, entry := range entries {
		if entry.Name() != lockName && os.RemoveAll(filepath.Join(p.folder, entry.Name())) != nil {
			p.lock.Close()
			return
		}
	}
	p.lock.Close()
	_ = os.RemoveAll(p.folder)
}
