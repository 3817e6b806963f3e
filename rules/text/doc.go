// Package text holds the rules on type and wording.
package text
