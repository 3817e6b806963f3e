package relayout

import (
	"fmt"
	"hash/crc32"
	"slices"

	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/scene"
)

// A mask can cut a gap into a line where it runs through a label, as claude.ai's export does. It needs no colour, unlike a plate.

// gapAround returns the gap that a label needs.
func gapAround(text *part) geom.Box { return text.box.Grow(3, 3) }

// hasGap reports whether a line's mask spares a label already.
func (l *layout) hasGap(ln *line, text *part) bool {
	return slices.ContainsFunc(ln.Mask(l.widget.Styles()).Gaps, func(g scene.Gap) bool { return g.Box.Has(text.Box.Center()) }) &&
		!hidesEnd(ln, text)
}

func hidesEnd(ln *line, text *part) bool {
	const head = 6
	ends := ln.outline.Ends()
	return gapAround(text).Grow(head, head).Has(ends[0]) && ln.HeadAt(0) || gapAround(text).Grow(head, head).Has(ends[1]) && ln.HeadAt(1) ||
		gapAround(text).Has(ends[0]) || gapAround(text).Has(ends[1])
}

// canCut reports whether a line can be given a gap for a label.
func (l *layout) canCut(ln *line, text *part) bool {
	view := l.Scene.View // a mask's default region starts at 0
	return view.Left == 0 && view.Top == 0 && l.Scene.Root.EndTag.Len() > 0 && !ln.pinned && ln.Matrix == geom.Identity &&
		!hidesEnd(ln, text) && (!ln.Masked || ln.Mask(l.widget.Styles()).Ground != nil)
}

// cutGaps is the last resort for the labels that have found no place off a line.
func (l *layout) cutGaps(faults []Fault) {
	for _, p := range l.parts {
		reported := slices.ContainsFunc(faults, func(f Fault) bool {
			struck, ok := f.(Struck)
			return ok && struck.Label == p.Label
		})
		for _, ln := range l.lines {
			if (reported && ln.Stroked() && strikes(ln.outline, p.box) && !l.hasGap(ln, p) || p.isFree() && l.strikesAnew(ln, p)) && l.canCut(ln, p) {
				ln.cuts = append(ln.cuts, p)
			}
		}
	}
}

// writeCuts adds the new gaps to each line's own mask or, where it has none, to a new one that those lines share.
func (l *layout) writeCuts() edit.Edits {
	root, edits := l.Scene.Root, edit.Nothing
	rect := func(b geom.Box, fill string) string {
		return "<rect " + edit.Attr(root, "x", geom.Format(b.Left)) + " " + edit.Attr(root, "y", geom.Format(b.Top)) + " " +
			edit.Attr(root, "width", geom.Format(b.Width())) + " " + edit.Attr(root, "height", geom.Format(b.Height())) + " " +
			edit.Attr(root, "fill", fill) + "/>"
	}
	type cut struct {
		mask *markup.Node
		text *part
	}
	done, fresh := map[cut]bool{}, ""
	var unmasked []*line
	for _, ln := range l.lines {
		mask := ln.MaskElement(l.widget.Styles())
		if mask == nil && ln.cuts != nil {
			unmasked = append(unmasked, ln)
		}
		for _, text := range ln.cuts {
			if done[cut{mask, text}] {
				continue
			} else if done[cut{mask, text}] = true; mask == nil {
				fresh += rect(gapAround(text), "black")
			} else {
				edits = edit.All(edits, edit.Insert(mask.EndTag.Start, rect(gapAround(text), "black")))
			}
		}
	}
	if fresh == "" {
		return edits
	}
	content := rect(l.root.box, "white") + fresh
	id := fmt.Sprintf("label-gaps-%x", crc32.ChecksumIEEE([]byte(content))) // widgets may share a page, and then its ids
	for _, ln := range unmasked {
		edits = edit.All(edits, edit.SetAttr(ln.Element, "mask", "url(#"+id+")"))
	}
	tag := "<mask " + edit.Attr(root, "id", id) + " " + edit.Attr(root, "maskUnits", "userSpaceOnUse") + ">"
	return edit.All(edits, edit.Insert(root.EndTag.Start, tag+content+"</mask>"+edit.Newline(l.widget.Code)))
}

// writeGaps keeps each gap of a mask on the label that it was cut for.
func (l *layout) writeGaps() edit.Edits {
	edits := edit.Nothing
	for _, mask := range l.masks() {
		for _, gap := range mask.Gaps {
			var label *part
			for _, p := range l.parts {
				if p.isText() && gap.Box.Has(p.Box.Center()) &&
					(label == nil || p.Box.Center().Distance(gap.Box.Center()) < label.Box.Center().Distance(gap.Box.Center())) {
					label = p
				}
			}
			if label == nil {
				continue
			}
			was, is := gap.Box, geom.Stretching(label.Box, label.box).ApplyBox(gap.Box)
			if slices.ContainsFunc(l.lines, func(ln *line) bool { // it would bite into a line that only passes by
				return ln.Masked && strikes(ln.outline, is.Grow(4, 4)) && !strikes(ln.outline, label.box) && (label.box != label.Box || ln.redrawn)
			}) {
				is = label.box.Grow(1, 1)
			}
			edits = edit.All(edits, add(gap.Element, "x", is.Left-was.Left), add(gap.Element, "y", is.Top-was.Top),
				add(gap.Element, "width", is.Width()-was.Width()), add(gap.Element, "height", is.Height()-was.Height()))
		}
	}
	return edits
}

// masks returns the masks that cut gaps into the scene's lines, each once.
func (d *diagram) masks() (masks []scene.Mask) {
	seen, styles := map[*markup.Node]bool{nil: true}, d.widget.Styles()
	for _, shape := range d.scene.Shapes {
		if element := shape.MaskElement(styles); !seen[element] {
			seen[element] = true
			if mask := shape.Mask(styles); mask.Ground != nil {
				masks = append(masks, mask)
			}
		}
	}
	return masks
}
