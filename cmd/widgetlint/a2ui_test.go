package main

import "testing"

func TestA2UIFormat(t *testing.T) {
	const typo = `"surfaceId": "s", "components": [{"id": "root", "component": "Txet", "text": "Hi"}]`
	const didYouMean = `"message":"unknown component \"Txet\"; did you mean \"Text\"?"}}` + "\n"
	const failed = `"error":{"code":"VALIDATION_FAILED","surfaceId":"s",`
	for _, c := range []struct {
		name, input, want string
		code              int
	}{
		{"a call", `{"name": "render_a2ui", "arguments": {` + typo + `}}`,
			`{"version":"v0.9",` + failed + `"path":"/components/0/component",` + didYouMean, 1},
		{"1.0", `{"version": "1.0", "createSurface": {` + typo + `}}`,
			`{"version":"1.0",` + failed + `"path":"/components/0/component",` + didYouMean, 1},
		{"v0.8 states no version",
			`{"surfaceUpdate": {"surfaceId": "s", "components": [{"id": "a", "component": {"Txet": {}}}]}}` + "\n" +
				`{"beginRendering": {"surfaceId": "s", "root": "a"}}`,
			`{` + failed + `"path":"/components/0/component/Txet",` + didYouMean, 1},
		{"a warning", `{"version": "v0.9.1", "deleteSurface": {"surfaceId": "s"}}`,
			`{"version":"v0.9",` + failed + `"path":"/surfaceId",` +
				`"message":"deleteSurface comes before any createSurface for surface \"s\""}}` + "\n", 0},
		{"a clean stream",
			`{"version": "1.0", "createSurface": {"surfaceId": "s", "components": [{"id": "root", "component": "Divider"}]}}`,
			"", 0},
		{"HTML only sets the exit code", bad, "", 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			tree{}.enter(t)
			if got := command(c.input, "--format", "a2ui", "-"); got.stdout != c.want || got.code != c.code {
				t.Errorf("got %+v\nwant exit %d and %s", got, c.code, c.want)
			}
		})
	}
}
