// The types, as a user meets them.

import { type LanguageModel, wrapLanguageModel } from "ai";
import { createLinter, type Finding, LintError } from "widgetlint";
import { widgetMiddleware } from "widgetlint/ai";

const linter = await createLinter({ host: "claude", rules: { "no-emoji": "off", "max-color-ramps": { max: 3 } } });
export const findings: Finding[] = linter.lint("<div></div>").findings;
export const skipped: string[] | undefined = linter.lint("<div></div>").checked[0]?.skipped?.[0]?.rules;
export const code: string = linter.fix("<div></div>", { unsafe: true }).code;
export const left = (error: unknown) => error instanceof LintError && error.result?.findings;

// @ts-expect-error: there is no such module
linter.guide("diagrams");

export function wrap(model: Parameters<typeof wrapLanguageModel>[0]["model"]): LanguageModel {
  return wrapLanguageModel({ model, middleware: widgetMiddleware(linter, { failOn: "broken", onFail: "block" }) });
}
