// Package drawing holds the rules on any SVG: its viewBox, its paint and its text.
package drawing
