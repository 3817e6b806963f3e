package hook

import (
	"bytes"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"widgetlint/internal/base/userfile"
	"widgetlint/internal/engine"
	"widgetlint/internal/input"
	"widgetlint/internal/model"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/style"
	"widgetlint/rules"
	"widgetlint/spec"
)

// exemptions are what a written file's data-widgetlint-* attributes ask for, as far as its last commit has them too.
// People have accepted those, while any other may be the model's way around a finding.
type exemptions struct {
	module   spec.Module
	ignoring []*markup.Node // in the order of the code
}

func committedExemptions(path string, content []byte) (e exemptions) {
	now := parseIfExempting(path, content)
	if now == nil {
		return e
	}
	old := parseIfExempting(path, lastCommitted(path))
	if old == nil {
		return e
	}
	was, _ := old.NamedModule() // linting reports a bad name
	if is, _ := now.NamedModule(); is == was {
		e.module = is
	}
	// Each committed attribute vouches for one: on the same element if that is still there, or else on an edited one.
	unused, added := ignoringElements(old), ignoringElements(now)
	for _, keyOf := range []func(*markup.Node) string{tagAndText, tagIdentity} {
		free := map[string][]*markup.Node{}
		for _, n := range unused {
			key := keyOf(n)
			free[key] = append(free[key], n)
		}
		added = slices.DeleteFunc(added, func(n *markup.Node) bool {
			key := keyOf(n)
			if len(free[key]) == 0 {
				return false
			}
			e.ignoring, free[key] = append(e.ignoring, n), free[key][1:]
			return true
		})
		unused = slices.Concat(slices.Collect(maps.Values(free))...)
	}
	slices.SortFunc(e.ignoring, func(a, b *markup.Node) int { return a.Outer().Start - b.Outer().Start })
	return e
}

func tagIdentity(n *markup.Node) string {
	return strings.Join(append([]string{n.Name, n.Get("id"), n.Get("class")}, engine.IgnoredOn(n)...), "\x00")
}

func tagAndText(n *markup.Node) string {
	return tagIdentity(n) + "\x00" + n.Get("style") + "\x00" + n.ShownText()
}

// parseIfExempting returns nil unless a file is one widget, and may have such an attribute.
func parseIfExempting(path string, content []byte) *model.Widget {
	if input.FormatOf(path) != input.Markup || !bytes.Contains(bytes.ToLower(userfile.Text(content)), []byte("data-widgetlint-")) {
		return nil
	}
	for found := range input.Scan(path, bytes.NewReader(content), false) {
		if w := found.Widget; w != nil && !w.Carrier.FromModel() {
			if m, err := model.New(w.Text.Value, w, false, style.Env{}, nil); err == nil {
				return m
			}
		}
	}
	return nil
}

func ignoringElements(w *model.Widget) []*markup.Node {
	return slices.DeleteFunc(slices.Collect(w.Elements()), func(n *markup.Node) bool { return len(engine.IgnoredOn(n)) == 0 })
}

// lastCommitted returns a file as git's HEAD has it, or nothing if there is no git, no repository or no such file.
func lastCommitted(path string) []byte {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	git := exec.Command("git", "-C", filepath.Dir(path), "cat-file", "blob", "HEAD:./"+filepath.Base(path))
	git.Env = append(os.Environ(), "GIT_NO_LAZY_FETCH=1") // a partial clone would open the network
	content, _ := git.Output()
	return content
}

// silence takes out the findings that the ignoring elements cover. Both are in the order of the code.
func (e exemptions) silence(r *rules.Result) {
	ahead, until := e.ignoring, map[string]int{}
	r.DeleteFindings(func(i int) bool {
		f := &r.Findings[i]
		for ; len(ahead) > 0 && ahead[0].Outer().Start <= f.InCode.Start; ahead = ahead[1:] {
			for _, rule := range engine.IgnoredOn(ahead[0]) {
				until[rule] = max(until[rule], ahead[0].Outer().End)
			}
		}
		return f.InCode.Start < until[f.Rule]
	})
}
