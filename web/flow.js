// The stored results of a dataflow analysis, and what they say about one variable.

/** @import { Block, Inst, Snapshot } from "#web/snapshot.js" */

/** @typedef {{text: string, name: string, block: Block | undefined}} Item */
/** @typedef {"in" | "out"} End */

/** @param {number} word */
function countBits(word) {
  word -= (word >>> 1) & 0x55555555;
  word = (word & 0x33333333) + ((word >>> 2) & 0x33333333);
  return Math.imul((word + (word >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

export class Flow {
  /**
   * @param {Snapshot} snapshot
   * @param {number} part
   */
  constructor({ fn, blocks }, part) {
    const numbers = fn.part(part);
    const hasPlaces = numbers.next();
    let id = 0;
    let position = 0;
    /** @type {Item[]} */
    this.items = numbers.list(() => {
      const name = fn.names[(id += numbers.next())];
      const block = hasPlaces ? blocks[(position += numbers.next())] : undefined;
      return { text: block ? `${name}@${block.name}` : name, name, block };
    });
    const empty = new Uint32Array(Math.ceil(this.items.length / 32));
    /** @type {Uint32Array[]} two for each block: an earlier set, with runs of items flipped */
    this.sets = [];
    while (!numbers.done) {
      const back = numbers.next();
      const base = back ? this.sets[this.sets.length - back] : empty;
      let runs = numbers.next();
      const set = runs ? base.slice() : base;
      for (let item = 0; runs--;) {
        item += numbers.next();
        for (const end = item + numbers.next(); item < end; item++) set[item >> 5] ^= 1 << item;
      }
      this.sets.push(set);
    }
  }

  /**
   * @param {Block} block
   * @param {End} end
   */
  #set(block, end) {
    return this.sets[2 * block.position + Number(end === "out")];
  }

  /**
   * @param {Block} block
   * @param {End} end
   * @param {number} item
   */
  has(block, end, item) {
    return Boolean(this.#set(block, end)[item >> 5] & (1 << item));
  }

  /**
   * @param {Block} block
   * @param {End} end
   */
  size(block, end) {
    let size = 0;
    for (const word of this.#set(block, end)) if (word) size += countBits(word);
    return size;
  }

  /**
   * @param {Block} block
   * @param {End} end
   */
  *members(block, end) {
    const set = this.#set(block, end);
    for (let at = 0; at < set.length; at++)
      for (let word = set[at]; word; word &= word - 1)
        yield this.items[at * 32 + 31 - Math.clz32(word & -word)];
  }
}

/** @type {WeakMap<Snapshot, Map<string, Flow>>} */
const decoded = new WeakMap();

/**
 * Undefined if the function was too large for this analysis.
 * @param {Snapshot} snapshot
 * @param {string} analysis
 */
export function flowOf(snapshot, analysis) {
  if (!Object.hasOwn(snapshot.stored.flows, analysis)) return undefined;
  const flows = decoded.get(snapshot) ?? new Map();
  if (!flows.has(analysis))
    flows.set(analysis, new Flow(snapshot, snapshot.stored.flows[analysis]));
  decoded.set(snapshot, flows);
  return /** @type {Flow} */ (flows.get(analysis));
}

export class Variable {
  /**
   * @param {Snapshot} snapshot
   * @param {string} name
   */
  constructor(snapshot, name) {
    this.name = name;
    this.isParameter = snapshot.stored.parameters.some((id) => snapshot.fn.names[id] === name);
    const live = flowOf(snapshot, "live");
    const item = live?.items.findIndex((each) => each.name === name) ?? -1;
    const liveAt = (/** @type {End} */ end) =>
      new Set(snapshot.blocks.filter((block) => item >= 0 && live?.has(block, end, item)));
    this.liveIn = liveAt("in");
    this.liveOut = liveAt("out");
    /** @type {{block: Block, inst: Inst}[]} */
    this.definitions = [];
    /** @type {{block: Block, inst: Inst}[]} */
    this.uses = [];
    for (const block of snapshot.blocks) {
      for (const inst of block.insts) {
        if (inst.line.defines === name) this.definitions.push({ block, inst });
        if (inst.line.uses.includes(name)) this.uses.push({ block, inst });
      }
    }
    const mentions = [...this.definitions, ...this.uses].map(({ block }) => block);
    this.blocks = new Set([...this.liveIn, ...this.liveOut, ...mentions]);
  }

  /**
   * Carries the block's out set up through its instructions.
   * @param {Block} block
   * @returns {Map<number, {before: boolean, after: boolean}>} by instruction
   */
  rangeWithin(block) {
    const range = new Map();
    let after = this.liveOut.has(block);
    for (const { id, line } of block.insts.toReversed()) {
      const isRead = !line.isPhi && !block.unreachable && line.uses.includes(this.name);
      const before = isRead || (after && line.defines !== this.name);
      range.set(id, { before, after });
      after = before;
    }
    return range;
  }
}
