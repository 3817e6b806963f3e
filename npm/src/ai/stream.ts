import type { Params, Part } from "./sdk.js";
import type { Step } from "./step.js";
import { StreamedAttempt } from "./streamed-attempt.js";

/** Returns a step's stream: what each attempt says as it comes, and then the calls of the accepted one. */
export function streamStep(
  step: Step<StreamedAttempt>,
  first: ReadableStream<Part>,
  ask: (params: Params) => PromiseLike<{ stream: ReadableStream<Part> }>,
): ReadableStream<Part> {
  let reader = first.getReader();
  const cancelled = new AbortController();

  /** The provider's parts. A retry that throws only ends, since an earlier attempt can stand. */
  async function* read(attempt: StreamedAttempt): AsyncGenerator<Part> {
    try {
      if (attempt.index > 0) reader = (await ask(step.params)).stream.getReader();
      if (cancelled.signal.aborted) await reader.cancel(cancelled.signal.reason);
      for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
    } catch (error) {
      if (attempt.index === 0) throw error;
      attempt.error = error;
    }
  }

  async function* run(): AsyncGenerator<Part> {
    let attempt: StreamedAttempt;
    do {
      cancelled.signal.throwIfAborted(); // the last may have waited for a browser
      attempt = new StreamedAttempt(step);
      for await (const given of read(attempt)) {
        const part = attempt.add(given);
        if (part) yield part;
      }
      cancelled.signal.throwIfAborted();
    } while (await step.settle(attempt));
    for (const other of step.attempts) if (other !== step.accepted) yield* other.discard();
    yield* step.accepted.accept();
  }

  const parts = run();
  return new ReadableStream<Part>({
    async pull(controller) {
      try {
        const next = await parts.next();
        if (next.done) controller.close();
        else controller.enqueue(next.value);
      } catch (error) {
        reader.cancel(error).catch(() => {}); // it may be the one that failed
        throw error;
      }
    },
    cancel(reason) {
      cancelled.abort(reason);
      return reader.cancel(reason);
    },
  });
}
