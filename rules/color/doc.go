// Package color holds the rules on colour: that it follows the theme, stays readable and uses few hues.
package color
