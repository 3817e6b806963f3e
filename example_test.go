package widgetlint_test

import (
	"fmt"
	"log"
	"strings"
	"testing/fstest"

	"widgetlint"
	"widgetlint/report"
	"widgetlint/spec"
)

func ExampleLint() {
	result, err := widgetlint.Lint("card.html", []byte(`<h3 style="font-weight:700">Sales</h3>`), widgetlint.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range result.Findings {
		fmt.Printf("%s:%d:%d: %s; %s\n", f.File, f.Line, f.Column, f.Message, f.Hint)
	}
	// Output: card.html:1:12: font weight 700 is not 400 or 500; write 500
}

func ExampleOptions_custom() {
	linter, err := widgetlint.New(widgetlint.Options{Custom: []spec.Custom{{
		ID: "radius-token", Message: "a radius must be a token", Property: "border-radius", Allow: []string{"0", "var(--radius)"},
	}}})
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range linter.Lint("card.html", []byte(`<p style="border-radius:13px">Sales</p>`)).Findings {
		fmt.Printf("%s: %s; %s\n", f.Rule, f.Message, f.Hint)
	}
	// Output: radius-token: a radius must be a token (border-radius: 13px); write 0 or var(--radius)
}

// A host fixes what it can, and sends only the rest back to the model.
func ExampleLinter_Fix() {
	generate := func(prompt string) string { // stands for the model
		if strings.Contains(prompt, "no-viewport-layout") {
			return `<p style="color:#333">Sales</p>`
		}
		return `<p style="color:#333;height:100vh">Sales</p>`
	}
	linter, err := widgetlint.New(widgetlint.Options{ModelOutput: true})
	if err != nil {
		log.Fatal(err)
	}
	prompt, _ := linter.Guide("mockup")
	for range 3 {
		widget, result := linter.Fix("widget.html", []byte(generate(prompt)), widgetlint.AllFixes)
		if len(result.Findings)+len(result.Errors) == 0 {
			fmt.Println(string(widget))
			break
		}
		prompt += "\n" + string(widget) + "\n" + report.ForAgent(result)
	}
	// Output: <p style="color:var(--color-text-secondary)">Sales</p>
}

func ExampleOptions_fS() {
	files := fstest.MapFS{"console.toml": {Data: []byte(`
extends = "claude"
[sandbox]
bridge = ["support.ask"]
`)}}
	result, err := widgetlint.Lint("a.html", []byte(`<button onclick="sendPrompt('List')">List</button>`),
		widgetlint.Options{Host: "console.toml", FS: files})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Findings[0].Rule)
	// Output: sandbox-api
}

func ExampleOptions_omitEdits() {
	result, _ := widgetlint.Lint("a.html", []byte(`<p style="font-weight:700;font-size:9px">Sales</p>`), widgetlint.Options{OmitEdits: true})
	for _, f := range result.Findings {
		fmt.Println(f.Rule, f.Fix.Safe, len(f.Fix.Edits))
	}
	// Output:
	// font-weight true 0
	// min-font-size false 0
}
