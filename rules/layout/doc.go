// Package layout holds the rules on HTML boxes: their size, their borders and whether they show.
package layout
