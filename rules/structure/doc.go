// Package structure holds the rules on a widget's shape as a whole: that it
// arrives, parses as it reads, and is steady while it streams in.
package structure
