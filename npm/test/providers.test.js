// The middleware between the real SDK and its real providers, judged by the requests that they send.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { fromProject } from "./installed.js";
import { apis, stubFetch } from "./providers.js";

globalThis.AI_SDK_LOG_WARNINGS = false;
const { createLinter, widgetMiddleware } = await fromProject("exports.js");
const linter = await createLinter({ host: "claude" });

const codes = {
  clean: "<p>Total</p><p>It is 12, as the rows add up.</p>",
  fixable: "<p>Total<!-- sum --></p><p>It is 12, as the rows add up.</p>",
  broken: '<p>Total<!-- sum --></p><button onclick="go()">Go</button>',
  brokenFixed: '<p>Total</p><button onclick="go()">Go</button>',
  tooDeep: "<div>".repeat(600),
};
const widget = (call, code) => ({ call, name: "show_widget", input: { widget_code: codes[code] } });
const says = (...blocks) => ({ blocks });
const [think1, think2, think3] = ["1", "2", "3"].map((think) => ({ think }));
const done = says({ text: "Done." });
const fates = (events) => events.map((e) => `${e.toolCallId} ${e.sentBack ? "sent back" : e.blocked ? "blocked" : "run"}`);

/** Runs the SDK's loop until the model has no more calls. */
async function converse({ sdk, api, providerSdk, streams }, answers, options = {}, settings = {}) {
  const seen = { requests: [], ran: [], events: [], parts: [] };
  const provider = api.create(providerSdk, stubFetch(api, answers, seen.requests));
  const tool = sdk.tool({
    inputSchema: sdk.jsonSchema({ type: "object" }),
    execute: (input) => (seen.ran.push(input.widget_code ?? input), "shown"),
  });
  const middleware = widgetMiddleware(linter, { ...options, onWidget: (event) => seen.events.push(event) });
  const model = provider(api.modelId);
  const request = {
    model: sdk.wrapLanguageModel({ model, middleware }),
    tools: { show_widget: tool, note: tool, web_search: api.searchTool(provider) },
    providerOptions: api.options,
    stopWhen: sdk.stepCountIs(3),
    maxRetries: 0,
    ...settings,
  };
  const run = async (more) => {
    if (!streams) return sdk.generateText({ ...request, ...more });
    const result = sdk.streamText({ ...request, ...more });
    for await (const part of result.fullStream) {
      assert.notEqual(part.type, "error", part.error);
      seen.parts.push(part);
    }
    return result;
  };
  const result = await run({ prompt: "Add it up" });
  const spoken = (index) => api.spoken(seen.requests.at(index)).slice(1);
  const input = seen.parts.flatMap((part) => (part.type === "tool-input-delta" ? part.delta : [])).join("");
  return { ...seen, result, run, model, spoken, input };
}

/** The conversation as a chat page stores it and sends it back. */
async function storedMessages(sdk, result, keeps = () => true) {
  let reply;
  for await (reply of sdk.readUIMessageStream({ stream: result.toUIMessageStream(), terminateOnError: true }));
  assert.deepEqual(
    reply.parts.filter((part) => /streaming/.test(part.state)),
    [],
  );
  reply.parts = reply.parts.filter(keeps);
  const user = (text) => ({ role: "user", parts: [{ type: "text", text }] });
  return sdk.convertToModelMessages(JSON.parse(JSON.stringify([user("Add it up"), reply, user("Thanks")])));
}

