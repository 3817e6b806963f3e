import { load } from "#load";
import { expectOptions, expectText } from "./check.js";
import { download } from "./load/download.js";
import { defaultName, resultOf } from "./result.js";
import { type Resource, Runtime } from "./runtime.js";
import { settings } from "./settings.js";
import { createStream } from "./stream.js";
import { decode, hideSurrogates } from "./text.js";
import type { Linter, LinterOptions } from "./types.js";

export { LintError } from "./error.js";
export type * from "./types.js";

let shared: Promise<Runtime> | undefined;

async function start(wasm: LinterOptions["wasm"]): Promise<Runtime> {
  try {
    return await Runtime.start(wasm instanceof WebAssembly.Module ? wasm : await (wasm === undefined ? load() : download(wasm)));
  } catch (error) {
    shared = undefined; // so that a later call tries again
    throw error;
  }
}

/** Loads the WebAssembly module, once for all linters, and checks the options. */
export async function createLinter(options: LinterOptions = {}): Promise<Linter> {
  if (typeof options !== "object") throw new TypeError('the options must be an object, such as { host: "claude" }');
  const { wasm, catalogs, ...rest } = options;
  const encoded = JSON.stringify({ ...rest, catalogs: catalogs?.map((c) => (typeof c === "string" ? c : JSON.stringify(c))) });
  const runtime = await (shared ??= start(wasm));
  await runtime.ready;
  const self: Resource = { kind: "linter", open: (instance, id) => instance.call(id, { op: "open" }, encoded) };
  runtime.idOf(self);

  const linter: Linter = {
    lint(text, given = {}) {
      const { name = defaultName, partial } = expectOptions(given, "name", "partial");
      expectText("the text", text);
      return resultOf(runtime.call(self, { op: "lint", name, partial }, text), text, {});
    },
    fix(text, given = {}) {
      const { name = defaultName, partial, unsafe } = expectOptions(given, "name", "partial", "unsafe");
      expectText("the text", text);
      const { hidden, reveal } = hideSurrogates(text);
      const response = runtime.call(self, { op: "fix", name, partial, unsafe }, hidden);
      const code = reveal(decode(response.text));
      // A message must not quote a stand-in.
      const left = hidden === text ? response : runtime.call(self, { op: "lint", name, partial }, code);
      return resultOf(left, code, { code, fixed: response.fixed });
    },
    fixCall(toolName, input, given = {}) {
      const { unsafe, failOn = "error" } = expectOptions(given, "unsafe", "failOn");
      if (!linter.isWidgetTool(toolName)) return undefined;
      expectText("the call's input", input);
      const { hidden, reveal } = hideSurrogates(input);
      const response = runtime.call(self, { op: "fixCall", name: toolName, unsafe, failOn }, hidden);
      return resultOf(response, "", { input: reveal(decode(response.text)), fixed: response.fixed, fails: response.fails });
    },
    isWidgetTool(toolName) {
      expectText("the tool's name", toolName);
      return decode(runtime.call(self, { op: "isWidgetTool", name: toolName }).text) === "true";
    },
    stream: (given = {}) => createStream(runtime, self, expectOptions(given, "name").name ?? defaultName),
    guide: (...modules) => decode(runtime.call(self, { op: "guide", modules: modules.length > 0 ? modules : undefined }).text),
    catalogGuide: () => decode(runtime.call(self, { op: "catalogGuide" }).text),
    stylesheet: () => decode(runtime.call(self, { op: "stylesheet" }).text),
  };
  settings.set(linter, encoded);
  return linter;
}
