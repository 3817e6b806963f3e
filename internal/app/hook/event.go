package hook

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
)

// event is what an agent writes to a hook's standard input: the fields of all four that matter here.
type event struct {
	Name     string          `json:"hook_event_name"`
	Dir      string          `json:"cwd"`
	Tool     string          `json:"tool_name"`
	RawInput json.RawMessage `json:"tool_input"` // an object or, from Cursor's MCP event, a string that holds one

	LastMessage string `json:"last_assistant_message"` // Claude Code, Codex
	Response    string `json:"prompt_response"`        // Gemini CLI
	Retrying    bool   `json:"stop_hook_active"`
	Turn        string `json:"turn_id"` // only Codex has it

	Text         string   `json:"text"` // the rest are Cursor's
	Conversation string   `json:"conversation_id"`
	Roots        []string `json:"workspace_roots"`
	Status       string   `json:"status"`
	Loops        int      `json:"loop_count"`
}

// toolInput has the arguments of the tools that write files.
type toolInput struct {
	FilePath string `json:"file_path"`
	Path     string `json:"path"`
	Patch    string `json:"command"`
}

func (e *event) input() (in toolInput) {
	raw := []byte(e.RawInput)
	if nested := ""; json.Unmarshal(raw, &nested) == nil {
		raw = []byte(nested)
	}
	_ = json.Unmarshal(raw, &in) // a field of another type stays empty, and the rest are filled
	return in
}

// call returns the tool call as JSON, with its arguments as the agent wrote them, since feedback quotes them.
func (e *event) call() []byte {
	name, _ := json.Marshal(e.Tool) // every string has a form
	return fmt.Appendf(nil, `{"name":%s,"input":%s}`, name, cmp.Or(string(e.RawInput), "{}"))
}

// writtenFiles returns the paths that a tool has just written.
func (e *event) writtenFiles() (paths []string) {
	switch in := e.input(); e.Tool {
	case "Write", "Edit", "MultiEdit", "StrReplace", "write_file", "replace":
		return []string{cmp.Or(in.FilePath, in.Path)}
	case "apply_patch":
		for line := range strings.Lines(in.Patch) { // Codex trims the white space around a header
			switch verb, path, _ := strings.Cut(strings.TrimSpace(line), ": "); {
			case verb == "*** Add File", verb == "*** Update File":
				paths = append(paths, path)
			case verb == "*** Move to" && len(paths) > 0:
				paths[len(paths)-1] = path
			}
		}
	}
	return paths
}
