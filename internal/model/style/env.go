package style

import (
	"cmp"

	"widgetlint/spec"
)

// Env is what a widget is shown in: a host's page, in some of its themes, with a column of some width.
type Env struct {
	Host   *Host
	Themes []spec.Theme // the geometry is that of the first
	Width  Column
}

// Column is the width of the frame that a widget is laid out in, in CSS pixels. Media queries and vw refer to it.
type Column float64

// DefaultColumn is the width of a chat's column on a desktop.
const DefaultColumn Column = 680

// frameHeight is nominal: the frame grows with its content.
const frameHeight = 600

// Env returns the host's usual environment: all its themes, at its own width.
func (h *Host) Env() Env { return Env{h, h.Themes, cmp.Or(Column(h.Width), DefaultColumn)} }

// Theme returns the first theme.
func (e Env) Theme() spec.Theme { return e.Themes[0] }
