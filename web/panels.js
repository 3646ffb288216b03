// Which panels are open. Until the reader folds or unfolds one, that goes by the window's width.

/** @import { Viewer } from "#web/viewer.js" */

/** @typedef {"lists" | "source" | "details"} Panel */

/** @type {Panel[]} */
export const PANELS = ["lists", "source", "details"];

const ROOM = {
  lists: matchMedia("(min-width: 1000px)"),
  source: matchMedia("(min-width: 1400px)"),
  details: matchMedia("(min-width: 700px)"),
};

/**
 * On a phone the details come up with a selection.
 * @param {Viewer} viewer
 * @param {Panel} panel
 */
export function isPanelOpen({ state, fn }, panel) {
  if (panel === "source" && !fn.hasPlaces) return false;
  if (state[panel]) return state[panel] === "on";
  const hasSelection = (state.block ?? state.inst ?? state.variable) !== undefined;
  return ROOM[panel].matches || (panel === "details" && hasSelection);
}

/**
 * @param {Viewer} viewer
 * @param {Panel} panel
 */
export function togglePanel(viewer, panel) {
  viewer.set({ [panel]: isPanelOpen(viewer, panel) ? "off" : "on" });
}

/**
 * @param {Viewer} viewer
 * @param {Panel} panel
 */
export function openPanel(viewer, panel) {
  if (!isPanelOpen(viewer, panel)) togglePanel(viewer, panel);
}

/**
 * In a narrow window the lists lie over the graph, and give way once something has been chosen.
 * @param {Viewer} viewer
 */
export function dismissLists(viewer) {
  if (!ROOM.lists.matches && viewer.state.lists) viewer.set({ lists: "" });
}

/** @param {() => void} action */
export function followWidth(action) {
  for (const query of Object.values(ROOM)) query.addEventListener("change", action);
}
