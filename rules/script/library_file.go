package script

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"widgetlint/internal/base/cdn"
	"widgetlint/internal/engine"
	"widgetlint/internal/model/script"
)

// absence says which versions of a package lack some files, by the releases on npm.
type absence struct {
	name, prefix string      // the package, and how the paths start without ".min"
	since        cdn.Version // the first release without them; or
	before       int         // the first major version with them
	release      string      // one that has them
}

var absences = []absence{
	{name: "three", prefix: "examples/js/", since: "0.148", release: "0.128.0"},
	{name: "three", prefix: "build/three.js", since: "0.161", release: "0.128.0"},
	{name: "chart.js", prefix: "dist/Chart.", since: "3", release: "2.9.4"},
	{name: "chart.js", prefix: "dist/chart.js", before: 3, release: "3.9.1"},
	{name: "chart.js", prefix: "dist/chart.umd.js", before: 4, release: "4.4.1"},
	{name: "react", prefix: "umd/", since: "19", release: "18.3.1"},
	{name: "react-dom", prefix: "umd/", since: "19", release: "18.3.1"},
	{name: "marked", prefix: "marked.js", since: "16", release: "15.0.12"},
	{name: "animejs", prefix: "lib/anime.js", since: "4", release: "3.2.2"},
}

// absenceOf returns why a file is not there, or nil.
func absenceOf(f cdn.File) *absence {
	if f.Server == cdn.JSDelivr && f.Version.IsLatest() { // it falls back on an older release that has the file
		return nil
	}
	for i, a := range absences {
		if a.name == f.Package && strings.HasPrefix(f.Unminified(), a.prefix) &&
			(a.since != "" && f.Version.AtLeast(a.since) || f.Version.Before(a.before)) {
			return &absences[i]
		}
	}
	return nil
}

// isModule reports whether a file is sure to be an ES module.
func isModule(f cdn.File) bool {
	file := f.Unminified()
	switch {
	case f.Built || path.Ext(file) == ".mjs" || strings.HasSuffix(file, ".esm.js"):
		return true
	case f.Package == "three":
		return file == "build/three.module.js" || strings.HasPrefix(file, "examples/jsm/") && !strings.Contains(file, "/libs/")
	}
	return f.Package == "chart.js" && file == "dist/chart.js" && f.Version.AtLeast("4")
}

// checkLibraryFiles finds the <script src> tags that run nothing.
func checkLibraryFiles(p *engine.Pass) {
	var working map[string]bool
	for n := range p.ByName("script") {
		src := script.Address(n)
		if src == nil || !script.Runs(n) || n.Attr("onerror") != nil {
			continue
		}
		f, _ := cdn.Parse(src.Value.Value)
		absent, isClassic := absenceOf(f), !strings.EqualFold(strings.TrimSpace(n.Get("type")), "module")
		if absent == nil && !(isClassic && isModule(f)) {
			continue
		}
		if working == nil {
			working = workingLibraries(p)
		}
		if l := libraryAt(src.Value.Value); working[l.global] && !l.addon {
			continue
		}
		problem := engine.Problem{Span: src.Value.Whole()}
		if absent != nil {
			problem.Message = engine.Brief(f.Package+" "+cmp.Or(string(f.Version), "latest")) + " has no " +
				engine.Brief(path.Base(f.Path)) + ", so this tag loads nothing"
			problem.Hint = "load version " + absent.release + " of " + f.Package + " in each of its tags"
		} else {
			problem.Message = engine.Brief(path.Join(f.Package, f.Path)) + " is an ES module here, so a classic <script> runs none of it"
			problem.Hint = `load a build that defines a global, or remove the tag and import this address in a <script type="module">`
		}
		if tag := tagFor(p, classicBuild(f)); tag != "" {
			problem.Hint = "replace the tag with " + tag
		}
		p.Report(problem)
	}
}

// workingLibraries returns the globals of the libraries that a sound address loads.
func workingLibraries(p *engine.Pass) map[string]bool {
	working := map[string]bool{}
	for _, address := range addresses(p) {
		f, _ := cdn.Parse(address)
		if l := libraryAt(address); l.global != "" && !l.addon && absenceOf(f) == nil && !isModule(f) {
			working[l.global] = true
		}
	}
	return working
}

// classicBuild returns the file to load in the place of a library's that runs nothing, as package@version/path, or "".
func classicBuild(f cdn.File) string {
	switch i := slices.IndexFunc(libraries, func(l library) bool { return slices.Contains(l.names, f.Package) }); {
	case i < 0 || f.Package == "three" && strings.HasPrefix(f.Path, "examples/"):
		return ""
	case f.Package == "chart.js" && f.Version.Before(4): // the widget's options are written for its version
		return "chart.js@" + string(f.Version)
	default:
		return libraries[i].file
	}
}
