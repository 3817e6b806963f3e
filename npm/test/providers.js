// Stand-ins for the HTTP APIs of Anthropic and OpenAI, for their real SDK packages to talk to.
//
// An answer is { blocks, ending }. A block is { think }, { text }, { search } or { call, name, input }, where `think`, `search`
// and `call` are ids. The ending is "length" for the output limit, "error" for an error event, "reset" for a lost connection,
// "silence" for a stream that just stops, or an HTTP status. `spoken` lists a request's turns in the same words for both.

const pieces = (text) => text.match(/[^]{1,12}/g) ?? [];

const anthropic = {
  create: (sdk, fetch) => sdk.createAnthropic({ apiKey: "none", baseURL: "http://stub.invalid", fetch }),
  modelId: "claude-sonnet-4-5",
  options: { anthropic: { thinking: { type: "enabled", budgetTokens: 1024 } } },
  searchTool: (provider) => provider.tools.webSearch_20250305(),
  error: { type: "error", error: { type: "overloaded_error", message: "Too busy" } },

  blocks: (blocks) =>
    blocks.flatMap(({ think, text, cites, search, call, name, input }) => {
      const page = { url: "https://example.com", title: "A page" };
      if (think) return { type: "thinking", thinking: `Thought ${think}.`, signature: think };
      if (call) return { type: "tool_use", id: call, name, input };
      const citation = { type: "web_search_result_location", ...page, cited_text: "12", encrypted_index: cites };
      if (text) return { type: "text", text, ...(cites && { citations: [citation] }) };
      const content = [{ type: "web_search_result", ...page, encrypted_content: "x", page_age: null }];
      return [
        { type: "server_tool_use", id: search, name: "web_search", input: { query: "sum" } },
        { type: "web_search_tool_result", tool_use_id: search, content },
      ];
    }),

  body({ blocks, ending }, id) {
    const stop_reason = ending === "length" ? "max_tokens" : blocks.some((block) => block.call) ? "tool_use" : "end_turn";
    const usage = { input_tokens: 10, output_tokens: 5 };
    return { type: "message", id, role: "assistant", model: this.modelId, content: this.blocks(blocks), stop_reason, usage };
  },

  *events(answer, id) {
    const { content, stop_reason, ...message } = this.body(answer, id);
    yield { type: "message_start", message };
    for (const [index, block] of content.entries()) {
      const delta = (type, key) => (piece) => ({ type: "content_block_delta", index, delta: { type, [key]: piece } });
      const empty = { thinking: { thinking: "" }, text: { text: "", citations: undefined } }[block.type] ?? { input: {} };
      yield { type: "content_block_start", index, content_block: { ...block, ...empty } };
      if (block.thinking) yield* pieces(block.thinking).map(delta("thinking_delta", "thinking"));
      if (block.signature) yield delta("signature_delta", "signature")(block.signature);
      if (block.citations) yield* block.citations.map(delta("citations_delta", "citation"));
      if (block.text) yield* pieces(block.text).map(delta("text_delta", "text"));
      const cut = answer.ending && index === content.length - 1;
      if (block.input)
        yield* pieces(JSON.stringify(block.input).slice(0, cut ? -4 : undefined)).map(delta("input_json_delta", "partial_json"));
      if (cut && answer.ending !== "length") return;
      yield { type: "content_block_stop", index };
    }
    yield { type: "message_delta", delta: { stop_reason }, usage: message.usage };
    yield { type: "message_stop" };
  },

  spoken: ({ messages }) =>
    messages
      .flatMap((message) => message.content)
      .flatMap((block) => {
        if (block.type === "thinking")
          return block.thinking === `Thought ${block.signature}.` ? `think ${block.signature}` : "forged";
        if (block.type === "text") return block.text + (block.citations ? " (cited)" : "");
        if (block.type === "tool_result") return `result ${block.tool_use_id}`;
        if (block.type === "tool_use") return typeof block.input === "object" ? `call ${block.id}` : "input is no object";
        return block.type === "server_tool_use" ? `search ${block.id}` : [];
      }),
};

