package input_test

import (
	"strings"
	"testing"

	"widgetlint"
)

func TestComponentsAndConflictsAreRefusedAndNotFixed(t *testing.T) {
	l := linterWith(t, widgetlint.Options{})
	for file, text := range map[string]string{
		"component.html": "import React from \"react\";\nimport { Card } from \"@/components/ui/card\";\n\n" +
			"export default function Price() {\n  const total = 12 * 4;\n  return (\n" +
			"    <div className=\"p-6 rounded-xl\">\n      <h2 className=\"text-xl\">Total</h2>\n" +
			"      <p className=\"text-gray-100\">{total}</p>\n    </div>\n  );\n}\n",
		"conflict.html": "<p>Top</p>\n<<<<<<< HEAD\n<style>p{margin:0}</style>\n=======\n<style>p{margin:4px}</style>\n" +
			">>>>>>> x\n<p>B</p>\n",
		"component.tsx": "<Card title=\"Total\" />\n",
		"component-without-imports.html": "// Shows a <Card>\nfunction Price({ total }: Props) {\n" +
			"  const [n, setN] = useState<number>(0);\n  return (\n    <p>{total}</p>\n  );\n}\n",
		"component-after-narration.html": "Here is the component:\n```jsx\nconst Price = () => <p>12</p>;\n```\n",
		"conflict-diff3.html": "<p>Top</p><script>\n<<<<<<< ours\nlet a = `1`; // one\n||||||| base\nlet a = 0;\n=======\n" +
			"let a = 2;\n>>>>>>> theirs\n</script>\n",
		"conflict.md": "```show-widget\n<<<<<<< HEAD\n{\"widget_code\":\"<p style='font-weight:700'>a</p>\"}\n" +
			"=======\n{\"widget_code\":\"<p style='font-weight:700'>b</p>\"}\n>>>>>>> x\n```\n",
		"conflict.json": "{\"name\":\"show_widget\",\"input\":{\n<<<<<<< HEAD\n" +
			"\"widget_code\":\"<p style='font-weight:700'>a</p>\"\n=======\n\"widget_code\":\"<p>b</p>\"\n" +
			">>>>>>> x\n}}\n",
		"conflict.jsonl": "{\"widget_code\":\"<p style='font-weight:700'>a</p>\"}\n<<<<<<< HEAD\n" +
			"{\"widget_code\":\"<p>b</p>\"}\n=======\n>>>>>>> x\n",
	} {
		cause, names := "JSX or TSX component", []string{file, widgetlint.Stdin}
		if strings.HasPrefix(file, "conflict") {
			cause = "merge conflict"
		} else if strings.HasSuffix(file, ".tsx") {
			names = names[:1]
		}
		for _, name := range names {
			for _, text := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")} {
				fixed, result := l.Fix(name, []byte(text), widgetlint.AllFixes)
				if string(fixed) != text || len(result.Errors) != 1 || !strings.Contains(result.Errors[0].Error(), cause) {
					t.Errorf("%s as %s: got %q, fixed to %q", file, name, rulesOf(result), fixed)
				}
			}
		}
	}
}
