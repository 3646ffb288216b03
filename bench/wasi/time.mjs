// Times WASI modules in turns, without the time to compile them. The arguments are the number of
// turns, the file for standard input, the program's arguments as JSON, and the modules. Prints each
// module's least CPU seconds and exit status as JSON, and leaves its output in MODULE.out.
import { closeSync, openSync, readFileSync } from "node:fs";
import { WASI } from "node:wasi";

const [turns, input, words, ...paths] = process.argv.slice(2);

/** @param {WebAssembly.Module} module @param {string} path */
function run(module, path) {
  const [stdin, stdout] = [openSync(input, "r"), openSync(`${path}.out`, "w")];
  const options = {
    version: "preview1",
    args: ["program", ...JSON.parse(words)],
    preopens: { ".": "." },
    stdin,
    stdout,
    stderr: openSync("/dev/null", "w"),
    returnOnExit: true,
  };
  const wasi = new WASI(options);
  const instance = new WebAssembly.Instance(module, { wasi_snapshot_preview1: wasi.wasiImport });
  const start = process.cpuUsage();
  const status = wasi.start(instance);
  const { user, system } = process.cpuUsage(start);
  [stdin, stdout].forEach((file) => closeSync(file));
  return { seconds: (user + system) / 1e6, status };
}

const modules = paths.map((path) => new WebAssembly.Module(readFileSync(path)));
const best = paths.map(() => ({ seconds: Infinity, status: 0 }));
for (let turn = 0; turn < Number(turns); turn++)
  modules.forEach((module, i) => {
    const result = run(module, paths[i]);
    if (result.seconds < best[i].seconds) best[i] = result;
  });
console.log(JSON.stringify(best));
