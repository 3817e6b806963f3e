import { Attempt } from "./attempt.js";
import { marked } from "./history.js";
import { PartialCall } from "./preview.js";
import { isClientCall } from "./sdk.js";
import type { Content, Part } from "./sdk.js";
import type { Step } from "./step.js";

type PartOf<Type> = Extract<Part, { type: Type }>;
type BlockPart = PartOf<`${"text" | "reasoning"}-${"start" | "delta" | "end"}`>;
type Block = Extract<Content, { type: "text" | "reasoning" }>;

const isBlockPart = (part: Part): part is BlockPart => /^(text|reasoning)-(start|delta|end)$/.test(part.type);
const isInputPart = (part: Part): part is PartOf<`tool-input-${string}`> => part.type.startsWith("tool-input-");
const typeOf = (part: BlockPart) => (part.type.startsWith("text") ? "text" : "reasoning");
const keyOf = (part: BlockPart) => `${typeOf(part)} ${part.id}`;

/** An attempt that streams. Whatever would have to be taken back if it is replaced waits for the end of the step. */
export class StreamedAttempt extends Attempt {
  #finish: PartOf<"finish"> | undefined;
  #response: PartOf<"response-metadata"> | undefined;
  readonly #blocks = new Map<string, Block>();
  /** How many blocks have had each of the provider's ids. */
  readonly #uses = new Map<string, number>();
  /** The ends of the blocks that the app has seen start, and not end. */
  readonly #ends = new Map<string, PartOf<"text-end" | "reasoning-end">>();
  /** All parts from the first call on, so that their order is kept. */
  readonly #held: Part[] = [];
  /** The calls that the app would run. One of a widget tool has its input so far. */
  readonly #started = new Map<string, PartialCall | undefined>();

  constructor(readonly step: Step<StreamedAttempt>) {
    super(step.attempts.length);
  }

  /** Returns the part for the app, if that gets it now. */
  add(given: Part): Part | undefined {
    const part = this.step.take(this, isBlockPart(given) ? this.#withUniqueId(given) : given);
    this.#record(part);
    this.#preview(part);
    if (part.type === "finish" || (this.index > 0 && (part.type === "stream-start" || part.type === "error"))) return undefined;
    if (this.#held.length > 0 || this.#startsHolding(part)) return void this.#held.push(part);
    if (!isBlockPart(part)) return part;

    const key = keyOf(part);
    if (part.type === "text-start" || part.type === "reasoning-start") {
      this.#ends.set(key, { type: `${typeOf(part)}-end`, id: part.id });
    } else if (part.type === "text-end" || part.type === "reasoning-end") {
      // Its end is the last chance to take a block's signature away.
      const signed = this.step.retries > 0 && this.step.reasoned && this.#blocks.get(key)?.providerMetadata;
      if (signed) return void this.#ends.set(key, part);
      this.#ends.delete(key);
    }
    return part;
  }

  /** Providers use an id again once its block has ended, but for the app that block may still be open. */
  #withUniqueId(part: BlockPart): BlockPart {
    const uses = (this.#uses.get(keyOf(part)) ?? 0) + (part.type.endsWith("-start") ? 1 : 0);
    this.#uses.set(keyOf(part), uses);
    return this.index === 0 && uses <= 1 ? part : { ...part, id: `${part.id}-${this.index}-${uses}` };
  }

  #startsHolding(part: Part): boolean {
    if (this.index > 0) return part.type.startsWith("tool-"); // a retry may break off within a provider's call too
    return this.#ofClientCall(part) && (this.step.retries > 0 || this.step.options.onFail === "block");
  }

  #ofClientCall(part: Part): boolean {
    return isClientCall(part) || (isInputPart(part) && this.#started.has(part.id));
  }

  /** Gathers what a call without streaming would have returned. */
  #record(part: Part): void {
    if (isBlockPart(part)) {
      const block = this.#blocks.get(keyOf(part)) ?? ({ type: typeOf(part), text: "" } as Block);
      if (!this.#blocks.has(keyOf(part))) this.content.push(block);
      this.#blocks.set(keyOf(part), block);
      block.text += "delta" in part ? part.delta : "";
      block.providerMetadata = part.providerMetadata ?? block.providerMetadata;
    } else if (part.type === "tool-input-start" && !part.providerExecuted) {
      const { linter } = this.step;
      this.#started.set(part.id, linter.isWidgetTool(part.toolName) ? new PartialCall(linter, part.toolName) : undefined);
    } else if (part.type === "finish") {
      [this.#finish, this.finishReason] = [part, part.finishReason];
      this.step.spend(part.usage);
    } else if (part.type === "response-metadata") {
      this.#response = part;
    } else if (part.type === "error") {
      this.error ??= part.error;
    } else if (["tool-call", "tool-result", "tool-approval-request", "custom"].includes(part.type)) {
      this.content.push(part as Content);
    }
  }

  #preview(part: Part): void {
    if (!isInputPart(part)) return;
    const { onPreview } = this.step.options;
    const call = this.#started.get(part.id);
    const due = part.type === "tool-input-delta" ? call?.add(part.delta) : part.type === "tool-input-end";
    if (!call || !due || !onPreview) return;
    const input = call.fixed();
    if (input) onPreview({ toolCallId: part.id, toolName: call.toolName, input });
  }

  /** The rest of an attempt that is not accepted: its open blocks end unsigned, and what the provider did is kept. */
  *discard(): Generator<Part> {
    for (const end of this.#ends.values()) {
      yield this.step.reasoned ? { ...end, providerMetadata: marked(undefined, { attempt: this.index }) } : end;
    }
    if (this.failure === undefined) yield* this.#held.filter((part) => !isBlockPart(part) && !this.#ofClientCall(part));
  }

  /** The rest of the accepted attempt. */
  *accept(): Generator<Part> {
    const endsLater = new Set(this.#held.filter(isBlockPart).map(keyOf));
    for (const [key, end] of this.#ends) if (!endsLater.has(key)) yield end;
    // A call's pieces spell what the model wrote. The app must not draw that, so the fixed input takes their place.
    const replaced = new Set<string>();
    for (const part of this.#held) {
      if (part.type !== "tool-input-delta" || !this.#started.get(part.id)) {
        yield this.step.release(part);
      } else if (!replaced.has(part.id)) {
        replaced.add(part.id);
        const delta = this.#fixedInput(part.id);
        if (delta) yield { ...part, delta };
      }
    }
    if (this.#response && this !== this.step.attempts.at(-1)) yield this.#response;
    if (this.#finish) yield { ...this.#finish, usage: this.step.usage! };
  }

  #fixedInput(id: string): string | undefined {
    const call = this.calls.find(({ toolCallId }) => toolCallId === id);
    if (this.step.options.onFail === "block" && (!call || this.step.release(call) !== call)) return undefined;
    return call && this.failure === undefined ? call.input : (this.#started.get(id)?.fixed() ?? call?.input);
  }
}
