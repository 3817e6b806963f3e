// The SDK's types. They are derived from the installed one, whose own names for them change with each major version.

import type { LanguageModelMiddleware } from "ai";

type Wrapped = Parameters<NonNullable<LanguageModelMiddleware["wrapGenerate"]>>[0];
export type Params = Wrapped["params"];
export type Generated = Awaited<ReturnType<Wrapped["doGenerate"]>>;
export type Content = Generated["content"][number];
export type Usage = Generated["usage"];
export type ToolCall = Extract<Content, { type: "tool-call" }>;
export type Part = Awaited<ReturnType<Wrapped["doStream"]>>["stream"] extends ReadableStream<infer P> ? P : never;
export type Metadata = NonNullable<Content["providerMetadata"]>;
export type Message = Params["prompt"][number];
export type AssistantPart = Extract<Message, { role: "assistant" }>["content"][number];

export const isClientCall = <P extends Content | Part | AssistantPart>(part: P): part is Extract<P, { type: "tool-call" }> =>
  part.type === "tool-call" && !part.providerExecuted;
