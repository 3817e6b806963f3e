package spec

import (
	"errors"
	"fmt"
)

// Tool is a team's own widget tool, whose calls are linted like those of show_widget.
type Tool struct {
	Name string `toml:"name" doc:"The tool's name"`
	Code string `toml:"code" doc:"The argument that holds the widget's code"`
}

// CheckTools reports a tool that lacks its name or its argument.
func CheckTools(tools []Tool) error {
	for _, tool := range tools {
		if tool.Name == "" {
			return errors.New("a tool has no name")
		}
		if tool.Code == "" {
			return fmt.Errorf(`tool %q does not say which argument holds the widget: add code = "ARGUMENT"`, tool.Name)
		}
	}
	return nil
}
