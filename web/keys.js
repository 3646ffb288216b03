// The keyboard.
import { byId, element } from "#web/dom.js";
import { focusView } from "#web/focus.js";
import { functionText } from "#web/listing-text.js";
import { openPanel, togglePanel } from "#web/panels.js";
import { stepSolver, togglePlaying } from "#web/player.js";
import { OVERLAYS, VIEWS } from "#web/state.js";

/** @import { Panel } from "#web/panels.js" */
/** @import { Block } from "#web/snapshot.js" */
/** @import { Viewer } from "#web/viewer.js" */

/** @typedef {[keys: string[], meaning: string, action: (viewer: Viewer, which: number) => void]} Binding */

const PAN_STEP = 120;
const ZOOM_STEP = 1.4;
const ARROWS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" };

/** @param {number} which of a pair of keys */
const sign = (which) => (which ? 1 : -1);

/**
 * The block after the selected one in the text, or the one before, going round at the ends.
 * @param {Viewer} viewer
 * @param {Block[]} blocks
 * @param {number} direction
 */
function visitNext(viewer, blocks, direction) {
  const from = viewer.marks.selected?.position ?? 0;
  const ordered = direction > 0 ? blocks : blocks.toReversed();
  viewer.visit(ordered.find(({ position }) => (position - from) * direction > 0) ?? ordered[0]);
}

/**
 * From the selected instruction, or else from the start of the selected block.
 * @param {Viewer} viewer
 * @param {number} direction
 */
function visitNextInst(viewer, direction) {
  const { snapshot, state, marks } = viewer;
  const ids = snapshot.realBlocks.flatMap(({ insts }) => insts.map(({ id }) => id));
  const at = ids.indexOf(state.inst ?? NaN);
  const next =
    at < 0 ? (marks.selected?.insts[0]?.id ?? ids[0]) : ids.at((at + direction) % ids.length);
  if (next !== undefined) viewer.visitInst(next);
}

/**
 * @param {Viewer} viewer
 * @param {number} dx
 * @param {number} dy
 */
function pan(viewer, dx, dy) {
  if (viewer.state.view === "text") byId("text", HTMLElement).scrollBy(dx / 2, dy / 2);
  else viewer.move((camera) => camera.pan(dx, dy));
}

/**
 * @param {Viewer} viewer
 * @param {Panel} panel
 * @param {string} selector
 */
function focusIn(viewer, panel, selector) {
  openPanel(viewer, panel);
  const target = document.querySelector(selector);
  if (target instanceof HTMLElement) target.focus();
  if (target instanceof HTMLInputElement) target.select();
}

/** @param {Viewer} viewer */
async function copyFunction(viewer) {
  if (viewer.isGone) return viewer.say("There is nothing to copy at this step.");
  await navigator.clipboard.writeText(functionText(viewer.snapshot));
  viewer.say("The function has been copied.");
}

