package tomlfile

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"widgetlint/internal/base/userfile"
)

// Place is a key in a file, for an error about its value. The zero value is nowhere.
type Place struct {
	file string
	data []byte
	path string // such as ".custom.0.select"
}

// Top returns the place of a whole file that has been decoded.
func Top(file string, data []byte) Place { return Place{file: file, data: data} }

// Key returns the place of a key in the table at p.
func (p Place) Key(key string) Place {
	p.path += "." + key
	return p
}

// Item returns the place of an item in the list at p.
func (p Place) Item(index int) Place { return p.Key(strconv.Itoa(index)) }

// Wrap puts the file, line and column in front of an error, if there is one.
// A key that the file lacks has those of the table around it.
func (p Place) Wrap(err error) error {
	if err == nil || p.file == "" {
		return err
	}
	text := userfile.Text(p.data)
	offsets := keyOffsets(text)
	for path := p.path; path != ""; path = path[:strings.LastIndexByte(path, '.')] {
		if offset, found := offsets[path]; found {
			before := text[:offset]
			return fmt.Errorf("%s:%d:%d: %w", p.file, 1+bytes.Count(before, []byte("\n")), offset-bytes.LastIndexByte(before, '\n'), err)
		}
	}
	return fmt.Errorf("%s: %w", p.file, err)
}

// offsets has the offset at which each path is first written.
type offsets map[string]int

func keyOffsets(text []byte) offsets {
	var parser unstable.Parser
	parser.Reset(text)
	found, items, table := offsets{}, map[string]int{}, ""
	for parser.NextExpression() {
		e := parser.Expression()
		if e.Kind == unstable.KeyValue {
			found.addPair(table, e)
			continue
		}
		table = ""
		for key := e.Key(); key.Next(); {
			table = found.add(table+"."+string(key.Node().Data), key.Node())
			if e.Kind == unstable.ArrayTable && key.IsLast() {
				items[table]++
			}
			if items[table] > 0 { // the header means the list's latest table
				table = found.add(table+"."+strconv.Itoa(items[table]-1), key.Node())
			}
		}
	}
	return found
}

func (o offsets) add(path string, at *unstable.Node) string {
	if _, known := o[path]; !known && at.Raw.Length > 0 {
		o[path] = int(at.Raw.Offset)
	}
	return path
}

func (o offsets) addPair(path string, pair *unstable.Node) {
	for key := pair.Key(); key.Next(); {
		path = o.add(path+"."+string(key.Node().Data), key.Node())
	}
	o.addValue(path, pair.Value())
}

func (o offsets) addValue(path string, value *unstable.Node) {
	for i, children := 0, value.Children(); children.Next(); i++ {
		if child := children.Node(); value.Kind == unstable.InlineTable {
			o.addPair(path, child)
		} else {
			o.addValue(o.add(path+"."+strconv.Itoa(i), child), child)
		}
	}
}
