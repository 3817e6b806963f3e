package layout

import (
	"widgetlint/internal/model/css"
	"widgetlint/internal/model/style"
)

// The inherited properties of text.

func (b *Box) setText(property string, values []css.Value) {
	v := &values[0]
	if v.IsIdent("inherit", "unset") {
		b.inheritText(property)
		return
	}
	switch property {
	case "white-space":
		b.noWrap, b.keepsLines = v.IsIdent("nowrap", "pre"), v.IsIdent("pre", "pre-wrap", "pre-line", "break-spaces")
	case "text-wrap", "text-wrap-mode":
		b.noWrap = v.IsIdent("nowrap")
	case "word-break", "hyphens":
		b.breaksAnywhere = b.breaksAnywhere || !v.IsIdent("normal", "keep-all", "none", "manual")
	case "overflow-wrap", "word-wrap":
		b.breaksAnywhere, b.breaksToFit = b.breaksAnywhere || v.IsIdent("anywhere"), !v.IsIdent("normal")
	case "text-align":
		b.align = readAlignment(v)
	case "font":
		b.scale = familyScale(style.SplitFont(values).Family)
	case "font-family":
		b.scale = familyScale(values)
	}
}

func (b *Box) inheritText(property string) {
	switch parent := b.Parent; property {
	case "white-space", "text-wrap", "text-wrap-mode":
		b.noWrap, b.keepsLines = parent.noWrap, parent.keepsLines
	case "text-align":
		b.align = parent.align
	case "font", "font-family":
		b.scale = parent.scale
	}
}
