package schema

import (
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"time"
)

func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	timeOfDay = lazily(`^([01]\d|2[0-3]):[0-5]\d:([0-5]\d|60)(\.\d+)?([Zz]|[+-]([01]\d|2[0-3]):[0-5]\d)$`)
	email     = lazily(`^([^\s@"]+|".*")@[^\s@]+$`)
	hostname  = lazily(`^(?i)([a-z\d]([a-z\d-]{0,61}[a-z\d])?(\.|$))+$`)
	uuid      = lazily(`^(?i)[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$`)
	duration  = lazily(`^P(\d+W|(\d+Y)?(\d+M)?(\d+D)?(T(\d+H)?(\d+M)?(\d+S)?)?)$`)
)

// hasFormat asserts formats, as the basic catalog needs. Any text has a format that is not known here.
func hasFormat(text, format string) bool {
	switch format {
	case "date":
		_, err := time.Parse(time.DateOnly, text)
		return err == nil
	case "time":
		return timeOfDay().MatchString(text)
	case "date-time":
		date, clock, _ := strings.Cut(strings.ToUpper(text), "T")
		return hasFormat(date, "date") && hasFormat(clock, "time")
	case "duration":
		return duration().MatchString(text) && text != "P" && !strings.HasSuffix(text, "T")
	case "uri", "iri":
		address, err := url.Parse(text)
		return err == nil && address.IsAbs()
	case "uri-reference", "iri-reference":
		_, err := url.Parse(text)
		return err == nil
	case "email":
		return email().MatchString(text)
	case "hostname":
		return hostname().MatchString(text)
	case "ipv4", "ipv6":
		address, err := netip.ParseAddr(text)
		return err == nil && address.Is4() == (format == "ipv4")
	case "uuid":
		return uuid().MatchString(text)
	case "json-pointer":
		return text == "" || text[0] == '/'
	case "regex":
		_, err := compilePattern(text)
		return err == nil
	}
	return true
}