function inBothModes(setup) {
  const talk = (...args) => converse(setup, ...args);

  test("a retry's request has the rejected answer whole, and the next step's only the accepted one", async () => {
    const { spoken, requests, ran, result } = await talk([
      says(think1, { text: "Here." }, widget("a", "broken")),
      says(think2, widget("b", "broken")),
      says(think3, { text: "Again." }, widget("c", "fixable")),
      done,
    ]);
    const first = ["think 1", "Here.", "call a", "result a"];
    assert.deepEqual(spoken(1), first);
    assert.match(JSON.stringify(requests[1]), /undefined-name/);
    assert.deepEqual(spoken(2), [...first, "think 2", "call b", "result b"]);
    assert.deepEqual(spoken(3), ["think 3", "Again.", "call c", "result c"]);
    assert.deepEqual([ran, (await result.totalUsage).outputTokens], [[codes.clean], 20]);
  });

  test("without a retry, a step is sent back as it came", async () => {
    const { spoken } = await talk([says(think1, { text: "Here." }, widget("a", "fixable")), done]);
    assert.deepEqual(spoken(1), ["think 1", "Here.", "call a", "result a"]);
  });

  test("a rejected answer's search goes with its reasoning, and so do citations of it", async () => {
    const { spoken, result } = await talk([
      says(think1, { search: "s" }, widget("a", "broken")),
      says(think2, { text: "It is 12.", cites: "s" }, widget("b", "clean")),
      done,
    ]);
    assert.deepEqual([...new Set(spoken(1))], ["think 1", "search s", "call a", "result a"]);
    assert.deepEqual(spoken(2), ["think 2", "It is 12.", "call b", "result b"]);
    assert.ok((await result.steps)[0].toolResults.some((found) => found.toolName === "web_search"));
  });

  for (const ending of [429, "length", ...(setup.streams ? ["error", "reset", "silence"] : [])]) {
    test(`the first widget stands if its retry ends in ${ending}, and onWidget is told why`, async () => {
      const { spoken, ran, events, result, input } = await talk([
        says(think1, { text: "Here." }, widget("a", "broken")),
        { ...says(think2, { text: "Again." }, widget("b", "fixable")), ending },
        done,
      ]);
      assert.deepEqual([ran, fates(events)], [[codes.brokenFixed], ["a run"]]);
      assert.deepEqual(spoken(2), ["think 1", "Here.", "call a", "result a"]);
      const [{ retryError }] = events;
      if (ending === 429) assert.equal(retryError.statusCode, 429);
      else assert.match(retryError.message ?? retryError.error.message, { length: /length/, error: /Too busy/ }[ending] ?? /./);
      const [step] = await result.steps;
      assert.deepEqual([step.finishReason, step.response.id], ["tool-calls", "response-1"]);
      if (setup.streams) assert.deepEqual(JSON.parse(input), { widget_code: codes.brokenFixed });
    });
  }

  test("the second widget stands if the third request fails", async () => {
    const answers = [says(think1, widget("a", "broken")), says(think2, widget("b", "broken")), { ending: 429 }, done];
    const { spoken, events } = await talk(answers);
    assert.deepEqual(
      [spoken(3), fates(events)],
      [
        ["think 2", "call b", "result b"],
        ["a sent back", "b run"],
      ],
    );
  });

  test("block keeps a failing call from running, runs the others, and tells the model", async () => {
    const note = { call: "n", name: "note", input: { n: 1 } };
    const answers = [
      says(think1, widget("a", "broken")),
      says(think2, widget("b", "broken"), note, widget("c", "fixable")),
      done,
    ];
    const { spoken, requests, ran, events, result, input } = await talk(answers, { onFail: "block", retries: 1 });
    assert.deepEqual(
      [ran, fates(events)],
      [
        [{ n: 1 }, codes.clean],
        ["a sent back", "b blocked", "c run"],
      ],
    );
    assert.deepEqual(spoken(2), ["think 2", "call b", "call n", "call c", "result b", "result n", "result c"]);
    assert.match(JSON.stringify(requests[2]), /"The widget was not shown, since it has these faults.*undefined-name/);
    const [{ content }] = await result.steps;
    assert.deepEqual(
      content.flatMap((part) => (part.type === "tool-error" ? part.toolCallId : [])),
      ["b"],
    );
    assert.doesNotMatch(JSON.stringify([content.map((part) => part.input), input]), /<button/);
  });

  test("block holds with no retries, after a failed retry, and for a widget that cannot be checked", async () => {
    for (const [answers, retries] of [
      [[says(widget("a", "broken")), done], 0],
      [[says(widget("a", "broken")), { ending: 429 }, done], 2],
      [[says(widget("a", "tooDeep")), done], 2],
    ]) {
      const { ran, events, input, spoken } = await talk(answers, { onFail: "block", retries });
      assert.deepEqual([ran, fates(events), input, spoken(-1)], [[], ["a blocked"], "", ["call a", "result a"]]);
    }
  });
}

function inStreams(setup) {
  const talk = (...args) => converse(setup, ...args);

  test("the last attempt streams fixed input too", async () => {
    const { input } = await talk([says(widget("a", "broken")), says(widget("b", "fixable")), done], { retries: 1 });
    assert.deepEqual(JSON.parse(input), { widget_code: codes.clean });
  });

  test("a call that the output limit cuts off streams fixed as far as it goes, or under block not at all", async () => {
    const answers = [{ ...says(widget("a", "fixable")), ending: "length" }, done];
    assert.equal((await talk(answers)).input, JSON.stringify({ widget_code: codes.clean }).slice(0, -4));
    assert.equal((await talk(answers, { onFail: "block" })).input, "");
  });

  test("a host gets fixed previews of each attempt while it streams", async () => {
    const previews = [];
    const answers = [
      says(widget("a", "broken"), { call: "n", name: "note", input: { n: 1 } }),
      says(widget("b", "fixable")),
      done,
    ];
    await talk(answers, { onPreview: (preview) => previews.push(preview) });
    const drawn = { a: [], b: [] };
    for (const { toolCallId, input } of previews) {
      drawn[toolCallId].push((await setup.sdk.parsePartialJson(input)).value?.widget_code ?? "");
    }
    assert.deepEqual([drawn.a.at(-1), drawn.b.at(-1)], [codes.brokenFixed, codes.clean]);
    for (const [id, whole] of [
      ["a", codes.brokenFixed],
      ["b", codes.clean],
    ]) {
      assert.ok(
        drawn[id].some((code) => code.startsWith("<p>Total</p>") && code.length < whole.length),
        "an early one",
      );
      assert.ok(!drawn[id].some((code) => /-->./.test(code)), "a comment goes once something follows it");
    }
  });

  test("a conversation that a page has stored goes on", async () => {
    const rejected = says(think1, { text: "Here." }, widget("a", "broken"));
    for (const [answers, options, wanted] of [
      [[says(think2, widget("b", "clean")), done], {}, ["think 2", "call b", "result b", "Done."]],
      [[says(think2, { text: "It is 12." })], {}, ["think 2", "It is 12."]],
      [[{ ...says(think2), ending: "reset" }, done], {}, ["think 1", "Here.", "call a", "result a", "Done."]],
      [[done], { onFail: "block", retries: 0 }, ["think 1", "Here.", "call a", "result a", "Done."]],
    ]) {
      const { result, run, spoken } = await talk([rejected, ...answers, done], options);
      await run({ messages: await storedMessages(setup.sdk, result) });
      assert.deepEqual(spoken(-1), [...wanted, "Thanks"]);
    }
  });

  test("a page that stores no step boundaries loses no later step", async () => {
    const note = { call: "n", name: "note", input: {} };
    const answers = [says(think1, widget("a", "broken")), says(think2, widget("b", "clean")), says(note), done, done];
    const { result, run, spoken } = await talk(answers);
    await run({ messages: await storedMessages(setup.sdk, result, (part) => part.type !== "step-start") });
    assert.deepEqual(spoken(-1).sort(), ["Done.", "Thanks", "call b", "call n", "result b", "result n", "think 2"]);
  });

  test("a rejected answer's signature is not stored, so a model without the middleware never gets it", async () => {
    const answers = [says(think1, widget("a", "broken")), says(think2, widget("b", "clean")), done, done];
    const { result, run, spoken, model } = await talk(answers);
    await run({ model, messages: await storedMessages(setup.sdk, result) });
    assert.deepEqual(spoken(-1), ["think 2", "call b", "result b", "Done.", "Thanks"]);
  });

  test("stopping during a retry runs no widget", async () => {
    const stop = new AbortController();
    const answers = [says(widget("a", "broken")), { ...says(widget("b", "clean")), ending: "reset" }];
    const onPreview = ({ toolCallId }) => toolCallId === "b" && stop.abort();
    const { ran, parts } = await talk(answers, { onPreview }, { abortSignal: stop.signal });
    assert.deepEqual([ran, parts.at(-1).type], [[], "abort"]);
  });
}

for (const [version, packages] of Object.entries({
  6: { ai: "ai", anthropic: "@ai-sdk/anthropic", openai: "@ai-sdk/openai" },
  7: { ai: "ai-7", anthropic: "anthropic-7", openai: "openai-7" },
})) {
  for (const [name, api] of Object.entries(apis)) {
    const setup = { api, sdk: await import(packages.ai), providerSdk: await import(packages[name.split(" ")[0]]) };
    describe(`ai ${version}, ${name}: generateText`, () => inBothModes({ ...setup, streams: false }));
    describe(`ai ${version}, ${name}: streamText`, () => {
      inBothModes({ ...setup, streams: true });
      inStreams({ ...setup, streams: true });
    });
  }
}
