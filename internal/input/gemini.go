package input

import (
	"slices"
	"strings"

	"widgetlint/internal/input/jsontree"
)

// geminiEvent reads a GenerateContentResponse of @google/genai, unless it is a whole response by itself.
func (s *scanner) geminiEvent(e event) (known bool) {
	if s.single && e.Get("candidates") != nil && e.Len() == len(strings.TrimSpace(e.place.Text.Value)) {
		return false
	}
	for _, candidate := range items(e.Get("candidates")) {
		index := candidate.Get("index")
		if index != nil && index.Raw == "0" { // a zero is often left out
			index = nil
		}
		prefix, parts := partKey("gemini/", index), candidate.Get("content").Get("parts")
		last := first(candidate, "finishReason", "finish_reason").Str() != ""
		known = known || parts != nil || last
		for _, part := range items(parts) {
			switch call := first(part, "functionCall", "function_call"); {
			case call.Is(jsontree.Object):
				s.addGeminiCall(prefix+"call", e, call)
			case isTrue(part.Get("thought")):
			case last && s.stream.open[prefix] == nil: // the whole text
				s.walk(e.place, part, e.state)
			default:
				s.addText(prefix, e.place, part.Get("text"))
			}
		}
		if last {
			s.closePart(prefix, ended)
			s.closePart(prefix+"call", cutOff) // the output limit came before its last piece
		}
	}
	return known
}

// addGeminiCall reads a call that comes whole, or adds to one whose arguments come by path, as Vertex AI streams them.
func (s *scanner) addGeminiCall(key string, e event, call *jsontree.Value) {
	if call.Get("args").Is(jsontree.Object) {
		s.walk(e.place, call, e.state)
		return
	}
	t := s.stream.open[key]
	if name := call.Get("name"); t == nil || name.Str() != "" && name.Str() != t.name {
		t = s.openCall(key, e.place, call.Get("name"), call.Get("id"))
		t.paths = &pathWriter{}
	}
	for _, arg := range items(first(call, "partialArgs", "partial_args")) {
		s.stream.hasDeltas = true
		t.addByPath(e.place, arg)
	}
	if !isTrue(first(call, "willContinue", "will_continue")) {
		s.closePart(key, ended)
	}
}

// pathWriter writes the JSON around values that come in the order of the document, each with its path.
type pathWriter struct {
	last     []pathStep // of the last value
	inString bool
}

type pathStep struct {
	name    string
	isIndex bool
}

// addByPath adds a PartialArg.
func (t *part) addByPath(p Place, arg *jsontree.Value) {
	path := parsePath(first(arg, "jsonPath", "json_path").Str())
	var value *jsontree.Value
	for _, key := range []string{"stringValue", "string_value", "numberValue", "number_value", "boolValue", "bool_value"} {
		if v := arg.Get(key); v != nil && v.Kind != jsontree.Null {
			value = v
		}
	}
	continues := slices.Equal(path, t.paths.last)
	if path == nil || continues && !(t.paths.inString && value.Is(jsontree.String)) {
		return
	}
	if !continues {
		t.json.WriteString(t.paths.moveTo(path, value.Is(jsontree.String)))
	}
	switch {
	case value.Is(jsontree.String):
		t.add(p, value.Inner())
	case value.Is(jsontree.Number) || value.Is(jsontree.Bool):
		t.add(p, value.Span)
	default:
		t.json.WriteString("null")
	}
}

// moveTo returns what stands between the last value and the one at a path.
func (w *pathWriter) moveTo(path []pathStep, isString bool) (glue string) {
	shared := 0
	for shared < min(len(path), len(w.last))-1 && path[shared] == w.last[shared] {
		shared++
	}
	if w.last != nil {
		glue = w.closers(shared+1) + ","
	}
	for i := shared; i < len(path); i++ {
		if opens := i > shared || w.last == nil; opens && path[i].isIndex {
			glue += "["
		} else if opens {
			glue += "{"
		}
		if !path[i].isIndex {
			glue += `"` + jsontree.Escape(path[i].name, jsontree.EscapeStyle{}) + `":`
		}
	}
	if w.last, w.inString = path, isString; isString {
		glue += `"`
	}
	return glue
}

// closers returns what ends the last value and the brackets around it, but for the outermost few.
func (w *pathWriter) closers(keep int) (glue string) {
	if w.inString {
		glue = `"`
	}
	for _, step := range slices.Backward(w.last[keep:]) {
		if step.isIndex {
			glue += "]"
		} else {
			glue += "}"
		}
	}
	return glue
}

// parsePath reads a JSON path to one value, such as $.rows[0]['a b']. It returns nil for any other.
func parsePath(path string) (steps []pathStep) {
	for rest := strings.TrimPrefix(path, "$"); rest != ""; {
		var step pathStep
		switch {
		case len(steps) >= jsontree.MaxDepth:
			return nil
		case strings.HasPrefix(rest, "['"), strings.HasPrefix(rest, `["`):
			step.name, rest, _ = strings.Cut(rest[2:], rest[1:2]+"]")
		case rest[0] == '[':
			step.name, rest, _ = strings.Cut(rest[1:], "]")
			step.isIndex = true
		case rest[0] == '.':
			end := 1 + strings.IndexAny(rest[1:]+".", ".[")
			step.name, rest = rest[1:end], rest[end:]
		default:
			return nil
		}
		steps = append(steps, step)
	}
	return steps
}
