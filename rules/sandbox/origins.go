package sandbox

import (
	"net/url"
	"slices"
	"strings"

	"widgetlint/internal/engine"
	"widgetlint/spec"
)

// blocked names what an address would load from, if the origins do not allow it. Otherwise it is "".
func blocked(address string, origins []string) string {
	address = strings.ReplaceAll(strings.TrimSpace(address), `\`, "/") // as a browser reads it
	u, err := url.Parse(address)
	switch {
	case slices.Contains(origins, "*") || err != nil || address == "" || u.Scheme == "data" || u.Scheme == "blob":
		return ""
	case u.Host == "":
		return "the relative address " + engine.Quote(address)
	case !spec.Matches(origins, strings.ToLower(u.Hostname())):
		return engine.Brief(u.Hostname())
	case u.Scheme == "http":
		return "plain http"
	}
	return ""
}
