// The data that src/report/view*.c writes. A function's is parsed only when it is opened.
import { byId } from "#web/dom.js";
import { expandRepeats, Packed } from "#web/packed.js";

/**
 * @typedef {object} Index
 * @property {string} file
 * @property {string} labelSigil
 * @property {Record<string, string>} passes their summaries
 * @property {[name: string, blocks: number][]} functions
 * @property {{executed: number, fault?: string, differs?: boolean}[]} runs of input and result
 */

/**
 * What a pass left. Its numbers are indices into the function's `parts`.
 * @typedef {object} StoredState
 * @property {number} signature among the names
 * @property {number[]} parameters among the names
 * @property {number} size in instructions
 * @property {number} code the blocks whose instructions changed
 * @property {number} facts
 * @property {Record<string, number>} drawings
 * @property {Record<string, number>} flows an analysis is missing if it is too large
 */

/**
 * @typedef {object} Step
 * @property {string} pass empty for the input
 * @property {StoredState} [state] missing if the pass changed nothing
 * @property {boolean} [removed] the function is gone
 * @property {[inst: number, text: string][]} [remarks]
 */

/**
 * @typedef {object} Line
 * @property {string} text
 * @property {boolean} isPhi
 * @property {string | undefined} defines
 * @property {string[]} uses
 */

/** @type {Index} */
export const index = JSON.parse(byId("index", HTMLScriptElement).text);

export class FunctionData {
  /**
   * @param {number} position in the index
   * @param {string} json
   */
  constructor(position, json) {
    /** @type {{steps: Step[], runs: string[], names: string[], lines: string[], parts: string[]}} */
    const stored = JSON.parse(json);
    this.name = index.functions[position][0];
    this.position = position;
    this.steps = stored.steps;
    this.runs = stored.runs;
    this.names = stored.names;
    this.parts = stored.parts;
    /** @type {(string | Line)[]} */
    this.lines = stored.lines;
  }

  /** @param {number} id */
  part(id) {
    return new Packed(this.parts[id]);
  }

  /** @param {number} id */
  line(id) {
    const stored = this.lines[id];
    if (typeof stored !== "string") return stored;
    const packed = new Packed(stored);
    const header = packed.number();
    const read = () => this.names[packed.number()];
    const defines = header & 1 ? read() : undefined;
    const uses = [];
    while (uses.length < header >> 2) uses.push(read());
    const line = { text: stored.slice(packed.at), isPhi: Boolean(header & 2), defines, uses };
    return (this.lines[id] = line);
  }

  /**
   * The last step, up to this one, that changed the function.
   * @param {number} step
   */
  lastChange(step) {
    while (!this.steps[step].state) step--;
    return step;
  }

  /**
   * How often each block ran, by id. The program ran before and after the passes, and steps in
   * between show the later run once they have its graph.
   * @param {number} step
   */
  countsAt(step) {
    const facts = (/** @type {number} */ at) => this.steps[this.lastChange(at)].state?.facts;
    const isResult =
      step > 0 && this.runs.length > 1 && facts(step) === facts(this.steps.length - 1);
    const packed = new Packed(this.runs[Number(isResult)] ?? "");
    return { isResult, counts: packed.done ? [] : packed.list(() => packed.number()) };
  }
}

/** @param {number} position */
export async function loadFunction(position) {
  const id = `function-${position}`;
  // An element is complete once the parser has gone on to the next.
  while (document.readyState === "loading" && !document.getElementById(id)?.nextSibling)
    await new Promise((resolve) => setTimeout(resolve, 10));
  return new FunctionData(position, expandRepeats(byId(id, HTMLScriptElement).text));
}
