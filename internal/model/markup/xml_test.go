package markup

import (
	"strings"
	"testing"
)

// xmlCases have the text at which an XML parser stops, or "".
var xmlCases = []struct{ src, at string }{
	{`<?xml version="1.0"?>` + "\n<!-- a - b --><svg><g/><text a = 'x>\"'>&lt;&quot;&#x3c0;&#9; ]] > é</text ></svg>\n", ""},
	{`<svg xmlns:xlink="u"><use xlink:href="#a" xml:space="preserve"/></svg>`, ""},
	{`<svg><use xlink:href="#a" xmlns:xlink="u"/></svg>`, ""},
	{`<svg><script><![CDATA[a<b&&c]]></script></svg>`, ""},
	{`<!DOCTYPE svg [<!ENTITY ink "#333">]><svg fill="&ink;"/>`, ""},
	{`<svg>a & b</svg>`, "&"},
	{`<svg>R&D</svg>`, "&"},
	{`<svg><a href="?a=1&b=2"/></svg>`, "&"},
	{`<svg>&nbsp;</svg>`, "&nbsp;"},
	{`<svg>&AMP;</svg>`, "&AMP;"},
	{`<svg>&#0;</svg>`, "&#0;"},
	{`<svg>&#X41;</svg>`, "&#X41;"},
	{`<svg>&#xD83D;</svg>`, "&#xD83D;"},
	{`<svg>a < b</svg>`, "<"},
	{`<svg>a <5</svg>`, "<"},
	{`<svg>a]]>b</svg>`, "]]>"},
	{"<svg>a\x1bb</svg>", "\x1b"},
	{"<svg>é and some more words\n\x0c, and a good many more words after it</svg>", "\x0c"},
	{`<svg><!-- a -- b --></svg>`, "--"},
	{`<svg><!-- a ---></svg>`, "--"},
	{"\n" + `<?xml version="1.0"?><svg/>`, "<?xml"},
	{`<svg><g id="a<b"/></svg>`, "<"},
	{`<svg><g x=1/></svg>`, "x"},
	{`<svg><g hidden></g></svg>`, "hidden"},
	{`<svg><g x="1"y="2"/></svg>`, "y"},
	{`<svg><g x="1", y="2"/></svg>`, ","},
	{`<svg><g x="1" x="2"/></svg>`, "x"},
	{`<svg><g/ ></svg>`, "/"},
	{`<svg><use xlink:href="#a"/></svg>`, "xlink:href"},
	{`<svg><g xmlns:a="u"/><a:b/></svg>`, "a:b"},
	{`<svg><g></svg>`, "<g"},
	{`<svg></g></svg>`, "</g>"},
	{`<svg><clipPath></clippath></svg>`, "</clippath>"},
	{`<svg/></svg>`, "</svg>"},
}

func TestCheckXML(t *testing.T) {
	for _, c := range xmlCases {
		at := ""
		if fault := CheckXML(c.src); fault != nil {
			at = fault.Span.Of(c.src)
		}
		if at != c.at {
			t.Errorf("%q: stops at %q, want %q", c.src, at, c.at)
		}
	}
}

func TestCutOffXMLHasNoFault(t *testing.T) {
	for _, c := range xmlCases {
		for end := range len(c.src) {
			if fault := CheckXML(c.src[:end]); fault != nil && c.at == "" {
				t.Errorf("%q: %s", c.src[:end], fault.Cause)
			}
		}
	}
}

func BenchmarkCheckXML(b *testing.B) {
	const label = `<text x="40" y="40" style="fill:rgb(0, 0, 0);stroke:none;font-family:&quot;Inter&quot;, sans-serif">Sales</text>`
	src := "<svg>" + strings.Repeat(label+"\n", 100) + "</svg>"
	b.SetBytes(int64(len(src)))
	for b.Loop() {
		CheckXML(src)
	}
}
