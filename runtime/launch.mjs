// What `sluice run --on` becomes. It needs no file: the compiled program is on standard input, and
// the command line has the text of host.mjs, that of miden.mjs and the VM's folder (both empty for
// WebAssembly), and then main's arguments, each a letter for its type and its bits in decimal.
import { readFileSync, writeSync } from "node:fs";

const [hostText, midenText, midenFolder, ...words] = process.argv.slice(1);

/** @param {string} text */
const importText = (text) => import(`data:text/javascript,${encodeURIComponent(text)}`);

/** @param {string} word */
function argument(word) {
  const bits = BigInt(word.slice(1));
  if (word[0] === "i") return BigInt.asIntN(64, bits);
  if (word[0] === "f") return new Float64Array(BigUint64Array.of(bits).buffer)[0];
  return Number(bits);
}

/**
 * The program never yields, so Node's streams would hold all of its output until the end.
 * @param {number} descriptor
 * @param {string} text
 */
function writeNow(descriptor, text) {
  for (let bytes = Buffer.from(text); bytes.length; ) {
    try {
      bytes = bytes.subarray(writeSync(descriptor, bytes));
    } catch (error) {
      const { code } = /** @type {NodeJS.ErrnoException} */ (error);
      if (code === "EPIPE") process.exit(141); // what a shell reports for SIGPIPE, which Node ignores
      if (code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

// Lines go out at once, except in a flood, where a system call for each would be most of the work.
const FLOOD_LINES = 1000;
const FLOOD_DELAY_MS = 5;
let pending = "";
let lineCount = 0;
let flushedAt = 0;

function flush() {
  const text = pending;
  pending = "";
  writeNow(1, text);
  flushedAt = Date.now();
}

/** @param {string} line */
function printLine(line) {
  pending += `${line}\n`;
  if (++lineCount < FLOOD_LINES || Date.now() - flushedAt > FLOOD_DELAY_MS) flush();
}

/** @type {typeof import("./host.mjs")} */
const host = await importText(hostText);

async function runProgram() {
  const [program, args] = [readFileSync(0), words.map(argument)];
  if (!midenText) return host.run(program, args, printLine);
  /** @type {typeof import("./miden.mjs")} */
  const miden = await importText(midenText);
  const run = await miden.openMiden(midenFolder);
  miden.replay((await run(program.toString(), args)).log, host.imports(printLine));
}

try {
  await runProgram().finally(flush);
  process.exit(0);
} catch (error) {
  const isFault = error instanceof host.Fault;
  const cause = isFault ? "" : `${midenText ? "the Miden VM" : "Node"} could not run the program: `;
  writeNow(2, `sluice: error: ${cause}${error instanceof Error ? error.message : error}\n`);
  process.exit(isFault ? 2 : 1);
}
