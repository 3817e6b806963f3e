import type { WidgetEvent } from "./options.js";
import { isClientCall } from "./sdk.js";
import type { AssistantPart, Content, Generated, Message } from "./sdk.js";

const rejected = "The widget was not shown. Call the tool again with these faults fixed.\n";
const skipped = "This call was not run, since a widget in the same turn has faults. Make it again.";

/** One answer of the model. */
export class Attempt {
  content: Content[] = [];
  finishReason: Generated["finishReason"] | undefined;
  /** What the provider threw, or sent as an error. */
  error: unknown;
  /** The verdict on each widget call, by its id. */
  readonly checks = new Map<string, Pick<WidgetEvent, "result" | "error">>();

  /** @param index How many attempts of the step came before it. */
  constructor(readonly index: number) {}

  get calls() {
    return this.content.filter(isClientCall);
  }

  /** Why the answer is not complete, if it is not. */
  get failure(): unknown {
    const reason = this.finishReason?.unified;
    if (this.error !== undefined || reason === "stop" || reason === "tool-calls") return this.error;
    return new Error(`the model's answer ended early: ${reason ?? "its stream broke off"}`);
  }

  /** An answer that was cut off would be cut off again, and one that waits for an approval or a provider's tool cannot go on. */
  get canGoBack(): boolean {
    const answered = new Set(this.content.flatMap((part) => (part.type === "tool-result" ? part.toolCallId : [])));
    const waits = (part: Content) =>
      part.type === "tool-approval-request" ||
      (part.type === "tool-call" && part.providerExecuted && !answered.has(part.toolCallId));
    return this.failure === undefined && !this.content.some(waits);
  }

  get fails(): boolean {
    return [...this.checks.values()].some((check) => check.result?.fails);
  }

  /** The answer, and the findings as the results of its calls. */
  asMessages(): Message[] {
    const results = this.calls.map(({ toolCallId, toolName }) => {
      const result = this.checks.get(toolCallId)?.result;
      const output = { type: "error-text", value: result?.fails ? rejected + result.feedback : skipped } as const;
      return { type: "tool-result", toolCallId, toolName, output } as const;
    });
    return [
      { role: "assistant", content: this.content.flatMap(asPrompt) },
      { role: "tool", content: results },
    ];
  }
}

/** Turns a part of an answer into a part of the next prompt, with the signatures that providers want back. */
function asPrompt(part: Content): AssistantPart[] {
  const providerOptions = part.providerMetadata;
  switch (part.type) {
    case "text":
      return part.text === "" ? [] : [{ type: "text", text: part.text, providerOptions }];
    case "reasoning":
      return [{ type: "reasoning", text: part.text, providerOptions }];
    case "tool-call": {
      const { type, toolCallId, toolName, providerExecuted } = part;
      return [{ type, toolCallId, toolName, providerExecuted, input: parseInput(part.input), providerOptions }];
    }
    case "tool-result": {
      const { type, toolCallId, toolName } = part;
      return [
        {
          type,
          toolCallId,
          toolName,
          output: { type: part.isError ? "error-json" : "json", value: part.result },
          providerOptions,
        },
      ];
    }
    default:
      // From version 7 of the SDK, a provider's own parts have a kind. A compaction is one.
      return "kind" in part ? [{ type: part.type, kind: part.kind, providerOptions } as unknown as AssistantPart] : [];
  }
}

function parseInput(input: string): unknown {
  try {
    return JSON.parse(input);
  } catch {
    return {}; // providers refuse anything but an object, and the feedback quotes the fault
  }
}
