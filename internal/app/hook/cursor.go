package hook

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
)

// Cursor gives the reply to one event and takes feedback only at a later
// one, in another process. In between it waits in the user's cache folder.

func pendingPath(conversation string) (string, error) {
	cache, err := os.UserCacheDir()
	name := sha256.Sum256([]byte(conversation))
	return filepath.Join(cache, "widgetlint", hex.EncodeToString(name[:16])), err
}

// keepForStop stores the feedback on a reply. With none, it drops that on an earlier one.
func keepForStop(conversation, reason string) error {
	if reason == "" {
		takeForStop(conversation)
		return nil
	}
	path, err := pendingPath(conversation)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(reason), 0o600)
}

// takeForStop returns the stored feedback, once.
func takeForStop(conversation string) string {
	path, err := pendingPath(conversation)
	if err != nil {
		return ""
	}
	reason, _ := os.ReadFile(path) // usually there is none
	if os.Remove(path) != nil {
		return ""
	}
	return string(reason)
}
