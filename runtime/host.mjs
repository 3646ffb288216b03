// Runs what `sluice compile --target wasm` writes, in Node or in a browser:
//
//   import { run } from "./host.mjs";
//   await run(bytes, [10n, true], (line) => console.log(line));

// By the numbers in src/target/target.h, from 1.
const FAULTS = [
  "division by zero",
  "int2char of a value that is no Unicode scalar",
  "a function ended without returning its result",
  "alloc of less than one cell",
  "out of memory",
  "load or store outside any live allocation",
  "load of a cell that was never stored to",
  "free of a pointer that is not the start of a live allocation",
  "some memory was not freed by the end of the program",
  "stack overflow",
  "use of a variable that is unset or undef",
];

/** The program did something illegal. What it printed before that has been delivered. */
export class Fault extends Error {
  /** @param {number} number */
  constructor(number) {
    super(FAULTS[number - 1]);
    this.name = "Fault";
  }
}

/** @param {number} value */
function floatText(value) {
  if (Object.is(value, -0)) return `-${value.toFixed(17)}`;
  // The bounds of Bril's |log10 x| >= 10, fixed here because Math.log10 differs between engines.
  const size = Math.abs(value);
  const isExtreme = size >= 9999999999.99998 || (size !== 0 && size <= 1.000000000000002e-10);
  return isExtreme ? value.toExponential(17) : value.toFixed(17);
}

/**
 * The functions that a module imports from "sluice".
 * @param {(line: string) => void} printLine
 */
export function imports(printLine) {
  /** @type {string[]} */
  let words = [];
  return {
    printInt: (/** @type {bigint} */ value) => void words.push(String(value)),
    printBool: (/** @type {number} */ value) => void words.push(value ? "true" : "false"),
    printChar: (/** @type {number} */ code) => void words.push(String.fromCodePoint(code)),
    printFloat: (/** @type {number} */ value) => void words.push(floatText(value)),
    printPointer: () => void words.push("[object Object]"),
    endLine() {
      printLine(words.join(" "));
      words = [];
    },
    fault(/** @type {number} */ number) {
      throw new Fault(number);
    },
  };
}

/**
 * An argument of main: a bigint for an int, a number for a float, a boolean, or one character.
 * @typedef {bigint | number | boolean | string} Argument
 */

/**
 * Runs main, and throws a Fault if the program has one.
 * @param {BufferSource} bytes
 * @param {Argument[]} args
 * @param {(line: string) => void} printLine gets each line, without its newline
 */
export async function run(bytes, args, printLine) {
  const { instance } = await WebAssembly.instantiate(bytes, { sluice: imports(printLine) });
  const { main } = instance.exports;
  if (typeof main !== "function") throw new TypeError("the module has no main");
  if (args.length !== main.length) throw new TypeError(`main takes ${main.length} arguments`);
  try {
    main(...args.map((value) => (typeof value === "string" ? value.codePointAt(0) : value)));
  } catch (error) {
    const overflowed = error instanceof Error && /call stack|recursion/i.test(error.message);
    throw overflowed ? new Fault(FAULTS.indexOf("stack overflow") + 1) : error;
  }
}
