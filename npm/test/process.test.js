// What the package does to the process that it runs in.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fromProject, inNewProcess, project } from "./installed.js";

const installed = join(project, "node_modules/widgetlint");
// A background thread of V8 that is late would keep dead memory alive past a collection.
const measuring = ["--expose-gc", "--single-threaded-gc", "--no-concurrent-recompilation"];

test("the tarball is small, and stands alone", (t) => {
  const { size } = statSync(
    join(
      project,
      readdirSync(project).find((name) => name.endsWith(".tgz")),
    ),
  );
  t.diagnostic(`${size} bytes`);
  assert.ok(size <= 4_000_000, `it has ${size} bytes`);
  assert.deepEqual(
    readdirSync(join(project, "node_modules")).filter((name) => !name.startsWith(".")),
    ["widgetlint"],
  );
  const { scripts } = JSON.parse(readFileSync(join(installed, "package.json")));
  assert.deepEqual(
    Object.keys(scripts).filter((name) => /install|prepare/.test(name)),
    [],
  );
  assert.match(
    readFileSync(join(installed, "dist/THIRD-PARTY-LICENSES"), "utf8"),
    /wasm_exec\.js\n\nCopyright .* The Go Authors/,
  );
  assert.match(readFileSync(join(installed, "LICENSE"), "utf8"), /MIT/);
});

test("it touches no global, and leaves no timer", async () => {
  const seen = await inNewProcess([], async ({ createLinter }) => {
    const touched = [];
    for (const name of ["fs", "path", "Go"]) {
      Object.defineProperty(globalThis, name, {
        get: () => touched.push(name),
        set(value) {
          touched.push(value);
        },
      });
    }
    const before = new Set(Reflect.ownKeys(globalThis));
    const linter = await createLinter();
    for (let i = 0; i < 100; i++) linter.lint("<p><!-- a --></p>".repeat(50));
    const added = Reflect.ownKeys(globalThis).filter((name) => !before.has(name));
    return { touched, added, timers: process.getActiveResourcesInfo().filter((kind) => kind === "Timeout") };
  });
  assert.deepEqual(seen, { touched: [], added: [], timers: [] });
});

test("memory is flat over 10,000 calls", async (t) => {
  const sizes = await inNewProcess(measuring, async ({ createLinter }) => {
    const linter = await createLinter({ host: "claude" });
    const megabytes = [];
    for (let i = 1; i <= 10_000; i++) {
      // No two are the same, so a cache without a limit would show.
      const text = `<p id="p${i}" style="color:#${(i * 1601).toString(16).padStart(6, "0")}">Total ${i}<!-- é --></p>`;
      if (i % 10 === 0) linter.fix(text);
      else if (i % 10 === 1)
        linter.stream().write(text); // and never ended
      else linter.lint(text);
      if (i % 2500 !== 0) continue;
      for (let pass = 0; pass < 2; pass++) globalThis.gc(); // the second waits for buffers to be freed
      const { heapUsed, external } = process.memoryUsage();
      megabytes.push(Math.round((heapUsed + external) / 1e6));
    }
    return megabytes;
  });
  t.diagnostic(`${sizes.join(", ")} MB`);
  assert.ok(Math.max(...sizes) - sizes[1] <= 10, `it grew: ${sizes} MB`);
});

test("the memory that a large widget took is given back", async () => {
  const megabytes = await inNewProcess(measuring, async ({ createLinter }) => {
    const linter = await createLinter({ select: ["no-comment"] });
    linter.lint('<i style="margin:0" class="a b" title="c">a</i> '.repeat(95_000));
    const held = process.memoryUsage().external;
    linter.lint("<p>a</p>");
    for (let pass = 0; pass < 2; pass++) globalThis.gc();
    return [held, process.memoryUsage().external].map((bytes) => bytes / 1e6);
  });
  assert.ok(megabytes[0] > 100 && megabytes[1] < 50, `${megabytes} MB`);
});

test("running out of memory is an exception, and a stream goes on", async () => {
  const seen = await inNewProcess(["--wasm-max-mem-pages=768"], async ({ createLinter }) => {
    const linter = await createLinter();
    const stream = linter.stream();
    const given = stream.write("<p><!-- one -->a</p>");
    let failure;
    try {
      linter.lint("<i>a</i>".repeat(500_000));
    } catch (error) {
      failure = `${error.name}: ${error.message}`;
    }
    given.push(...stream.write("<p><!-- two --></p>"), ...stream.end().findings);
    return { failure, columns: given.map((finding) => finding.column), next: linter.fix("<p>a<!-- b --></p>").code };
  });
  assert.deepEqual(seen, {
    failure: "LintError: internal error: fatal error: out of memory",
    columns: [4, 24],
    next: "<p>a</p>",
  });
});

test("a panic is an exception, and the next call works", async () => {
  const { load } = await fromProject("node_modules/widgetlint/dist/load/node.js");
  const { Runtime } = await fromProject("node_modules/widgetlint/dist/runtime.js");
  const runtime = await Runtime.start(await load());
  // No input is known to cause one. A linter that was never opened is a nil pointer in Go.
  const unopened = { kind: "linter", open() {} };
  const opened = { kind: "linter", open: (instance, id) => instance.call(id, { op: "open" }, "{}") };
  for (let round = 0; round < 3; round++) {
    assert.throws(() => runtime.call(unopened, { op: "lint", name: "" }, "<p></p>"), {
      name: "LintError",
      message: /panic: .*nil pointer/,
    });
    assert.match(runtime.call(opened, { op: "lint", name: "" }, "<p><!-- a --></p>").feedback, /no-comment/);
  }
});

test("a module that is passed is used, and a failed load is tried again", async () => {
  const seen = await inNewProcess([], async ({ createLinter }) => {
    const { readFileSync: read } = await import("node:fs");
    const failure = await createLinter({ wasm: "data:text/html,<p>" }).catch((error) => error.message);
    const wasm = await WebAssembly.compile(read(new URL(import.meta.resolve("widgetlint/widgetlint.wasm"))));
    return { failure, code: (await createLinter({ wasm })).fix("<p>a<!-- b --></p>").code };
  });
  assert.match(seen.failure, /not widgetlint\.wasm/);
  assert.equal(seen.code, "<p>a</p>");
});
