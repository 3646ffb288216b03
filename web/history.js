// What happened to each instruction of a function, from the step that made it to the one that
// removed it.
import { movedWithin } from "#web/difference.js";
import { pairsOf } from "#web/function-data.js";
import { GAP, resultOf, sourceLineOf } from "#web/lines.js";
import { entriesByName } from "#web/program.js";

/** @import { FunctionData } from "#web/function-data.js" */
/** @import { StoredLine } from "#web/lines.js" */
/** @import { Entry } from "#web/program.js" */

/**
 * An instruction from one step on.
 * @typedef {object} Version
 * @property {number} step
 * @property {number | undefined} block undefined once it is removed
 * @property {StoredLine} stored
 * @property {boolean} [changedPlaces] within its block
 */

/**
 * Where a copy came from.
 * @typedef {object} Origin
 * @property {number} inst -1 if the page does not have it
 * @property {number} step in which to find that
 * @property {string} [callee] if it was inlined
 * @property {number} [call] for which
 */

/**
 * @typedef {object} Event
 * @property {number} step
 * @property {("made" | "rewrote" | "moved" | "copied" | "removed")[]} deeds none for a mere remark
 * @property {Version} version after it
 * @property {Version} [was]
 * @property {number[]} copies
 * @property {StoredLine} [replacement] what its uses read instead
 * @property {StoredLine[]} reasons remarks
 */

const MOST_REASONS = 3;

/**
 * @param {StoredLine} a
 * @param {StoredLine} b
 */
const readAlike = (a, b) => a.form === b.form && a.keys.every((key, at) => key === b.keys[at]);

/**
 * Undoes the differences in which copies and their originals are stored.
 * @param {number[] | undefined} flat
 */
function readCopies(flat) {
  let [copy, original] = [0, 0];
  return pairsOf(flat).map((pair) => [(copy += pair[0]), (original += pair[1])]);
}

