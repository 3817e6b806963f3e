import { LintError } from "../error.js";
import { resultOf } from "../result.js";
import type { Linter } from "../types.js";
import type { Attempt } from "./attempt.js";
import type { Command } from "./command.js";
import { marked } from "./history.js";
import type { MiddlewareOptions } from "./options.js";
import { isClientCall } from "./sdk.js";
import type { Content, Params, Part, ToolCall, Usage } from "./sdk.js";

/** One step of the SDK's loop, which may take several attempts of the model. */
export class Step<A extends Attempt> {
  readonly attempts: A[] = [];
  /** The attempt whose calls the app gets: the first, until a complete one replaces it. */
  accepted!: A;
  /** The tokens of all attempts. */
  usage: Usage | undefined;
  /** The model has shown reasoning, so the provider will mind which attempt a part is from. */
  reasoned = false;
  readonly retries: number;

  constructor(
    readonly linter: Linter,
    readonly options: MiddlewareOptions,
    public params: Params,
    readonly command: Command | undefined,
  ) {
    this.retries = options.retries ?? 2;
  }

  /** Returns a part of an attempt as the app may get it: fixed if it is a widget call, and marked if it is a retry's. */
  take<P extends Content | Part>(attempt: A, part: P): P {
    this.reasoned ||= part.type.startsWith("reasoning");
    if (isClientCall(part)) part = { ...part, input: this.#fix(attempt, part) };
    if (attempt.index === 0 || !this.reasoned || part.type === "finish") return part;
    const metadata = "providerMetadata" in part ? part.providerMetadata : undefined;
    // A block keeps the last metadata that it is sent, so a bare mark on a later piece would wipe out a signature.
    const continues = part.type.endsWith("-delta") || part.type.endsWith("-end");
    return continues && !metadata ? part : { ...part, providerMetadata: marked(metadata, { attempt: attempt.index }) };
  }

  #fix(attempt: A, { toolCallId, toolName, input }: ToolCall): string {
    try {
      const { unsafe, failOn } = this.options;
      const result = this.linter.fixCall(toolName, input, { unsafe, failOn });
      if (result) attempt.checks.set(toolCallId, { result });
      return result?.input ?? input;
    } catch (error) {
      if (!(error instanceof LintError)) throw error;
      attempt.checks.set(toolCallId, { error });
      return input;
    }
  }

  /** Replaces the verdict on a fixed call with the command's, which has run it too. */
  async #run(attempt: A, { toolCallId, toolName }: ToolCall, command: Command): Promise<void> {
    const unrun = attempt.checks.get(toolCallId)?.result;
    if (!unrun) return;
    const { input, fixed, fails } = unrun;
    try {
      const answer = await command.check(toolName, input, this.options.failOn ?? "error");
      attempt.checks.set(toolCallId, { result: resultOf({ ...answer, text: new Uint8Array(), fixed }, "", { input, fixed, fails: answer.fails }) });
    } catch (error) {
      if (!(error instanceof LintError)) throw error;
      if (!fails) attempt.checks.set(toolCallId, { error }); // the faults that are known still go back
    }
  }

  spend(usage: Usage): void {
    const before = this.usage;
    this.usage = before
      ? { inputTokens: sum(before.inputTokens, usage.inputTokens), outputTokens: sum(before.outputTokens, usage.outputTokens) }
      : usage;
  }

  /** Ends an attempt. Returns whether the model must be asked again, with `params`. */
  async settle(attempt: A): Promise<boolean> {
    if (this.command) await Promise.all(attempt.calls.map((call) => this.#run(attempt, call, this.command!)));
    if (this.attempts.push(attempt) > 1) {
      this.params.abortSignal?.throwIfAborted();
      const retryError = attempt.failure;
      this.#report(retryError === undefined ? { sentBack: true } : { sentBack: false, retryError });
      if (retryError !== undefined) return false;
    }
    this.accepted = attempt;
    if (attempt.index < this.retries && attempt.fails && attempt.canGoBack) {
      this.params.abortSignal?.throwIfAborted();
      this.params = { ...this.params, prompt: [...this.params.prompt, ...attempt.asMessages()] };
      return true;
    }
    this.#report({ sentBack: false });
    return false;
  }

  #report(fate: { sentBack: boolean; retryError?: unknown }): void {
    for (const { toolCallId, toolName } of this.accepted.calls) {
      const check = this.accepted.checks.get(toolCallId);
      const blocked = !fate.sentBack && this.#whyBlocked(toolCallId) !== undefined;
      if (check) this.options.onWidget?.({ toolCallId, toolName, ...check, ...fate, blocked });
    }
  }

  #whyBlocked(toolCallId: string): string | undefined {
    if (this.options.onFail !== "block") return undefined;
    const { result, error } = this.accepted.checks.get(toolCallId) ?? {};
    if (error) return `The widget was not shown, since it could not be checked: ${error.message}`;
    return result?.fails ? `The widget was not shown, since it has these faults.\n${result.feedback}` : undefined;
  }

  /**
   * Returns a part of the accepted attempt, blocked if it must be. The SDK runs no call whose input is not JSON, and
   * answers it with a tool error. So the call keeps its place in the turn, and both the app and the model learn of it.
   */
  release<P extends Content | Part>(part: P): P {
    if (!isClientCall(part)) return part;
    const blocked = this.#whyBlocked(part.toolCallId);
    if (blocked === undefined) return part;
    return {
      ...part,
      input: "The widget was blocked by widgetlint",
      providerMetadata: marked(part.providerMetadata, { blocked }),
    };
  }
}

function sum<Counts extends Record<string, number | undefined>>(a: Counts, b: Counts): Counts {
  const keys = Object.keys({ ...a, ...b });
  return Object.fromEntries(keys.map((key) => [key, a[key] === undefined ? b[key] : a[key] + (b[key] ?? 0)])) as Counts;
}
