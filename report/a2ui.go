package report

import (
	"io"

	"widgetlint/rules"
)

// a2uiWriter writes the error messages that the A2UI protocol defines as feedback
// for a model, a line each. Findings about HTML and SVG have no such form.
type a2uiWriter struct{ w io.Writer }

type a2uiFeedback struct {
	Version string    `json:"version"`
	Error   a2uiError `json:"error"`
}

type a2uiError struct {
	Code      string `json:"code"`
	SurfaceID string `json:"surfaceId"`
	Path      string `json:"path"`
	Message   string `json:"message"`
}

func newA2UI(w io.Writer, _ Options) Writer { return a2uiWriter{w} }

func (a a2uiWriter) Write(r rules.Result) error {
	for _, f := range r.Findings {
		if f.Version == "" {
			continue
		}
		if err := writeJSON(a.w, "", a2uiFeedback{f.Version, a2uiError{"VALIDATION_FAILED", f.SurfaceID, f.Path, f.Message}},
			"\n"); err != nil {
			return err
		}
	}
	return nil
}

func (a2uiWriter) Close(Summary) error { return nil }
