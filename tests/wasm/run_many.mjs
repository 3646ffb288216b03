// Runs WASI modules in one process. Each line of the input is JSON: a path, and the seconds that the
// module may take. Its output goes to that path with ".out" added, and a line with its exit status,
// or what stopped it, is printed.
import { closeSync, openSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { runInNewContext } from "node:vm";
import { WASI } from "node:wasi";

/** @param {[string, number]} request */
function run([path, seconds]) {
  const timeout = Math.ceil(1000 * seconds);
  const stdout = openSync(`${path}.out`, "w");
  try {
    const wasi = new WASI({
      version: "preview1",
      args: ["program"],
      stdout,
      stderr: stdout,
      returnOnExit: true,
    });
    const module = new WebAssembly.Module(readFileSync(path));
    const instance = new WebAssembly.Instance(module, { wasi_snapshot_preview1: wasi.wasiImport });
    return runInNewContext("start()", { start: () => wasi.start(instance) }, { timeout });
  } catch (error) {
    return String(error).split("\n")[0];
  } finally {
    closeSync(stdout);
  }
}

for await (const line of createInterface({ input: process.stdin }))
  console.log(run(JSON.parse(line)));
