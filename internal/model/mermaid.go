package model

import (
	"slices"
	"strings"

	"widgetlint/internal/base/span"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/mermaid"
	"widgetlint/internal/model/script"
)

// UsesMermaid reports whether the widget loads or imports Mermaid, which draws in colours of its own.
func (w *Widget) UsesMermaid() bool {
	const mostScripts = 64
	scripts := w.Doc.ByName("script")
	return slices.ContainsFunc(scripts[:min(len(scripts), mostScripts)], func(n *markup.Node) bool {
		return strings.Contains(n.Get("src"), "mermaid") || n.Get("type") == "module" && w.Scripts().Mentions("mermaid")
	})
}

// MermaidTargets returns the elements that Mermaid may draw into: those of its class, and the empty ones that a script names.
func (w *Widget) MermaidTargets() []*markup.Node {
	if !w.UsesMermaid() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(w.Doc.ByName("div", "pre")), func(n *markup.Node) bool {
		return !n.HasClass("mermaid") && (len(n.Descendants()) > 0 || n.Attr("id") == nil || !w.Named(n))
	})
}

// MermaidSource is the text of one of a widget's diagrams.
type MermaidSource struct {
	span.Text
	Element *markup.Node // that holds it, or nil for a script's string
	Quote   string       // how a double quote is written there; "" if that is not known
}

// MermaidSources returns the texts that reach Mermaid as they are written: in an element of its class, or through a script.
func (w *Widget) MermaidSources() (sources []MermaidSource) {
	if !w.UsesMermaid() {
		return nil
	}
	for n := range w.Elements() {
		if !n.HasClass("mermaid") || n.Outer().Len() > mermaid.MaxLength {
			continue
		}
		if n.Doc == w.Doc {
			sources = append(sources, MermaidSource{w.innerText(n), n, `"`})
		} else if text := w.innerText(n); !strings.Contains(text.Value, script.Hole) {
			sources = append(sources, MermaidSource{text, n, ""})
		}
	}
	var sinks []*script.Node
	for call := range w.Scripts().Calls("render") {
		sinks = append(sinks, call.Arg(1))
	}
	for range w.Scripts().Calls("run", "init") {
		for n := range w.Scripts().Named("textContent", "innerText", "innerHTML") {
			sinks = append(sinks, n.Assigned())
		}
		break
	}
	for _, n := range w.Scripts().Origins(sinks).Literals {
		if n.Kind != script.String || n.Parent.Kind == script.Template || n.Parent.Kind == script.Sum {
			continue
		}
		source := MermaidSource{Text: n.Script.Content(n.From), Quote: `"`}
		if n.Script.Handler != nil {
			source.Quote = ""
		} else if strings.HasPrefix(n.Code(), `"`) {
			source.Quote = `\"`
		}
		sources = append(sources, source)
	}
	return sources
}

// innerText returns an element's content as Mermaid reads it: with its tags, and with character references decoded.
func (w *Widget) innerText(n *markup.Node) span.Text {
	b := span.NewBuilder(span.Plain(w.Code))
	var add func(*markup.Node)
	add = func(parent *markup.Node) {
		for _, child := range parent.Children {
			if child.Kind != markup.Text {
				b.Replace(child.Tag.Start, child.Tag.End, "<br>") // no tag has a sign that matters
				add(child)
				continue
			}
			for i := range len(child.Data.Value) {
				at := child.Data.Span(i, i+1)
				b.Replace(at.Start, at.End, child.Data.Value[i:i+1])
			}
		}
	}
	add(n)
	return b.Text()
}
