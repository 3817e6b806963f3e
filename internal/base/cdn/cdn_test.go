package cdn

import "testing"

func TestParse(t *testing.T) {
	for address, want := range map[string]File{
		"https://cdn.jsdelivr.net/npm/chart.js":                          {JSDelivr, "chart.js", "", "", false},
		" //CDN.jsdelivr.net/npm/d3@7/+esm ":                             {JSDelivr, "d3", "7", "", true},
		"https://unpkg.com/@emotion/react@11/dist/a.js?v=1#b":            {Unpkg, "@emotion/react", "11", "dist/a.js", false},
		"https://unpkg.com/d3@%5E7.8?module":                             {Unpkg, "d3", "^7.8", "", true},
		"https://mirror.example/d3@7/dist/d3.js":                         {Unpkg, "d3", "7", "dist/d3.js", false},
		"https://esm.sh/mermaid@11/dist/mermaid.esm.mjs":                 {ESM, "mermaid", "11", "dist/mermaid.esm.mjs", true},
		"https://esm.sh/d3@7/dist/d3.js?raw":                             {ESM, "d3", "7", "dist/d3.js", false},
		"https://cdnjs.cloudflare.com/ajax/libs/three.js/r128/three.js":  {CDNJS, "three", "0.128", "build/three.js", false},
		"https://cdnjs.cloudflare.com/ajax/libs/mathjs/12.4.0/math.js":   {CDNJS, "mathjs", "12.4.0", "lib/browser/math.js", false},
		"https://cdnjs.cloudflare.com/ajax/libs/unlisted/1.0.0/d3/d3.js": {},
		"https://cdn.jsdelivr.net/gh/someone/d3@7/d3.js":                 {},
		"https://app.example/react/widgets.js":                           {},
		"https://unpkg.com/":                                             {},
		"vendor/d3@7/d3.js":                                              {},
	} {
		if got, ok := Parse(address); got != want || ok != (want != File{}) {
			t.Errorf("%s gives %+v, %v; want %+v", address, got, ok, want)
		}
	}
}

func TestVersions(t *testing.T) {
	for _, c := range []struct {
		asked, release   Version
		atLeast, accepts bool
	}{
		{"", "4.4.1", true, true}, {"next", "4.4.1", false, true}, {"4", "4.4.1", false, true},
		{"^4.2", "4.4.1", false, true}, {"4.4.9", "4.4.1", true, true}, {"4.5.0", "4.4.1", true, false},
		{"3.9.1", "4.4.1", false, false}, {"0.99.0", "0.128.0", false, false}, {"0.128.0-rc.1", "0.128.0", true, true},
	} {
		if c.asked.AtLeast(c.release) != c.atLeast || c.asked.Accepts(c.release) != c.accepts {
			t.Errorf("%+v does not hold", c)
		}
	}
}
