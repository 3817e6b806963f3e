// Package script holds the rules on a widget's scripts: that they parse, and run in the right order.
package script
