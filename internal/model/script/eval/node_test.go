package eval

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"widgetlint/internal/base/span"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/script"
	"widgetlint/spec"
)

var (
	seed     = flag.Uint64("seed", 1, "of the programs that are compared with Node")
	programs = flag.Int("programs", 4000, "how many are compared with Node")
)

const unknown = "unknown"

// resultOf returns the type and the value of what a function's body returns, or unknown.
func resultOf(t *testing.T, body string, exact bool) string {
	t.Helper()
	doc, err := markup.Parse(span.Plain("<script>var a,o,result=(()=>{"+body+"})()</script>"), nil)
	if err != nil {
		t.Fatal(err)
	}
	scripts, err := script.Read(doc)
	if err != nil {
		t.Fatal(err)
	}
	r := newRun(doc, scripts, nil)
	r.exact = exact
	p := r.load(spec.Light)
	v := p.globals[slices.IndexFunc(p.globals, func(c cell) bool { return c.set && c.variable.Name == "result" })].value
	// On purpose, the items that are known of the list a or the record o stand for all of them.
	partial := slices.ContainsFunc(p.globals, func(c cell) bool { return c.node() == nil && c.object != nil && c.object.open })
	switch {
	case p.guessed || partial || !v.scalar():
		return unknown
	case v.kind == number && v.number == 0 && math.Signbit(v.number):
		return "number -0"
	case v.kind == number && script.HasHole(v.String()):
		return fmt.Sprintf("number %x", math.Float64bits(v.number))
	case v.kind == null:
		return "nothing"
	}
	return typeNames[v.kind] + " " + v.String()
}

// inNode answers as resultOf does, and with "" for a program that throws.
const inNode = `
const describe = (v) => {
  if (v == null) return "nothing";
  if (Object.is(v, -0)) return "number -0";
  if (typeof v == "number" && /[eN]|Inf/.test(v)) return "number " + new BigUint64Array(Float64Array.of(v).buffer)[0].toString(16);
  return typeof v + " " + (typeof v == "string" ? v.toWellFormed() : v);
};
const bodies = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(bodies.map((body) => { try { return describe(new Function(body)()); } catch { return ""; } })));`

func resultsInNode(t *testing.T, bodies []string) (results []string) {
	t.Helper()
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip(err)
	}
	input, _ := json.Marshal(bodies)
	var stderr strings.Builder
	node := exec.Command("node", "-e", inNode)
	node.Stdin, node.Stderr = bytes.NewReader(input), &stderr
	output, err := node.Output()
	if err != nil {
		t.Fatal(err, stderr.String())
	}
	if err := json.Unmarshal(output, &results); err != nil {
		t.Fatal(err)
	}
	return results
}

// For a longer search: go test ./internal/model/script/eval -run Node -seed 2 -programs 200000
func TestKnownValuesAreNodes(t *testing.T) {
	const leastKnown = 0.55
	random, bodies := rand.New(rand.NewPCG(*seed, 0)), make([]string, *programs)
	for i := range bodies {
		bodies[i] = generate(random, "program", 3+i%4)
	}
	slices.SortStableFunc(bodies, func(a, b string) int { return len(a) - len(b) }) // the shortest failures are the clearest
	wants := resultsInNode(t, bodies)
	for name, exact := range map[string]bool{"exact": true, "states": false} {
		t.Run(name, func(t *testing.T) {
			ran, known, wrong := 0, 0, 0
			for i, body := range bodies {
				if wants[i] == "" || !exact && approximated.MatchString(body) {
					continue
				}
				ran++
				got := resultOf(t, body, exact)
				if got == unknown {
					continue
				}
				if known++; got != wants[i] {
					if wrong++; wrong <= 12 {
						t.Errorf("%s\ngives %q, want %q", body, got, wants[i])
					}
				}
			}
			t.Logf("of %d programs %d ran, %d are known and %d wrong", len(bodies), ran, known, wrong)
			if ran < len(bodies)/2 || float64(known) < leastKnown*float64(ran) {
				t.Error("too few were compared")
			}
		})
	}
}
