// Package effects holds the rules on gradients, shadows and blur, which flicker while a widget streams in.
package effects
