// The middleware with `browser`, which needs Chromium.

import assert from "node:assert/strict";
import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { command, execute, fromProject, project } from "./installed.js";

const { createLinter, widgetMiddleware } = await fromProject("exports.js");
const skip = (await command(["--browser", "-"], "<p>a</p>")).stderr.includes("no Chromium") || process.platform === "win32";

// This one notes each start, so that a test can count and end them.
const starts = join(project, "starts");
writeFileSync(join(project, "widgetlint"), `#!/bin/sh\necho $$ >> "${starts}"\nexec "${project}/command" "$@"\n`);
chmodSync(join(project, "widgetlint"), 0o755);
process.env.PATH = project + delimiter + process.env.PATH;
const started = () => readFileSync(starts, "utf8").trim().split("\n").map(Number);

const linter = await createLinter({ host: "claude" });
const clean = "<p>Total</p>";
const showsNaN = "<p id=o>0<!-- sum --></p><script>o.textContent = 0 / 0</script>";
const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };

/** Runs one step, in which the model gives the widgets in turn. */
async function converse(widgets, { streams, using = linter, ...options } = {}) {
  const seen = { events: [], prompts: [] };
  const doGenerate = async ({ prompt } = { prompt: [] }) => {
    const input = JSON.stringify({ widget_code: widgets[seen.prompts.push(prompt) - 1] });
    const content = [{ type: "tool-call", toolCallId: `c${seen.prompts.length}`, toolName: "show_widget", input }];
    return { content, usage, finishReason: { unified: "tool-calls" } };
  };
  const doStream = async (params) => {
    const { content, finishReason } = await doGenerate(params);
    return { stream: ReadableStream.from([...content, { type: "finish", usage, finishReason }]) };
  };
  const middleware = widgetMiddleware(using, { browser: true, ...options, onWidget: (event) => seen.events.push(event) });
  const given = { doGenerate, doStream, model: { doGenerate, doStream }, params: { prompt: [], tools: [{ name: "show_widget" }] } };
  const parts = [];
  if (streams) for await (const part of (await middleware.wrapStream(given)).stream) parts.push(part);
  else parts.push(...(await middleware.wrapGenerate(given)).content);
  return { ...seen, input: parts.find((part) => part.type === "tool-call").input };
}

for (const streams of [false, true]) {
  test(`what only a run shows goes back to the model, ${streams ? "" : "not "}streaming`, { skip }, async () => {
    const { events, prompts, input } = await converse([showsNaN, clean], { streams });
    assert.deepEqual(events.map((e) => [e.sentBack, e.result.fixed, e.result.findings.map((f) => f.rule)]), [
      [true, 1, ["bad-value"]],
      [false, 0, []],
    ]);
    assert.match(JSON.stringify(prompts[1]), /the reader sees NaN/);
    assert.equal(JSON.parse(input).widget_code, clean);
  });
}

test("one command serves all middlewares, and starts again if it ends", { skip }, async () => {
  await converse([clean]);
  const before = started();
  await Promise.all([converse([clean]), converse([clean])]);
  assert.deepEqual(started(), before);

  const interrupted = converse([clean]);
  process.kill(before.at(-1), "SIGKILL");
  assert.match((await interrupted).events[0].error.message, /command ended/);
  assert.equal((await converse([showsNaN], { retries: 0 })).events[0].result.fails, true);
});

test("the command has the linter's options", { skip }, async () => {
  const using = await createLinter({ css: ":root { --brand: #378ADD }", width: 333 });
  const code = "<p>a</p><script>throw getComputedStyle(document.body).getPropertyValue('--brand') + innerWidth</script>";
  assert.match((await converse([code], { using, retries: 0 })).events[0].result.feedback, /#378ADD333/i);
});

test("a widget that cannot be run is not checked", { skip }, async () => {
  const code = '<p>a</p><script src="https://unpkg.com/absent"></script>';
  const { events } = await converse([code], { browser: { libraries: project }, onFail: "block" });
  assert.match(events[0].error.message, /not checked in the browser/);
  assert.equal(events[0].blocked, true);
});

test("set-up fails without the command", () => {
  assert.throws(() => widgetMiddleware(linter, { browser: { command: join(project, "none") } }), /ENOENT.*go install/s);
  assert.throws(() => widgetMiddleware(linter, { browser: { comand: "a" } }), /unknown option/);
});

test("the command does not keep Node running", { skip }, async () => {
  const script = 'import * as w from "./exports.js"; w.widgetMiddleware(await w.createLinter(), { browser: true })';
  assert.equal((await execute(process.execPath, ["--input-type=module", "-e", script])).status, 0);
});
