// Package sandbox holds the rules on what the host's sandbox refuses.
package sandbox
