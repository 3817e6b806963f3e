// Package a2ui holds the rules for A2UI, the JSON messages by which an agent describes a surface.
package a2ui
