// Package browser runs widgets in Chromium, shut off from files and the network, and records what they show and throw.
//
// The script that runs in the page is compiled from page/*.ts: run `tsc -p internal/browser/page` after a change.
package browser

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/chromedp"

	"widgetlint/internal/model/live"
)

// Options configure a [Browser]. The zero value finds a browser, and downloads libraries into the user's cache.
type Options struct {
	Path      string       // of Chromium, Chrome or Edge; "" for $WIDGETLINT_BROWSER, or else the first that is found
	Libraries string       // a node_modules folder; with one, nothing is downloaded
	Cache     string       // the folder for downloads; "" for widgetlint/libraries in the user's cache folder
	Client    *http.Client // for downloads; nil for the default one
}

// Browser is one Chromium process, which starts with the first widget that needs it. It is safe for concurrent use.
type Browser struct {
	path      string
	libraries source
	tabs      chan *tab // one for each widget that may run at once; nil until it is opened

	mu      sync.Mutex
	process context.Context
	profile string
	stop    func()
	closed  bool
}

var errClosed = errors.New("the browser has been closed")

// New checks the options and finds the browser. The caller must close it.
func New(options Options) (*Browser, error) {
	path, err := find(options.Path)
	if err != nil {
		return nil, err
	}
	libraries, err := newSource(options)
	if err != nil {
		return nil, err
	}
	const mostTabs = 8
	b := &Browser{path: path, libraries: libraries, tabs: make(chan *tab, min(runtime.GOMAXPROCS(0), mostTabs)), stop: func() {}}
	for range cap(b.tabs) {
		b.tabs <- nil
	}
	return b, nil
}

// Close ends the browser's processes and removes its profile.
func (b *Browser) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.stop()
	b.closed, b.stop = true, func() {}
}

// Run is how a linter runs a widget.
func (b *Browser) Run(page live.Page) ([]live.State, error) {
	t := <-b.tabs
	defer func() { b.tabs <- t }()
	if t == nil || t.ctx.Err() != nil {
		process, profile, err := b.start()
		if err != nil {
			return nil, err
		}
		if t, err = openTab(process, profile); err != nil {
			return nil, fmt.Errorf("opening a tab: %w", err)
		}
	}
	return t.run(page, b.libraries)
}

// start returns the running process, and the folder of its profile. It starts another if the last has died.
func (b *Browser) start() (_ context.Context, folder string, _ error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed {
		return nil, "", errClosed
	}
	if b.process != nil && b.process.Err() == nil {
		return b.process, b.profile, nil
	}
	b.stop()
	profile, err := newProfile()
	if err != nil {
		return nil, "", fmt.Errorf("making the browser's profile: %w", err)
	}
	// chromedp talks over a pipe: there is no port, and the browser ends when the pipe does.
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), append(b.flags(), profile.options()...)...)
	quiet := func(string, ...any) {}
	process, _ := chromedp.NewContext(allocator, chromedp.WithLogf(quiet), chromedp.WithErrorf(quiet))
	const patience = time.Minute
	defer time.AfterFunc(patience, stopAllocator).Stop()
	if err := chromedp.Do(process); err != nil {
		stopAllocator()
		profile.remove()
		return nil, "", fmt.Errorf("starting %s: %w", b.path, err)
	}
	b.process, b.profile, b.stop = process, profile.folder, func() {
		// Asked to quit, the browser ends its other processes, which write into the profile. If it does not, it is killed.
		asking, cancel := context.WithTimeout(process, 2*time.Second)
		defer cancel()
		_ = chromedp.Cancel(asking)
		stopAllocator()
		profile.remove()
	}
	return process, b.profile, nil
}

func (b *Browser) flags() []chromedp.ExecAllocatorOption {
	return slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(b.path),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium refuses to start as root with its sandbox

		// Every request is answered by the tab. Whatever gets past that finds no address, not even a numeric one.
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("webrtc-ip-handling-policy", "disable_non_proxied_udp"),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-popup-blocking", false),

		chromedp.Flag("js-flags", fmt.Sprint("--max-old-space-size=", heapMegabytes)),
		// A tab keeps its process from widget to widget, which halves the time for each. It never holds another site's data.
		chromedp.Flag("disable-site-isolation-trials", true),
		chromedp.Flag("disable-features", "Translate,BackForwardCache,RenderDocument,ProactivelySwapBrowsingInstance"),
		chromedp.DisableGPU,
		chromedp.Flag("disable-3d-apis", true),
		chromedp.Flag("mute-audio", true),
		chromedp.Flag("hide-scrollbars", true),
		chromedp.Flag("font-render-hinting", "none"), // hinting rounds advances to whole pixels
	})
}
