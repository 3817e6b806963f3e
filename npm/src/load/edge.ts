// Next.js's edge runtime compiles no WebAssembly at run time either. Its bundlers import a module under this suffix.
import module from "../widgetlint.wasm?module";

export async function load(): Promise<WebAssembly.Module> {
  return module;
}
