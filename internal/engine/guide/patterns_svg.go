package guide

import (
	"fmt"
	"strings"

	"widgetlint/internal/model/color"
	"widgetlint/spec"
)

// inLine places nodes in the middle of the column from top down: in a row if there is room, and else one under the other.
// It returns the box around them.
func (k kit) inLine(nodes []node, top int) (left, right, bottom int) {
	const width, gap, margin = 150, 44, 40
	stepX, stepY := width+gap, 0
	if len(nodes)*stepX-gap+2*margin > k.width {
		stepX, stepY = 0, nodeHeight+gap
	}
	last := len(nodes) - 1
	left = (k.width - width - last*stepX) / 2
	for i := range nodes {
		nodes[i].x, nodes[i].y, nodes[i].width = left+i*stepX, top+i*stepY, width
	}
	return left, nodes[last].x + width, nodes[last].y + nodeHeight
}

func flow(k kit) string {
	nodes := []node{
		{name: "Submit", detail: "Takes a minute"},
		{name: "Review", detail: "Takes three days", subject: true},
		{name: "Pay out", detail: "The same day"},
	}
	_, _, bottom := k.inLine(nodes, 20)
	d := k.draw(bottom+20, "A claim waits longest in review", "")
	d.defineArrow()
	for _, n := range nodes {
		d.node(n)
	}
	d.arrow(nodes[0], nodes[1])
	d.arrow(nodes[1], nodes[2])
	return d.end()
}

func nesting(k kit) string {
	const padding = 20
	nodes := []node{{name: "Page", detail: "Draws the editor"}, {name: "Cache", detail: "Keeps your drafts", subject: true}}
	left, right, bottom := k.inLine(nodes, 60)
	d := k.draw(bottom+padding+20, "Drafts stay in the browser", "")
	d.add(`<rect x="%d" y="20" width="%d" height="%d" rx="12" fill="none" stroke="{quiet}" stroke-dasharray="4 4"/>`,
		left-padding, right-left+2*padding, bottom+padding-20)
	d.add("%s", k.title(left, 46, "start", "Browser"))
	for _, n := range nodes {
		d.node(n)
	}
	return d.end()
}

// inModule returns the attribute by which a widget claims a module's exceptions.
func inModule(module spec.Module) string { return ` data-widgetlint-module="` + string(module) + `"` }

// midTone returns the app's chart colour, or the middle of the host's ramp, that is nearest to a colour.
func (k kit) midTone(c color.Color) string {
	if s, ok := k.host.SeriesLike(c); ok {
		return s.Var()
	}
	return k.host.Colors.Middle(k.host.Colors.Nearest(c).Ramp).Color.String()
}

func cutaway(k kit) string {
	const width = 290 // of the tank, the jets and the labels
	x := max((k.width-width)/2, 4)
	d := k.draw(180, "Deeper water leaves a tank faster", inModule(spec.ModuleIllustration))
	water := k.midTone(blue)
	d.add(`<rect x="%d" y="40" width="80" height="120" fill="%s" opacity="0.5"/>`, x, water)
	d.add(`<path d="M%d 20V160h80V20" fill="none" stroke="{quiet}" stroke-width="2"/>`, x)
	d.add(`<path d="M%[1]d 60q20 0 34 22M%[1]d 130q50 0 84 22" fill="none" stroke="%[2]s" stroke-width="4"/>`, x+80, water)
	d.add(`<path d="M%d 70H%[3]dM%[2]d 140H%[3]d" fill="none" stroke="{quiet}" stroke-width="0.5"/>`, x+116, x+158, x+188)
	d.add("%s", k.note(x+196, 74, "start", "Low pressure"))
	d.add("%s", k.note(x+196, 144, "start", "High pressure"))
	return d.end()
}

func rosette(k kit) string {
	amber := color.RGBA(230, 160, 40, 255)
	d := k.draw(240, "A rosette", inModule(spec.ModuleArt))
	d.add(`<defs><path id="petals" d="M0-100Q36-50 0 0T0 100Q36 50 0 0T0-100"/>`)
	d.add(`<g id="ring"><use href="#petals"/><use href="#petals" transform="rotate(60)"/>` +
		`<use href="#petals" transform="rotate(120)"/></g></defs>`)
	d.add(`<g transform="translate(%d 120)">`, k.width/2)
	d.add(`<use href="#ring" fill="%s"/>`, k.midTone(blue))
	d.add(`<use href="#ring" fill="%s" transform="rotate(30) scale(0.7)"/>`, k.midTone(amber))
	d.add(`<circle r="14" fill="%s"/></g>`, k.midTone(red))
	return d.end()
}

// drawnLineChart is the line chart for a host that can load no library.
func drawnLineChart(k kit) string {
	const left, baseline, pixelsPerThousand = 44, 180, 8
	months, thousands := []string{"Jan", "Feb", "Mar", "Apr"}, []int{8, 11, 12, 17}
	step := (k.width - left - 60) / (len(months) - 1)
	d := k.draw(220, "Orders doubled from January to April", "")
	d.add("%s", k.title(8, 16, "start", "Orders a month"))
	for i, tick := range []string{"0", "9K", "18K"} {
		y := baseline - 9*i*pixelsPerThousand
		d.add(`<path d="M%d %dH%d" stroke="{line}"/>%s`, left, y, k.width-20, k.note(left-8, y+4, "end", tick))
	}
	var points []string
	for i, month := range months {
		x := left + 20 + i*step
		points = append(points, fmt.Sprint(x, ",", baseline-thousands[i]*pixelsPerThousand))
		d.add("%s", k.note(x, baseline+20, "middle", month))
	}
	d.add(`<polyline points="%s" fill="none" stroke="{accent}" stroke-width="2"/>`, strings.Join(points, " "))
	return d.end()
}
