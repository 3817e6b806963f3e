// Writes the templates that the stream tests fill in, each checked against its SDK's types: npm install && npm run generate
//
// Each is one reply with a text and then a call. A line with a DELTA in it is repeated for each piece.
import { writeFileSync } from "node:fs";
import { EventType, type AGUIEvent } from "@ag-ui/core";
import type Anthropic from "@anthropic-ai/sdk";
import { FinishReason, type GenerateContentResponse, type Interactions, type Part, type PartialArg } from "@google/genai";
import { AIMessageChunk } from "@langchain/core/messages";
import type { TextStreamPart, ToolSet, UIMessageChunk } from "ai";
import type OpenAI from "openai";

const name = "TOOL_NAME";
const [text, textDelta] = ["WHOLE_TEXT", "TEXT_DELTA"];
const [args, argsDelta] = ["WHOLE_ARGUMENTS", "ARGUMENTS_DELTA"]; // JSON in a string
const input = { WHOLE_INPUT: true };
const codeDelta = "CODE_DELTA";

function write<Event>(file: string, events: Event[]) {
  writeFileSync(`${file}.jsonl`, events.map((event) => JSON.stringify(event) + "\n").join(""));
}

const toolUse = { type: "tool_use", id: "toolu_1", name, caller: { type: "direct" } } as const;
const anthropic: Anthropic.RawMessageStreamEvent[] = [
  { type: "content_block_start", index: 0, content_block: { type: "thinking", thinking: "", signature: "" } },
  { type: "content_block_delta", index: 0, delta: { type: "thinking_delta", thinking: textDelta } },
  { type: "content_block_stop", index: 0 },
  { type: "content_block_start", index: 1, content_block: { type: "text", text: "", citations: null } },
  { type: "content_block_delta", index: 1, delta: { type: "text_delta", text: textDelta } },
  { type: "content_block_stop", index: 1 },
  { type: "content_block_start", index: 2, content_block: { ...toolUse, input: {} } },
  { type: "content_block_delta", index: 2, delta: { type: "input_json_delta", partial_json: "" } },
  { type: "content_block_delta", index: 2, delta: { type: "input_json_delta", partial_json: argsDelta } },
  { type: "content_block_stop", index: 2 },
  { type: "message_stop" },
];
write("anthropic", anthropic);

// Claude Code wraps those events, and logs each block whole as well.
const blocks: Record<number, Anthropic.ContentBlock> = { 1: { type: "text", text, citations: null }, 2: { ...toolUse, input } };
write("claude-code", [
  ...anthropic.flatMap((event) => [
    ...(event.type === "content_block_stop" && event.index in blocks
      ? [{ type: "assistant", message: { role: "assistant", content: [blocks[event.index]] }, parent_tool_use_id: null }]
      : []),
    { type: "stream_event", event, parent_tool_use_id: null },
  ]),
  { type: "result", subtype: "success", result: text },
]);

type Choice = OpenAI.ChatCompletionChunk.Choice;
const chunk = (delta: Choice["delta"], finish_reason: Choice["finish_reason"] = null): OpenAI.ChatCompletionChunk => ({
  id: "chatcmpl-1", object: "chat.completion.chunk", created: 1, model: "m", choices: [{ index: 0, delta, finish_reason }],
});
write("openai-chat", [
  chunk({ role: "assistant", content: "" }),
  chunk({ content: textDelta }),
  chunk({ tool_calls: [{ index: 0, id: "call_1", type: "function", function: { name, arguments: "" } }] }),
  chunk({ tool_calls: [{ index: 1, id: "call_2", type: "function", function: { name: "get_time", arguments: "{" } }] }),
  chunk({ tool_calls: [{ index: 0, function: { arguments: argsDelta } }] }),
  chunk({ tool_calls: [{ index: 1, function: { arguments: "}" } }] }),
  chunk({}, "tool_calls"),
]);

const outputText: OpenAI.Responses.ResponseOutputText = { type: "output_text", text, annotations: [] };
const message: OpenAI.Responses.ResponseOutputMessage = {
  type: "message", id: "msg_1", role: "assistant", status: "completed", content: [outputText],
};
const call = { type: "function_call", id: "fc_1", call_id: "call_1", name, arguments: args, status: "completed" } as const;
const response: OpenAI.Responses.Response = {
  id: "resp_1", object: "response", created_at: 1, model: "m", instructions: text, output: [], output_text: "", error: null,
  incomplete_details: null, metadata: null, parallel_tool_calls: true, temperature: 1, tool_choice: "auto", tools: [], top_p: 1,
};
const begun = { status: "in_progress" } as const;
const inText = { item_id: "msg_1", output_index: 0, content_index: 0, sequence_number: 0 };
const inCall = { item_id: "fc_1", output_index: 1, sequence_number: 0 };
write<OpenAI.Responses.ResponseStreamEvent>("openai-responses", [
  { type: "response.created", sequence_number: 0, response },
  { type: "response.output_item.added", output_index: 0, sequence_number: 0, item: { ...message, ...begun, content: [] } },
  { type: "response.content_part.added", ...inText, part: { ...outputText, text: "" } },
  { type: "response.output_text.delta", ...inText, delta: textDelta, logprobs: [] },
  { type: "response.output_text.done", ...inText, text, logprobs: [] },
  { type: "response.content_part.done", ...inText, part: outputText },
  { type: "response.output_item.done", output_index: 0, sequence_number: 0, item: message },
  { type: "response.output_item.added", output_index: 1, sequence_number: 0, item: { ...call, ...begun, arguments: "" } },
  { type: "response.function_call_arguments.delta", ...inCall, delta: argsDelta },
  { type: "response.function_call_arguments.done", ...inCall, name, arguments: args },
  { type: "response.output_item.done", output_index: 1, sequence_number: 0, item: call },
  { type: "response.completed", sequence_number: 0, response: { ...response, output: [message, call] } },
]);

