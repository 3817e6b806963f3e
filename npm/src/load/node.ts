import { readFile } from "node:fs/promises";

export async function load(): Promise<WebAssembly.Module> {
  const bytes = await readFile(new URL("../widgetlint.wasm", import.meta.url)).catch((cause: unknown) => {
    const remedy =
      'keep the package out of the bundle (in Next.js, serverExternalPackages: ["widgetlint"]), or pass the option wasm';
    throw new Error(`widgetlint.wasm could not be read: ${remedy}`, { cause });
  });
  return WebAssembly.compile(bytes);
}
