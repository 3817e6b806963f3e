import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { expected } from "./expected.js";
import { command, fromProject, root } from "./installed.js";

// A stream also checks what has waited, so the clock moves only when a test says so.
let now = 0;
performance.now = () => now;

const { createLinter, LintError } = await fromProject("exports.js");
const read = (path) => readFileSync(join(root, "testdata", path), "utf8");
const rulesOf = (result) => result.findings.map((finding) => finding.rule);
const linter = await createLinter({ host: "claude" });
const flow = read("widgets/bad/checkout-flow.svg");

describe("texts", () => {
  test("are the command's", async () => {
    const output = async (...args) => (await command(args, flow)).stdout;
    assert.equal(linter.lint(flow).feedback, await output("--host=claude", "--format=agent", "-"));
    assert.equal(linter.guide(), await output("guide", "--host=claude"));
    assert.equal(linter.guide("diagram", "chart"), await output("guide", "--host=claude", "--module=diagram,chart"));
    assert.equal(linter.catalogGuide(), await output("guide", "--catalog=basic"));
    assert.equal(linter.stylesheet(), await output("host", "claude", "--css"));
    assert.match((await createLinter({ module: "art" })).guide(), /\bart\b.*hues|hues.*\bart\b/);
  });

  test("without a widget count 0", () => {
    assert.deepEqual([linter.lint("Hello.").widgets, linter.lint("").widgets, linter.lint(flow).widgets], [0, 0, 1]);
  });
});

test("a team's own rules and widths apply", async () => {
  const custom = [{ id: "no-click-here", select: "a", text: "/click here/i", message: "say where it leads", bad: "<a>Click here</a>" }];
  const own = await createLinter({ host: "claude", custom, width: [680, 360], rules: { "min-font-size": { min: 12.5 } } });
  const result = own.lint('<a style="font-size:12px">Click here</a><canvas width="500"></canvas>');
  assert.deepEqual(rulesOf(result), ["no-click-here", "min-font-size", "too-wide"]);
  assert.match(result.feedback, /in a column of 360 px/);
  assert.match(own.guide(), /say where it leads/);
  await assert.rejects(createLinter({ custom: [{ ...custom[0], good: "<a>click here</a>" }] }), /"no-click-here": good/);
});

describe("offsets", () => {
  const starts = {
    emoji: "<p>👩‍🚀 é 漢</p>",
    BOM: "\ufeff<p>é</p>",
    CRLF: "<p>é</p>\r\n",
    "lone surrogates": "<p>\udc00\udc00 \ue000 \ud83d</p>",
  };
  for (const [name, start] of Object.entries(starts)) {
    test(`count UTF-16 units after ${name}, and a fix keeps the rest`, () => {
      const text = `${start}<p>a<!-- 😀 -->b</p>`;
      const [edit] = linter.lint(text).findings.find((finding) => finding.rule === "no-comment").fix.edits;
      assert.equal(text.slice(edit.start, edit.end), "<!-- 😀 -->");
      assert.equal(linter.fix(text).code, `${start}<p>ab</p>`);
    });
  }

  test("of what is left are in the fixed code", async () => {
    const text = '<p>😀<!-- é --></p><p style="color:#333">Total</p>';
    const { findings, checked, code, fixed } = linter.fix(text);
    const wanted = await expected({ method: "fix", text, flags: ["--host=claude"], options: {} });
    assert.deepEqual({ findings, checked, code }, wanted);
    assert.ok(findings.some((finding) => finding.fix));
    assert.equal(fixed, 1);
  });
});

