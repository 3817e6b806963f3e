// Package tomlfile decodes the TOML files that users write, with errors that say where and what.
package tomlfile

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"widgetlint/internal/base/userfile"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"widgetlint/internal/base/nearest"
)

// Decode reads data into target. An unknown key is an error that names the nearest valid one.
func Decode[T any](file string, data []byte, target *T) error {
	err := toml.NewDecoder(bytes.NewReader(userfile.Text(data))).DisallowUnknownFields().Decode(target)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		first := unknown.Errors[0]
		line, column := first.Position()
		key, valid := firstUnknown(reflect.TypeFor[T](), first.Key())
		return fmt.Errorf("%s:%d:%d: %w", file, line, column, nearest.Unknown("key", key, valid))
	}
	if broken, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := broken.Position()
		return fmt.Errorf("%s:%d:%d: %s", file, line, column, inUsersWords(broken))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	return nil
}

// TopLevelStrings returns a string, or a list of them, that is set before the file's first table.
// It reads no further than that key, and leaves errors to Decode.
func TopLevelStrings(data []byte, key string) (values []string) {
	var p unstable.Parser
	p.Reset(userfile.Text(data))
	for p.NextExpression() && p.Expression().Kind == unstable.KeyValue {
		pair := p.Expression()
		if name := pair.Key(); !name.Next() || string(name.Node().Data) != key {
			continue
		}
		if pair.Value().Kind == unstable.String {
			return []string{string(pair.Value().Data)}
		}
		for items := pair.Value().Children(); items.Next(); {
			values = append(values, string(items.Node().Data))
		}
		break
	}
	return values
}

// inUsersWords rewords a type mismatch, which the library describes by Go's field names.
func inUsersWords(err *toml.DecodeError) string {
	message := strings.TrimPrefix(err.Error(), "toml: ")
	found, rest, mismatch := strings.Cut(strings.TrimPrefix(message, "cannot decode TOML "), " into ")
	if !mismatch {
		return message
	}
	wanted := "a table"
	switch goType := rest[strings.LastIndex(rest, " ")+1:]; strings.TrimPrefix(goType, "*") {
	case "bool":
		wanted = "true or false"
	case "int":
		wanted = "a whole number"
	case "string", "spec.CSS", "spec.Colors", "spec.Module", "spec.Theme", "rules.Severity":
		wanted = "a string"
	default:
		if strings.HasPrefix(goType, "[]") {
			wanted = "a list in square brackets"
		}
	}
	return fmt.Sprintf("expected %s here, found a TOML %s", wanted, found)
}

// firstUnknown follows a dotted key through t. It returns the part that t lacks and the keys valid there.
func firstUnknown(t reflect.Type, key toml.Key) (unknown string, valid []string) {
	for _, part := range key {
		for t.Kind() == reflect.Slice || t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		if t.Kind() == reflect.Map {
			t = t.Elem()
			continue
		}
		if t.Kind() != reflect.Struct {
			break
		}
		var next reflect.Type
		valid = nil
		for _, field := range reflect.VisibleFields(t) {
			if name, _, _ := strings.Cut(field.Tag.Get("toml"), ","); name != "" && name != "-" {
				valid = append(valid, name)
				if name == part {
					next = field.Type
				}
			}
		}
		if next == nil {
			return part, valid
		}
		t = next
	}
	return strings.Join(key, "."), nil
}
