// A middleware for the Vercel AI SDK. Only the SDK's types are imported, so it runs without it.

import type { LanguageModelMiddleware } from "ai";
import { expectOptions } from "../check.js";
import type { Linter } from "../types.js";
import { commandFor } from "./command.js";
import { generateStep } from "./generate.js";
import { mendHistory } from "./history.js";
import type { MiddlewareOptions } from "./options.js";
import type { Params } from "./sdk.js";
import { Step } from "./step.js";
import { streamStep } from "./stream.js";

export type { BrowserOptions, MiddlewareOptions, WidgetEvent, WidgetPreview } from "./options.js";

/** Fixes each widget call before the app sees it. If a fault is left, the model gets the findings and answers again. */
export function widgetMiddleware(linter: Linter, options: MiddlewareOptions = {}): LanguageModelMiddleware {
  if (typeof linter?.fixCall !== "function") throw new TypeError("widgetMiddleware takes a linter: await createLinter()");
  expectOptions(options, "unsafe", "failOn", "retries", "onFail", "browser", "onWidget", "onPreview");
  const { retries = 0, onFail = "pass", unsafe, failOn, browser } = options;
  if (onFail !== "pass" && onFail !== "block") throw new RangeError(`onFail is "${onFail}": it must be "pass" or "block"`);
  if (!Number.isInteger(retries) || retries < 0) {
    throw new RangeError(`retries is ${retries}: it must be a whole number, 0 or more`);
  }
  linter.fixCall("show_widget", "{}", { unsafe, failOn }); // a bad option fails now, not after a model has been paid for
  const command = browser ? commandFor(linter, browser === true ? {} : browser) : undefined;
  const offersWidgets = (params: Params) => params.tools?.some((tool) => linter.isWidgetTool(tool.name));

  return {
    specificationVersion: "v3",

    transformParams: async ({ params }) => ({ ...params, prompt: mendHistory(params.prompt) }),

    async wrapGenerate({ doGenerate, params, model }) {
      const answer = await doGenerate();
      if (!offersWidgets(params)) return answer;
      return generateStep(new Step(linter, options, params, command), answer, (again) => model.doGenerate(again));
    },

    async wrapStream({ doStream, params, model }) {
      const answer = await doStream();
      if (!offersWidgets(params)) return answer;
      return {
        ...answer,
        stream: streamStep(new Step(linter, options, params, command), answer.stream, (again) => model.doStream(again)),
      };
    },
  };
}
