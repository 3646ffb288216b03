// What a pass changed. Instructions keep their ids, so nothing has to be guessed from the text.
import { Line } from "#web/lines.js";

/** @import { Block, Inst, Snapshot } from "#web/snapshot.js" */

/** @typedef {"same" | "added" | "removed" | "changed" | "moved" | "left"} Change */

/**
 * @typedef {object} Row
 * @property {number} id of the instruction
 * @property {Line} line
 * @property {Change} change
 * @property {Line} [was] if its text changed
 * @property {Block} [other] where it moved from, or left for
 */

/** @type {Record<Change, string>} */
export const SIGNS = { same: "", added: "+", removed: "−", changed: "~", moved: "»", left: "«" };

/** @param {Row} row */
export const isGone = (row) => row.change === "removed" || row.change === "left";

/**
 * Whether it only came along when its block was merged into this one, which is no news.
 * @param {Row} row
 * @param {Snapshot} snapshot
 */
export const isMerged = ({ change, other }, snapshot) =>
  change === "moved" && !snapshot.byId.has(other?.id ?? NaN);

/**
 * A new name is no change, and nor is another variable under the old name.
 * @param {Line} old
 * @param {Line} line
 */
export const isRewritten = (old, line) =>
  old.stored !== line.stored &&
  old.text !== line.text &&
  new Line(old.stored, line.names).text !== line.text;

/**
 * @param {Block} block
 * @returns {Row[]}
 */
export function plainRows(block) {
  return block.insts.map(({ id, line }) => ({ id, line, change: "same" }));
}

/**
 * Which instructions of a block have changed places within it.
 * @param {(number | undefined)[]} places for each, where it was, if it was in this block
 */
export function movedWithin(places) {
  let passed = 0;
  return places.map((place, at) => {
    if (place === undefined) return false;
    const next = places[at + 1] ?? Infinity;
    const hasMoved = place < passed || (next >= passed && next < place);
    if (!hasMoved) passed = place + 1;
    return hasMoved;
  });
}

export class Difference {
  /**
   * @param {Snapshot} before
   * @param {Snapshot} after
   */
  constructor(before, after) {
    this.before = before;
    this.after = after;
    this.rows = new Map(after.blocks.map((block) => [block, this.#compare(block)]));
    this.addedBlocks = after.blocks.filter((block) => !before.byId.has(block.id));
    this.removedBlocks = before.blocks.filter(({ id }) => id >= 0 && !after.byId.has(id));
    this.changedBlocks = after.blocks.filter(
      (block) =>
        !block.isVirtual &&
        (!before.byId.has(block.id) || this.rows.get(block)?.some((row) => row.change !== "same")),
    );
    /** @type {Record<Change, number>} */
    this.totals = { same: 0, added: 0, removed: 0, changed: 0, moved: 0, left: 0 };
    for (const rows of this.rows.values()) for (const row of rows) this.totals[row.change]++;
    for (const block of this.removedBlocks)
      for (const row of this.rowsOfRemoved(block)) this.totals[row.change]++;
  }

  /** @param {Block} block of the step before */
  rowsOfRemoved(block) {
    return block.insts.map((inst) => this.#goneRow(inst));
  }

  /**
   * @param {Inst} inst
   * @returns {Row}
   */
  #goneRow({ id, line }) {
    const other = this.after.placeOf(id)?.block;
    return { id, line, change: other ? "left" : "removed", other };
  }

  /** @param {Block} block */
  #compare(block) {
    const old = this.before.byId.get(block.id)?.insts ?? [];
    const places = block.insts.map(({ id }) => this.before.placeOf(id));
    const hasMoved = movedWithin(
      places.map((place) => (place?.block.id === block.id ? place.position : undefined)),
    );
    /** @type {Row[]} */
    const rows = [];
    let passed = 0;
    /** Adds the old rows that are gone, up to `end` and on to the next that stays. */
    const catchUp = (/** @type {number} */ end) => {
      for (; passed < old.length; passed++) {
        const stays = this.after.placeOf(old[passed].id)?.block === block;
        if (stays && passed >= end) break;
        if (!stays) rows.push(this.#goneRow(old[passed]));
      }
    };
    catchUp(0);
    for (const [position, { id, line }] of block.insts.entries()) {
      const place = places[position];
      const was = place && isRewritten(place.inst.line, line) ? place.inst.line : undefined;
      if (!place) {
        rows.push({ id, line, change: "added" });
      } else if (place.block.id !== block.id || hasMoved[position]) {
        rows.push({ id, line, change: "moved", was, other: place.block });
      } else {
        rows.push({ id, line, change: was ? "changed" : "same", was });
        catchUp(place.position + 1);
      }
    }
    catchUp(old.length);
    return rows;
  }
}
