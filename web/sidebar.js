// The lists of functions and of passes.
import { button, byId, count, element, listItem, plural, someOf } from "#web/dom.js";
import { index } from "#web/program.js";
import { bestMatches } from "#web/search.js";

/** @import { FunctionData } from "#web/program.js" */
/** @import { Viewer } from "#web/viewer.js" */

/** @param {Viewer} viewer */
export function showFunctions(viewer) {
  const list = byId("functions", HTMLElement);
  const search = byId("function-search", HTMLInputElement);
  const all = index.functions.map(([name, blocks], position) => ({ name, blocks, position }));
  const markCurrent = () => {
    for (const item of list.querySelectorAll("button"))
      item.ariaCurrent = String(item.value === String(viewer.fn.position));
  };
  const show = (/** @type {(typeof all)[number]} */ { name, blocks, position }) => {
    const item = listItem(name, [count(blocks)], () => viewer.open(position));
    item.setAttribute("value", String(position));
    item.title = `${name}: ${plural(blocks, "block")}`;
    return item;
  };
  const refresh = () => {
    const items = someOf(
      bestMatches(all, search.value),
      show,
      Math.max(100, search.value ? 0 : viewer.fn.position + 20),
    );
    list.replaceChildren(
      ...(items.length ? items : [element("p", "item quiet", [element("span", "", ["no match"])])]),
    );
    markCurrent();
    list.scrollTop = 0;
  };
  search.addEventListener("input", refresh);
  search.addEventListener("keydown", ({ key }) => {
    if (key !== "Enter") return;
    list.querySelector("button")?.click();
    search.blur();
  });
  viewer.addEventListener("change", markCurrent);
  refresh();
  list.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "center" });
}

/**
 * @param {Viewer} viewer
 * @param {number} at
 */
function stepItem(viewer, at) {
  const { fn } = viewer;
  const { pass, state, remarks } = fn.steps[at];
  const before = at ? fn.steps[fn.lastChange(at - 1)].state : undefined;
  const growth = state && before ? state.size - before.size : 0;
  const notes = [];
  if (growth)
    notes.push(element("span", "delta", [`${growth > 0 ? "+" : "−"}${count(Math.abs(growth))}`]));
  if (state) notes.push(count(state.size));
  else if (remarks) notes.push(plural(remarks.length, "remark"));
  const item = listItem(pass || "input", notes, () => viewer.set({ step: at }));
  item.classList.toggle("quiet", !state);
  item.ariaCurrent = String(at === viewer.state.step);
  if (pass) item.title = index.passes[pass] ?? pass;
  return item;
}

/** @param {Viewer} viewer */
export function showSteps(viewer) {
  const list = byId("steps", HTMLElement);
  /** @type {WeakMap<FunctionData, Set<number>>} the first steps of runs that were unfolded */
  const unfolded = new WeakMap();
  const refresh = () => {
    const { fn, state } = viewer;
    const open = unfolded.get(fn) ?? new Set();
    unfolded.set(fn, open);
    const hadFocus = list.contains(document.activeElement);
    const isIdle = (/** @type {number} */ at) => !fn.steps[at].state && !fn.steps[at].removed;
    list.replaceChildren();
    for (let first = 0, end = 1; first < fn.steps.length; first = end++) {
      while (isIdle(first) && end < fn.steps.length && isIdle(end)) end++;
      if (end - first === 1 || open.has(first) || (first <= state.step && state.step < end)) {
        for (let at = first; at < end; at++) list.append(stepItem(viewer, at));
        continue;
      }
      const label = element("span", "", [`▸ ${end - first} unchanged`]);
      const start = first;
      const fold = button("item fold", [label], () => {
        open.add(start);
        refresh();
      });
      fold.title = fn.steps
        .slice(first, end)
        .map(({ pass }) => pass)
        .join(", ");
      list.append(fold);
    }
    const current = list.querySelector('[aria-current="true"]');
    if (hadFocus && current instanceof HTMLElement) current.focus({ preventScroll: true });
  };
  viewer.addEventListener("change", refresh);
  refresh();
}
