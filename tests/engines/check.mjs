// Compiles many programs and runs them on one engine, in one process.
//
//   node tests/engines/check.mjs wasm|miden [--verbose] [--with "COMPILE OPTIONS"]... CASES
//
// CASES is `files FILE...`, `random COUNT SEED`, `shapes BLOCKS` or `paths FILE BRANCHES`. Each is
// tried with each --with. --verbose prints a line of JSON for each run, with its cycles on Miden.
// $SLUICE is the program and $SLUICE_MIDEN the folder of the VM.
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import * as host from "../../runtime/host.mjs";
import { openMiden, replay } from "../../runtime/miden.mjs";
import { SLUICE, everyPath, files, output, randomIrreducible, shapes } from "./cases.mjs";

const print = console.log; // the Miden runner silences it
const { values: options, positionals } = parseArgs({
  options: { with: { type: "string", multiple: true }, verbose: { type: "boolean" } },
  allowPositionals: true,
});
const [engine, kind, ...operands] = positionals;
const miden = engine === "miden" && (await openMiden(resolve(process.env.SLUICE_MIDEN ?? "")));

function chosenCases() {
  const without = `speculation,any${miden ? ",float" : ""}`;
  if (kind === "random") return randomIrreducible(Number(operands[0]), Number(operands[1]), without);
  if (kind === "shapes") return shapes(Number(operands[0]));
  return kind === "paths" ? everyPath(operands[0], Number(operands[1])) : files(operands);
}

/** @param {import("./cases.mjs").Case} program */
function mainArguments({ text, args }) {
  const types = /^@main\s*\(([^)]*)\)/m.exec(text)?.[1].match(/(?<=:\s*)\w+/g) ?? [];
  return args.map((word, i) => {
    if (types[i] === "int") return BigInt(word);
    return types[i] === "float" ? Number(word) : types[i] === "bool" ? word === "true" : word;
  });
}

/**
 * @param {import("./cases.mjs").Case} program
 * @param {string} flags
 */
async function outcome(program, flags) {
  const target = ["--target", miden ? "masm" : "wasm", ...(flags.match(/\S+/g) ?? [])];
  const code = output(SLUICE, ["compile", program.file ?? "-", ...target], program.file ? "" : program.text);
  const result = { output: "", status: 0, cycles: 0 };
  const printLine = (/** @type {string} */ line) => void (result.output += `${line}\n`);
  try {
    if (miden) {
      const { log, cycles } = await miden(String(code), mainArguments(program));
      result.cycles = cycles;
      replay(log, host.imports(printLine));
    } else {
      output("wasm-validate", ["-"], code);
      await host.run(new Uint8Array(code), mainArguments(program), printLine);
    }
  } catch (error) {
    if (!(error instanceof host.Fault)) throw error;
    result.status = 2;
  }
  return result;
}

let runs = 0;
let failures = 0;
for (const program of chosenCases()) {
  for (const flags of options.with ?? [""]) {
    const { name, wanted } = program;
    const got = await outcome(program, flags).catch((error) => ({ output: String(error), status: 1, cycles: 0 }));
    runs++;
    if (options.verbose) print(JSON.stringify({ name, flags, cycles: got.cycles }));
    if (got.output === wanted.output && got.status === wanted.status) continue;
    failures++;
    console.error(`${name} ${flags}: status ${got.status}, not ${wanted.status}, or other output:`);
    console.error(got.output.slice(-500));
  }
}
console.error(`${engine}, ${kind}: ${runs} runs, ${failures} wrong`);
process.exit(failures || !runs ? 1 : 0);
