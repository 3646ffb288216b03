// The toolbar, and the folding of the panels. Each button does what the key in its `data-key` does.
import { byId } from "#web/dom.js";
import { press } from "#web/keys.js";
import { followWidth, isPanelOpen, PANELS } from "#web/panels.js";
import { index } from "#web/program.js";

/** @import { Viewer } from "#web/viewer.js" */

/** @param {Viewer} viewer */
export function showToolbar(viewer) {
  const overlay = byId("overlay", HTMLSelectElement);
  const views = byId("views", HTMLElement).querySelectorAll("button");
  for (const each of document.querySelectorAll("button")) {
    const { key } = each.dataset;
    if (key === undefined) continue;
    each.title = `${each.ariaLabel ?? each.textContent} (${key})`;
    each.addEventListener("click", () => press(viewer, key));
  }
  overlay.addEventListener("change", () => viewer.set({ overlay: overlay.value }));
  byId("heat", HTMLElement).hidden = !index.runs.length;
  const refresh = () => {
    const { state, fn } = viewer;
    for (const view of views) view.ariaPressed = String(view.value === state.view);
    byId("changes", HTMLElement).ariaPressed = String(state.changes);
    byId("heat", HTMLElement).ariaPressed = String(state.heat);
    byId("fold-source", HTMLElement).hidden = !fn.hasPlaces;
    byId("fit", HTMLElement).hidden = state.view === "text" || state.view === "calls";
    byId("step-name", HTMLElement).textContent = fn.nameOfStep(state.step);
    byId("subject", HTMLElement).textContent = fn.entry.brief;
    for (const panel of PANELS) {
      const isOpen = isPanelOpen(viewer, panel);
      byId(`fold-${panel}`, HTMLElement).ariaPressed = String(isOpen);
      document.body.classList.toggle(`without-${panel}`, !isOpen);
    }
    overlay.value = state.overlay;
    document.title = `${fn.entry.title} · ${index.file}`;
  };
  viewer.addEventListener("change", refresh);
  followWidth(() => viewer.set({}));
  refresh();
}
