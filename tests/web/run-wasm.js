// Usage: run-wasm.js HOST.mjs MODULE.wasm [FLOAT...]
// Runs a compiled program in Chromium, and prints what it printed.
import { readFileSync } from "node:fs";
import { launch } from "./browser.js";

const [host, module, ...words] = process.argv.slice(2);
const browser = await launch();
try {
  const page = await browser.newPage();
  const lines = await page.evaluate(
    async ({ source, bytes, args }) => {
      const { run } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
      /** @type {string[]} */
      const printed = [];
      await run(Uint8Array.from(bytes), args, (/** @type {string} */ line) => printed.push(line));
      return printed;
    },
    {
      source: readFileSync(host, "utf8"),
      bytes: [...readFileSync(module)],
      args: words.map(Number),
    },
  );
  console.log(lines.join("\n"));
} finally {
  await browser.close();
}
