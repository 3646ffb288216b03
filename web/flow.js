// The stored results of an analysis, as src/report/viewer/analyses.c writes them.
import { GAP } from "#web/lines.js";

/** @import { Numbers } from "#web/numbers.js" */
/** @import { Block, Snapshot } from "#web/snapshot.js" */

/** @typedef {{text: string, variable: number | undefined}} Item */
/** @typedef {"in" | "out"} End */
/** @typedef {Record<End, Uint32Array>} Ends */

/**
 * One step of the solver.
 * @typedef {object} Visit
 * @property {Block} block
 * @property {boolean} changed
 * @property {End} result the end that it computes
 * @property {string} step such as "widening", or empty
 * @property {Block[]} queued
 * @property {Ends} ends
 */

const [VARIABLES, DEFINITIONS] = [0, 1];
const [CHANGED, BACKWARD] = [1, 2];
const { compare } = new Intl.Collator("en", { numeric: true });

/** @param {number} word */
function countBits(word) {
  word -= (word >>> 1) & 0x55555555;
  word = (word & 0x33333333) + ((word >>> 2) & 0x33333333);
  return Math.imul((word + (word >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** What holds at the ends of blocks: in the end, or part of the way there. */
export class Sets {
  /**
   * @param {Item[]} items sorted
   * @param {Map<Block, Ends>} ends
   */
  constructor(items, ends) {
    this.items = items;
    this.ends = ends;
  }

  /** @param {Block} block */
  covers(block) {
    return this.ends.has(block) && !block.unreachable;
  }

  /**
   * @param {Block} block
   * @param {End} end
   * @param {number} item
   */
  has(block, end, item) {
    return Boolean((this.ends.get(block)?.[end][item >> 5] ?? 0) & (1 << item));
  }

  /**
   * @param {Block} block
   * @param {End} end
   */
  size(block, end) {
    let size = 0;
    for (const word of this.ends.get(block)?.[end] ?? []) if (word) size += countBits(word);
    return size;
  }

  /**
   * @param {Block} block
   * @param {End} end
   */
  *members(block, end) {
    const set = this.ends.get(block)?.[end] ?? [];
    for (let at = 0; at < set.length; at++)
      for (let word = set[at]; word; word &= word - 1)
        yield this.items[at * 32 + 31 - Math.clz32(word & -word)];
  }
}

/**
 * @param {Numbers} numbers
 * @param {Snapshot} snapshot
 * @returns {Item[]}
 */
function readItems(numbers, snapshot) {
  const kind = numbers.next();
  let [id, block] = [0, 0];
  return numbers.list(() => {
    id += numbers.next();
    if (kind === VARIABLES) return { text: snapshot.names[id], variable: id };
    if (kind === DEFINITIONS) {
      const home = snapshot.byId.get((block += numbers.next()));
      return { text: `${snapshot.names[id]}@${home?.name}`, variable: id };
    }
    const { text, stored } = snapshot.line(id);
    const isOfVariable = !stored.form.texts[0] && stored.form.gaps[0] === GAP.value;
    return { text, variable: isOfVariable ? stored.keys[0] : undefined };
  });
}

/**
 * Gives a function that reads the next set: an earlier one, with runs of items flipped.
 * @param {Numbers} numbers
 * @param {number[]} ranks where each stored item has been sorted to
 */
function setReader(numbers, ranks) {
  const empty = new Uint32Array(Math.ceil(ranks.length / 32));
  /** @type {Uint32Array[]} */
  const sets = [];
  return () => {
    const back = numbers.next();
    const base = back ? sets[sets.length - back] : empty;
    let runs = numbers.next();
    const set = runs ? base.slice() : base;
    for (let item = 0; runs--;) {
      item += numbers.next();
      for (const end = item + numbers.next(); item < end; item++)
        set[ranks[item] >> 5] ^= 1 << ranks[item];
    }
    sets.push(set);
    return set;
  };
}

export class Flow {
  /** @type {Block[]} */
  firstWorklist = [];
  /** @type {Visit[]} none if they were not kept */
  visits = [];

  /**
   * @param {Snapshot} snapshot
   * @param {number} part
   */
  constructor(snapshot, part) {
    const numbers = snapshot.fn.part(part);
    const items = readItems(numbers, snapshot);
    const sorted = items.toSorted((a, b) => compare(a.text, b.text));
    const ranks = new Map(sorted.map((item, rank) => [item, rank]));
    const readSet = setReader(
      numbers,
      items.map((item) => ranks.get(item) ?? 0),
    );
    const readEnds = () => ({ in: readSet(), out: readSet() });
    const readBlock = () => snapshot.realBlocks[numbers.next()];
    this.answer = new Sets(sorted, new Map(snapshot.realBlocks.map((each) => [each, readEnds()])));
    if (!numbers.done) this.firstWorklist = numbers.list(readBlock);
    while (!numbers.done) {
      const [block, flags, step] = [readBlock(), numbers.next(), numbers.next()];
      this.visits.push({
        block,
        changed: Boolean(flags & CHANGED),
        result: flags & BACKWARD ? "in" : "out",
        step: step < 0 ? "" : snapshot.line(step).text,
        queued: numbers.list(readBlock),
        ends: readEnds(),
      });
    }
  }

  /** @param {number | undefined} visits how many have been made; undefined for all */
  setsAfter(visits) {
    if (visits === undefined || !this.visits.length) return this.answer;
    const made = this.visits.slice(0, visits);
    return new Sets(this.answer.items, new Map(made.map(({ block, ends }) => [block, ends])));
  }

  /** @param {number} visits */
  worklistAfter(visits) {
    const waiting = new Set(this.firstWorklist);
    for (const { block, queued } of this.visits.slice(0, visits)) {
      waiting.delete(block);
      for (const each of queued) waiting.add(each);
    }
    // In the order in which the solver will take them.
    const next = this.visits.slice(visits).map(({ block }) => block);
    return [...new Set(next)].filter((block) => waiting.has(block));
  }
}

/** @type {WeakMap<Snapshot, Map<string, Flow>>} */
const decoded = new WeakMap();

/**
 * Undefined if the page does not have this analysis for this step.
 * @param {Snapshot} snapshot
 * @param {string} analysis
 */
export function flowOf(snapshot, analysis) {
  const part = snapshot.stored.flows[analysis];
  if (typeof part !== "number") return undefined;
  const flows = decoded.get(snapshot) ?? new Map();
  if (!flows.has(analysis)) flows.set(analysis, new Flow(snapshot, part));
  decoded.set(snapshot, flows);
  return /** @type {Flow} */ (flows.get(analysis));
}
