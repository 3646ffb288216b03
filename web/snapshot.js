// A function as it stood after one pass: its blocks, and what the analyses said about them.
import { columnsOf } from "#web/columns.js";
import { bare, GAP, Line } from "#web/lines.js";
import { index } from "#web/program.js";

/** @import { FunctionData, StoredState } from "#web/function-data.js" */
/** @import { StoredLine } from "#web/lines.js" */
/** @import { Numbers } from "#web/numbers.js" */

/** @typedef {{id: number, line: Line}} Inst */

/**
 * One direction of dominance.
 * @typedef {object} Dominance
 * @property {Block | undefined} parent
 * @property {Block[]} children
 * @property {Block[]} frontier
 */

/**
 * @typedef {object} Block
 * @property {number} id its key
 * @property {number} position in the text
 * @property {string} name
 * @property {boolean} isVirtual ENTRY or RETURN
 * @property {boolean} unreachable
 * @property {boolean} neverExits
 * @property {Inst[]} insts
 * @property {Block[]} succs
 * @property {Block[]} preds
 * @property {string[]} cases the values for which a switch comes here
 * @property {Dominance} dom
 * @property {Dominance} postdom
 * @property {Loop | undefined} loop the innermost
 */

/** @typedef {{header: Block, parent: Loop | undefined, depth: number, irreducible: boolean}} Loop */

const [UNREACHABLE, NEVER_EXITS] = [1, 2];
const [ENTRY, RETURN] = [-1, -2];

const LONG_NAME = 20; // columns

/**
 * What a block's title says: its label without the sigil, unless that would look like a position.
 * @param {string} spelling
 */
export function titleOf(spelling) {
  const isLabel = spelling.startsWith(index.syntax.labelSigil);
  return isLabel && spelling[1] !== "#" ? bare(spelling) : spelling;
}

/**
 * Replays the stored differences.
 * @param {FunctionData} fn
 * @param {number} last step
 */
function codeAt(fn, last) {
  /** @type {Map<number, {id: number, stored: StoredLine}[]>} */
  const code = new Map();
  for (let step = 0; step <= last; step++)
    for (const { block, rows } of fn.codeOf(step)) code.set(block, rows);
  return code;
}

/**
 * @param {Numbers} numbers
 * @param {ReturnType<typeof codeAt>} code
 * @param {string[]} names
 */
function readBlocks(numbers, code, names) {
  let key = 0;
  /** @type {Block[]} */
  const blocks = numbers.list((position) => {
    key += numbers.next();
    const flags = numbers.next();
    return {
      id: key,
      position,
      name: key < 0 ? "" : titleOf(names[key]),
      isVirtual: key === ENTRY || key === RETURN,
      unreachable: Boolean(flags & UNREACHABLE),
      neverExits: Boolean(flags & NEVER_EXITS),
      insts: (code.get(key) ?? []).map(({ id, stored }) => ({ id, line: new Line(stored, names) })),
      succs: [],
      preds: [],
      cases: [],
      dom: { parent: undefined, children: [], frontier: [] },
      postdom: { parent: undefined, children: [], frontier: [] },
      loop: undefined,
    };
  });
  // As in `sluice analyze`, the virtual blocks make way for labels of their names.
  let virtual = ["ENTRY", "RETURN"];
  while (blocks.some(({ name }) => virtual.includes(name)))
    virtual = virtual.map((name) => `<${name}>`);
  [blocks[0].name, blocks[blocks.length - 1].name] = virtual;
  return blocks;
}

export class Snapshot {
  /**
   * @param {FunctionData} fn
   * @param {number} step one that changed the function
   */
  constructor(fn, step) {
    this.fn = fn;
    this.step = step;
    this.stored = /** @type {StoredState} */ (fn.steps[step].state);
    const numbers = fn.part(this.stored.facts);
    this.names = fn.namesAt(step);
    this.signature = this.line(this.stored.signature);
    this.blocks = readBlocks(numbers, codeAt(fn, step), this.names);
    this.realBlocks = this.blocks.slice(1, -1);
    this.byId = new Map(this.blocks.map((block) => [block.id, block]));
    this.byName = new Map(this.blocks.map((block) => [block.name, block]));
    this.hasFrontiers = Boolean(numbers.next());
    /** @type {Loop[]} */
    this.loops = [];
    numbers.list(() => {
      const header = this.blocks[numbers.next()];
      const parent = this.loops[numbers.next()];
      const depth = (parent?.depth ?? 0) + 1;
      this.loops.push({ header, parent, depth, irreducible: Boolean(numbers.next()) });
    });
    for (const block of this.blocks) this.#readRelations(numbers, block);
  }

  /**
   * @param {Numbers} numbers
   * @param {Block} block
   */
  #readRelations(numbers, block) {
    const read = () => this.blocks[block.position + numbers.next()];
    block.loop = this.loops[numbers.next()];
    block.succs = numbers.list(read);
    numbers.list((at) => block.succs[at].cases.push(this.line(numbers.next()).text));
    for (const succ of block.succs) if (succ.preds.at(-1) !== block) succ.preds.push(block);
    for (const direction of /** @type {const} */ (["dom", "postdom"])) {
      const parent = read();
      if (parent !== block) {
        block[direction].parent = parent;
        parent[direction].children.push(block);
      }
      block[direction].frontier = numbers.list(read);
    }
  }

  /** @param {number} id */
  line(id) {
    return new Line(this.fn.lines[id], this.names);
  }

  /** @type {Map<string, number> | undefined} */
  #variables;

  /** Their keys, by name. */
  get variables() {
    if (!this.#variables) {
      this.#variables = new Map();
      const insts = this.blocks.flatMap((block) => block.insts);
      for (const { stored } of [this.signature, ...insts.map(({ line }) => line)])
        for (const [at, key] of stored.keys.entries())
          if (stored.form.gaps[at] <= GAP.value) this.#variables.set(this.names[key], key);
    }
    return this.#variables;
  }

  /** @type {string[] | undefined} */
  #longNames;

  /** Those that may have to be abbreviated, and must then not look alike. */
  get longNames() {
    const isLong = (/** @type {string} */ name) => columnsOf(name) > LONG_NAME;
    return (this.#longNames ??= [...this.names, ...this.byName.keys()].filter(
      (name) => name && isLong(name),
    ));
  }

  /** @param {Loop} loop */
  members(loop) {
    const inside = new Set([loop]);
    for (const each of this.loops) if (each.parent && inside.has(each.parent)) inside.add(each);
    return this.blocks.filter((block) => block.loop && inside.has(block.loop));
  }

  /** @type {Map<number, {block: Block, inst: Inst, position: number}> | undefined} */
  #places;

  /** @param {number} id of an instruction */
  placeOf(id) {
    if (!this.#places) {
      this.#places = new Map();
      for (const block of this.blocks)
        for (const [position, inst] of block.insts.entries())
          this.#places.set(inst.id, { block, inst, position });
    }
    return this.#places.get(id);
  }
}

/**
 * Those above it in one of the two trees, nearest first.
 * @param {Block} block
 * @param {"dom" | "postdom"} direction
 */
export function ancestors(block, direction) {
  const found = [];
  for (let at = block[direction].parent; at; at = at[direction].parent) found.push(at);
  return found;
}

/**
 * Those below it in one of the two trees, nearest first.
 * @param {Block} block
 * @param {"dom" | "postdom"} direction
 */
export function descendants(block, direction) {
  const found = [block];
  for (const each of found) for (const child of each[direction].children) found.push(child);
  return found.slice(1);
}
