// The panel that describes the chosen variable, the selected block, the pass and the function.
import { plainRows } from "#web/difference.js";
import { button, byId, count, element, note, plural, someOf } from "#web/dom.js";
import { flowOf } from "#web/flow.js";
import { keepingFocus } from "#web/focus.js";
import { historyOf } from "#web/history.js";
import { historySection } from "#web/history-section.js";
import {
  blockChips,
  factList,
  functionChips,
  listing,
  MOST_CHIPS,
  section,
} from "#web/inspector-parts.js";
import { GAP } from "#web/lines.js";
import { findingsSection, passSection } from "#web/pass-section.js";
import { index } from "#web/program.js";
import { ancestors, descendants, titleOf } from "#web/snapshot.js";

/** @import { End, Item } from "#web/flow.js" */
/** @import { Fact } from "#web/inspector-parts.js" */
/** @import { Entry } from "#web/program.js" */
/** @import { Block, Inst } from "#web/snapshot.js" */
/** @import { Variable } from "#web/variable.js" */
/** @import { Viewer } from "#web/viewer.js" */

const MOST_RANKED = 5;

/**
 * What a variable or block is called now; or was, or will be.
 * @param {Viewer} viewer
 * @param {number} key
 */
const nameOf = ({ snapshot, fn }, key) =>
  snapshot.names[key] ?? fn.namesAt(fn.steps.length - 1)[key] ?? "";

const TERMS = {
  dom: ["Dominated by", "Dominates", "Frontier"],
  postdom: ["Post-dominated by", "Post-dominates", "Controlled by"],
};

/**
 * For a variable that this step does not have, the way to an instruction that defined it.
 * @param {Viewer} viewer
 * @param {number} key
 */
function absentVariableLink(viewer, key) {
  const inst = historyOf(viewer.fn).versions.findIndex((versions) =>
    versions?.some(({ stored: { keys, form } }) => form.gaps[keys.indexOf(key)] === GAP.definition),
  );
  return inst >= 0 && button("chip more", ["What happened to it?"], () => viewer.set({ inst }));
}

/**
 * @param {Viewer} viewer
 * @param {Variable} variable
 */
function variableSection(viewer, variable) {
  const show = (/** @type {{block: Block, inst: Inst}} */ { block, inst }) =>
    button("place", [element("span", "label", [`${block.name}  `]), inst.line.text], () =>
      viewer.visit(block, inst.id),
    );
  const places = (/** @type {string} */ noun, /** @type {Variable["uses"]} */ list) =>
    element("div", `${noun}s`, [
      note(plural(list.length, noun)),
      ...someOf(list, show, MOST_CHIPS),
    ]);
  const title = element("h3", "", [element("span", "chosen", [nameOf(viewer, variable.key)])]);
  if (!variable.blocks.size && !variable.isParameter)
    return section("variable", "Variable", [
      title,
      note("Not in this step."),
      absentVariableLink(viewer, variable.key),
    ]);
  return section("variable", "Variable", [
    title,
    variable.isParameter && note("A parameter."),
    (!variable.isParameter || variable.definitions.length > 0) &&
      places("definition", variable.definitions),
    places("use", variable.uses),
    flowOf(viewer.snapshot, "live")
      ? factList([
          ["Live into", blockChips(viewer, variable.liveIn)],
          ["Live out of", blockChips(viewer, variable.liveOut)],
        ])
      : note("This function is too large for live ranges."),
  ]);
}

/**
 * @param {Viewer} viewer
 * @param {Block} block
 * @returns {Fact[]}
 */
function relationFacts(viewer, block) {
  const { direction } = viewer.marks;
  const [above, below, frontier] = TERMS[direction];
  const listed = viewer.snapshot.hasFrontiers;
  return [
    [above, blockChips(viewer, ancestors(block, direction)), "above"],
    [below, blockChips(viewer, descendants(block, direction)), "below"],
    [
      frontier,
      listed ? blockChips(viewer, block[direction].frontier) : ["too large to list"],
      "frontier",
    ],
  ];
}

