// Where one variable is defined, used and live.
import { flowOf } from "#web/flow.js";
import { GAP } from "#web/lines.js";

/** @import { End } from "#web/flow.js" */
/** @import { Block, Inst, Snapshot } from "#web/snapshot.js" */

export class Variable {
  /** @type {{block: Block, inst: Inst}[]} */
  definitions = [];
  /** @type {{block: Block, inst: Inst}[]} */
  uses = [];

  /**
   * @param {Snapshot} snapshot
   * @param {number} key
   */
  constructor(snapshot, key) {
    this.key = key;
    this.isParameter = snapshot.signature.stored.keys.includes(key);
    const live = flowOf(snapshot, "live")?.answer;
    const item = live?.items.findIndex(({ variable }) => variable === key) ?? -1;
    const liveAt = (/** @type {End} */ end) =>
      new Set(snapshot.blocks.filter((block) => item >= 0 && live?.has(block, end, item)));
    this.liveIn = liveAt("in");
    this.liveOut = liveAt("out");
    for (const block of snapshot.blocks) {
      for (const inst of block.insts) {
        if (inst.line.has(key, GAP.definition)) this.definitions.push({ block, inst });
        if (inst.line.has(key, GAP.use)) this.uses.push({ block, inst });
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
      const isRead = !line.stored.form.isPhi && !block.unreachable && line.has(this.key, GAP.use);
      const before = isRead || (after && !line.has(this.key, GAP.definition));
      range.set(id, { before, after });
      after = before;
    }
    return range;
  }
}
