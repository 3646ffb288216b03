// The panel that describes the chosen variable, the selected block, the pass and the function.
import { plainRows } from "#web/difference.js";
import { button, byId, count, element, plural, someOf } from "#web/dom.js";
import { flowOf } from "#web/flow.js";
import { blockChips, factList, listing, MOST_CHIPS, section } from "#web/inspector-parts.js";
import { index } from "#web/program.js";
import { ancestors, descendants } from "#web/snapshot.js";

/** @import { Difference } from "#web/difference.js" */
/** @import { End, Item, Variable } from "#web/flow.js" */
/** @import { Fact } from "#web/inspector-parts.js" */
/** @import { Block, Inst } from "#web/snapshot.js" */
/** @import { Viewer } from "#web/viewer.js" */

const TERMS = {
  dom: ["Dominated by", "Dominates", "Frontier"],
  postdom: ["Post-dominated by", "Post-dominates", "Controlled by"],
};

/** @param {string} text */
const note = (text) => element("p", "muted", [text]);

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
  const title = element("h3", "", [element("span", "chosen", [variable.name])]);
  if (!variable.blocks.size && !variable.isParameter)
    return section("variable", "Variable", [title, note("Not in this step.")]);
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
  const { overlay } = viewer.state;
  const flow = flowOf(viewer.snapshot, overlay);
  if (!flow || block.isVirtual) return undefined;
  const chip = (/** @type {Item} */ { text, name }) =>
    overlay === "live" || overlay === "reaching"
      ? button("chip", [text], () => viewer.set({ variable: name }))
      : element("span", "chip", [text]);
  const chips = (/** @type {End} */ end) =>
    someOf([...flow.members(block, end)], chip, 2 * MOST_CHIPS);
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
      runs !== undefined && [
        "Ran",
        [`${plural(runs, "time")} in the ${viewer.marks.run?.isResult ? "result" : "input"}`],
      ],
      block.cases.length > 0 && ["Case", [block.cases.join(", ")]],
      ["Predecessors", blockChips(viewer, block.preds)],
      ["Successors", blockChips(viewer, new Set(block.succs))],
      ...relationFacts(viewer, block),
      ...loopFacts(viewer, block),
    ]),
  ]);
  const code = rows.length ? section("code", "Instructions", [listing(viewer, rows)]) : undefined;
  return [facts, setsSection(viewer, block), code];
}

/**
 * @param {Viewer} viewer
 * @param {Difference} difference
 */
function changeFacts(viewer, difference) {
  const { totals, changedBlocks, addedBlocks, removedBlocks } = difference;
  const kinds = /** @type {const} */ (["added", "removed", "changed", "moved"]);
  const summary = kinds
    .filter((kind) => totals[kind])
    .map((kind) => `${count(totals[kind])} ${kind}`);
  const removedChip = (/** @type {Block} */ { name, id }) =>
    button("chip", [name], () => viewer.set({ block: id }));
  return factList([
    ["Instructions", [summary.join(", ") || "as before"]],
    ["Changed in", blockChips(viewer, changedBlocks)],
    addedBlocks.length > 0 && ["New blocks", blockChips(viewer, addedBlocks)],
    removedBlocks.length > 0 && ["Removed", someOf(removedBlocks, removedChip, MOST_CHIPS)],
  ]);
}

/**
 * @param {Viewer} viewer
 * @param {[inst: number, text: string]} remark
 */
function remarkItem(viewer, [inst, text]) {
  const words = text.split("`").map((part, at) => (at % 2 ? element("code", "", [part]) : part));
  return button("remark", words, () => {
    const { snapshot, difference } = viewer.scene;
    const old = difference?.before.placeOf(inst)?.block;
    const block = snapshot.placeOf(inst)?.block ?? snapshot.byId.get(old?.id ?? NaN);
    if (block) viewer.visit(block, inst);
    else if (old) viewer.set({ block: old.id });
  });
}

/** @param {Viewer} viewer */
function passSection(viewer) {
  const { pass, state, removed, remarks } = viewer.fn.steps[viewer.state.step];
  const { difference } = viewer.scene;
  if (!pass) return undefined;
  if (removed)
    return section("pass", "Pass", [note("Nothing calls this function now, and it was removed.")]);
  return section("pass", "Pass", [
    element("h3", "", [pass]),
    note(index.passes[pass] ?? ""),
    !state && element("p", "", ["It changed nothing here."]),
    difference && changeFacts(viewer, difference),
    ...someOf(remarks ?? [], (remark) => remarkItem(viewer, remark), 10),
  ]);
}

/** @param {Viewer} viewer */
function functionSection(viewer) {
  const { blocks, loops, stored } = viewer.snapshot;
  const executed = index.runs.map((run) => (run.fault ? "unfinished" : count(run.executed)));
  const some = (/** @type {string} */ term, /** @type {Block[]} */ list) =>
    list.length > 0 && /** @type {Fact} */ ([term, blockChips(viewer, list)]);
  const size = plural(blocks.filter((block) => !block.isVirtual).length, "block");
  return section("function", "Function", [
    element("div", "code", [viewer.fn.names[stored.signature]]),
    factList([
      ["Size", [`${size}, ${plural(stored.size, "instruction")}`]],
      executed.length > 0 && ["Program ran", [`${executed.join(" → ")} instructions`]],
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
  if (!difference || !old) return section("block", "Block", [note("It is not in this step.")]);
  return section("block", "Block", [
    element("h3", "", [old.name]),
    note("This pass removed it."),
    listing(viewer, difference.rowsOfRemoved(old)),
  ]);
}

/** @param {Viewer} viewer */
export function showInspector(viewer) {
  const panel = byId("inspector", HTMLElement);
  const refresh = () => {
    const { selected, variable } = viewer.marks;
    const sections = [
      variable && variableSection(viewer, variable),
      ...(selected ? blockSections(viewer, selected) : []),
      !selected && viewer.state.block !== undefined && absentBlockSection(viewer),
      passSection(viewer),
      functionSection(viewer),
    ];
    panel.replaceChildren(...sections.filter((each) => each instanceof HTMLElement));
  };
  viewer.addEventListener("change", refresh);
  refresh();
}
