package spec

import "widgetlint/internal/base/tomlfile"

// Custom is a team's own rule. It reports the elements that Select matches or, if it has tests, what fails them.
// docs/team.md teaches it. The doc tags go into the config's JSON Schema.
type Custom struct {
	ID       string `toml:"id" doc:"The rule's name, which no other may have"`
	Message  string `toml:"message" doc:"What a finding says is wrong"`
	Hint     string `toml:"hint,omitempty" doc:"What to write instead"`
	Severity string `toml:"severity,omitempty" doc:"The default is error"`
	Impact   string `toml:"impact,omitempty" doc:"Whether a reader sees a fault; the default is guideline"`

	Select   string   `toml:"select,omitempty" doc:"A CSS selector, by default *. It may use :node, :container, :arrow and :label."`
	Property string   `toml:"property,omitempty" doc:"The CSS property that allow and deny test, with its longhands"`
	Allow    []string `toml:"allow,omitempty" doc:"The only values that it may have: each as written, a /pattern/ or hue:NAME"`
	Deny     []string `toml:"deny,omitempty" doc:"The values that it may not have: each as written, a /pattern/ or hue:NAME"`
	Text     string   `toml:"text,omitempty" doc:"A /pattern/ that a match's text must not hold"`
	Max      *int     `toml:"max,omitempty" doc:"The most matches that a widget may have"`

	Advice string `toml:"advice,omitempty" doc:"A line for the guide"`
	Bad    string `toml:"bad,omitempty" doc:"A widget that the rule must report"`
	Good   string `toml:"good,omitempty" doc:"A widget that the rule must leave alone"`

	// ExampleHost is the host that Bad and Good are written for; "" for the linter's.
	ExampleHost string `toml:"-" json:"-"`
	// Place is where a file defines the rule. A program leaves it empty.
	Place tomlfile.Place `toml:"-" json:"-"`
}

// PlaceCustom tells the rules of a file where they stand in it.
func PlaceCustom(rules []Custom, file tomlfile.Place) {
	for i := range rules {
		rules[i].Place = file.Key("custom").Item(i)
	}
}
