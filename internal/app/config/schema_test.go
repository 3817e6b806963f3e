package config

import (
	"encoding/json"
	"flag"
	"os"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/pelletier/go-toml/v2"
)

var update = flag.Bool("update", false, "rewrite the published schema")

func TestSchemaIsCurrent(t *testing.T) {
	const path = "../../../docs/widgetlint.schema.json"
	text, err := Schema()
	if err == nil && *update {
		err = os.WriteFile(path, text, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	if written, _ := os.ReadFile(path); string(written) != string(text) {
		t.Errorf("%s is stale; run go test ./internal/app/config -update", path)
	}
}

func TestSchemaJudgesConfigs(t *testing.T) {
	text, _ := Schema()
	var s jsonschema.Schema
	if err := json.Unmarshal(text, &s); err != nil {
		t.Fatal(err)
	}
	resolved, err := s.Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	everyKey, err := os.ReadFile("testdata/every-key.toml")
	if err != nil {
		t.Fatal(err)
	}
	for config, valid := range map[string]bool{
		string(everyKey): true, "": true, "rules.min-font-size.min = 12": true,
		"hots = 'pi'": false, "host = 'claud'": false, "width = [680, 36]": false, "rules.no-shadow = 'warn'": false,
		"rules.no-shadow.max = 2": false, "rules.min-font-size.min = '12px'": false, "[[overrides]]\nwidth = 360": false,
		"[[custom]]\nid = 'a'": false, "[[custom]]\nid = 'a'\nmessage = 'b'\nimpact = 'high'": false,
	} {
		var value map[string]any
		if err := toml.Unmarshal([]byte(config), &value); err != nil {
			t.Fatal(err)
		}
		if err := resolved.Validate(value); (err == nil) != valid {
			t.Errorf("%.60q: got %v", config, err)
		}
	}
}
