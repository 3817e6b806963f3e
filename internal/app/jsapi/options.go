package jsapi

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing/fstest"

	"widgetlint"
	"widgetlint/internal/a2ui"
	"widgetlint/rules"
	"widgetlint/spec"
)

// options are those of createLinter. Where [widgetlint.Options] has paths, these have the files' text.
type options struct {
	Host, CSS, Profile *string
	Files              map[string]string // what a profile or a stylesheet refers to, by path
	Catalogs           []string

	Module         string
	Width          widths
	Tools          []spec.Tool
	Select, Ignore []string
	Rules          map[string]setting
	Custom         []spec.Custom
	ModelOutput    *bool
}

// linter is one set of options, for whole and for unfinished input.
type linter struct {
	whole   *widgetlint.Linter
	partial func() *widgetlint.Linter
}

func (l *linter) taking(partial bool) *widgetlint.Linter {
	if partial {
		return l.partial()
	}
	return l.whole
}

func open(encoded []byte) (*linter, error) {
	var given options
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&given); err != nil {
		return nil, reworded(err)
	}
	o, err := given.resolve()
	if err != nil {
		return nil, err
	}
	whole, err := widgetlint.New(o)
	if err != nil {
		return nil, err
	}
	return &linter{whole, sync.OnceValue(func() *widgetlint.Linter {
		o.Partial = true
		partial, _ := widgetlint.New(o) // the same options have just passed
		return partial
	})}, nil
}

func (given options) resolve() (widgetlint.Options, error) {
	files := fstest.MapFS{}
	add := func(name, text string) string {
		files[path.Clean(name)] = &fstest.MapFile{Data: []byte(text)}
		return name
	}
	for name, text := range given.Files {
		add(name, text)
	}
	o := widgetlint.Options{
		FS: files, Module: given.Module, Widths: given.Width, Tools: given.Tools, Select: given.Select, Ignore: given.Ignore,
		Custom: given.Custom, Rules: map[string]rules.Setting{}, ModelOutput: given.ModelOutput == nil || *given.ModelOutput,
	}
	switch hosts := slices.DeleteFunc([]*string{given.Host, given.CSS, given.Profile}, func(s *string) bool { return s == nil }); {
	case len(hosts) > 1:
		return o, errors.New("give one of host, css and profile; to combine them, write a profile with extends and css")
	case given.CSS != nil:
		o.Host = add("host.css", *given.CSS)
	case given.Profile != nil:
		o.Host = add("host.toml", *given.Profile)
	case given.Host != nil:
		if o.Host = *given.Host; spec.IsProfilePath(o.Host) && files[path.Clean(o.Host)] == nil {
			return o, fmt.Errorf("host %q is a path, and no file is read: pass its text as css or profile", o.Host)
		}
	}
	for i, catalog := range given.Catalogs {
		switch {
		case strings.Contains(catalog, "{"):
			catalog = add(fmt.Sprintf("catalogs[%d]", i), catalog)
		case !strings.HasPrefix(catalog, a2ui.Basic) && files[path.Clean(catalog)] == nil:
			return o, fmt.Errorf("catalog %.200q is no JSON, and no file is read: pass the catalog itself", catalog)
		}
		o.Catalogs = append(o.Catalogs, catalog)
	}
	for id, s := range given.Rules {
		o.Rules[id] = rules.Setting(s)
	}
	return o, nil
}

// widths is a number, or a list of them.
type widths []int

func (w *widths) UnmarshalJSON(data []byte) error {
	if !bytes.HasPrefix(data, []byte("[")) {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	return json.Unmarshal(data, (*[]int)(w))
}

// setting is a rule's severity, or an object of that and the rule's own options.
type setting rules.Setting

func (s *setting) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &s.Severity) == nil {
		return nil
	}
	var members map[string]json.RawMessage
	if err := json.Unmarshal(data, &members); err != nil {
		return err
	}
	s.Options = rules.Options{}
	for key, raw := range members {
		number, notNumber := strconv.ParseFloat(string(raw), 64)
		switch count, err := strconv.Atoi(string(raw)); {
		case key == "severity":
			s.Severity = rules.Severity(bytes.Trim(raw, `"`))
		case err == nil:
			s.Options[key] = rules.Int(count)
		case notNumber == nil:
			s.Options[key] = rules.Number(number)
		case string(raw) == "true", string(raw) == "false":
			s.Options[key] = rules.Bool(string(raw) == "true")
		default:
			s.Options[key] = nil // the check names the type that it needs
		}
	}
	return nil
}
