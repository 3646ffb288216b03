// One function's steps. Instructions are known by one kind of key, and variables, blocks and
// constants by another; both last from step to step, whatever becomes of the names.
import { readLines } from "#web/lines.js";
import { Numbers } from "#web/numbers.js";
import { entries, index, loadData } from "#web/program.js";

/** @import { Entry } from "#web/program.js" */

/**
 * @typedef {object} Finding
 * @property {string} kind
 * @property {string} message
 * @property {number} [inst]
 * @property {number} [block]
 * @property {number[]} [path] blocks
 */

/**
 * What a pass left.
 * @typedef {object} StoredState
 * @property {number} signature a line
 * @property {number} size in instructions
 * @property {number[]} [code] the blocks whose instructions changed
 * @property {number[]} [replacements] a removed instruction, then a line for what its uses read
 * @property {number[]} [copies] a copy, then its original
 * @property {[callee: string, step: number, call: number, ...copies: number[]][]} [inlinings]
 * @property {number} facts a part
 * @property {Record<string, number>} drawings parts
 * @property {Record<string, number | null>} flows parts; null if too large, missing if not kept
 * @property {number[]} [counts] how often each block ran, if that was measured
 * @property {Finding[]} [findings]
 * @property {number} [underscores] that begin the name of a constant's stand-in
 * @property {boolean} [quotesNumbers]
 */

/**
 * @typedef {object} Step
 * @property {string} pass empty for the input
 * @property {StoredState} [state] missing if the pass changed nothing
 * @property {boolean} [isOutput] no pass, but the function as it is written
 * @property {boolean} [removed] the function is gone
 * @property {(number | string | string[])[]} [names] a key, then what it is now called
 * @property {number[]} [remarks] the instruction that one is about, then its line
 */

/**
 * @typedef {object} Stored
 * @property {number} instructions how many keys they have
 * @property {Step[]} steps
 * @property {(string | number)[][]} forms
 * @property {number[]} lines
 * @property {number[][]} parts
 * @property {boolean} [hasPlaces]
 */

/**
 * @template T
 * @param {T[] | undefined} flat
 * @returns {[T, T][]}
 */
export function pairsOf(flat = []) {
  return Array.from({ length: flat.length / 2 }, (_, at) => [flat[2 * at], flat[2 * at + 1]]);
}

export class FunctionData {
  /** @type {Map<number, {standIn: string, definition: string}>} by key */
  constants = new Map();

  /**
   * @param {Entry} entry
   * @param {Stored} stored
   */
  constructor(entry, stored) {
    this.entry = entry;
    this.name = entry.name;
    this.instCount = stored.instructions;
    this.steps = stored.steps;
    this.parts = stored.parts;
    this.hasPlaces = Boolean(stored.hasPlaces);
    this.lines = readLines(stored.forms, stored.lines, this.hasPlaces);
    this.renames = this.#readRenames();
  }

  /** For each step, the keys that get a name, and those names. */
  #readRenames() {
    let [key, number] = [0, 0];
    return this.steps.map(({ names }) =>
      pairsOf(names).map(([distance, name]) => {
        key += Number(distance);
        if (Array.isArray(name)) this.constants.set(key, { standIn: name[1], definition: name[2] });
        if (typeof name === "number")
          return { key, name: `${index.syntax.labelSigil}${(number += name)}` };
        return { key, name: Array.isArray(name) ? name[0] : name };
      }),
    );
  }

  /**
   * By key. What is gone by then keeps the name that it last had.
   * @param {number} step
   */
  namesAt(step) {
    /** @type {string[]} */
    const names = [];
    for (const renames of this.renames.slice(0, step + 1))
      for (const { key, name } of renames) names[key] = name;
    return names;
  }

  /** @param {number} id */
  part(id) {
    return new Numbers(this.parts[id]);
  }

  /**
   * The blocks whose instructions a step changed, each with all of them. One that is gone has none.
   * @param {number} step
   */
  *codeOf(step) {
    const numbers = new Numbers(this.steps[step].state?.code ?? []);
    let [block, id, line] = [0, 0, 0];
    const read = () => ({
      id: (id += numbers.next()),
      stored: this.lines[(line += numbers.next())],
    });
    while (!numbers.done) yield { block: (block += numbers.next()), rows: numbers.list(read) };
  }

  /** @param {number} step */
  remarksOf(step) {
    return pairsOf(this.steps[step].remarks).map(([about, line]) => ({
      about,
      stored: this.lines[line],
    }));
  }

  /**
   * The last step, up to this one, that changed the function.
   * @param {number} step
   */
  lastChange(step) {
    while (!this.steps[step].state) step--;
    return step;
  }

  /** @param {number} step */
  nameOfStep(step) {
    return this.steps[step].pass || "input";
  }
}

/** @type {Map<number, Promise<Stored[]>>} */
const bundles = new Map();

/** @type {Map<Entry, FunctionData>} those that have been read so far */
export const loadedFunctions = new Map();

/** @param {Entry} entry */
export async function loadFunction(entry) {
  const bundle = bundles.get(entry.bundle) ?? loadData(`bundle-${entry.bundle}`);
  bundles.set(entry.bundle, bundle);
  const first = entries.findIndex((each) => each.bundle === entry.bundle);
  const stored = (await bundle)[entry.position - first];
  const fn = loadedFunctions.get(entry) ?? new FunctionData(entry, stored);
  loadedFunctions.set(entry, fn);
  return fn;
}