const candidate = (part: Part, finishReason?: FinishReason): Pick<GenerateContentResponse, "candidates"> => ({
  candidates: [{ content: { role: "model", parts: [part] }, finishReason }],
});
write("gemini", [
  candidate({ text: textDelta, thought: true }),
  candidate({ text: textDelta }),
  candidate({ functionCall: { name, args: input } }, FinishReason.STOP),
]);
const byPath = (arg: PartialArg) => candidate({ functionCall: { partialArgs: [arg], willContinue: true } });
write("gemini-vertex", [
  candidate({ text: textDelta }),
  candidate({ functionCall: { name, willContinue: true } }),
  byPath({ jsonPath: "$.title", stringValue: "sales" }),
  byPath({ jsonPath: "$.loading_messages[0]", stringValue: "Adding up" }),
  byPath({ jsonPath: "$.widget_code", stringValue: codeDelta, willContinue: true }),
  byPath({ jsonPath: "$.widget_code", stringValue: "" }),
  candidate({ functionCall: {} }, FinishReason.STOP),
]);
write<Interactions.InteractionSSEEvent>("gemini-interactions", [
  { event_type: "step.start", index: 0, step: { type: "model_output" } },
  { event_type: "step.delta", index: 0, delta: { type: "text", text: textDelta } },
  { event_type: "step.stop", index: 0 },
  { event_type: "step.start", index: 1, step: { type: "function_call", id: "call_1", name, arguments: {} } },
  { event_type: "step.delta", index: 1, delta: { type: "arguments_delta", arguments: argsDelta } },
  { event_type: "step.stop", index: 1 },
]);

write<UIMessageChunk>("ai-sdk-ui", [
  { type: "start" },
  { type: "start-step" },
  { type: "text-start", id: "0" },
  { type: "text-delta", id: "0", delta: textDelta },
  { type: "text-end", id: "0" },
  { type: "tool-input-start", toolCallId: "call_1", toolName: name },
  { type: "tool-input-delta", toolCallId: "call_1", inputTextDelta: argsDelta },
  { type: "tool-input-available", toolCallId: "call_1", toolName: name, input },
  { type: "tool-output-available", toolCallId: "call_1", output: "shown" },
  { type: "finish-step" },
  { type: "finish" },
]);
write<TextStreamPart<ToolSet>>("ai-sdk-full", [
  { type: "start" },
  { type: "start-step", request: { body: { prompt: text } }, warnings: [] },
  { type: "text-start", id: "0" },
  { type: "text-delta", id: "0", text: textDelta },
  { type: "text-end", id: "0" },
  { type: "tool-input-start", id: "call_1", toolName: name },
  { type: "tool-input-delta", id: "call_1", delta: argsDelta },
  { type: "tool-input-end", id: "call_1" },
  { type: "tool-call", toolCallId: "call_1", toolName: name, input },
  { type: "tool-result", toolCallId: "call_1", toolName: name, input, output: "shown" },
]);

const toolCalls = [{ id: "call_1", type: "function" as const, function: { name, arguments: args } }];
const run = { threadId: "t", runId: "r" };
write<AGUIEvent>("ag-ui", [
  { type: EventType.RUN_STARTED, ...run },
  { type: EventType.TEXT_MESSAGE_START, messageId: "m0", role: "user" },
  { type: EventType.TEXT_MESSAGE_CONTENT, messageId: "m0", delta: textDelta },
  { type: EventType.TEXT_MESSAGE_END, messageId: "m0" },
  { type: EventType.TEXT_MESSAGE_START, messageId: "m1", role: "assistant" },
  { type: EventType.TEXT_MESSAGE_CONTENT, messageId: "m1", delta: textDelta },
  { type: EventType.TEXT_MESSAGE_END, messageId: "m1" },
  { type: EventType.TOOL_CALL_START, toolCallId: "call_1", toolCallName: name, parentMessageId: "m1" },
  { type: EventType.TOOL_CALL_ARGS, toolCallId: "call_1", delta: argsDelta },
  { type: EventType.TOOL_CALL_END, toolCallId: "call_1" },
  {
    type: EventType.MESSAGES_SNAPSHOT,
    messages: [{ id: "m1", role: "assistant", content: text, toolCalls }],
  },
  { type: EventType.RUN_FINISHED, ...run },
]);
write<AGUIEvent>("ag-ui-chunks", [
  { type: EventType.RUN_STARTED, ...run },
  { type: EventType.TEXT_MESSAGE_CHUNK, messageId: "m1", role: "assistant" },
  { type: EventType.TEXT_MESSAGE_CHUNK, delta: textDelta },
  { type: EventType.TOOL_CALL_CHUNK, toolCallId: "call_1", toolCallName: name },
  { type: EventType.TOOL_CALL_CHUNK, delta: argsDelta },
  { type: EventType.RUN_FINISHED, ...run },
]);

write("langchain", [
  new AIMessageChunk({ id: "run-1", content: textDelta }),
  new AIMessageChunk({ id: "run-1", content: "", tool_call_chunks: [{ index: 0, id: "call_1", name, args: "" }] }),
  new AIMessageChunk({ id: "run-1", content: "", tool_call_chunks: [{ index: 0, args: argsDelta }] }),
  new AIMessageChunk({ id: "run-1", content: "", response_metadata: { finish_reason: "tool_calls" } }),
]);
