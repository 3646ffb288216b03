// A function as it stood after one pass: its blocks, and what the analyses said about them.

/** @import { FunctionData, Line, StoredState } from "#web/program.js" */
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
 * @property {number} id the same in every step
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

/**
 * Replays the stored differences.
 * @param {FunctionData} fn
 * @param {number} last step
 */
function instructionsAt(fn, last) {
  /** @type {Map<number, Inst[]>} */
  const code = new Map();
  for (const { state } of fn.steps.slice(0, last + 1)) {
    if (!state) continue;
    const numbers = fn.part(state.code);
    let block = 0;
    let id = 0;
    let line = 0;
    const read = () => ({ id: (id += numbers.next()), line: fn.line((line += numbers.next())) });
    while (!numbers.done) code.set((block += numbers.next()), numbers.list(read));
  }
  return code;
}

/**
 * @param {FunctionData} fn
 * @param {Numbers} numbers
 * @param {Map<number, Inst[]>} code
 * @returns {Block[]}
 */
function readBlocks(fn, numbers, code) {
  let id = 0;
  let name = 0;
  return numbers.list((position) => {
    id += numbers.next();
    name += numbers.next();
    const flags = numbers.next();
    return {
      id,
      position,
      name: fn.names[name],
      isVirtual: id === ENTRY || id === RETURN,
      unreachable: Boolean(flags & UNREACHABLE),
      neverExits: Boolean(flags & NEVER_EXITS),
      insts: code.get(id) ?? [],
      succs: [],
      preds: [],
      cases: [],
      dom: { parent: undefined, children: [], frontier: [] },
      postdom: { parent: undefined, children: [], frontier: [] },
      loop: undefined,
    };
  });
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
    this.blocks = readBlocks(fn, numbers, instructionsAt(fn, step));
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
    numbers.list((at) => block.succs[at].cases.push(this.fn.names[numbers.next()]));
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
