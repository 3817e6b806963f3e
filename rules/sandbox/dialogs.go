package sandbox

import (
	"slices"
	"strings"

	"widgetlint/internal/engine"
	"widgetlint/internal/model/markup"
)

// What a frame ignores without allow-modals and allow-forms.

func checkDialogs(p *engine.Pass) {
	effects := map[string]string{
		"alert": "shows nothing", "confirm": "shows nothing and returns false", "prompt": "shows nothing and returns null",
	}
	for s, i := range p.Scripts().Globals("alert", "confirm", "prompt") {
		if s.Reads(i+1, "(") {
			lacking(p, s, i, effects[s.At(i).Text]+" in the host's frame", "show the message or the question in an element of the widget")
		}
	}
}

// checkForm flags a form that waits to be submitted. The frame stops that before the submit event.
func checkForm(p *engine.Pass, form *markup.Node) {
	submits := func(n *markup.Node) bool {
		kind := strings.ToLower(n.Get("type"))
		isSubmit := n.Name == "button" && (kind == "" || kind == "submit") || n.Name == "input" && kind == "submit"
		return isSubmit && n.Attr("onclick") == nil
	}
	awaited := form.Attr("onsubmit") != nil || form.Attr("action") != nil || p.Scripts().Mentions("submit")
	if awaited && slices.ContainsFunc(form.Descendants(), submits) {
		p.Report(engine.Problem{
			Span: form.Tag, Message: "the host's frame never submits a form, so its button does nothing",
			Hint: `give the button type="button", and do the work in its onclick`, Provisional: true,
		})
	}
}
