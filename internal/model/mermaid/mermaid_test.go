package mermaid

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"widgetlint/internal/base/span"
)

const flow, sequence = "flowchart LR\n", "sequenceDiagram\n"

// Mermaid 11.17 accepts each of these.
var accepted = []string{
	flow + `A([a]) --> B[(b)] --> C{{c}} --> D[/d/] --> E[\e/] --> F(((f))) --> G>g] --> H(-h-) --> I[[i]] --> J((j))`,
	flow + `A["f(x)"] -->|"g(y)"| B["a" b] --> C[/say "hi"/] --> D[a/b]`,
	flow + "A[\"a\nb (c)\"] --> B[a\nb] --> C[\"`**b** (c)`\"]",
	flow + `A -- f(x) --> B -. g[0] .-> C == "q" ==> D`,
	flow + `A[<a href="x">y</a>] --> B[#quot;q#quot;]`,
	flow + `A@{ shape: doc, label: "n (x}" } --> B e1@--> C`,
	flow + "subgraph S [Title]\nA --> End --> endpoint --> backend\nend\nsubgraph \"T (x)\"\nB; end",
	flow + "%% A[f(x)] --> end\naccTitle: a (b\naccDescr {\n A[f(x)]\n}\nA --> B\nclick A call f(\"a\")\nstyle A fill:#f00",
	"---\ntitle: A[f(x)]\n---\n%%{init: {\"theme\": \"dark\"}}%%\n" + flow + "A --> B",
	flow + `A[/a)] --> B[/b]] --> C -- """q" --> D`,
	sequence + "A->>B: a;\nA->>B: b; B-->>A: c\nloop x; A->>B: d; end\nA->>B: a#59; b\nA->>B: no # one; two\nA->>B: (a; )",
	"erDiagram\nA ||--o{ B : \"f(x); y\"",
}

// It refuses the first of each pair, and accepts the second. "" stands for no fix.
var refused = [][2]string{
	{flow + `A[f(x)] -->|g (y)| B{n[0] > 1?}`, flow + `A["f(x)"] -->|"g (y)"| B{"n[0] > 1?"}`},
	{flow + `A(f(x)) --> B((g(y))) & C([h{z}]):::c`, flow + `A("f(x)") --> B(("g(y)")) & C(["h{z}"]):::c`},
	{flow + `A[/api/users] --> B[(a) first] --> C[1) second]`, flow + `A["/api/users"] --> B["(a) first"] --> C["1) second"]`},
	{flow + `A[say "hi"] --> B["a "b" c"] -- a "b" --> C`, flow + `A["say #quot;hi#quot;"] --> B["a #quot;b#quot; c"] -- "a #quot;b#quot;" --> C`},
	{flow + `A[ "a" ] --> B[ls | wc]`, flow + `A["a"] --> B["ls | wc"]`},
	{flow + "subgraph Data (SQL)\r\nA\r\nend\r\n", flow + "subgraph \"Data (SQL)\"\r\nA\r\nend\r\n"},
	{flow + "subgraph d [Data (SQL)]\nA\nend", flow + "subgraph d [\"Data (SQL)\"]\nA\nend"},
	{flow + "A -->|ok| end\nstyle end fill:red", flow + "A -->|ok| end_node[end]\nstyle end_node fill:red"},
	{flow + "subgraph S\nend([Done])\nend\nA --> end", flow + "subgraph S\nend_node([Done])\nend\nA --> end_node"},
	{flow + `A[Start --> B[Stop]`, ""},
	{sequence + "A->>B: a; b; c;\nNote over A: d; e", sequence + "A->>B: a#59; b#59; c;\nNote over A: d#59; e"},
	{sequence + "A->>B: a; b; B->>A: c", sequence + "A->>B: a#59; b; B->>A: c"},
}

func fixed(diagram string) (_ string, whole bool) {
	var edits []span.Edit
	whole = true
	for _, fault := range Check(diagram) {
		edits, whole = append(edits, fault.Fix...), whole && fault.Fix != nil
	}
	slices.SortStableFunc(edits, func(a, b span.Edit) int { return a.Span.Start - b.Span.Start })
	for _, e := range slices.Backward(edits) {
		diagram = diagram[:e.Span.Start] + e.Text + diagram[e.Span.End:]
	}
	return diagram, whole
}

func TestAccepted(t *testing.T) {
	for _, diagram := range accepted {
		if faults := Check(diagram); faults != nil {
			t.Errorf("%s\nhas %+v", diagram, faults)
		}
	}
}

func TestRefused(t *testing.T) {
	for _, pair := range refused {
		if got, whole := fixed(pair[0]); whole != (pair[1] != "") || whole && (got != pair[1] || Check(got) != nil) {
			t.Errorf("%s\nbecomes\n%s", pair[0], got)
		}
	}
}

func TestFaultsLieInTheText(t *testing.T) {
	random, signs := rand.New(rand.NewPCG(1, 2)), strings.Split("( ) [ ] { } \" | ; \n \r\n -- @{ %% end / é #", " ")
	for range 5000 {
		diagram := refused[random.IntN(len(refused))][0] + "\n" + accepted[random.IntN(len(accepted))]
		for range 3 {
			at := random.IntN(len(diagram))
			diagram = diagram[:at] + signs[random.IntN(len(signs))] + diagram[at:]
		}
		diagram = diagram[:1+random.IntN(len(diagram))]
		for _, fault := range Check(diagram) {
			if fault.Span.Start > fault.Span.End || fault.Span.End > len(diagram) {
				t.Fatalf("%q has %+v", diagram, fault)
			}
		}
		fixed(diagram)
	}
}

func FuzzCheck(f *testing.F) {
	for _, diagram := range accepted {
		f.Add(diagram)
	}
	for _, pair := range refused {
		f.Add(pair[0])
	}
	f.Fuzz(func(t *testing.T, diagram string) {
		for _, fault := range Check(diagram) {
			if fault.Span.Start < 0 || fault.Span.Len() < 0 || fault.Span.End > len(diagram) {
				t.Errorf("%+v is outside %q", fault, diagram)
			}
		}
	})
}