/** @type {Binding[]} */
const BINDINGS = [
  [["/"], "search functions", (viewer) => focusIn(viewer, "lists", "#function-search")],
  [
    ["f"],
    "find a block, a variable or an instruction",
    () => byId("find", HTMLInputElement).select(),
  ],
  [
    ["p", "g", "i"],
    "go to the passes, the graph, the details",
    (viewer, which) =>
      which === 1
        ? focusView()
        : focusIn(
            viewer,
            which ? "details" : "lists",
            which ? "#inspector" : "#steps [tabindex='0']",
          ),
  ],
  [
    ["[", "]"],
    "previous, next pass that changed something",
    (viewer, which) => viewer.stepBy(sign(which)),
  ],
  [
    ["Home", "End"],
    "the input, the result",
    (viewer, which) => viewer.set({ step: which && viewer.fn.steps.length - 1 }),
  ],
  [
    ["N", "n"],
    "previous, next block that this pass changed",
    (viewer, which) => visitNext(viewer, viewer.scene.difference?.changedBlocks ?? [], sign(which)),
  ],
  [
    ["k", "j"],
    "previous, next block in the text",
    (viewer, which) => visitNext(viewer, viewer.snapshot.realBlocks, sign(which)),
  ],
  [["K", "J"], "previous, next instruction", (viewer, which) => visitNextInst(viewer, sign(which))],
  [
    ["h", "l"],
    "first (true), last (false) successor",
    (viewer, which) => viewer.visit(viewer.marks.selected?.succs.at(-which)),
  ],
  [
    ["u"],
    "up to the immediate dominator",
    (viewer) => viewer.visit(viewer.marks.selected?.[viewer.marks.direction].parent),
  ],
  [
    ["1", "2", "3", "4", "5"],
    "control flow, dominators, post-dominators, text, calls",
    (viewer, which) => viewer.set({ view: VIEWS[which] }),
  ],
  [
    ["o"],
    "next overlay",
    (viewer) =>
      viewer.set({
        overlay: OVERLAYS[(OVERLAYS.indexOf(viewer.state.overlay) + 1) % OVERLAYS.length],
      }),
  ],
  [
    [",", "."],
    "previous, next visit of the overlay's solver",
    (viewer, which) => stepSolver(viewer, sign(which)),
  ],
  [[";"], "play those visits", togglePlaying],
  [["y"], "copy the function as text", copyFunction],
  [
    ["L", "S", "D"],
    "fold the lists, the source, the details",
    (viewer, which) =>
      togglePanel(viewer, /** @type {const} */ (["lists", "source", "details"])[which]),
  ],
  [["d"], "show or hide changes", (viewer) => viewer.set({ changes: !viewer.state.changes })],
  [["c"], "show or hide run counts", (viewer) => viewer.set({ heat: !viewer.state.heat })],
  [["←", "→"], "pan", (viewer, which) => pan(viewer, sign(which) * PAN_STEP, 0)],
  [["↑", "↓"], "pan", (viewer, which) => pan(viewer, 0, sign(which) * PAN_STEP)],
  [
    ["-", "+", "="],
    "zoom",
    (viewer, which) => viewer.move((camera) => camera.zoomBy(ZOOM_STEP ** sign(which))),
  ],
  [
    ["0"],
    "fit the whole graph",
    (viewer) => viewer.move((camera) => camera.fit(viewer.scene.bounds)),
  ],
  [
    ["t"],
    "light or dark",
    (viewer) =>
      viewer.set({ theme: document.documentElement.dataset.theme === "dark" ? "light" : "dark" }),
  ],
  [["Escape"], "select nothing", (viewer) => viewer.select({})],
  [["?"], "this help", () => byId("help", HTMLDialogElement).showModal()],
];

/**
 * Says whether the key means anything.
 * @param {Viewer} viewer
 * @param {string} key
 */
export function press(viewer, key) {
  const binding = BINDINGS.find(([keys]) => keys.includes(key));
  binding?.[2](viewer, binding[0].indexOf(key));
  return Boolean(binding);
}

/** @param {Viewer} viewer */
export function followKeys(viewer) {
  const help = BINDINGS.map(([keys, meaning]) => [
    element("dt", "", [keys.join(" ")]),
    element("dd", "", [meaning]),
  ]);
  byId("keys", HTMLElement).append(...help.flat());
  addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) {
      // Some keyboards need AltGr or Option for the brackets.
      if (!"[]".includes(key) || event.metaKey) return;
    }
    if (byId("help", HTMLDialogElement).open) return;
    // There, the arrows scroll, or go from item to item.
    if (key in ARROWS && target instanceof Element && target.closest("nav, aside, #source, #calls"))
      return;
    if (
      target instanceof HTMLInputElement ||
      (target instanceof HTMLSelectElement && key in ARROWS)
    ) {
      if (key === "Escape") focusView();
      return;
    }
    if (press(viewer, /** @type {Record<string, string>} */ (ARROWS)[key] ?? key))
      event.preventDefault();
  });
}
