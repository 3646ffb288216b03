// The parts of the panel that say what a pass did, and what lint found.
import { button, count, element, note, someOf } from "#web/dom.js";
import { historyOf } from "#web/history.js";
import { factList, MOST_CHIPS, remarkWords, section } from "#web/inspector-parts.js";
import { bare, GAP, Line } from "#web/lines.js";
import { entriesByName, index } from "#web/program.js";
import { titleOf } from "#web/snapshot.js";

/** @import { Difference } from "#web/difference.js" */
/** @import { Finding } from "#web/function-data.js" */
/** @import { Block } from "#web/snapshot.js" */
/** @import { Viewer } from "#web/viewer.js" */

const MOST_REMARKS = 10;

/**
 * @param {Viewer} viewer
 * @param {Difference} difference
 */
function changeFacts(viewer, { totals, changedBlocks, addedBlocks, removedBlocks }) {
  const kinds = /** @type {const} */ (["added", "removed", "changed", "moved"]);
  const summary = kinds
    .filter((kind) => totals[kind])
    .map((kind) => `${count(totals[kind])} ${kind}`);
  const chip = (/** @type {Block} */ { name, id }) =>
    button("chip", [name], () => viewer.visitBlock(id));
  const chips = (/** @type {Block[]} */ blocks) => someOf(blocks, chip, MOST_CHIPS);
  return factList([
    ["Instructions", [summary.join(", ") || "as before"]],
    ["Changed in", chips([...changedBlocks, ...removedBlocks])],
    addedBlocks.length > 0 && ["New blocks", chips(addedBlocks)],
    removedBlocks.length > 0 && ["Removed", chips(removedBlocks)],
  ]);
}

/**
 * Where a click on a remark leads: to its instruction, or else to the first thing that it names.
 * @param {Viewer} viewer
 * @param {number} about
 * @param {Line} line
 */
function remarkAction(viewer, about, line) {
  const { fn, state } = viewer;
  if (historyOf(fn).versionAt(about, state.step)) return () => viewer.visitInst(about);
  const { keys, form } = line.stored;
  const block = keys[form.gaps.indexOf(GAP.block)];
  if (block !== undefined) return () => viewer.visitBlock(block);
  const variable = keys[form.gaps.indexOf(GAP.value)];
  if (variable !== undefined) return () => viewer.select({ variable });
  const other = line.tokens
    .map(({ kind, text }) => (kind === "function" ? entriesByName.get(bare(text)) : undefined))
    .find((entry) => entry && entry !== fn.entry);
  // Otherwise it is about the function as a whole.
  return other ? () => viewer.open(other) : () => viewer.visit(viewer.snapshot.realBlocks[0]);
}

/** @param {Viewer} viewer */
export function passSection(viewer) {
  const { fn, state, scene } = viewer;
  const step = fn.steps[state.step];
  if (!step.pass) return undefined;
  if (step.isOutput)
    return section("pass", "Output", [
      note("The function with the names that it is written out with."),
    ]);
  const names = fn.namesAt(state.step);
  const remarks = fn.remarksOf(state.step);
  const show = (/** @type {(typeof remarks)[number]} */ { about, stored }) => {
    const line = new Line(stored, names);
    return button("remark", remarkWords(line), () => remarkAction(viewer, about, line)());
  };
  return section("pass", "Pass", [
    element("h3", "", [step.pass]),
    note(
      step.removed ? "The function is no longer in the program." : (index.passes[step.pass] ?? ""),
    ),
    !step.state && !step.removed && element("p", "", ["It changed nothing here."]),
    !state.step && element("p", "", ["It made this function."]),
    scene.difference && changeFacts(viewer, scene.difference),
    ...someOf(remarks, show, MOST_REMARKS),
  ]);
}

/** @param {Viewer} viewer */
export function findingsSection(viewer) {
  const { fn } = viewer;
  const findings = fn.steps[0].state?.findings;
  if (!findings) return undefined;
  const names = fn.namesAt(0);
  const show = (/** @type {Finding} */ { kind, message, inst, block, path }) => {
    const way = path?.map((key) => titleOf(names[key])).join(" → ");
    const words = [
      message,
      element("span", "muted", [` [${kind}]${way ? ` by way of ${way}` : ""}`]),
    ];
    return button("remark", words, () => {
      viewer.set({ step: 0 });
      viewer.visit(viewer.snapshot.byId.get(block ?? NaN), inst);
    });
  };
  return section("findings", "Lint, on the input", [
    !findings.length && note("Nothing to warn of."),
    ...someOf(findings, show, MOST_REMARKS),
  ]);
}
