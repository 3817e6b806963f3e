// The SDK stores a step as one message, though it may have taken several answers of the model. With reasoning, providers
// refuse such a blend: Anthropic wants the signed thinking of one answer, at the message's start, and OpenAI wants each item
// with the reasoning that led to it. What has streamed cannot be taken back, so parts are marked in their metadata, and later
// requests are mended by those marks.

import { isClientCall } from "./sdk.js";
import type { AssistantPart, Message, Metadata, Params } from "./sdk.js";

type Mark = {
  /** The index of the attempt that a part is from. Without one it is 0. */
  attempt?: number;
  /** What the model is told of a call that was blocked. */
  blocked?: string;
};

export const marked = (metadata: Metadata | undefined, mark: Mark): Metadata => ({
  ...metadata,
  widgetlint: { ...metadata?.widgetlint, ...mark },
});

const markOf = (part: AssistantPart): Mark => part.providerOptions?.widgetlint ?? {};

/** Leaves one attempt in each step of a prompt, and gives a blocked call its findings as its result. */
export function mendHistory(prompt: Params["prompt"]): Params["prompt"] {
  const blocked = new Map<string, string>();
  return prompt.map((message): Message => {
    if (message.role === "assistant") {
      const content = acceptedParts(message.content).map((part) => {
        const reason = markOf(part).blocked;
        if (part.type !== "tool-call" || reason === undefined) return part;
        blocked.set(part.toolCallId, reason);
        return { ...part, input: {} };
      });
      return { ...message, content };
    }
    if (message.role !== "tool") return message;
    const content = message.content.map((part) => {
      const value = part.type === "tool-result" && blocked.get(part.toolCallId);
      return value ? { ...part, output: { type: "error-text", value } as const } : part;
    });
    return { ...message, content };
  });
}

/** Only the accepted attempt has calls for the app. If none has, it is the last. */
function acceptedParts(parts: AssistantPart[]): AssistantPart[] {
  const attemptOf = (part: AssistantPart) => markOf(part).attempt ?? 0;
  const call = parts.find(isClientCall);
  const accepted = call ? attemptOf(call) : Math.max(...parts.map(attemptOf));
  // The other attempts come first. What follows is a later step, if the app has stored its steps as one message.
  const end = call ? parts.indexOf(call) : parts.findLastIndex((part) => attemptOf(part) === accepted);
  const dropped = parts.filter((part, i) => i < end && attemptOf(part) !== accepted);
  const kept = parts.filter((part) => !dropped.includes(part));
  return dropped.some((part) => part.type === "tool-result") ? kept.map(withoutCitations) : kept;
}

/** Anthropic's citations point into search results, so they go with those. */
function withoutCitations(part: AssistantPart): AssistantPart {
  const { citations, ...anthropic } = part.providerOptions?.anthropic ?? {};
  return citations ? { ...part, providerOptions: { ...part.providerOptions, anthropic } } : part;
}
