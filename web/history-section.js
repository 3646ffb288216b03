// The part of the panel that tells what happened to the selected instruction.
import { button, element, note, someOf } from "#web/dom.js";
import { loadedFunctions, loadFunction } from "#web/function-data.js";
import { historyOf, homeOf } from "#web/history.js";
import { functionChips, remarkWords, section } from "#web/inspector-parts.js";
import { Line } from "#web/lines.js";
import { briefOf, demangled, index } from "#web/program.js";
import { titleOf } from "#web/snapshot.js";

/** @import { FunctionData } from "#web/function-data.js" */
/** @import { Event, Origin } from "#web/history.js" */
/** @import { Entry } from "#web/program.js" */
/** @import { Viewer } from "#web/viewer.js" */

/** @typedef {{fn: FunctionData, inst: number, events: Event[]}} Life */

/**
 * The instruction's own life, after those of the instructions that it was copied from. `missing` is
 * a function that must be loaded before more can be said.
 * @param {FunctionData} fn
 * @param {number} inst
 */
function lineage(fn, inst) {
  /** @type {Life[]} */
  const lives = [];
  for (let last = Infinity; ;) {
    const history = historyOf(fn);
    lives.unshift({ fn, inst, events: history.eventsOf(inst).filter(({ step }) => step <= last) });
    const origin = history.origins.get(inst);
    const home = origin && homeOf(fn, origin);
    const next = home && loadedFunctions.get(home);
    if (!origin || !next) return { lives, missing: home };
    [fn, inst, last] = [next, origin.inst, origin.step];
  }
}

/**
 * @param {Event} event
 * @param {Origin | undefined} origin
 * @param {string[]} names
 * @param {boolean} isInput
 */
function deedsInWords({ deeds, version, was }, origin, names, isInput) {
  const [from, to] = [was, version].map((each) => names[each?.block ?? -1]);
  const source = origin?.callee ? `a copy from @${briefOf(origin.callee)}` : "a copy";
  const words = {
    made: isInput ? `has it in ${to}` : `made it in ${to}${origin ? `, as ${source}` : ""}`,
    rewrote: "rewrote it",
    moved: from === to ? `moved it within ${to}` : `moved it from ${from} to ${to}`,
    copied: "copied it",
    removed: "removed it",
  };
  return deeds.map((deed) => words[deed]).join(", and ") || "left it as it was";
}

/**
 * @param {Viewer} viewer
 * @param {Life} life
 * @param {Event} event
 */
function eventItem(viewer, { fn, inst }, event) {
  const { step, deeds, version, copies, reasons, replacement } = event;
  const names = fn.namesAt(step);
  const history = historyOf(fn);
  const { pass } = fn.steps[step];
  const words = deedsInWords(event, history.origins.get(inst), names, !pass);
  const heir = replacement
    ? ["; its uses read ", element("code", "", [new Line(replacement, names).text])]
    : [];
  const link = button("deed", [element("b", "", [fn.nameOfStep(step)]), ` ${words}`, ...heir], () =>
    viewer.follow(fn.entry, inst, step),
  );
  link.ariaCurrent = String(fn === viewer.fn && step === viewer.state.step);
  const homeOfCopy = (/** @type {number} */ copy) => history.versions[copy][0].block ?? -1;
  const copyChip = (/** @type {number} */ copy) =>
    button("chip", [titleOf(names[homeOfCopy(copy)])], () => viewer.follow(fn.entry, copy, step));
  // One for each block: a call has as many as the callee has instructions.
  const firsts = copies.filter(
    (copy, at) => !at || homeOfCopy(copy) !== homeOfCopy(copies[at - 1]),
  );
  const heading = history.origins.get(copies[0])?.callee
    ? "The callee's code is in "
    : "Copies in ";
  const showsText = deeds.includes("made") || deeds.includes("rewrote");
  const why = reasons.map((stored) => element("p", "", remarkWords(new Line(stored, names))));
  return element("li", "", [
    link,
    ...(showsText
      ? [element("div", "code", [demangled(new Line(version.stored, names).text)])]
      : []),
    ...(why.length || !pass ? why : [note(index.passes[pass] ?? "")]),
    ...(copies.length ? [element("p", "", [heading, ...someOf(firsts, copyChip, 4)])] : []),
  ]);
}

/**
 * Goes to the instruction's copy in a function that this one was inlined into.
 * @param {Viewer} viewer
 * @param {Entry} caller
 * @param {number} inst
 */
async function followIntoCaller(viewer, caller, inst) {
  const callee = viewer.fn.entry;
  const history = historyOf(await loadFunction(caller));
  const [copy] = history.inlinedCopiesOf(callee, inst);
  if (copy === undefined) viewer.openAtInlining(caller, callee);
  else viewer.follow(caller, copy, history.versions[copy][0].step);
}

/**
 * @param {Viewer} viewer
 * @param {number} inst
 * @param {() => void} whenLoaded called if there is then more to say
 */
export function historySection(viewer, inst, whenLoaded) {
  const { fn, state } = viewer;
  const history = historyOf(fn);
  const version = history.versionAt(inst, state.step);
  const first = history.versions[inst]?.[0];
  if (!first) return undefined;
  const { lives, missing } = lineage(fn, inst);
  if (missing) loadFunction(missing).then(whenLoaded);
  const isFromElsewhere = lives.some((life) => life.fn !== fn);
  const items = lives.flatMap((life, at) => [
    ...(isFromElsewhere && life.fn !== lives[at - 1]?.fn
      ? [element("li", "muted", [`In ${life.fn.entry.brief}`])]
      : []),
    ...life.events.map((event) => eventItem(viewer, life, event)),
  ]);
  const callers = [...fn.entry.inlinedInto].filter((caller) => caller !== fn.entry);
  const follow = (/** @type {Entry} */ caller) => followIntoCaller(viewer, caller, inst);
  const line = new Line((version ?? first).stored, fn.namesAt(Math.max(state.step, first.step)));
  return section("history", "Instruction", [
    element("h3", "", [demangled(line.text)]),
    !version && note(`It is made later, by ${fn.nameOfStep(first.step)}.`),
    version &&
      version.block === undefined &&
      note(`It has been removed, by ${fn.nameOfStep(version.step)}.`),
    element("ol", "", items),
    callers.length > 0 &&
      element("p", "", ["Its function was inlined into ", ...functionChips(callers, follow)]),
  ]);
}
