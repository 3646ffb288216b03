// Runs a WASI command for `sluice run`. The arguments are the path of the
// module, then the program's own, starting with its name.
import { readFileSync } from "node:fs";
import { WASI } from "node:wasi";

const [path, ...args] = process.argv.slice(1);
const options = {
  version: "preview1",
  args,
  env: process.env,
  preopens: { ".": "." },
  returnOnExit: true,
};
const wasi = new WASI(options);
try {
  const module = new WebAssembly.Module(readFileSync(path));
  if (WebAssembly.Module.customSections(module, "linking").length)
    throw new Error(
      `${path} is an object file; link it first, with \`sluice cc --target=wasm32-wasi\``,
    );
  const imports = { wasi_snapshot_preview1: wasi.wasiImport };
  process.exitCode = wasi.start(new WebAssembly.Instance(module, imports));
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 2;
}
