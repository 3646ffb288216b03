// Runs WASI modules in one process. Each line of the input is JSON: a path, the seconds that the
// module may take, and its arguments. Its output goes to that path with ".out" added, and a line
// with its exit status, or what stopped it, is printed.
import { closeSync, openSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { runInNewContext } from "node:vm";
import { WASI } from "node:wasi";

/** @type {{bytes: Buffer, module: WebAssembly.Module} | undefined} */
let latest;

/** @param {string} path */
function compiled(path) {
  const bytes = readFileSync(path);
  if (!latest?.bytes.equals(bytes)) latest = { bytes, module: new WebAssembly.Module(bytes) };
  return latest.module;
}

/** @param {[string, number, string[]]} request */
function run([path, seconds, words]) {
  const timeout = Math.ceil(1000 * seconds);
  const stdout = openSync(`${path}.out`, "w");
  try {
    const options = {
      version: "preview1",
      args: ["program", ...words],
      stdout,
      stderr: stdout,
      returnOnExit: true,
    };
    const wasi = new WASI(options);
    const imports = { wasi_snapshot_preview1: wasi.wasiImport };
    const instance = new WebAssembly.Instance(compiled(path), imports);
    return runInNewContext("start()", { start: () => wasi.start(instance) }, { timeout });
  } catch (error) {
    return String(error).split("\n")[0];
  } finally {
    closeSync(stdout);
  }
}

for await (const line of createInterface({ input: process.stdin }))
  console.log(run(JSON.parse(line)));