/**
 * @param {Viewer} viewer
 * @param {Block} block
 * @returns {Fact[]}
 */
function loopFacts(viewer, { loop }) {
  if (!loop) return [["Loop", []]];
  const traits = `depth ${loop.depth}${loop.irreducible ? ", irreducible" : ""}`;
  return [
    ["Loop", [...blockChips(viewer, [loop.header]), traits]],
    ["Its blocks", blockChips(viewer, viewer.snapshot.members(loop))],
  ];
}

/**
 * @param {Viewer} viewer
 * @param {Block} block
 */
function setsSection(viewer, block) {
  const { flow } = viewer.scene;
  if (!flow?.covers(block)) return undefined;
  const chip = (/** @type {Item} */ { text, variable }) =>
    variable !== undefined
      ? button("chip", [text], () => viewer.set({ variable }))
      : element("span", "chip", [text]);
  const chips = (/** @type {End} */ end) =>
    someOf([...flow.members(block, end)], chip, 8 * MOST_CHIPS);
  const heading = byId("overlay", HTMLSelectElement).selectedOptions[0].text;
  return section("sets", heading, [
    factList([
      ["In", chips("in")],
      ["Out", chips("out")],
    ]),
  ]);
}

/**
 * @param {Viewer} viewer
 * @param {Block} block
 */
function blockSections(viewer, block) {
  const runs = viewer.marks.runs(block);
  const rows = viewer.scene.difference?.rows.get(block) ?? plainRows(block);
  const facts = section("block", "Block", [
    element("h3", "", [block.name]),
    block.unreachable && note("Unreachable: no path from the entry leads here."),
    block.neverExits && note("Never exits: no path from here leads to a return."),
    factList([
      runs !== undefined && ["Ran", [plural(runs, "time")]],
      block.cases.length > 0 && ["Case", [block.cases.join(", ")]],
      ["Predecessors", blockChips(viewer, block.preds)],
      ["Successors", blockChips(viewer, new Set(block.succs))],
      ...relationFacts(viewer, block),
      ...loopFacts(viewer, block),
    ]),
  ]);
  const code = rows.length
    ? section("code", "Instructions", [listing(viewer, block, rows)])
    : undefined;
  return [facts, setsSection(viewer, block), code];
}

/**
 * The blocks that have most of something, each with its number.
 * @param {Viewer} viewer
 * @param {(block: Block) => number | undefined} measure
 */
function ranking(viewer, measure) {
  return viewer.snapshot.realBlocks
    .map((block) => ({ block, amount: measure(block) ?? 0 }))
    .filter(({ amount }) => amount)
    .sort((a, b) => b.amount - a.amount)
    .slice(0, MOST_RANKED)
    .map(({ block, amount }) =>
      button("chip", [block.name, element("span", "muted", [` (${count(amount)})`])], () =>
        viewer.visit(block),
      ),
    );
}

