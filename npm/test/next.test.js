// The package in the routes of a Next.js app, built for production by each of its bundlers.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { execute, project, root } from "./installed.js";

process.env.NEXT_TELEMETRY_DISABLED = "1";
const app = mkdtempSync(join(tmpdir(), "widgetlint-next-"));
const next = join(app, "node_modules/next/dist/bin/next");

async function run(program, ...args) {
  const { status, stdout, stderr } = await execute(program, args, { cwd: app });
  assert.equal(status, 0, stdout + stderr);
}

async function addressOf(server) {
  for await (const line of createInterface(server.stdout)) {
    const address = line.match(/http:\/\/127\.0\.0\.1:\d+/);
    if (address) return address[0];
  }
  assert.fail("the server ended");
}

before(async () => {
  cpSync(join(root, "npm/test/next"), app, { recursive: true });
  await run("npm", "ci", "--ignore-scripts", "--loglevel=error");
  cpSync(join(project, "node_modules/widgetlint"), join(app, "node_modules/widgetlint"), { recursive: true });
});
after(() => rmSync(app, { recursive: true, force: true }));

for (const bundler of ["webpack", "turbopack"]) {
  test(`Next.js with ${bundler}: a Node route and an edge route`, async (t) => {
    await run(process.execPath, next, "build", `--${bundler}`);
    const flags = ["--hostname", "127.0.0.1", "--port", "0"];
    const server = spawn(process.execPath, [next, "start", ...flags], { cwd: app, stdio: ["ignore", "pipe", 2] });
    t.after(() => server.kill("SIGKILL"));
    const address = await addressOf(server);
    for (const [route, runtime] of Object.entries({ node: "nodejs", edge: "edge" })) {
      const response = await fetch(`${address}/${route}`, { method: "POST" });
      assert.equal(await response.text(), JSON.stringify({ runtime, code: "<p>Total</p>" }));
    }
  });
}
