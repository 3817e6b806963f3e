// Go's stack grows, but WebAssembly's does not. Nesting up to the limit must still fit.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inNewProcess } from "./installed.js";

async function failures({ createLinter }) {
  const linter = await createLinter({ host: "claude" });
  const nest = (open, inner, close, depth = 505) => open.repeat(depth) + inner + close.repeat(depth);
  const page = (code) => `<p id="a" style="color:#333">a<!-- b --></p><script>${code};a.innerHTML=x</script>`;
  const styled = (css) => `<style>${css}</style><p>a<!-- b --></p>`;
  const call = JSON.stringify({ widget_code: page("const x=1") });
  const chain = Array.from({ length: 11 }, (_, i) => `function f${i}(){return ${nest("[", `f${i + 1}()`, "]")}}`);
  const texts = {
    "JSON arrays": nest("[", call, "]"),
    "JSON objects": nest('{"a":', call, "}"),
    arrays: page(`const x=${nest("[", '"#333"', "]")}`),
    objects: page(`const x=${nest("{a:", "1", "}")}`),
    parentheses: page(`const x=${nest("(1+", "1", ")")}`),
    arguments: page(`const x=${nest("String(", "1", ")")}`),
    templates: page(`const x=${nest("`${", "1", "}`")}`),
    patterns: page(`const ${nest("[", "x", "]")}=[]`),
    conditions: page(`let x=1;${nest("if(x){", "x=2", "}")}`),
    loops: page(`let x;${nest("for(const i of [1]){", "x=i", "}")}`),
    functions: page(`const x=${nest("()=>{return ", "1", "}")}`),
    "else-ifs": page(`let x=1;${"if(!x){}else ".repeat(505)}{}`),
    operators: page(`const x=${"a.id&&".repeat(505)}1`),
    methods: page(`const x="a"${".trim()".repeat(505)}`),
    "arrays in each of many calls": page(`${chain.join("")}function f11(){}const x=f0()`),
    "built markup": page(`const x="${nest("<div>", "a", "</div>")}"`),
    elements: nest('<div style="display:flex">', "a<!-- b -->", "</div>"),
    groups: `<svg viewBox="0 0 680 40">${nest("<g>", '<text y="20">a</text><!-- b -->', "</g>")}</svg>`,
    "CSS functions": styled(`p{width:${nest("calc(", "1px", ")")};color:${nest("var(--a,", "red", ")")}}`),
    "CSS rules": styled(nest("@media screen{", "p{color:red}", "}") + nest("p{", "color:red", "}")),
    selectors: styled(`${nest(":is(", "p", ")")}{color:red}`),
  };
  return Object.entries(texts).flatMap(([name, text]) => {
    try {
      return linter.lint(text).widgets === 1 && linter.fix(text, { unsafe: true }).fixed > 0 ? [] : `${name}: not checked`;
    } catch (error) {
      return `${name}: ${error.message}`;
    }
  });
}

// V8 compiles a function twice, and the frames differ in size. A quarter of Node's stack is left to the caller.
for (const compiler of ["--liftoff-only", "--no-liftoff"]) {
  test(`input that nests up to the limit is linted and fixed, with ${compiler}`, async () => {
    assert.deepEqual(await inNewProcess([compiler, "--stack-size=740"], failures), []);
  });
}
