package browser

import (
	"net/url"
	"testing"
	"testing/fstest"
)

func TestPackages(t *testing.T) {
	folder := fstest.MapFS{}
	for name, content := range map[string]string{
		"chart.js/package.json": `{"version": "4.4.1", "jsdelivr": "./dist/chart.umd.js"}`, "chart.js/dist/chart.umd.js": "chart",
		"three/package.json": `{"version": "0.128.0"}`, "three/build/three.min.js": "three",
		"@a/b/package.json": `{"version": "1.0.0", "main": "b.js"}`, "@a/b/b.js": "b",
	} {
		folder[name] = &fstest.MapFile{Data: []byte(content)}
	}
	for path, want := range map[string]string{
		"/ajax/libs/Chart.js/4.4.0/chart.umd.min.js": "chart",
		"/npm/chart.js":                         "chart",
		"/chart.js@4/dist/chart.umd.js":         "chart",
		"/ajax/libs/three.js/r128/three.min.js": "three",
		"/npm/@a/b@latest":                      "b",
		"/npm/chart.js@3.9.1":                   "",
		"/ajax/libs/three.js/r150/three.min.js": "",
		"/npm/chart.js/../../outside.js":        "",
	} {
		got, err := packages{folder}.get(t.Context(), &url.URL{Path: path})
		if string(got.Body) != want || (err == nil) != (want != "") {
			t.Errorf("%s gives %q, %v; want %q", path, got.Body, err, want)
		}
	}
}
