package browser_test

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"widgetlint"
	"widgetlint/browser"
)

// The host pi allows every origin, so nothing here is left to a content policy.
func TestWidgetReachesNoLocalPort(t *testing.T) {
	var connections atomic.Int32
	server := httptest.NewUnstartedServer(http.NotFoundHandler())
	server.Config.ConnState = func(net.Conn, http.ConnState) { connections.Add(1) }
	server.Start()
	defer server.Close()
	packets, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer packets.Close()

	b := own(t, browser.Options{Cache: t.TempDir()})
	for _, scheme := range []string{"http", "https"} {
		address := strings.Replace(server.URL, "http", scheme, 1)
		for _, attempt := range []string{
			`<img src="URL/a.png"><link rel=stylesheet href="URL/a.css"><link rel=preconnect href="URL"><iframe src="URL"></iframe>`,
			`<script src="URL/a.js"></script>`,
			`<script type=module>await fetch('URL')</script>`,
			`<script>navigator.sendBeacon('URL'); new WebSocket('URL'.replace('http', 'ws'))</script>`,
			`<button onclick="window.open('URL'); location.href = 'URL'">Go</button><form action="URL"><button>Send</button></form>`,
			`<script>const c = new RTCPeerConnection({ iceServers: [{ urls: 'stun:` + packets.LocalAddr().String() + `' }] })
			c.createDataChannel('a'); c.setLocalDescription()</script>`,
		} {
			code := "<p>a</p>" + strings.ReplaceAll(attempt, "URL", address) + "<script>0</script>"
			_, err := added(code, widgetlint.Options{Host: "pi", Browser: b})
			if err != nil && !strings.Contains(err.Error(), "origins") {
				t.Errorf("%s: %v", code, err)
			}
		}
	}
	b.Close()
	if connections.Load() > 0 {
		t.Error("a widget connected to the server")
	}
	_ = packets.SetReadDeadline(time.Now().Add(10 * time.Millisecond)) // the browser has ended, so any packet is there already
	if _, _, err := packets.ReadFrom(make([]byte, 1)); err == nil {
		t.Error("a widget sent a packet")
	}
}

func TestWidgetReadsNoFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.js")
	if err := os.WriteFile(path, []byte("window.read = true"), 0o600); err != nil {
		t.Fatal(err)
	}
	code := fmt.Sprintf(`<p>a</p><script src="%s"></script><script type=module>
		const fetched = await fetch('%[1]s').then(() => true, () => false)
		throw new Error([fetched, 'read' in window])</script>`, "file://"+filepath.ToSlash(path))
	expect(t, code, widgetlint.Options{Host: "pi", Browser: shared(t)}, "3 script-error: the script stops with Error: false,false")
}

func TestWidgetsShareNoStorage(t *testing.T) {
	const code = "<p>a</p><script>if (localStorage.a || window.name) throw new Error('seen'); " +
		"localStorage.a = window.name = 1</script>"
	for range 9 { // more often than there are tabs
		expect(t, code, widgetlint.Options{Host: "pi", Browser: shared(t)})
	}
}

func TestMemoryIsBounded(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("elsewhere only the heap is")
	}
	options := widgetlint.Options{Browser: shared(t)}
	hoard := func(count int, what string) string {
		return fmt.Sprintf("<p>a</p><script>const kept = [], t = setInterval(() => kept.push(%s) < %d || clearInterval(t))</script>", what, count)
	}
	const array, canvas = "new Uint8Array(1e8).fill(1)", "Object.assign(document.createElement('canvas'), { width: 5000, height: 5000 })"
	const painted = "(x => (x.fillRect(0, 0, 5000, 5000), x.getImageData(0, 0, 1, 1), x))(" + canvas + ".getContext('2d'))"
	for _, what := range []string{array, painted} {
		expect(t, hoard(15, what), options, "1 script-error: the script runs out of memory")
	}
	for range 3 {
		expect(t, hoard(6, array), options)
	}
}

func TestProfileInUseStays(t *testing.T) {
	temporary, err := os.MkdirTemp("", "") // short, since the browser puts a socket there
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(temporary) })
	t.Setenv("TMPDIR", temporary)
	for range 2 {
		expect(t, "<p>a</p>", widgetlint.Options{Browser: own(t, browser.Options{Libraries: "."})})
	}
	if profiles, _ := filepath.Glob(filepath.Join(temporary, "widgetlint-*")); len(profiles) != 2 {
		t.Errorf("two browsers have %q", profiles)
	}
}

// fakeCDN answers for every origin, from loopback.
type fakeCDN struct {
	mu    sync.Mutex
	asked []string
}

func (c *fakeCDN) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.asked = append(c.asked, r.Host+r.URL.Path)
	switch r.URL.Path {
	case "/npm/a":
		http.Redirect(w, r, "/npm/a@1/a.js", http.StatusFound)
	case "/npm/a@1/a.js":
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprint(w, "window.a = 0 / 0")
	case "/npm/elsewhere":
		http.Redirect(w, r, "https://other.example/a.js", http.StatusFound)
	case "/npm/busy":
		w.WriteHeader(http.StatusServiceUnavailable)
	default:
		http.NotFound(w, r)
	}
}

func TestDownloads(t *testing.T) {
	fake := &fakeCDN{}
	server := httptest.NewTLSServer(fake)
	defer server.Close()
	transport := server.Client().Transport.(*http.Transport)
	transport.TLSClientConfig.ServerName = "example.com" // the name in the test server's certificate
	transport.DialContext = func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, server.Listener.Addr().String())
	}
	options := widgetlint.Options{Host: "pi", Browser: own(t, browser.Options{Cache: t.TempDir(), Client: server.Client()})}

	for range 2 {
		expect(t, "<p id=o>0</p><script src='"+cdn+"a'></script><script>o.textContent = a</script>", options, "1 bad-value")
	}
	expect(t, "<p>a</p>\n<script src='"+cdn+"absent'></script>\n<script>absent.b()</script>", options,
		"2 script-error: the CDN answers 404 for "+cdn+"absent")
	expect(t, "<p>a</p><script type=module>\nimport b from '"+cdn+"absent'\nb()</script>", options, "2 script-error: the CDN answers 404")
	for address, want := range map[string]string{
		cdn + "busy": "503", cdn + "elsewhere": "origins", "https://other.example/a.js": "origins",
	} {
		got, err := added("<p>a</p><script src='"+address+"'></script><script>a.b()</script>", options)
		if got != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %q, %v", address, got, err)
		}
	}
	fake.mu.Lock()
	defer fake.mu.Unlock()
	const at = "cdn.jsdelivr.net/npm/"
	if slices.Sort(fake.asked); !slices.Equal(fake.asked, []string{at + "a", at + "a@1/a.js", at + "absent", at + "absent", at + "busy", at + "elsewhere"}) {
		t.Errorf("the server was asked for %q", fake.asked)
	}
}
