// Package core holds the nine rules at the heart of the guideline: a flat look,
// two weights, few colours that follow the theme, lean code and clear arrows.
package core
