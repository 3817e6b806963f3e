import type { LintError } from "../error.js";
import type { CallOptions, CallResult } from "../types.js";

export interface WidgetEvent {
  toolCallId: string;
  toolName: string;
  /** The fixed input and the findings that are left. It is missing if the widget could not be checked. */
  result?: CallResult;
  /** Why it could not be checked. */
  error?: LintError;
  /** The model has answered again in its place, and your app will not see it. */
  sentBack: boolean;
  /** It was not run, because of `onFail: "block"`. */
  blocked: boolean;
  /** Why the model's next answer could not take its place, such as a rate limit. */
  retryError?: unknown;
}

export interface WidgetPreview {
  toolCallId: string;
  toolName: string;
  /** The call's arguments so far, as JSON that may be unfinished, with the fixes that no continuation can undo. */
  input: string;
}

export interface BrowserOptions {
  /** The path of the `widgetlint` command, if it is not on `PATH`. */
  command?: string;
  /** A `node_modules` folder, as `--libraries`. With one, nothing is downloaded. */
  libraries?: string;
}

export interface MiddlewareOptions extends CallOptions {
  /** Also run each widget in a browser, through the `widgetlint` command. It needs Node. */
  browser?: boolean | BrowserOptions;
  /** How often a step may go back to the model. The default is 2. */
  retries?: number;
  /** What becomes of a call that still fails, or could not be checked. The default, `"pass"`, runs it. */
  onFail?: "pass" | "block";
  /** Is told of each widget call, once its fate is known. */
  onWidget?: (event: WidgetEvent) => void;
  /** Is given each widget call while it streams, in every attempt. */
  onPreview?: (preview: WidgetPreview) => void;
}