/** @param {FunctionData} fn */
function readVersions(fn) {
  /** @type {Version[][]} by instruction */
  const versions = [];
  /** @type {Map<number, number[]>} */
  const code = new Map();
  // By instruction: its place in its block, and the last step that listed it.
  const [places, listedAt] = [/** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
  for (const step of fn.steps.keys()) {
    const earlier = [];
    for (const { block, rows } of fn.codeOf(step)) {
      earlier.push(code.get(block) ?? []);
      const lasts = rows.map(({ id }) => versions[id]?.at(-1));
      const moved = movedWithin(
        rows.map(({ id }, at) => (lasts[at]?.block === block ? places[id] : undefined)),
      );
      for (const [at, { id, stored }] of rows.entries()) {
        const last = lasts[at];
        if (!last || last.block !== block || moved[at] || !readAlike(last.stored, stored))
          (versions[id] ??= []).push({ step, block, stored, changedPlaces: moved[at] });
        places[id] = at;
        listedAt[id] = step;
      }
      code.set(
        block,
        rows.map(({ id }) => id),
      );
    }
    for (const id of earlier.flat()) {
      const { stored } = versions[id][versions[id].length - 1];
      if (listedAt[id] !== step) versions[id].push({ step, block: undefined, stored });
    }
  }
  return versions;
}

export class History {
  /** @type {Map<number, Origin>} by copy */
  origins = new Map();

  /** @param {FunctionData} fn */
  constructor(fn) {
    this.fn = fn;
    this.versions = readVersions(fn);
    for (const [step, { state }] of fn.steps.entries()) {
      for (const [copy, inst] of readCopies(state?.copies))
        this.origins.set(copy, { inst, step: step - 1 });
      for (const [callee, calleeStep, call, ...copies] of state?.inlinings ?? [])
        for (const [copy, inst] of readCopies(copies))
          this.origins.set(copy, { inst, step: calleeStep, callee, call });
    }
  }

  /**
   * @param {number} inst
   * @param {number} step
   */
  versionAt(inst, step) {
    return this.versions[inst]?.findLast((version) => version.step <= step);
  }

  /**
   * The copies that inlining made here of another function's instruction.
   * @param {Entry} callee
   * @param {number} inst
   */
  inlinedCopiesOf(callee, inst) {
    return [...this.origins]
      .filter(([, origin]) => origin.inst === inst && origin.callee === callee.name)
      .map(([copy]) => copy);
  }

  /**
   * Its place in the source, and then those of the calls by which it was inlined, outwards.
   * @param {{id: number, line: {stored: StoredLine}}} inst
   */
  sourceLinesOf({ id, line }) {
    const lines = [line.stored];
    for (let at = this.origins.get(id); at; at = this.origins.get(at.call ?? at.inst))
      if (at.call !== undefined && at.call >= 0) lines.push(this.versions[at.call][0].stored);
    return lines.map(sourceLineOf).filter((each) => each !== undefined);
  }

  /** @param {number} inst */
  eventsOf(inst) {
    const own = this.versions[inst] ?? [];
    const origin = this.origins.get(inst);
    const copies = [...this.origins]
      .filter(([, each]) => (each.callee ? each.call === inst : each.inst === inst))
      .map(([copy]) => copy);
    /** @type {Event[]} */
    const events = [];
    for (const step of this.fn.steps.keys()) {
      const [was, version] = [this.versionAt(inst, step - 1), this.versionAt(inst, step)];
      if (!version) continue;
      const made = copies.filter((copy) => this.versions[copy][0].step === step);
      const deeds = version.step === step ? deedsOf(was, version) : [];
      if (made.length && !this.origins.get(made[0])?.callee) deeds.push("copied");
      const subjects = [
        inst,
        ...(version === own[0] && origin ? [origin.call ?? origin.inst] : []),
      ];
      const reasons = [...new Set(this.#reasons(step, subjects, was, version))].slice(
        0,
        MOST_REASONS,
      );
      if (!deeds.length && !reasons.length) continue;
      const replacement = this.#replacement(inst, step);
      events.push({ step, deeds, version, was, copies: made, replacement, reasons });
    }
    return events;
  }

  /**
   * @param {number} inst
   * @param {number} step
   */
  #replacement(inst, step) {
    const found = pairsOf(this.fn.steps[step].state?.replacements).find(([id]) => id === inst);
    return found && this.fn.lines[found[1]];
  }

  /**
   * The remarks that are about it. Else those of what a pass did that name, by preference, an
   * operand that it lost, its result, the block that it or its original was in, or its new block.
   * @param {number} step
   * @param {number[]} subjects it, and what it was copied from or for
   * @param {Version | undefined} was
   * @param {Version} version
   */
  #reasons(step, subjects, was, version) {
    const remarks = this.fn.remarksOf(step);
    const lines = (/** @type {typeof remarks} */ some) => some.map(({ stored }) => stored);
    const own = lines(remarks.filter(({ about }) => subjects.includes(about)));
    if (own.length || version.step !== step) return own;
    const done = lines(remarks).filter(({ form }) => !form.texts[0].startsWith("did not"));
    const ofBlocks = done.filter(({ form }) => !form.texts.some((text) => text.includes("`")));
    const naming = (/** @type {StoredLine[]} */ some, /** @type {unknown[]} */ wanted) =>
      some.filter(({ keys }) => keys.some((key) => wanted.includes(key)));
    const lost = was?.stored.keys.filter(
      (key, at) => was.stored.form.gaps[at] !== GAP.constant && !version.stored.keys.includes(key),
    );
    const earlier = was ?? this.versionAt(subjects[1], step - 1);
    const found = [
      naming(done, lost ?? []),
      naming(done, [resultOf(version.stored)]),
      naming(ofBlocks, [earlier?.block]),
      naming(ofBlocks, [version.block]),
    ];
    return found.find((each) => each.length) ?? [];
  }
}

/**
 * @param {Version | undefined} was
 * @param {Version} version
 * @returns {Event["deeds"]}
 */
function deedsOf(was, version) {
  if (was?.block === undefined) return ["made"];
  if (version.block === undefined) return ["removed"];
  /** @type {Event["deeds"]} */
  const deeds = readAlike(was.stored, version.stored) ? [] : ["rewrote"];
  return was.block !== version.block || version.changedPlaces ? [...deeds, "moved"] : deeds;
}

/** @type {WeakMap<FunctionData, History>} */
const histories = new WeakMap();

/** @param {FunctionData} fn */
export function historyOf(fn) {
  const history = histories.get(fn) ?? new History(fn);
  histories.set(fn, history);
  return history;
}

/**
 * The function that holds a copy's original, if the page has it.
 * @param {FunctionData} fn
 * @param {Origin} origin
 */
export function homeOf(fn, { callee, inst }) {
  return inst < 0 ? undefined : callee === undefined ? fn.entry : entriesByName.get(callee);
}
