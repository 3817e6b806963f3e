package a2ui

import (
	"fmt"
	"strconv"

	"widgetlint/internal/a2ui"
	"widgetlint/internal/a2ui/schema"
	"widgetlint/internal/base/nearest"
	"widgetlint/internal/engine"
	"widgetlint/internal/input/jsontree"
)

// wording is what a finding says. The protocol's feedback carries only the message, so that must be enough to act on.
type wording struct{ message, hint string }

func problemAt(at a2ui.Site, w wording) engine.Problem {
	return engine.Problem{In: at.Message, Span: at.Span, Message: w.message, Hint: w.hint}
}

// pending returns a problem that a later update could still fix, unless the surface is deleted.
func pending(s *a2ui.Surface, at a2ui.Site, w wording) engine.Problem {
	problem := problemAt(at, w)
	problem.Provisional = !s.Deleted
	return problem
}

func mention(at a2ui.Site, message string) []engine.Mention {
	return []engine.Mention{{In: at.Message, Span: at.Span, Message: message}}
}

// unknown words a name that is not among the known ones. context follows the name.
func unknown(kind, name, context string, known []string) wording {
	const fewEnoughToList = 8
	what := fmt.Sprintf("unknown %s %s%s", kind, engine.Quote(name), context)
	if meant := schema.TypoOf(name, known); meant != "" {
		return wording{what + didYouMean(meant), "write " + engine.Quote(meant)}
	}
	switch closest, _ := nearest.Name(name, known); {
	case len(known) == 0:
		return wording{what + "; the catalog has none", "do without it"}
	case len(known) <= fewEnoughToList:
		return wording{what + "; use " + anyOf(known), "write " + anyOf(known)}
	default:
		return wording{what + "; the nearest in the catalog is " + engine.Quote(closest), "write " + anyOf(known)}
	}
}

func didYouMean(name string) string { return "; did you mean " + engine.Quote(name) + "?" }

func unknownCatalog(id string, known []string) wording {
	closest, _ := nearest.Name(id, known)
	return wording{
		fmt.Sprintf("unknown catalog %s; the nearest known one is %s", quoteID(id), quoteID(closest)),
		"name that catalog, or give widgetlint the file of this one with --catalog",
	}
}

// quoteID quotes a catalog's id, which is too long for [engine.Quote] and differs from others only at its end.
func quoteID(id string) string { return strconv.QuoteToGraphic(fmt.Sprintf("%.200s", id)) }

func anyOf(names []string) string { return engine.List(abridged(quoted(names)), "or") }

func allOf(names []string) string { return engine.List(abridged(quoted(names)), "and") }

func quoted(names []string) []string {
	list := make([]string, len(names))
	for i, name := range names {
		list[i] = engine.Quote(name)
	}
	return list
}

func abridged(list []string) []string {
	const most = 20
	if len(list) <= most {
		return list
	}
	return append(list[:most:most], fmt.Sprintf("%d more", len(list)-most))
}

// show describes a wrong value: a scalar as written, an array or object by its type.
func show(v *jsontree.Value) string {
	switch {
	case v.Kind == jsontree.String:
		return engine.Quote(v.Str())
	case v.Kind == jsontree.Array:
		return "an array"
	case v.Kind == jsontree.Object && len(v.Members) > 0:
		return "an object with " + engine.Quote(v.Members[0].Key)
	case v.Kind == jsontree.Object:
		return "an empty object"
	}
	return engine.Brief(v.Raw)
}
