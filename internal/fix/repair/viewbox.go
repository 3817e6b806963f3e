package repair

import (
	"strings"

	"widgetlint/internal/fix/edit"
	"widgetlint/internal/model/geom"
	"widgetlint/internal/model/scene"
)

// ViewBox writes a scene's viewBox with another height.
func ViewBox(s *scene.Scene, height float64) string {
	return geom.Format(s.View.Left) + " " + geom.Format(s.View.Top) + " " + geom.Format(s.View.Width()) + " " + geom.Format(height)
}

// SetHeight gives a scene's viewBox another height. A height in pixels on the <svg> grows in step, or the drawing would shrink.
func SetHeight(s *scene.Scene, height float64) edit.Edits {
	edits := edit.SetAttr(s.Root, "viewBox", ViewBox(s, height))
	written := strings.TrimSuffix(s.Root.Get("height"), "px")
	if pixels := geom.Numbers(written); len(pixels) == 1 && strings.Trim(written, "0123456789.") == "" {
		edits = edit.All(edits, edit.SetAttr(s.Root, "height", geom.Format(pixels[0]*height/s.View.Height())))
	}
	return edits
}
