// The lists of functions and of passes.
import { button, byId, count, element, listItem, plural, someOf } from "#web/dom.js";
import { chooseWithArrows, focusView, moveWithArrows, setTabStop } from "#web/focus.js";
import { historyOf } from "#web/history.js";
import { dismissLists } from "#web/panels.js";
import { entries, index } from "#web/program.js";
import { bestMatches } from "#web/search.js";

/** @import { FunctionData } from "#web/function-data.js" */
/** @import { Entry } from "#web/program.js" */
/** @import { Viewer } from "#web/viewer.js" */

const LEAST_LISTED = 100;

/** @type {Record<string, (a: Entry, b: Entry) => number>} */
const ORDERS = {
  "": (a, b) => a.position - b.position,
  name: (a, b) => a.brief.localeCompare(b.brief),
  size: (a, b) => b.size - a.size,
  count: (a, b) => (b.executed ?? 0) - (a.executed ?? 0),
};

/**
 * @param {Viewer} viewer
 * @param {Entry} entry
 */
function functionItem(viewer, entry) {
  const { brief, fullTitle, name, size, blocks, executed = 0, removed } = entry;
  const notes = index.runs.length ? [count(executed), count(size)] : [count(size)];
  const item = listItem(brief, notes, async () => {
    await viewer.open(entry);
    dismissLists(viewer);
  });
  item.setAttribute("value", String(entry.position));
  item.tabIndex = -1;
  item.classList.toggle("quiet", Boolean(removed));
  // A qualified name ends in what matters most, so it is the start that gets cut.
  item.classList.toggle("qualified", brief.includes("::"));
  item.firstElementChild?.replaceChildren(element("bdi", "", [brief]));
  const facts = [plural(size, "instruction"), plural(blocks, "block")];
  if (index.runs.length) facts.push(`${count(executed)} executed`);
  if (removed) facts.push("removed in the end");
  item.title = `${fullTitle ? `${fullTitle}\n` : ""}${name}\n${facts.join(", ")}`;
  return item;
}

/** @param {Viewer} viewer */
export function showFunctions(viewer) {
  const list = byId("functions", HTMLElement);
  const search = byId("function-search", HTMLInputElement);
  const sort = byId("sort", HTMLSelectElement);
  const chooseFirst = chooseWithArrows(search, list);
  /** @type {Entry | undefined} */
  let marked;
  const markCurrent = () => {
    marked = viewer.fn.entry;
    for (const item of list.querySelectorAll("button"))
      item.ariaCurrent = String(item.value === String(marked.position));
    return setTabStop(list);
  };
  const refresh = (/** @type {boolean} */ reachesCurrent) => {
    sort.value = viewer.state.sort;
    const sorted = entries.toSorted(ORDERS[viewer.state.sort]);
    const matches = bestMatches(sorted, search.value, ({ title, brief, name }) => [
      title,
      brief,
      name,
    ]);
    const most = Math.max(LEAST_LISTED, reachesCurrent ? matches.indexOf(viewer.fn.entry) + 20 : 0);
    const items = someOf(matches, (entry) => functionItem(viewer, entry), most);
    list.replaceChildren(...(items.length ? items : [element("p", "item quiet", ["no match"])]));
    const current = markCurrent();
    list.scrollTop = 0;
    if (reachesCurrent) current?.scrollIntoView({ block: "nearest" });
  };
  search.addEventListener("input", () => {
    refresh(false);
    chooseFirst();
  });
  search.addEventListener("keydown", ({ key }) => key === "Enter" && focusView());
  sort.addEventListener("change", () => {
    viewer.set({ sort: sort.value });
    refresh(false);
  });
  byId("executed", HTMLElement).hidden = !index.runs.length;
  if (!index.runs.length) sort.querySelector("[value=count]")?.setAttribute("hidden", "");
  moveWithArrows(list);
  viewer.addEventListener("change", () => {
    const isListed = list.querySelector(`[value="${viewer.fn.entry.position}"]`);
    if (sort.value !== viewer.state.sort || (marked !== viewer.fn.entry && !isListed))
      refresh(true);
    else if (marked !== viewer.fn.entry) markCurrent()?.scrollIntoView({ block: "nearest" });
  });
  refresh(true);
}

/**
 * @param {Viewer} viewer
 * @param {number} at
 * @param {Map<number, string>} deeds by step, what was done to the selected instruction
 */
function stepItem(viewer, at, deeds) {
  const { fn } = viewer;
  const { pass, state, remarks } = fn.steps[at];
  const before = at ? fn.steps[fn.lastChange(at - 1)].state : undefined;
  const growth = state && before ? state.size - before.size : 0;
  const notes = [];
  if (deeds.has(at)) notes.push(element("span", "touched", ["●"]));
  if (growth)
    notes.push(element("span", "delta", [`${growth > 0 ? "+" : "−"}${count(Math.abs(growth))}`]));
  if (state) notes.push(count(state.size));
  else if (remarks) notes.push(plural(remarks.length / 2, "remark"));
  const item = listItem(fn.nameOfStep(at), notes, () => viewer.set({ step: at }));
  item.classList.toggle("quiet", !state);
  item.ariaCurrent = String(at === viewer.state.step);
  item.title = deeds.has(at)
    ? `It ${deeds.get(at)} the instruction.`
    : (index.passes[pass] ?? pass);
  return item;
}

/** @param {Viewer} viewer */
export function showSteps(viewer) {
  const list = byId("steps", HTMLElement);
  /** @type {WeakMap<FunctionData, Set<number>>} the first steps of runs that were unfolded */
  const unfolded = new WeakMap();
  /** @type {unknown[]} */
  let shown = [];
  const refresh = () => {
    const { fn, state } = viewer;
    shown = [fn, state.step, state.inst];
    const events = state.inst === undefined ? [] : historyOf(fn).eventsOf(state.inst);
    const deeds = new Map(
      events
        .filter((event) => event.deeds.length && fn.steps[event.step].pass)
        .map((event) => [event.step, event.deeds.join(" and ")]),
    );
    const open = unfolded.get(fn) ?? new Set();
    unfolded.set(fn, open);
    const hadFocus = list.contains(document.activeElement);
    const isIdle = (/** @type {number} */ at) => !fn.steps[at].state && !fn.steps[at].removed;
    list.replaceChildren();
    for (let first = 0, end = 1; first < fn.steps.length; first = end++) {
      while (isIdle(first) && end < fn.steps.length && isIdle(end)) end++;
      if (end - first === 1 || open.has(first) || (first <= state.step && state.step < end)) {
        for (let at = first; at < end; at++) list.append(stepItem(viewer, at, deeds));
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
    const current = setTabStop(list);
    if (hadFocus) current.focus({ preventScroll: true });
  };
  moveWithArrows(list);
  viewer.addEventListener("change", () => {
    const { fn, state } = viewer;
    if ([fn, state.step, state.inst].some((each, at) => each !== shown[at])) refresh();
    list.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "nearest" });
  });
}
