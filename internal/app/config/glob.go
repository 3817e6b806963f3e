package config

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// CheckGlobs reports the first glob that is not valid.
func CheckGlobs(globs []string) error {
	for _, glob := range globs {
		if !doublestar.ValidatePattern(glob) {
			return fmt.Errorf("%q is not a valid glob", glob)
		}
	}
	return nil
}

// Match reports whether an absolute path, or a folder above it, matches a glob that is
// relative to dir. As in .gitignore, a glob without a slash matches at any depth.
func Match(globs []string, dir, path string) bool {
	if len(globs) == 0 {
		return false
	}
	relative, err := filepath.Rel(dir, path)
	if err != nil {
		return false
	}
	// A glob for "*.svg" is meant for "CHART.SVG" too.
	relative = filepath.ToSlash(relative)
	extension := filepath.Ext(relative)
	lowered := strings.TrimSuffix(relative, extension) + strings.ToLower(extension)
	return slices.ContainsFunc(globs, func(glob string) bool {
		if doublestar.MatchUnvalidated(glob, filepath.ToSlash(path)) && filepath.IsAbs(glob) {
			return true
		}
		if glob = strings.TrimSuffix(glob, "/"); !strings.Contains(glob, "/") {
			glob = "**/" + glob
		}
		glob = strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/")
		if strings.HasPrefix(relative, "../") && !strings.HasPrefix(glob, "../") {
			return false
		}
		return doublestar.MatchUnvalidated(glob, relative) || doublestar.MatchUnvalidated(glob, lowered) ||
			doublestar.MatchUnvalidated(glob+"/**", relative)
	})
}
