import type { HostName } from "./hosts.js";

export type { HostName };
export type Module = "diagram" | "illustration" | "chart" | "interactive" | "mockup" | "art";
export type Severity = "error" | "warning";
/** The lowest kind of finding that fails a call. `broken` stands for the errors that a reader sees. */
export type FailOn = "broken" | Severity;

/** A rule's severity, or that and its own options, as in `.widgetlint.toml`. */
export type RuleSetting =
  Severity | "off" | { severity?: Severity | "off"; [option: string]: string | number | boolean | undefined };

/** A rule of your own, as `[[custom]]` in `.widgetlint.toml`. A pattern is a string such as `"/click here/i"`, in RE2's syntax. */
export interface CustomRule {
  id: string;
  message: string;
  hint?: string;
  /** The default is `"error"`. */
  severity?: Severity | "off";
  /** The default is `"guideline"`. */
  impact?: "broken" | "guideline";
  /** A CSS selector, which may use `:node`, `:container`, `:arrow` and `:label`. With no other test, each match is a finding. */
  select?: string;
  /** The CSS property that `allow` and `deny` test. Their entries are values as written, patterns, or `"hue:NAME"`. */
  property?: string;
  allow?: readonly string[];
  deny?: readonly string[];
  /** A pattern that a match's text must not hold. */
  text?: string;
  /** The most matches that a widget may have. */
  max?: number;
  /** A line for `guide`. */
  advice?: string;
  /** A widget that the rule must report, or `createLinter` fails. */
  bad?: string;
  /** A widget that it must leave alone. */
  good?: string;
}

export interface LinterOptions {
  /** A built-in host. Give at most one of `host`, `css` and `profile`. */
  host?: HostName | (string & {});
  /** The text of your app's stylesheet. */
  css?: string;
  /** The text of a TOML profile. */
  profile?: string;
  /** The text of the files that `profile` or `css` refers to, by relative path. */
  files?: Record<string, string>;
  /** The kind of widget, for its exceptions. */
  module?: Module;
  /** The width of the widget's column, in px. With several, a widget and its fixes must hold at each. */
  width?: number | readonly number[];
  /** Run exactly these rules. */
  select?: readonly string[];
  /** Do not run these rules. */
  ignore?: readonly string[];
  rules?: Record<string, RuleSetting>;
  /** Your own rules, besides those of the profile. */
  custom?: readonly CustomRule[];
  /** Your own widget tools: the name of each, and the argument that holds its code. */
  tools?: readonly { name: string; code: string }[];
  /** A2UI catalogs, as objects or JSON text. `"basic"` and `"basic@1.0"` name the built-in one. */
  catalogs?: readonly (object | string)[];
  /** With `false`, named text counts as a person's file, which may silence rules. The default is `true`. */
  modelOutput?: boolean;
  /** Where the module comes from, if your bundler does not carry it along. Only the first linter's is used. */
  wasm?: WebAssembly.Module | URL | string;
}

export interface StreamOptions {
  /** A file name for the findings. Its extension tells the format, which is otherwise told by the content. */
  name?: string;
}

export interface LintOptions extends StreamOptions {
  /** The text is unfinished: report and fix only what no continuation can cure or undo. */
  partial?: boolean;
}

export interface FixOptions extends LintOptions {
  /** Also apply the fixes that take judgement. */
  unsafe?: boolean;
}

export interface CallOptions {
  /** Also apply the fixes that take judgement. */
  unsafe?: boolean;
  /** The default is `"error"`. */
  failOn?: FailOn;
}

/** Replaces `text.slice(start, end)`. */
export interface Edit {
  start: number;
  end: number;
  text: string;
}

/** Lines and columns count from 1, columns in code points. The end is exclusive. */
export interface Finding {
  rule: string;
  severity: Severity;
  impact: "broken" | "guideline";
  message: string;
  hint: string;
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  related?: { message: string; line: number; column: number }[];
  /** Fixing may end the finding. `edits` is empty unless they do no harm when applied alone. */
  fix?: { safe: boolean; edits: Edit[] };
  /** Why it has no fix, if it could have had one. */
  withheld?: string;
  /** The widget's title. */
  widget?: string;
  surfaceId?: string;
  /** A JSON pointer into an A2UI message's payload. */
  path?: string;
}

/** The verdict on one widget. A text's A2UI messages count as one. */
export interface CheckedWidget {
  file: string;
  /** Where it starts. */
  line: number;
  title?: string;
  /** The model that wrote it, if a transcript names that. */
  model?: string;
  callId?: string;
  /** `unchecked` is only seen in a `LintError`'s result. */
  status: "broken" | "off-guideline" | "unchecked" | "clean";
  errors: number;
  warnings: number;
  /** The checks that something in this widget switched off. It is missing if there is none. */
  skipped?: { rules: string[]; reason: string }[];
}

export interface LintResult {
  findings: Finding[];
  /** An entry for each widget, clean ones too. */
  checked: CheckedWidget[];
  /** How many widgets the text holds. With 0, nothing was checked. */
  widgets: number;
  /** The findings as a message for the model, in under 2,000 tokens. */
  feedback: string;
}

/** The findings are those that are left, at their places in `code`. */
export interface FixResult extends LintResult {
  code: string;
  /** How many findings the fixes ended. */
  fixed: number;
}

/** The findings are those that are left, at their places in the widget's code. They have no `fix`. */
export interface CallResult extends LintResult {
  /** The call's arguments as JSON, fixed. */
  input: string;
  fixed: number;
  /** Whether a finding that is left reaches `failOn`. */
  fails: boolean;
}

/** Takes text as it arrives, and gives each finding once, as soon as no continuation can cure it. */
export interface LintStream {
  /** Adds a piece, and returns the new findings if a check was due. */
  write(piece: string): Finding[];
  /** Checks at once, as when the source stalls. */
  flush(): Finding[];
  /** Ends the text. The result has the findings that were not yet given. */
  end(): Omit<LintResult, "checked">;
}

/** Its methods are synchronous, and need no `this`. They throw a `LintError` for text that could not be checked. */
export interface Linter {
  /** Lints a widget, a reply, a tool call, a transcript or A2UI messages. */
  lint(text: string, options?: LintOptions): LintResult;
  /** Applies the safe fixes, and keeps all else as it is. */
  fix(text: string, options?: FixOptions): FixResult;
  /** Fixes a tool call, given its arguments as JSON. Returns `undefined` if the tool is no widget tool. */
  fixCall(toolName: string, input: string, options?: CallOptions): CallResult | undefined;
  /** Whether a tool is a built-in widget tool, or one of the option `tools` or of the profile. */
  isWidgetTool(toolName: string): boolean;
  stream(options?: StreamOptions): LintStream;
  /** The guideline that this linter enforces, as a prompt: its core, and the parts for some modules. */
  guide(...modules: Module[]): string;
  /** The vocabulary of the A2UI catalogs, as a prompt. */
  catalogGuide(): string;
  /** The CSS that the host should put into a widget's frame, with all themes. */
  stylesheet(): string;
}
