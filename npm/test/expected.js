// Jobs for the package, and what the command gives for each.

import { isUtf8 } from "node:buffer";
import { readFileSync, readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, join } from "node:path";
import { command, root } from "./installed.js";

/** Each file is linted as a model's output, fixed in both ways, and linted under its name for the default host. */
export function fileJobs(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => /\.(html?|svg|css|md|jsonl?)$/i.test(name));
  return names.sort().flatMap((name) => {
    const bytes = readFileSync(join(folder, name));
    const job = { label: name, text: bytes.toString(), setup: { host: "claude" }, flags: ["--host", "claude"], options: {} };
    return !isUtf8(bytes)
      ? []
      : [
          { ...job, method: "lint" },
          { ...job, method: "fix" },
          { ...job, method: "fix", options: { unsafe: true } },
          { ...job, method: "lint", setup: { modelOutput: false }, flags: [], options: { name: basename(name) } },
        ];
  });
}

/** Each case is run with its own flags, and fixed if it is about fixes. docs/architecture.md has their format. */
export function caseJobs() {
  const folder = join(root, "testdata/cases");
  return readdirSync(folder).flatMap((file) =>
    `\n${readFileSync(join(folder, file), "utf8")}`
      .split("\n== ")
      .slice(1)
      .map((entry) => {
        const [head, ...lines] = entry.split("\n");
        const [name, ...words] = head.split(" => ")[0].split(/ +/);
        const job = { label: `${file}: ${name}`, text: lines.join("\n") + "\n", setup: { modelOutput: false }, flags: [] };
        job.method = / (fix|unsafe)( |$)/.test(head) ? "fix" : "lint";
        job.options = { name, partial: words.includes("--partial"), ...(/ unsafe( |$)/.test(head) && { unsafe: true }) };
        for (const [, flag, value] of words.join(" ").matchAll(/--(host|module|width|select|ignore|catalog) (\S+)/g)) {
          job.flags.push(`--${flag}`, value);
          if (value.startsWith("testdata/")) (job.setup.files ??= {})[value] = readFileSync(join(root, value), "utf8");
          if (flag === "catalog") (job.setup.catalogs ??= []).push(value);
          else job.setup[flag] = { width: value.split(",").map(Number), select: value.split(","), ignore: value.split(",") }[flag] ?? value;
        }
        return job;
      }),
  );
}

export async function expected({ method, text, flags, options: { name, unsafe, partial } }) {
  const args = [
    ...flags,
    name && `--stdin-filename=${name}`,
    method === "fix" && "--fix",
    unsafe && "--unsafe-fixes",
    partial && "--partial",
  ];
  const { stdout, stderr } = await command([...args.filter(Boolean), "--format=json", "-"], text);
  const [code, output] = method === "fix" ? [stdout, stderr] : [undefined, stdout];
  const { findings, checked, errors } = JSON.parse(output.replaceAll(/^widgetlint: .*\n/gm, ""));
  const bytes = Buffer.from(code ?? text);
  for (const edit of findings.flatMap((finding) => finding.fix?.edits ?? [])) {
    [edit.start, edit.end] = [edit.start, edit.end].map((offset) => bytes.toString("utf8", 0, offset).length);
  }
  // The package says that with a count of 0 widgets.
  const error = errors
    .map(({ message }) => message)
    .filter((message) => !message.startsWith("no widget found"))
    .join("\n");
  return { findings, checked, ...(code !== undefined && { code }), ...(error && { error }) };
}

export async function allExpected(jobs) {
  const results = [];
  const queue = jobs.entries();
  await Promise.all(
    Array.from({ length: availableParallelism() }, async () => {
      for (const [i, job] of queue) results[i] = await expected(job);
    }),
  );
  return results;
}
