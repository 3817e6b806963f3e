import { LintError } from "../error.js";
import type { Linter } from "../types.js";

/** A widget call whose arguments are still arriving. */
export class PartialCall {
  #input = "";
  #last = { length: 0, time: 0 };

  constructor(
    readonly linter: Linter,
    readonly toolName: string,
  ) {}

  /** Adds a piece, and returns whether a preview is due. Each reads the whole input, so they are spaced like a stream's checks. */
  add(piece: string): boolean {
    const [length, time] = [(this.#input += piece).length, performance.now()];
    const due = piece !== "" && (length >= this.#last.length * 1.125 || time >= this.#last.time + 200);
    if (due) this.#last = { length, time };
    return due;
  }

  /** The arguments so far, fixed. There are none if they cannot be checked. */
  fixed(): string | undefined {
    const head = `{"name":${JSON.stringify(this.toolName)},"input":`;
    try {
      return this.linter.fix(head + this.#input, { name: "call.json", partial: true }).code.slice(head.length);
    } catch (error) {
      if (!(error instanceof LintError)) throw error;
      return undefined;
    }
  }
}
