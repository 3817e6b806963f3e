import type { Linter } from "./types.js";

/** Each linter's options as Go takes them, so that the command can be given the same. */
export const settings = new WeakMap<Linter, string>();
