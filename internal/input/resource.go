package input

import (
	"encoding/base64"
	"fmt"
	"strings"

	"widgetlint/internal/input/jsontree"
)

// What follows text/html in the media type of an app: in MCP Apps, and in the Apps SDK that came before it.
const appProfile, skybridge = "mcp-app", "+skybridge"

// resource reads v if it is the content of an MCP Apps resource, as resources/read returns it.
func (s *scanner) resource(p Place, v *jsontree.Value) bool {
	mediaType := strings.ToLower(v.Get("mimeType").Str())
	if !strings.HasPrefix(mediaType, "text/html") || !containsAny(mediaType, appProfile, skybridge) {
		return false
	}
	w := &Widget{Title: v.Get("uri").Str(), Carrier: Resource, Host: "mcp-apps", Origins: originsOf(v.Get("_meta"))}
	found := func(document Place) {
		if w.Place = document; isForChatGPT(mediaType, document.Text.Value) {
			w.Host = "chatgpt"
		}
		s.widget(w)
	}
	switch text, blob := v.Get("text"), v.Get("blob"); {
	case v.Open: // its origins may be yet to come
	case text.Is(jsontree.String):
		found(p.inside(text))
	case blob.Is(jsontree.String):
		if document, err := decodeBlob(p.inside(blob)); err != nil {
			s.fail(p, blob.Start, fmt.Errorf("the resource's blob is not base64: %w", err))
		} else {
			found(document)
		}
	}
	return true
}

// isForChatGPT also knows a resource of the standard type, which ChatGPT takes too, by its use of the bridge.
func isForChatGPT(mediaType, document string) bool {
	return strings.Contains(mediaType, skybridge) || containsAny(document, "window.openai", "openai.tool", "openai.callTool", "openai.send")
}

func originsOf(meta *jsontree.Value) *Origins {
	list := func(lists ...*jsontree.Value) (origins []string) {
		for _, list := range lists {
			for _, item := range items(list) {
				if origin := item.Str(); origin != "" {
					origins = append(origins, origin)
				}
			}
		}
		return origins
	}
	csp, openAI := meta.Get("ui").Get("csp"), meta.Get("openai/widgetCSP")
	return &Origins{
		Resource: list(csp.Get("resourceDomains"), openAI.Get("resource_domains")),
		Connect:  list(csp.Get("connectDomains"), openAI.Get("connect_domains")),
	}
}

// decodeBlob returns the document in a base64 text. Each of its bytes lies at the digit that starts to encode it.
func decodeBlob(blob Place) (Place, error) {
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(blob.Text.Value, "="+space))
	text := strings.TrimPrefix(string(data), "\ufeff")
	markSize := len(data) - len(text)
	return derived(text, func(offset int, _ bool) Position {
		digit := (markSize + offset) * 4 / 3
		return blob.Chunk.Position(blob.Text.Span(digit, digit).Start)
	}), err
}
