// The middleware, against the mock model of each version of the SDK that it supports.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { execute, fromProject, project, root } from "./installed.js";

const { createLinter, widgetMiddleware } = await fromProject("exports.js");
const linter = await createLinter({ host: "claude" });

const clean = "<p>Total</p>";
const fixable = "<p>Total<!-- sum --></p>";
const broken = '<p>Total<!-- sum --></p>\n<button onclick="go()">Go</button>';
const text = (words) => ({ type: "text", text: words });
const call = (toolCallId, toolName, input) => ({ type: "tool-call", toolCallId, toolName, input: JSON.stringify(input) });
const widget = (id, code) => call(id, "show_widget", { widget_code: code });
const usage = { inputTokens: { total: 10, noCache: 10 }, outputTokens: { total: 5, text: 5 } };

function inPieces(part, id) {
  const { type, toolCallId, toolName, input, providerMetadata } = part;
  if (type === "text" || type === "reasoning") {
    return [
      { type: `${type}-start`, id },
      { type: `${type}-delta`, id, delta: part.text },
      { type: `${type}-end`, id, providerMetadata },
    ];
  }
  if (type !== "tool-call" || part.providerExecuted) return [part];
  const deltas = input.match(/.{1,9}/g).map((delta) => ({ type: "tool-input-delta", id: toolCallId, delta }));
  return [{ type: "tool-input-start", id: toolCallId, toolName }, ...deltas, { type: "tool-input-end", id: toolCallId }, part];
}

