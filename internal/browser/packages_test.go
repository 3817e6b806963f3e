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
		"mathjs/package.json": `{"version": "12.4.0"}`, "mathjs/lib/browser/math.js": "math", "mathjs/dist/math.js": "throw 'moved'",
		"moment/package.json": `{"version": "2.30.1"}`, "moment/moment.js": "moment", "moment/dist/moment.js": "export default moment",
		"c/package.json": `{"version": "1.0.0", "main": "node.js", "browser": "web.js", "unpkg": "umd.js"}`,
		"c/node.js":      "node", "c/web.js": "web", "c/umd.js": "umd", "c/dist/c.js": "c",
		"c/whole.mjs": "export * from './part.mjs'", "c/bare.mjs": "import 'd3'; export default 1",
	} {
		folder[name] = &fstest.MapFile{Data: []byte(content)}
	}
	const cdnjs, jsDelivr = "https://cdnjs.cloudflare.com/ajax/libs/", "https://cdn.jsdelivr.net/npm/"
	for address, want := range map[string]string{
		cdnjs + "Chart.js/4.4.0/chart.umd.min.js":            "chart",
		cdnjs + "three.js/r128/three.min.js":                 "three",
		cdnjs + "three.js/r150/three.min.js":                 "",
		cdnjs + "mathjs/12.4.0/math.min.js":                  "math",
		cdnjs + "moment.js/2.30.1/moment.min.js":             "moment",
		cdnjs + "c/1.0.0/c.js":                               "",
		jsDelivr + "chart.js":                                "chart",
		jsDelivr + "@a/b@latest":                             "b",
		jsDelivr + "c":                                       "web",
		jsDelivr + "c/+esm":                                  "",
		jsDelivr + "chart.js@3.9.1":                          "",
		jsDelivr + "chart.js@4.5.0":                          "",
		jsDelivr + "chart.js/../../outside.js":               "",
		"https://unpkg.com/c":                                "umd",
		"https://unpkg.com/c?module":                         "",
		"https://unpkg.com/chart.js@4/dist/chart.umd.js":     "chart",
		"https://unpkg.com/chart.js@4/dist/chart.umd.min.js": "",
		"https://esm.sh/c":                                   "",
		"https://esm.sh/c/umd.js":                            "",
		"https://esm.sh/c/bare.mjs":                          "",
		"https://esm.sh/c/whole.mjs":                         "export * from './part.mjs'",
		"https://app.example/c/umd.js":                       "",
	} {
		parsed, _ := url.Parse(address)
		got, err := packages{folder}.get(t.Context(), parsed)
		if string(got.Body) != want || (err == nil) != (want != "") {
			t.Errorf("%s gives %q, %v; want %q", address, got.Body, err, want)
		}
	}
}
