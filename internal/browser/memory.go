package browser

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/systeminfo"
	"github.com/chromedp/chromedp"
)

// Typed arrays, canvases and the DOM lie outside the heap, and Chromium has no limit for a page's process as a whole.
const (
	mostResident = 1 << 30
	// A tab above this is not used again, or one widget's garbage would count against the next.
	heavyResident = mostResident / 2
)

// watchMemory kills each of a browser's renderers that grows past the limit, which its tab hears of as a crash.
// It returns a function that ends the watch, and reports whether a renderer is heavy.
func watchMemory(tab context.Context, profile string) (stop func() (heavy bool)) {
	ctx, cancel := context.WithCancel(tab)
	verdict := make(chan bool, 1)
	go func() {
		ticker := time.NewTicker(25 * time.Millisecond)
		defer ticker.Stop()
		var renderers []int
		for tick, largest := 0, 0; ; tick++ {
			select {
			case <-ctx.Done():
				verdict <- largest > heavyResident
				return
			case <-ticker.C:
			}
			if tick%10 == 1 { // a page gets its process only as it loads
				renderers = listRenderers(ctx)
			}
			largest = 0
			for _, id := range renderers {
				size := residentBytes(id)
				if largest = max(largest, size); size > mostResident {
					kill(id, profile)
				}
			}
		}
	}()
	return func() bool {
		cancel()
		return <-verdict
	}
}

func listRenderers(tab context.Context) (ids []int) {
	result, err := cdp.Call(tab, chromedp.FromContext(tab).Browser, systeminfo.GetProcessInfo, cdp.Empty{})
	if err != nil {
		return nil
	}
	for _, process := range result.ProcessInfo {
		if process.Type == "renderer" {
			ids = append(ids, int(process.ID))
		}
	}
	return ids
}

// residentBytes returns 0 on a system without Linux's /proc.
func residentBytes(id int) int {
	var size, resident int
	pages, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", id))
	_, _ = fmt.Sscan(string(pages), &size, &resident)
	return resident * os.Getpagesize()
}

// kill ends a process if it has a profile. A browser in a container of its own gives ids that are others' here.
func kill(id int, profile string) {
	command, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", id))
	if process, err := os.FindProcess(id); err == nil && strings.Contains(string(command), profile) {
		_ = process.Kill() // it fails if the process has just ended
	}
}
