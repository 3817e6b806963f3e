// The check in a browser, by a `widgetlint` process that is kept running. internal/app/jsapi/serve.go is the other side.

import type { ChildProcessWithoutNullStreams } from "node:child_process";
import type { Socket } from "node:net";
import { expectOptions } from "../check.js";
import { LintError } from "../error.js";
import type { Response } from "../protocol.js";
import { settings } from "../settings.js";
import type { FailOn, Linter } from "../types.js";
import type { BrowserOptions } from "./options.js";

type Answer = Pick<Response, "report" | "feedback" | "fails"> & { id: number; error?: string };

/** After this long without a call, the command and its browser end. The next call starts them again. */
const idleMilliseconds = 10 * 60_000;

/** An app may make a middleware for each request, so those with the same options share a command. */
const commands = new Map<string, Command>();

/** Returns the command for a linter, and starts it. Throws if it cannot run widgets here. */
export function commandFor(linter: Linter, options: BrowserOptions): Command {
  const { command = "widgetlint", libraries } = expectOptions(options, "command", "libraries");
  const args = ["serve-calls", ...(libraries === undefined ? [] : ["--libraries", libraries])];
  const given = settings.get(linter);
  if (given === undefined) throw new TypeError("browser takes the very linter that createLinter gave");
  const key = JSON.stringify([command, args, given]);
  if (!commands.has(key)) commands.set(key, new Command(command, args, given));
  return commands.get(key)!;
}

/** Not imported, or a bundle for the edge would need it. */
function childProcess() {
  const module = globalThis.process?.getBuiltinModule?.("node:child_process");
  if (!module) throw new Error("browser needs Node 20.16, 22.3 or later, since it starts the widgetlint command");
  return module;
}

export class Command {
  #child: ChildProcessWithoutNullStreams | undefined;
  #idle: NodeJS.Timeout | undefined;
  #lastId = 0;
  readonly #waiting = new Map<number, (answer: Answer) => void>();

  constructor(
    readonly program: string,
    readonly args: string[],
    readonly options: string,
  ) {
    const trial = childProcess().spawnSync(program, args, { input: options, encoding: "utf8", timeout: 30_000 });
    if (trial.status !== 0) {
      throw new Error(
        `browser needs the widgetlint command, and ${program} failed: ${trial.stderr?.trim() || trial.error?.message}\n` +
          "Run `go install ./cmd/widgetlint` in the clone that this package was built in, and put it on PATH " +
          "or name it as browser: { command }.",
      );
    }
    // The browser starts while the model writes. Nothing waits for this answer.
    this.#send({ id: 0, name: "show_widget", input: '{"widget_code":"<p>a</p>"}', failOn: "error" });
    this.#rest();
  }

  /** Checks a call whose fixes have been applied. */
  async check(name: string, input: string, failOn: FailOn): Promise<Answer> {
    const id = ++this.#lastId;
    const answer = await new Promise<Answer>((resolve) => {
      this.#waiting.set(id, resolve);
      this.#send({ id, name, input, failOn });
    });
    this.#waiting.delete(id);
    if (this.#waiting.size === 0) this.#rest();
    if (answer.error !== undefined) throw new LintError(answer.error);
    return answer;
  }

  #send(call: { id: number; name: string; input: string; failOn: FailOn }): void {
    clearTimeout(this.#idle);
    (this.#child ??= this.#start()).stdin.write(`${JSON.stringify(call)}\n`);
    this.#keepNodeAlive(true);
  }

  #rest(): void {
    this.#keepNodeAlive(false); // when Node exits, the command's input ends, and so does it
    this.#idle = setTimeout(() => {
      this.#child?.stdin.end();
      this.#child = undefined;
    }, idleMilliseconds).unref();
  }

  #keepNodeAlive(alive: boolean): void {
    const child = this.#child;
    for (const handle of child ? [child, ...(child.stdio as unknown as Socket[])] : []) handle[alive ? "ref" : "unref"]();
  }

  #start(): ChildProcessWithoutNullStreams {
    const child = childProcess().spawn(this.program, this.args);
    let unread = "";
    let lastWords = "";
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      const lines = (unread + text).split("\n");
      unread = lines.pop()!;
      for (const answer of lines.map((line) => JSON.parse(line) as Answer)) this.#waiting.get(answer.id)?.(answer);
    });
    child.stderr.setEncoding("utf8").on("data", (text: string) => (lastWords ||= text.slice(0, 500).trim()));
    child.on("error", (error) => (lastWords ||= error.message));
    child.stdin.on("error", () => {}).write(`${this.options}\n`); // "close" follows
    child.on("close", (code, signal) => {
      if (this.#child !== child) return;
      this.#child = undefined;
      const error = `not checked in the browser: the widgetlint command ended with ${lastWords || signal || code}`;
      for (const [id, resolve] of this.#waiting) resolve({ id, error, report: "", feedback: "", fails: false });
    });
    return child;
  }
}
