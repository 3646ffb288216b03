// The toolbar and the keyboard.
import { byId, element } from "#web/dom.js";
import { flowOf } from "#web/flow.js";
import { index } from "#web/program.js";
import { OVERLAYS, VIEWS } from "#web/state.js";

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

/** @param {Viewer} viewer */
const realBlocks = (viewer) => viewer.snapshot.blocks.filter((block) => !block.isVirtual);

/** @type {Binding[]} */
const BINDINGS = [
  [["/"], "search functions", () => byId("function-search", HTMLInputElement).select()],
  [["f"], "find a block or variable", () => byId("find", HTMLInputElement).select()],
  [
    ["[", "]"],
    "previous, next pass that changed something",
    (viewer, which) => viewer.stepBy(sign(which)),
  ],
  [
    ["Home", "End"],
    "the input, the result",
    (viewer, which) =>
      viewer.set({ step: which && viewer.fn.lastChange(viewer.fn.steps.length - 1) }),
  ],
  [
    ["N", "n"],
    "previous, next block that this pass changed",
    (viewer, which) => visitNext(viewer, viewer.scene.difference?.changedBlocks ?? [], sign(which)),
  ],
  [
    ["k", "j"],
    "previous, next block in the text",
    (viewer, which) => visitNext(viewer, realBlocks(viewer), sign(which)),
  ],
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
    ["1", "2", "3", "4"],
    "control flow, dominators, post-dominators, text",
    (viewer, which) => viewer.set({ view: VIEWS[which] }),
  ],
  [
    ["o"],
    "next dataflow overlay",
    (viewer) =>
      viewer.set({
        overlay: OVERLAYS[(OVERLAYS.indexOf(viewer.state.overlay) + 1) % OVERLAYS.length],
      }),
  ],
  [["d"], "show or hide changes", (viewer) => viewer.set({ changes: !viewer.state.changes })],
  [["c"], "show or hide run counts", (viewer) => viewer.set({ heat: !viewer.state.heat })],
  [
    ["←", "→"],
    "pan",
    (viewer, which) => viewer.move((camera) => camera.pan(sign(which) * PAN_STEP, 0)),
  ],
  [
    ["↑", "↓"],
    "pan",
    (viewer, which) => viewer.move((camera) => camera.pan(0, sign(which) * PAN_STEP)),
  ],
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
  [["Escape"], "select nothing", (viewer) => viewer.set({ block: undefined, variable: undefined })],
  [["?"], "this help", () => byId("help", HTMLDialogElement).showModal()],
];

/**
 * Says whether the key means anything.
 * @param {Viewer} viewer
 * @param {string} key
 */
function press(viewer, key) {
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
    if (viewer.state.view === "text" && key in ARROWS) return;
    if (
      target instanceof HTMLInputElement ||
      (target instanceof HTMLSelectElement && key in ARROWS)
    ) {
      if (key === "Escape") target.blur();
      return;
    }
    if (press(viewer, /** @type {Record<string, string>} */ (ARROWS)[key] ?? key))
      event.preventDefault();
  });
}

/** @param {Viewer} viewer */
function notice({ snapshot, state }) {
  if (state.overlay && !flowOf(snapshot, state.overlay))
    return "This function is too large for that overlay.";
  const [input, result] = index.runs;
  if (result?.differs)
    return `The result does not behave as the input does. ${result.fault ?? "It prints something else."}`;
  return input?.fault && state.heat ? `The run ended early: ${input.fault}` : "";
}

/** @param {Viewer} viewer */
export function showToolbar(viewer) {
  const overlay = byId("overlay", HTMLSelectElement);
  const views = byId("views", HTMLElement).querySelectorAll("button");
  for (const each of [
    ...views,
    ...["changes", "heat", "fit", "theme"].map((id) => byId(id, HTMLElement)),
  ])
    each.addEventListener("click", () => press(viewer, each.title));
  byId("show-help", HTMLElement).addEventListener("click", () => press(viewer, "?"));
  overlay.addEventListener("change", () => viewer.set({ overlay: overlay.value }));
  byId("heat", HTMLElement).hidden = !index.runs.length;
  const refresh = () => {
    const { state } = viewer;
    for (const view of views) view.ariaPressed = String(view.value === state.view);
    byId("changes", HTMLElement).ariaPressed = String(state.changes);
    byId("heat", HTMLElement).ariaPressed = String(state.heat);
    overlay.value = state.overlay;
    const banner = byId("notice", HTMLElement);
    banner.textContent = notice(viewer);
    banner.hidden = !banner.textContent;
    document.title = `${viewer.fn.name} · ${index.file}`;
  };
  viewer.addEventListener("change", refresh);
  refresh();
}
