package font

import (
	"encoding/binary"
	"flag"
	"math"
	"os"
	"path/filepath"
	"testing"

	imagefont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

var (
	update   = flag.Bool("update", false, "write inter.bin from the installed fonts")
	interDir = flag.String("inter", "/usr/share/fonts/opentype/inter", "the folder with Inter's .otf files (Debian's fonts-inter)")
)

// TestTable is the table's generator. It lives in a test so that the module has one main package.
func TestTable(t *testing.T) {
	var generated []byte
	for _, name := range []string{"Regular", "Medium", "SemiBold", "Bold"} {
		data, err := os.ReadFile(filepath.Join(*interDir, "Inter-"+name+".otf"))
		if err != nil && !*update {
			t.Skipf("Inter is not installed: %v", err)
		}
		f, err := sfnt.Parse(data)
		if err != nil {
			t.Fatal(err)
		}
		if version, _ := f.Name(nil, sfnt.NameIDVersion); version != tableVersion && !*update {
			t.Skipf("the table is from Inter %q, and this is %q", tableVersion, version)
		}
		generated = appendWeight(generated, f)
	}
	if *update {
		if err := os.WriteFile("inter.bin", generated, 0o644); err != nil {
			t.Fatal(err)
		}
	} else if string(generated) != table {
		t.Error("inter.bin is stale; run go generate ./internal/font")
	}
}

const tableVersion = "Version 3.019;git-0a5106e0b"

func appendWeight(out []byte, f *sfnt.Font) []byte {
	var buffer sfnt.Buffer
	glyph := func(r rune) sfnt.GlyphIndex {
		g, _ := f.GlyphIndex(&buffer, r)
		return g
	}
	put := func(x fixed.Int26_6) { out = binary.BigEndian.AppendUint16(out, uint16(x.Round())) }
	for _, block := range tabled {
		for r := block.first; r <= block.last; r++ {
			advance, err := f.GlyphAdvance(&buffer, glyph(r), fixed.I(1000), imagefont.HintingNone)
			if err != nil || glyph(r) == 0 {
				advance = fixed.I(-1)
			}
			put(advance)
		}
	}
	for left := ' '; left <= '~'; left++ {
		for right := ' '; right <= '~'; right++ {
			kerning, _ := f.Kern(&buffer, glyph(left), glyph(right), fixed.I(1000), imagefont.HintingNone) // an error means none
			put(kerning)
		}
	}
	return out
}

func TestAdvances(t *testing.T) {
	regular, bold, mono := For(400, false), For(700, false), For(400, true)
	if regular.Advance('i') >= regular.Advance('W')/3 || bold.Advance('m') <= regular.Advance('m') {
		t.Error("narrow letters should be narrow, and bold ones wider")
	}
	if regular.Kerning('A', 'V') >= 0 {
		t.Error("AV should be kerned")
	}
	for r, want := range map[rune]float64{'売': 1, '한': .92, '\u0301': 0, '\u200d': 0} {
		if got := regular.Advance(r); math.Abs(got-want) > 1e-9 {
			t.Errorf("%q advances %v, want %v", r, got, want)
		}
	}
	if got := mono.Advance('i'); got != .6 {
		t.Errorf("monospace advances %v", got)
	}
}
