// Package mcp serves widgetlint as tools of the Model Context Protocol.
// The tools take text and names, never a path, so a model can read no file through them.
package mcp

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"widgetlint"
	"widgetlint/internal/base/nearest"
	"widgetlint/report"
	"widgetlint/rules"
	"widgetlint/spec"
)

type (
	lintInput struct {
		Code   string `json:"code" jsonschema:"the widget's HTML or SVG; or a reply with show-widget fences, a show_widget call, or A2UI messages"`
		Host   string `json:"host,omitempty"`
		Module string `json:"module,omitempty"`
	}
	fixInput struct {
		lintInput
		Unsafe bool `json:"unsafe,omitempty" jsonschema:"also apply the fixes that take judgement: nearest colours, rerouted arrows, wider boxes"`
	}
	guideInput struct {
		Host    string   `json:"host,omitempty"`
		Module  string   `json:"module,omitempty"`
		Modules []string `json:"modules,omitempty" jsonschema:"several kinds at once"`
	}
	lintOutput struct {
		Errors   int    `json:"errors"`
		Broken   int    `json:"broken" jsonschema:"how many of the errors a reader would see"`
		Warnings int    `json:"warnings"`
		Report   string `json:"report" jsonschema:"each fault, and what to write instead"`
	}
	fixOutput struct {
		Code  string `json:"code" jsonschema:"the fixed text"`
		Fixed int    `json:"fixed" jsonschema:"how many findings were fixed; the other fields are about those left"`
		lintOutput
	}
	guideOutput struct {
		Guide string `json:"guide"`
	}
)

// inputName has no extension, so the format is told by content.
const inputName = "widget"

var errNoWidget = errors.New("no widget found: code must be HTML or SVG, a reply with show-widget fences, " +
	"a show_widget call or A2UI messages")

type tools struct{ defaults widgetlint.Options }

// Serve answers one client until its input ends. defaults are the options that a call does not override.
func Serve(ctx context.Context, defaults widgetlint.Options, version string, in io.Reader, out io.Writer) error {
	if _, err := widgetlint.New(defaults); err != nil {
		return err
	}
	defaults.ModelOutput = true
	t := tools{defaults}
	server := sdk.NewServer(&sdk.Implementation{Name: "widgetlint", Version: version}, &sdk.ServerOptions{
		Instructions: "Read the guide before you write a widget, and lint or fix the widget before you show it.",
	})
	pure := &sdk.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true, OpenWorldHint: new(defaults.Browser != nil)}
	sdk.AddTool(server, &sdk.Tool{
		Name: "lint", Annotations: pure, InputSchema: inputSchema[lintInput](spec.ModuleNames()),
		Description: "Find what a browser would show wrongly in a widget, in the light and the dark theme, and what to write instead.",
	}, t.lint)
	sdk.AddTool(server, &sdk.Tool{
		Name: "fix", Annotations: pure, InputSchema: inputSchema[fixInput](spec.ModuleNames()),
		Description: "Return the widget with every automatic fix applied, and the findings that are left.",
	}, t.fix)
	sdk.AddTool(server, &sdk.Tool{
		Name: "guide", Annotations: pure, InputSchema: inputSchema[guideInput](append(spec.ModuleNames(), "a2ui for the A2UI vocabulary")),
		Description: "Return the guideline that lint enforces: its core, and the part for a kind of widget.",
	}, t.guide)

	err := server.Run(ctx, draining{lineTransport(in, out)})
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// inputSchema returns the schema of a tool's input, with the names that its host and its module may have.
func inputSchema[Input any](modules []string) *jsonschema.Schema {
	schema, err := jsonschema.For[Input](nil)
	if err != nil {
		panic(err) // the types are this file's
	}
	schema.Properties["host"].Description = "one of " + strings.Join(spec.HostNames(), ", ") + "; leave it out for the configured one"
	schema.Properties["module"].Description = "the kind of widget, one of " + strings.Join(modules, ", ")
	return schema
}

func (t tools) linter(host, module string) (*widgetlint.Linter, error) {
	if host != "" && !slices.Contains(spec.HostNames(), host) {
		return nil, nearest.Unknown("host", host, spec.HostNames())
	}
	options := t.defaults
	if host != "" {
		configured, err := spec.LoadHostFS(options.FS, options.Host)
		if err != nil {
			return nil, err
		}
		// A model cannot be rid of a profile's custom rules by naming another host.
		options.Host, options.Custom = host, slices.Concat(configured.Custom, options.Custom)
		for i := range configured.Custom {
			options.Custom[i].ExampleHost = t.defaults.Host
		}
	}
	options.Module = cmp.Or(module, options.Module)
	return widgetlint.New(options)
}

func summarize(r rules.Result) (lintOutput, error) {
	var s report.Summary
	if s.Add(r); s.Widgets+s.Failures == 0 {
		return lintOutput{}, errNoWidget
	}
	if s.Failures > 0 && len(r.Findings) == 0 {
		return lintOutput{}, errors.Join(r.Errors...)
	}
	return lintOutput{s.Errors, s.Broken, s.Warnings, report.ForAgent(r)}, nil
}

// asText keeps the SDK from giving a model the output as escaped JSON.
func asText(texts ...string) *sdk.CallToolResult {
	result := &sdk.CallToolResult{}
	for _, text := range texts {
		result.Content = append(result.Content, &sdk.TextContent{Text: text})
	}
	return result
}

func (t tools) lint(_ context.Context, _ *sdk.CallToolRequest, in lintInput) (*sdk.CallToolResult, lintOutput, error) {
	linter, err := t.linter(in.Host, in.Module)
	if err != nil {
		return nil, lintOutput{}, err
	}
	out, err := summarize(linter.Lint(inputName, []byte(in.Code)))
	return asText(out.Report), out, err
}

func (t tools) fix(_ context.Context, _ *sdk.CallToolRequest, in fixInput) (*sdk.CallToolResult, fixOutput, error) {
	linter, err := t.linter(in.Host, in.Module)
	if err != nil {
		return nil, fixOutput{}, err
	}
	fixed, result := linter.Fix(inputName, []byte(in.Code), widgetlint.Fixes(in.Unsafe))
	left, err := summarize(result)
	return asText(string(fixed), left.Report), fixOutput{string(fixed), result.Fixed, left}, err
}

func (t tools) guide(_ context.Context, _ *sdk.CallToolRequest, in guideInput) (*sdk.CallToolResult, guideOutput, error) {
	linter, err := t.linter(in.Host, "")
	if err != nil {
		return nil, guideOutput{}, err
	}
	if in.Module != "" {
		in.Modules = append(in.Modules, in.Module)
	}
	var text string
	if slices.Equal(in.Modules, []string{"a2ui"}) {
		text = linter.CatalogGuide()
	} else {
		text, err = linter.Guide(in.Modules...)
	}
	return asText(text), guideOutput{text}, err
}