for (const [name, mockName] of [
  ["ai", "MockLanguageModelV3"],
  ["ai-7", "MockLanguageModelV4"],
]) {
  const sdk = await import(name);
  const Mock = (await import(`${name}/test`))[mockName];

  /** Runs one step. The model gives `answers` in turn, and the last one for ever. */
  async function converse(streams, answers, { finish = "tool-calls", ...options } = {}) {
    const seen = { prompts: [], ran: [], events: [], parts: [] };
    const next = ({ prompt }) => {
      const content = answers[Math.min(seen.prompts.push(prompt), answers.length) - 1];
      if (content instanceof Error) throw content;
      return { content, usage, finishReason: { unified: finish }, warnings: [] };
    };
    const mock = new Mock({
      doGenerate: async (params) => next(params),
      async doStream(params) {
        const { content, finishReason } = next(params);
        const parts = content.flatMap((part, i) => inPieces(part, String(i)));
        const chunks = [{ type: "stream-start", warnings: [] }, ...parts, { type: "finish", usage, finishReason }];
        return { stream: sdk.simulateReadableStream({ chunks, initialDelayInMs: null, chunkDelayInMs: null }) };
      },
    });
    const tool = sdk.tool({
      inputSchema: sdk.jsonSchema({ type: "object" }),
      execute: (input) => seen.ran.push(input.widget_code ?? input),
    });
    const middleware = widgetMiddleware(linter, { ...options, onWidget: (event) => seen.events.push(event) });
    const request = {
      model: sdk.wrapLanguageModel({ model: mock, middleware }),
      prompt: "Add it up",
      tools: { show_widget: tool, note: tool },
    };
    const result = streams ? sdk.streamText(request) : await sdk.generateText(request);
    for await (const part of result.fullStream ?? []) {
      assert.notEqual(part.type, "error", part.error);
      seen.parts.push(part);
    }
    const input = seen.parts.filter((part) => part.type === "tool-input-delta").map((part) => part.delta);
    return { ...seen, input, text: await result.text, tokens: (await result.usage).outputTokens };
  }

  for (const streams of [false, true]) {
    describe(`${name}: ${streams ? "streamText" : "generateText"}`, () => {
      test("a fixable widget arrives fixed, with no second request", async () => {
        const { ran, prompts, events, input } = await converse(streams, [[text("Here."), widget("a", fixable)]]);
        assert.deepEqual([ran, prompts.length, events[0].result.fixed], [[clean], 1, 1]);
        if (streams) assert.equal(input.join(""), widget("a", clean).input);
      });

      test("a broken one goes back to the model, and the app sees only the next", async () => {
        const thought = { type: "reasoning", text: "Hm.", providerMetadata: { mock: { signature: "s" } } };
        const first = [thought, call("n", "note", { n: 1 }), widget("a", broken)];
        const { ran, prompts, events, parts, tokens } = await converse(streams, [
          first,
          [call("m", "note", { n: 2 }), widget("b", fixable)],
        ]);
        assert.deepEqual([ran, tokens], [[{ n: 2 }, clean], 10]);
        assert.deepEqual(
          events.map((event) => [event.toolCallId, event.sentBack]),
          [
            ["a", true],
            ["b", false],
          ],
        );
        assert.ok(!parts.some((part) => ["a", "n"].includes(part.id ?? part.toolCallId)));

        const [
          ,
          { content: said },
          {
            content: [note, feedback],
          },
        ] = prompts[1];
        assert.deepEqual(said[0], { type: "reasoning", text: "Hm.", providerOptions: thought.providerMetadata });
        assert.deepEqual(said[2].input, { widget_code: broken.replace("<!-- sum -->", "") });
        assert.match(note.output.value, /was not run/);
        assert.equal(feedback.toolCallId, "a");
        assert.match(feedback.output.value, /- 2:\d+ error undefined-name/);
        assert.doesNotMatch(feedback.output.value, /no-comment/);
      });

      test("a model that never mends it is asked twice, and no more", async () => {
        const { ran, prompts, events } = await converse(streams, [[widget("a", broken)]]);
        assert.deepEqual([ran, prompts.length], [[broken.replace("<!-- sum -->", "")], 3]);
        assert.deepEqual(
          events.map((event) => [event.sentBack, event.result.fails]),
          [
            [true, true],
            [true, true],
            [false, true],
          ],
        );
      });

      test("arguments that are no JSON go back too", async () => {
        const { ran, prompts } = await converse(streams, [
          [{ ...widget("a"), input: '{"widget_code": <p>}' }],
          [widget("b", clean)],
        ]);
        assert.deepEqual(ran, [clean]);
        assert.match(prompts[1][2].content[0].output.value, /invalid-envelope/);
      });

      test("the model may answer in words", async () => {
        const result = await converse(streams, [[widget("a", broken)], [text("It is 12.")]]);
        assert.deepEqual([result.ran, result.text], [[], "It is 12."]);
      });

      test("the widget is kept if the second request fails, or the turn was cut off", async () => {
        assert.equal((await converse(streams, [[widget("a", broken)], new Error("overloaded")])).ran.length, 1);
        assert.equal((await converse(streams, [[widget("a", broken)]], { finish: "length" })).prompts.length, 1);
      });

      test("what the provider ran is in the next prompt", async () => {
        const search = { ...call("s", "search", {}), providerExecuted: true, dynamic: true };
        const found = { type: "tool-result", toolCallId: "s", toolName: "search", result: { hits: 1 }, dynamic: true };
        const { prompts } = await converse(streams, [[search, found, widget("a", broken)], [widget("b", clean)]]);
        assert.deepEqual(prompts[1][1].content[1].output, { type: "json", value: { hits: 1 } });
        assert.deepEqual(
          prompts[1][2].content.map((part) => part.toolCallId),
          ["a"],
        );
      });

      test("another tool's call, and a widget that cannot be checked, pass as they are", async () => {
        const deep = "<div>".repeat(600);
        const { ran, events } = await converse(streams, [[call("n", "note", { html: fixable }), widget("a", deep)]]);
        assert.deepEqual(ran, [{ html: fixable }, deep]);
        assert.match(events[0].error.message, /512/);
      });

      test("failOn, unsafe and retries say what goes back", async () => {
        const answers = [[widget("a", '<p style="color:#808080;font-size:24px">Total</p>')]];
        assert.equal((await converse(streams, answers, { retries: 1 })).prompts.length, 2);
        assert.equal((await converse(streams, answers, { failOn: "broken" })).prompts.length, 1);
        assert.match((await converse(streams, answers, { unsafe: true })).ran[0], /color:var\(/);
        const { prompts, input } = await converse(streams, answers, { retries: 0 });
        assert.equal(prompts.length, 1);
        if (streams) assert.ok(input.length > 1, "the input streams live");
      });
    });
  }

  test(`${name}: text streams at once, and cancelling reaches the provider`, async () => {
    const chunks = [...inPieces(text("Here."), "0"), ...inPieces(widget("a", broken))];
    let reason;
    const source = new ReadableStream({
      start: (open) => chunks.forEach((part) => open.enqueue(part)),
      cancel: (why) => (reason = why),
    });
    const mock = new Mock({ doStream: async () => ({ stream: source }) });
    const model = sdk.wrapLanguageModel({ model: mock, middleware: widgetMiddleware(linter) });
    const reader = (await model.doStream({ prompt: [], tools: [{ type: "function", name: "show_widget" }] })).stream.getReader();
    for (const part of chunks.slice(0, 3)) assert.deepEqual((await reader.read()).value, part);
    await reader.cancel("stop");
    assert.deepEqual([reason, mock.doStreamCalls.length], ["stop", 1]);
  });

  test(`${name}: signed blocks stay apart if the provider gives them one id`, async () => {
    const thought = (signature) => ({ type: "reasoning", text: signature, providerMetadata: { mock: { signature } } });
    const finish = { type: "finish", usage, finishReason: { unified: "stop" } };
    const chunks = [...[thought("a"), text("So."), thought("b")].flatMap((part) => inPieces(part, "0")), finish];
    const mock = new Mock({ doStream: async () => ({ stream: sdk.simulateReadableStream({ chunks }) }) });
    const model = sdk.wrapLanguageModel({ model: mock, middleware: widgetMiddleware(linter) });
    const tools = { show_widget: sdk.tool({ inputSchema: sdk.jsonSchema({ type: "object" }) }) };
    const content = await sdk.streamText({ model, tools, prompt: "Add it up" }).content;
    assert.deepEqual(
      content.map((part) => `${part.text} ${part.providerMetadata?.mock.signature}`),
      ["a a", "So. undefined", "b b"],
    );
  });

  test(`${name}: the package's types fit`, async () => {
    const folder = join(project, `types-${name}`);
    mkdirSync(join(folder, "node_modules"), { recursive: true });
    cpSync(join(project, "node_modules/widgetlint"), join(folder, "node_modules/widgetlint"), { recursive: true });
    cpSync(join(project, "usage.ts"), join(folder, "usage.ts"));
    symlinkSync(join(root, "npm/test/node_modules", name), join(folder, "node_modules/ai"), "junction");
    const tsc = [
      join(root, "npm/node_modules/typescript/bin/tsc"),
      "--noEmit",
      "--strict",
      "--skipLibCheck",
      "--module",
      "nodenext",
      "usage.ts",
    ];
    assert.deepEqual(await execute(process.execPath, tsc, { cwd: folder }), { stdout: "", stderr: "", status: 0 });
  });
}

test("bad options are refused at once", () => {
  assert.throws(() => widgetMiddleware(createLinter()), /await createLinter/);
  assert.throws(() => widgetMiddleware(linter, { retries: Infinity }), /whole number/);
  assert.throws(() => widgetMiddleware(linter, { failOn: "errors" }), /"error"/);
  assert.throws(() => widgetMiddleware(linter, { onFail: "deny" }), /"pass" or "block"/);
  assert.throws(() => widgetMiddleware(linter, { retry: 1 }), /unknown option "retry"/);
});