const openai = {
  create: (sdk, fetch) => sdk.createOpenAI({ apiKey: "none", baseURL: "http://stub.invalid", fetch }),
  modelId: "gpt-5",
  options: {},
  searchTool: (provider) => provider.tools.webSearch(),
  error: { type: "error", sequence_number: 1, error: { type: "server_error", code: "server_error", message: "Too busy" } },

  // An item's id spells what it is, since a request may name it and no more.
  blocks: (blocks) =>
    blocks.map(({ think, text, search, call, name, input }) => {
      const status = "completed";
      const summary = [{ type: "summary_text", text: `Thought ${think}.` }];
      if (think) return { type: "reasoning", id: `think ${think}`, encrypted_content: think, summary };
      if (call) return { type: "function_call", id: `fc_${call}`, call_id: call, name, arguments: JSON.stringify(input), status };
      if (text)
        return { type: "message", id: text, role: "assistant", content: [{ type: "output_text", text, annotations: [] }] };
      return { type: "web_search_call", id: `search ${search}`, status, action: { type: "search", query: "sum" } };
    }),

  body({ blocks, ending }, id) {
    const incomplete_details = ending === "length" ? { reason: "max_output_tokens" } : null;
    const usage = { input_tokens: 10, output_tokens: 5 };
    return { id, created_at: 1, model: this.modelId, output: this.blocks(blocks), incomplete_details, usage };
  },

  *events(answer, id) {
    const response = this.body(answer, id);
    yield { type: "response.created", response };
    for (const [output_index, item] of response.output.entries()) {
      const at = { item_id: item.id, output_index, summary_index: 0 };
      const deltas = (type, text) => pieces(text).map((delta) => ({ type: `response.${type}.delta`, ...at, delta }));
      const cut = answer.ending && output_index === response.output.length - 1;
      yield { type: "response.output_item.added", output_index, item: { ...item, ...(item.arguments && { arguments: "" }) } };
      if (item.summary) {
        yield { type: "response.reasoning_summary_part.added", ...at };
        yield* deltas("reasoning_summary_text", item.summary[0].text);
        yield { type: "response.reasoning_summary_part.done", ...at };
      }
      if (item.content) yield* deltas("output_text", item.content[0].text);
      if (item.arguments) yield* deltas("function_call_arguments", item.arguments.slice(0, cut ? -4 : undefined));
      if (cut && answer.ending !== "length") return;
      if (!cut) yield { type: "response.output_item.done", output_index, item };
    }
    yield { type: answer.ending ? "response.incomplete" : "response.completed", response };
  },

  spoken: ({ input }) =>
    input.map((item) => {
      if (item.type === "function_call") return `call ${item.call_id}`;
      if (item.type === "function_call_output") return `result ${item.call_id}`;
      return item.id ?? item.content[0].text ?? item.content;
    }),
};

export const apis = {
  anthropic,
  openai,
  "openai without storage": { ...openai, options: { openai: { store: false } } },
};

/** A fetch that gives the answers in turn, and adds each request's body to `requests`. */
export function stubFetch(api, answers, requests) {
  return async (_, { body }) => {
    const id = `response-${requests.push(JSON.parse(body))}`;
    const answer = answers[requests.length - 1];
    if (typeof answer.ending === "number") return Response.json(api.error, { status: answer.ending });
    if (!requests.at(-1).stream) return Response.json(api.body(answer, id));
    async function* lines() {
      for (const event of [...api.events(answer, id), ...(answer.ending === "error" ? [api.error] : [])]) {
        yield Buffer.from(`data: ${JSON.stringify(event)}\n\n`);
        await new Promise(setImmediate); // an error would drop what is still queued
      }
      if (answer.ending === "reset") throw new TypeError("terminated");
    }
    return new Response(ReadableStream.from(lines()), { headers: { "content-type": "text/event-stream" } });
  };
}