describe("options", () => {
  const tinted = '<p style="color:var(--ink)">Total</p>';
  const css = ":root { --ink: #111; --background: #fff }";

  test("a host is CSS, or a profile with its files", async () => {
    assert.deepEqual(rulesOf(linter.lint(tinted)), ["unknown-variable"]);
    const profile = 'extends = "claude"\ncss = ["app/tokens.css"]';
    for (const options of [{ css }, { css: `\ufeff${css}` }, { profile, files: { "./app/tokens.css": css } }]) {
      const own = await createLinter(options);
      assert.ok(!rulesOf(own.lint(tinted)).includes("unknown-variable"));
      assert.match(own.stylesheet(), /--ink: #111/);
    }
  });

  test("rules take a severity and options", async () => {
    const ramps = ["blue", "teal", "amber", "pink"].map(
      (ramp, i) => `<rect class="c-${ramp}" x="${i * 99}" width="80" height="40"/>`,
    );
    const severities = async (setting) =>
      (await createLinter({ host: "claude", rules: { "max-color-ramps": setting } }))
        .lint(`<svg viewBox="0 0 680 60">${ramps.join("")}</svg>`)
        .findings.filter((f) => f.rule === "max-color-ramps")
        .map((f) => f.severity);
    assert.deepEqual(await severities("off"), []);
    assert.deepEqual(await severities({ max: 4 }), []);
    assert.deepEqual(await severities({ max: 3, severity: "warning" }), ["warning"]);
  });

  test("a catalog is an object or its text", async () => {
    const { stdout } = await command(["guide", "--catalog=testdata/a2ui/shop.json"]);
    for (const catalog of [read("a2ui/shop.json"), JSON.parse(read("a2ui/shop.json"))]) {
      assert.equal((await createLinter({ catalogs: [catalog] })).catalogGuide(), stdout);
    }
  });

  test("a catalog's pattern that backtracks cannot block the thread", async () => {
    const text = { type: "string", pattern: "^(?!\\s)(\\w+\\s?)*$" };
    const Tag = { type: "object", properties: { component: { const: "Tag" }, text } };
    const own = await createLinter({ catalogs: [{ catalogId: "tags", components: { Tag } }] });
    const findings = (text) => {
      const components = [{ id: "root", component: "Tag", text }];
      const messages = [{ createSurface: { surfaceId: "s", catalogId: "tags" } }, { updateComponents: { surfaceId: "s", components } }];
      return own.lint(JSON.stringify(messages.map((message) => ({ version: "v0.9", ...message })))).findings.length;
    };
    assert.deepEqual(["On sale", "On sale!", "Two for the price of one until the end of this month!"].map(findings), [0, 1, 0]);
  });

  test("a tool of your own is a widget tool", async () => {
    const own = await createLinter({ tools: [{ name: "draw", code: "svg" }] });
    const input = JSON.stringify({ svg: "<p>a<!-- b --></p>" });
    assert.equal(own.fixCall("draw", input).input, JSON.stringify({ svg: "<p>a</p>" }));
    assert.equal(linter.fixCall("draw", input), undefined);
  });

  test("text is a model's, and cannot silence a rule", async () => {
    const text = '<p data-widgetlint-ignore="no-emoji">🎉</p>';
    assert.deepEqual(rulesOf(linter.lint(text, { name: "a.html" })), ["no-emoji"]);
    assert.deepEqual(rulesOf((await createLinter({ modelOutput: false })).lint(text, { name: "a.html" })), []);
  });

  test("partial text is judged and fixed only for what is certain", () => {
    const text = '<div><!-- note --><p>Total</p><p style="col\ud83d';
    assert.deepEqual(rulesOf(linter.lint(text, { partial: true })), ["no-comment"]);
    assert.ok(rulesOf(linter.lint(text)).includes("incomplete-widget"));
    assert.equal(linter.fix(text, { partial: true }).code, text.replace("<!-- note -->", ""));
  });

  for (const [options, message] of [
    ["claude", /must be an object/],
    [{ host: "claud" }, /"claude"/],
    [{ host: "app/globals.css" }, /pass its text as css or profile/],
    [{ host: "claude", css }, /one of host, css and profile/],
    [{ hots: "claude" }, /unknown option "hots"/],
    [{ width: "680" }, /option width: string is of the wrong type/],
    [{ select: ["no-emojis"] }, /"no-emoji"/],
    [{ rules: { "no-emoji": "fatal" } }, /fatal/],
    [{ rules: { "max-color-ramps": { max: 1.5 } } }, /whole number/],
    [{ profile: "width = " }, /host\.toml/],
    [{ profile: 'css = ["gone.css"]' }, /gone\.css/],
    [{ catalogs: ["shop.json"] }, /pass the catalog itself/],
    [{ catalogs: [{}] }, /no A2UI catalog/],
  ]) {
    test(`${JSON.stringify(options)} is refused`, () => assert.rejects(createLinter(options), message));
  }

  test("a bad argument is refused", () => {
    assert.throws(() => linter.lint(Buffer.from(flow)), /must be a string/);
    assert.throws(() => linter.lint(flow, "a.svg"), /must be an object/);
    assert.throws(() => linter.fix(flow, { unsafeFixes: true }), /unknown option "unsafeFixes"/);
    assert.throws(() => linter.guide("diagrams"), /"diagram"/);
  });

  test("more linters than stay open each keep their own", async () => {
    const widths = Array.from({ length: 40 }, (_, i) => 400 + i);
    const linters = await Promise.all(widths.map((width) => createLinter({ width, select: ["too-wide"] })));
    widths.forEach((width, i) =>
      assert.match(
        linters[i].lint('<div style="width:900px;border:1px solid">Total</div>').feedback,
        new RegExp(`there are ${width}`),
      ),
    );
  });
});

test("a call's verdict is about its fixed code, and has its title", () => {
  const verdict = (code) => {
    const input = JSON.stringify({ title: "sum", widget_code: code });
    const [{ title, status, errors }] = linter.fixCall("show_widget", input).checked;
    return [title, status, errors];
  };
  assert.deepEqual(verdict("<p>a<!-- b --></p>"), ["sum", "clean", 0]);
  assert.deepEqual(verdict('<button onclick="go()">Go<!-- b --></button>'), ["sum", "broken", 1]);
});

test("text that was not checked throws, with what the rest gave", () => {
  const fence = (code) => `\`\`\`show-widget\n${JSON.stringify({ widget_code: code })}\n\`\`\`\n`;
  assert.throws(
    () => linter.lint(fence("<div>".repeat(600)) + fence("<p>a<!-- b --></p>")),
    (error) => {
      assert.ok(error instanceof LintError);
      assert.match(error.message, /512/);
      assert.deepEqual(rulesOf(error.result), ["no-comment"]);
      assert.deepEqual(
        error.result.checked.map((widget) => widget.status),
        ["unchecked", "off-guideline"],
      );
      return true;
    },
  );
});

describe("a stream", () => {
  const text = `<p>😀😀<!-- 😀 --></p>\n${read("widgets/bad/pricing-card.html")}`;
  const whole = linter.lint(text).findings;
  const keys = (findings) => findings.map((f) => `${f.line}:${f.column} ${f.rule} ${f.message}`).sort();

  for (const size of [1, 7, 500]) {
    test(`in pieces of ${size} gives each finding once, and some early`, () => {
      const stream = linter.stream();
      const early = text.match(new RegExp(`[^]{1,${size}}`, "g")).flatMap(stream.write);
      const last = stream.end();
      assert.deepEqual(keys([...early, ...last.findings]), keys(whole));
      assert.deepEqual([last.widgets, last.checked], [1, undefined]);
      assert.ok(early.length > 0 && last.findings.some((finding) => finding.fix));
      for (const finding of last.findings) assert.ok(whole.some((other) => isDeepStrictEqual(other, finding)));
      assert.throws(() => stream.write("<p>"), /has ended/);
    });
  }

  test("goes on after others have pushed it out of the module", () => {
    const stream = linter.stream();
    assert.equal(stream.write(`<p>${"a ".repeat(400)}<!-- one --></p>`).length, 1);
    assert.deepEqual(stream.write("<p><!-- two --></p>"), []);
    for (let i = 0; i < 600; i++) linter.stream().write("");
    assert.deepEqual(
      stream.flush().map((finding) => finding.column),
      [823],
    );
    assert.deepEqual(stream.end().findings, []);
  });

  test("checks a small piece once it has waited", () => {
    const stream = linter.stream();
    stream.write(`<p>${"a ".repeat(400)}</p>`);
    assert.deepEqual(stream.write("<p><!-- late --></p>"), []);
    now += 60_000;
    assert.deepEqual(rulesOf({ findings: stream.write("<p>") }), ["no-comment"]);
  });

  test("throws once its text is refused", () => assert.throws(() => linter.stream().write("<p>\0\0\0\0</p>"), /NUL/));
});

test("a model's braces are no template: lint, fix and fixCall give the command's verdict", async () => {
  const code = '<p>Hello {{name}}</p>\n<button onclick="go()">Go</button>';
  const { findings, checked } = await expected({ method: "lint", text: code, flags: ["--host=claude"], options: {} });
  const verdict = (result) => [result.checked[0].status, ...result.findings.map((f) => `${f.line}:${f.column} ${f.rule}`)];
  assert.ok(rulesOf({ findings }).includes("undefined-name"));
  const call = linter.fixCall("show_widget", JSON.stringify({ widget_code: code }));
  for (const result of [linter.lint(code), linter.lint(code, { name: "a.html" }), linter.fix(code), call]) {
    assert.deepEqual(verdict(result), verdict({ findings, checked }));
  }
  assert.equal(call.fails, true);
});
