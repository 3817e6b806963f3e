// What both routes answer: the widget that the app's tool gets, from a model that needs one retry.

import { jsonSchema, simulateReadableStream, streamText, tool, wrapLanguageModel } from "ai";
import { createLinter } from "widgetlint";
import { widgetMiddleware } from "widgetlint/ai";

const linter = await createLinter({ host: "claude" });

const model = {
  specificationVersion: "v3",
  supportedUrls: {},
  async doStream({ prompt }) {
    const code = prompt.length === 1 ? '<button onclick="go()">Go</button>' : "<p>Total<!-- sum --></p>";
    const chunks = [
      { type: "tool-call", toolCallId: "a", toolName: "show_widget", input: JSON.stringify({ widget_code: code }) },
      { type: "finish", finishReason: { unified: "tool-calls" }, usage: { inputTokens: {}, outputTokens: {} } },
    ];
    return { stream: simulateReadableStream({ chunks }) };
  },
};

export async function answer() {
  const result = streamText({
    model: wrapLanguageModel({ model, middleware: widgetMiddleware(linter) }),
    tools: { show_widget: tool({ inputSchema: jsonSchema({ type: "object" }) }) },
    prompt: "Add it up",
  });
  const [call] = await result.toolCalls;
  return Response.json({ runtime: process.env.NEXT_RUNTIME, code: call.input.widget_code });
}
