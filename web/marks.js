// What the reader's choices say about each block: the colours and notes that it gets.
import { count } from "#web/dom.js";
import { flowOf } from "#web/flow.js";
import { historyOf } from "#web/history.js";
import { ancestors, descendants } from "#web/snapshot.js";
import { Variable } from "#web/variable.js";

/** @import { Row } from "#web/difference.js" */
/** @import { Scene } from "#web/scene.js" */
/** @import { Block } from "#web/snapshot.js" */
/** @import { State } from "#web/state.js" */

const RELATION_NOTES = {
  dom: { above: "dominator", below: "dominated", frontier: "frontier" },
  postdom: { above: "post-dominator", below: "post-dominated", frontier: "controls" },
};

export class Marks {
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
    this.fn = snapshot.fn;
    this.inst = state.inst;
    this.sourceLine = state.line;
    /** @type {Map<Block, "above" | "below">} */
    this.relations = new Map();
    this.frontier = new Set(this.selected?.[this.direction].frontier);
    if (this.selected) {
      const { relations, selected, direction } = this;
      for (const block of ancestors(selected, direction)) relations.set(block, "above");
      for (const block of descendants(selected, direction)) relations.set(block, "below");
    }
    this.added = new Set(difference?.addedBlocks);
    this.changed = new Set(difference?.changedBlocks);
    this.counts = state.heat ? snapshot.stored.counts : undefined;
    this.hottest = this.counts?.reduce((a, b) => Math.max(a, b), 1) ?? 1;
    const findings = (state.overlay === "lint" && snapshot.stored.findings) || [];
    this.warned = new Set(findings.map(({ inst }) => inst));
    this.warnedBlocks = new Set(findings.map(({ block }) => block));
    const flow = state.visits === undefined ? undefined : flowOf(snapshot, state.overlay);
    this.visited = flow?.visits[(state.visits ?? 0) - 1]?.block;
    this.waiting = new Set(flow?.worklistAfter(state.visits ?? 0));
  }

  /** @param {Block} block */
  runs(block) {
    return this.counts?.[block.position - 1];
  }

  /** @param {Row} row */
  lightOf(row) {
    if (this.warned.has(row.id)) return "warned";
    const isLit =
      this.sourceLine && historyOf(this.fn).sourceLinesOf(row).includes(this.sourceLine);
    return isLit ? "lit" : undefined;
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
    if (block === this.visited) return "touched";
    if (this.frontier.has(block) && !this.relations.has(block)) return "frontier";
    return this.relations.get(block) ?? (this.added.has(block) ? "added" : undefined);
  }

  /**
   * For the other half of its title. A loop's header both dominates and is in the frontier.
   * @param {Block} block
   */
  secondColour(block) {
    return this.frontier.has(block) && this.relations.has(block) ? "frontier" : undefined;
  }

  /** @param {Block} block */
  distantColour(block) {
    if (this.variable) return this.variable.blocks.has(block) ? "live" : undefined;
    if (this.selected) return this.frontier.has(block) ? "frontier" : this.relations.get(block);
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
      this.frontier.has(block) && RELATION_NOTES[this.direction].frontier,
      cases.length > 0 && `case ${cases.slice(0, 3).join(", ")}${cases.length > 3 ? "…" : ""}`,
      runs !== undefined && `×${count(runs)}`,
      this.warnedBlocks.has(block.id) && "warning",
      block === this.visited && "visited",
      this.waiting.has(block) && "waiting",
      block.neverExits && "never exits",
      block.unreachable && "unreachable",
    ].filter((note) => typeof note === "string");
  }
}
