// Package script holds the rules on a widget's scripts: that they parse, run in the right order, and find what they need.
package script