/** @param {Viewer} viewer */
function functionSection(viewer) {
  const { blocks, realBlocks, loops, stored, signature } = viewer.snapshot;
  const { title, fullTitle, calls, callers } = viewer.fn.entry;
  const hottest = ranking(viewer, (block) => viewer.marks.runs(block));
  const executed = index.runs.map((run) => (run.fault ? "unfinished" : count(run.executed)));
  const some = (/** @type {string} */ term, /** @type {Block[]} */ list) =>
    list.length > 0 && /** @type {Fact} */ ([term, blockChips(viewer, list)]);
  // The call graph is that of the input.
  const someFunctions = (/** @type {string} */ term, /** @type {Map<Entry, number>} */ map) =>
    map.size > 0 &&
    !viewer.snapshot.step &&
    /** @type {Fact} */ ([term, functionChips(map.keys(), (entry) => viewer.open(entry))]);
  const size = plural(realBlocks.length, "block");
  return section("function", "Function", [
    title !== viewer.fn.name && element("h3", "", [fullTitle ?? title]),
    element("div", "code", [signature.text]),
    factList([
      ["Size", [`${size}, ${plural(stored.size, "instruction")}`]],
      executed.length > 0 && ["Program ran", [`${executed.join(" → ")} instructions`]],
      hottest.length > 0 && ["Hottest", hottest],
      realBlocks.length > MOST_RANKED && ["Largest", ranking(viewer, ({ insts }) => insts.length)],
      someFunctions("Called by", callers),
      someFunctions("Calls", calls),
      some(
        "Loops",
        loops.map(({ header }) => header),
      ),
      some(
        "Irreducible",
        loops.filter((loop) => loop.irreducible).map(({ header }) => header),
      ),
      some(
        "Unreachable",
        blocks.filter((block) => block.unreachable),
      ),
      some(
        "Never exit",
        blocks.filter((block) => block.neverExits),
      ),
    ]),
  ]);
}

/** @param {Viewer} viewer */
function absentBlockSection(viewer) {
  const { difference } = viewer.scene;
  const old = difference?.before.byId.get(viewer.state.block ?? NaN);
  const title = element("h3", "", [titleOf(nameOf(viewer, viewer.state.block ?? NaN))]);
  if (!difference || !old)
    return section("block", "Block", [title, note("It is not in this step.")]);
  return section("block", "Block", [
    title,
    note("This pass removed it."),
    listing(viewer, old, difference.rowsOfRemoved(old)),
  ]);
}

/** @typedef {HTMLElement | false | undefined} Part */

/**
 * The panel's parts, each with all that it depends on.
 * @param {Viewer} viewer
 * @param {() => void} whenLoaded
 * @returns {[inputs: unknown[], build: () => Part | Part[]][]}
 */
function parts(viewer, whenLoaded) {
  const { fn, snapshot, state, marks, scene, isGone } = viewer;
  const { step, inst, block, overlay, changes } = state;
  const { selected, variable } = marks;
  const blockParts = () =>
    selected ? blockSections(viewer, selected) : block !== undefined && absentBlockSection(viewer);
  return [
    [[snapshot, variable?.key], () => variable && variableSection(viewer, variable)],
    [[fn, step, inst], () => inst !== undefined && historySection(viewer, inst, whenLoaded)],
    [[fn, overlay], () => overlay === "lint" && findingsSection(viewer)],
    [[scene, block, inst, variable?.key, state.line, state.heat], () => !isGone && blockParts()],
    [[fn, step, changes], () => passSection(viewer)],
    [[snapshot, isGone, state.heat], () => !isGone && functionSection(viewer)],
  ];
}

/**
 * A part is built again only if it would differ, so what the reader has opened in it stays open.
 * @param {Viewer} viewer
 */
export function showInspector(viewer) {
  const panel = byId("inspector", HTMLElement);
  /** @type {{holder: HTMLElement, inputs: unknown[]}[]} */
  const slots = parts(viewer, () => {}).map(() => ({ holder: element("div", "", []), inputs: [] }));
  panel.append(...slots.map(({ holder }) => holder));
  const forget = () => {
    for (const slot of slots) if (slot.holder.querySelector("#history")) slot.inputs = [];
    refresh();
  };
  const refresh = () =>
    keepingFocus(panel, () => {
      for (const [at, [inputs, build]] of parts(viewer, forget).entries()) {
        const slot = slots[at];
        if (slot.inputs.length && inputs.every((each, i) => each === slot.inputs[i])) continue;
        slot.inputs = inputs;
        const built = [build()].flat();
        slot.holder.replaceChildren(...built.filter((each) => each instanceof HTMLElement));
      }
    });
  viewer.addEventListener("change", refresh);
  refresh();
}
