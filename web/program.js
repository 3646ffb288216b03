// The data that src/report/view*.c writes. A function's is parsed only when it is opened.
import { byId } from "#web/dom.js";
import { Numbers } from "#web/numbers.js";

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
    /** @type {{steps: Step[], runs: number[][], names: string[], lines: unknown[][], parts: number[][]}} */
    const stored = JSON.parse(json);
    this.name = index.functions[position][0];
    this.position = position;
    this.steps = stored.steps;
    this.runs = stored.runs;
    this.names = stored.names;
    this.parts = stored.parts;
    /** @type {(unknown[] | Line)[]} */
    this.lines = stored.lines;
  }

  /** @param {number} id */
  part(id) {
    return new Numbers(this.parts[id]);
  }

  /** @param {number} id */
  line(id) {
    const stored = this.lines[id];
    if (!Array.isArray(stored)) return stored;
    const numbers = new Numbers(/** @type {number[]} */ (stored));
    const header = numbers.next();
    const read = () => this.names[numbers.next()];
    const defines = header & 1 ? read() : undefined;
    const uses = [];
    while (uses.length < header >> 2) uses.push(read());
    const line = { text: String(stored.at(-1)), isPhi: Boolean(header & 2), defines, uses };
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
    return { isResult, counts: this.runs[Number(isResult)] ?? [] };
  }
}

/** @param {number} position */
export async function loadFunction(position) {
  const id = `function-${position}`;
  // An element is complete once the parser has gone on to the next.
  while (document.readyState === "loading" && !document.getElementById(id)?.nextSibling)
    await new Promise((resolve) => setTimeout(resolve, 10));
  const { body } = await fetch(`data:;base64,${byId(id, HTMLScriptElement).text}`);
  const json = await new Response(body?.pipeThrough(new DecompressionStream("deflate"))).text();
  return new FunctionData(position, json);
}
