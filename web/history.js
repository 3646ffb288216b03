// What happened to each instruction of a function, from the step that made it to the one that
// removed it.
import { isRewritten, movedWithin } from "#web/difference.js";
import { pairsOf } from "#web/function-data.js";
import { GAP, Line, resultOf, sourceLineOf } from "#web/lines.js";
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
const readAlike = (a, b) =>
  a === b || (a.form === b.form && a.keys.every((key, at) => key === b.keys[at]));

/**
 * Undoes the differences in which copies and their originals are stored.
 * @param {number[] | undefined} flat
 */
function readCopies(flat) {
  let [copy, original] = [0, 0];
  return pairsOf(flat).map((pair) => [(copy += pair[0]), (original += pair[1])]);
}

/**
 * This runs once over every line of every step, before the engine has warmed to it. Hence the plain
 * loops, and arrays of their full size.
 * @param {FunctionData} fn
 */
function readVersions(fn) {
  /** @type {Version[][]} by instruction */
  const versions = new Array(fn.instCount);
  /** @type {Version[]} */
  const latest = new Array(fn.instCount);
  const add = (/** @type {number} */ id, /** @type {Version} */ version) =>
    (versions[id] ??= []).push((latest[id] = version));
  /** @type {Map<number, {id: number}[]>} */
  const code = new Map();
  // By instruction: its place in its block, and the last step that listed it.
  const [places, listedAt] = [new Int32Array(fn.instCount), new Int32Array(fn.instCount)];
  for (const step of fn.steps.keys()) {
    const earlier = [];
    for (const { block, rows } of fn.codeOf(step)) {
      earlier.push(code.get(block) ?? []);
      code.set(block, rows);
      const moved = movedWithin(
        rows.map(({ id }) => (latest[id]?.block === block ? places[id] : undefined)),
      );
      for (let at = 0; at < rows.length; at++) {
        const { id, stored } = rows[at];
        if (latest[id]?.block !== block || moved[at] || !readAlike(latest[id].stored, stored))
          add(id, { step, block, stored, changedPlaces: moved[at] });
        places[id] = at;
        listedAt[id] = step;
      }
    }
    for (const rows of earlier)
      for (let at = 0; at < rows.length; at++) {
        const { id } = rows[at];
        if (listedAt[id] !== step)
          add(id, { step, block: undefined, stored: latest[id].stored, changedPlaces: false });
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
      const deeds = version.step === step ? deedsOf(this.fn, was, version) : [];
      if (made.length && !this.origins.get(made[0])?.callee) deeds.push("copied");
      const subjects = [
        inst,
        ...(version === own[0] && origin ? [origin.call ?? origin.inst] : []),
      ];
      const remarks = this.#reasons(subjects, { step, deeds, was, version });
      const reasons = [...new Set(remarks)].slice(0, MOST_REASONS);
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
   * operand that it lost, its result, an operand that went with it, the block that it or its
   * original was in, or its new block.
   * @param {number[]} subjects it, and what it was copied from or for
   * @param {Pick<Event, "step" | "deeds" | "was" | "version">} event
   */
  #reasons(subjects, { step, deeds, was, version }) {
    const isAbout = (/** @type {number} */ item, /** @type {number} */ at) =>
      at % 2 === 0 && subjects.includes(item);
    if (!deeds.length && !this.fn.steps[step].remarks?.some(isAbout)) return [];
    const remarks = this.fn.remarksOf(step);
    const lines = (/** @type {typeof remarks} */ some) => some.map(({ stored }) => stored);
    const { keys, form } = version.stored;
    const names = [...namesIn(was?.stored), ...namesIn(version.stored)];
    // New operands alone are not explained by what befell its block, even if it gave the place.
    const isOfBlock = form.gaps.includes(GAP.block) || deeds.some((deed) => deed !== "rewrote");
    const own = lines(remarks.filter(({ about }) => subjects.includes(about))).filter(
      (each) => isOfBlock || !each.form.gaps.includes(GAP.block) || quotes(each),
    );
    if (own.length || !deeds.length) return own;
    const done = lines(remarks).filter((each) => !each.form.texts[0].startsWith("did not"));
    const removals = remarks.filter(({ about }) => this.versions[about]?.at(-1)?.step === step);
    const ofBlocks = done.filter((each) => isOfBlock && !quotes(each));
    const lost = names.filter((key) => !keys.includes(key));
    const blocks = [(was ?? this.versionAt(subjects[1], step - 1))?.block, version.block];
    const found = [
      naming(done, lost),
      naming(done, [resultOf(version.stored)]),
      deeds.includes("removed") ? naming(lines(removals), names) : [],
      ...blocks.map((block) => closest(naming(ofBlocks, [block]), [...blocks, ...keys])),
    ];
    return found.find((each) => each.length) ?? [];
  }
}

/** @param {StoredLine} remark */
const quotes = ({ form }) => form.texts.some((text) => text.includes("`"));

/** @param {StoredLine | undefined} line */
const namesIn = (line) => line?.keys.filter((_, at) => line.form.gaps[at] !== GAP.constant) ?? [];

/**
 * @param {StoredLine[]} remarks
 * @param {unknown[]} wanted
 */
const naming = (remarks, wanted) =>
  remarks.filter(({ keys }) => keys.some((key) => wanted.includes(key)));

/**
 * Those that name most of what is wanted.
 * @param {StoredLine[]} remarks
 * @param {unknown[]} wanted
 */
function closest(remarks, wanted) {
  const shared = remarks.map(
    ({ keys }) => new Set(keys.filter((key) => wanted.includes(key))).size,
  );
  const most = shared.reduce((a, b) => Math.max(a, b), 0);
  return remarks.filter((_, at) => shared[at] === most);
}

/**
 * @param {FunctionData} fn
 * @param {Version | undefined} was
 * @param {Version} version
 * @returns {Event["deeds"]}
 */
function deedsOf(fn, was, version) {
  if (was?.block === undefined) return ["made"];
  if (version.block === undefined) return ["removed"];
  const old = new Line(was.stored, fn.namesAt(version.step - 1));
  /** @type {Event["deeds"]} */
  const deeds = isRewritten(old, new Line(version.stored, fn.namesAt(version.step)))
    ? ["rewrote"]
    : [];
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
