import { Attempt } from "./attempt.js";
import { isClientCall } from "./sdk.js";
import type { Content, Generated, Params } from "./sdk.js";
import type { Step } from "./step.js";

/** Returns a step's accepted answer, after what the provider did in earlier attempts, such as a search. */
export async function generateStep(
  step: Step<Attempt>,
  first: Generated,
  ask: (params: Params) => PromiseLike<Generated>,
): Promise<Generated> {
  const answers: (Generated | undefined)[] = [];
  let attempt: Attempt;
  do {
    attempt = new Attempt(answers.length);
    let answer: Generated | undefined;
    try {
      answer = attempt.index === 0 ? first : await ask(step.params);
      attempt.finishReason = answer.finishReason;
      step.spend(answer.usage);
    } catch (error) {
      attempt.error = error;
    }
    answers.push(answer);
    for (const part of answer?.content ?? []) attempt.content.push(step.take(attempt, part));
  } while (await step.settle(attempt));

  const { index, content } = step.accepted;
  const byProvider = (part: Content) => !isClientCall(part) && part.type !== "text" && part.type !== "reasoning";
  const earlier = step.attempts.slice(0, index).flatMap((replaced) => replaced.content.filter(byProvider));
  return { ...answers[index]!, content: [...earlier, ...content.map((part) => step.release(part))], usage: step.usage! };
}
