//go:build linux

package editors

import (
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
)

// TestVSCode installs the packed extension in code-server. A second extension drives it, once a browser has opened the project.
func TestVSCode(t *testing.T) {
	u := newUser(t)
	const data = ".local/share/code-server/"
	extensions := "--extensions-dir=" + filepath.Join(u.home, data, "extensions")
	u.write(filepath.Join(u.home, ".profile"), "PATH="+programs+":$PATH") // VS Code takes it from a login shell
	u.install(integrations+"vscode/widgetlint.vsix", "widgetlint.vsix")
	for _, name := range []string{"package.json", "driver.js"} {
		u.install("testdata/vscode/"+name, data+"extensions/test.driver-1.0.0/"+name)
	}
	u.write(filepath.Join(u.home, data, "User/settings.json"), `{
		"editor.codeActionsOnSave": {"source.fixAll": "explicit"}, "files.autoSave": "off",
		"telemetry.telemetryLevel": "off", "workbench.startupEditor": "none", "chat.disableAIFeatures": true
	}`)
	install := u.command("code-server", extensions, "--install-extension", "../widgetlint.vsix")
	server := u.command("code-server", extensions, "--auth", "none", "--bind-addr", "127.0.0.1:0",
		"--disable-telemetry", "--disable-update-check", "--disable-workspace-trust")
	const noMarketplace = "EXTENSIONS_GALLERY={}"
	install.Env, server.Env = append(install.Env, noMarketplace), append(server.Env, noMarketplace)
	if output, err := install.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	address := u.await(`http://127\.0\.0\.1:\d+/`, u.start(server).String)

	allocator, stopAllocator := chromedp.NewExecAllocator(t.Context(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.DisableGPU, chromedp.WSURLReadTimeout(patience), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium refuses to start as root with its sandbox
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	)...)
	defer stopAllocator()
	browser, stop := chromedp.NewContext(allocator)
	defer stop()
	if err := chromedp.Do(browser, chromedp.Navigate(address+"?folder="+url.QueryEscape(u.project))); err != nil {
		t.Fatal(err)
	}
	if verdict := u.await(`(?s).+`, u.file("verdict")); verdict != "ok" {
		t.Error(verdict)
	}
}
