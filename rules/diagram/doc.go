// Package diagram holds the rules on boxes and arrows.
package diagram
