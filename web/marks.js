// What the reader's choices say about each block: the colours and notes that it gets.
import { count } from "#web/dom.js";
import { Variable } from "#web/flow.js";
import { ancestors, descendants } from "#web/snapshot.js";

/** @import { Scene } from "#web/scene.js" */
/** @import { Block } from "#web/snapshot.js" */
/** @import { State } from "#web/state.js" */

const RELATION_NOTES = {
  dom: { above: "dominator", below: "dominated", frontier: "frontier" },
  postdom: { above: "post-dominator", below: "post-dominated", frontier: "controls" },
};

export class Marks {
  /** @type {number | undefined} an instruction to point out */
  inst;

  /**
   * @param {Scene} scene
   * @param {State} state
   */
  constructor({ snapshot, difference }, state) {
    this.selected = snapshot.byId.get(state.block ?? NaN);
    this.variable =
      state.variable === undefined ? undefined : new Variable(snapshot, state.variable);
    this.showsControlFlow = state.view === "cfg";
    /** @type {"dom" | "postdom"} */
    this.direction = state.view === "postdom" ? "postdom" : "dom";
    /** @type {Map<Block, "above" | "below" | "frontier">} */
    this.relations = new Map();
    if (this.selected) {
      const { relations, selected, direction } = this;
      for (const block of ancestors(selected, direction)) relations.set(block, "above");
      for (const block of descendants(selected, direction)) relations.set(block, "below");
      for (const block of selected[direction].frontier) relations.set(block, "frontier");
    }
    this.added = new Set(difference?.addedBlocks);
    this.changed = new Set(difference?.changedBlocks);
    this.run = state.heat ? snapshot.fn.countsAt(state.step) : undefined;
    this.hottest = this.run?.counts.reduce((a, b) => Math.max(a, b), 1) ?? 1;
  }

  /** @param {Block} block */
  runs(block) {
    return this.run?.counts[block.id];
  }

  /**
   * From 0 to 1, on a logarithmic scale.
   * @param {Block} block
   */
  heat(block) {
    return (Math.log1p(this.runs(block) ?? 0) / Math.log1p(Math.max(this.hottest, 10))) ** 1.5;
  }

  /**
   * Whether the chosen variable is live along an edge.
   * @param {Block} from
   * @param {Block} to
   */
  carries(from, to) {
    const { variable } = this;
    return this.showsControlFlow && variable?.liveOut.has(from) && variable.liveIn.has(to);
  }

  /** @param {Block} block */
  colour(block) {
    return this.relations.get(block) ?? (this.added.has(block) ? "added" : undefined);
  }

  /** @param {Block} block */
  distantColour(block) {
    if (this.variable) return this.variable.blocks.has(block) ? "live" : undefined;
    if (this.selected) return this.relations.get(block);
    if (this.changed.has(block)) return "touched";
    return this.heat(block) > 0.5 ? "heat" : undefined;
  }

  /**
   * The least important first.
   * @param {Block} block
   */
  notes(block) {
    const relation = this.relations.get(block);
    const runs = this.runs(block);
    const { loop, cases } = block;
    return [
      loop?.header === block && (loop.irreducible ? "irreducible" : "loop"),
      this.added.has(block) && "new",
      relation && RELATION_NOTES[this.direction][relation],
      cases.length > 0 && `case ${cases.slice(0, 3).join(", ")}${cases.length > 3 ? "…" : ""}`,
      runs !== undefined && `×${count(runs)}`,
      block.neverExits && "never exits",
      block.unreachable && "unreachable",
    ].filter((note) => typeof note === "string");
  }
}
