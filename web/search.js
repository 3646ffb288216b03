// Finding things by a part of their name.
import { byId, listItem } from "#web/dom.js";

/** @import { Viewer } from "#web/viewer.js" */

const MOST_SHOWN = 12;

/**
 * Exact matches first, then those that start with the query, then those that hold it.
 * @template {{name: string}} T
 * @param {T[]} candidates
 * @param {string} query
 */
export function bestMatches(candidates, query) {
  const typed = query.trim();
  const wanted = typed.replace(/^[.%@]/, "").toLowerCase();
  /** @type {T[][]} */
  const ranks = [[], [], [], []];
  for (const candidate of candidates) {
    const name = candidate.name.toLowerCase();
    const at = name.indexOf(wanted);
    if (at >= 0)
      ranks[candidate.name === typed ? 0 : name === wanted ? 1 : at ? 3 : 2].push(candidate);
  }
  return ranks.flat();
}

/** @param {Viewer} viewer */
function findable(viewer) {
  const { blocks } = viewer.snapshot;
  /** @type {Set<string>} */
  const variables = new Set();
  for (const block of blocks) {
    for (const { line } of block.insts) {
      if (line.defines !== undefined) variables.add(line.defines);
      for (const name of line.uses) variables.add(name);
    }
  }
  const choose = (/** @type {string} */ variable) => {
    viewer.set({ variable });
    const [first] = [
      ...(viewer.marks.variable?.definitions ?? []),
      ...(viewer.marks.variable?.uses ?? []),
    ];
    viewer.visit(first.block, first.inst.id);
  };
  return [
    ...blocks.map((block) => ({ name: block.name, kind: "block", go: () => viewer.visit(block) })),
    ...[...variables].map((name) => ({ name, kind: "variable", go: () => choose(name) })),
  ];
}

/** @param {Viewer} viewer */
export function showFinder(viewer) {
  const input = byId("find", HTMLInputElement);
  const list = byId("found", HTMLElement);
  let current = 0;
  const markCurrent = () => {
    for (const [at, item] of [...list.children].entries())
      item.ariaCurrent = String(at === current);
  };
  input.addEventListener("input", () => {
    const matches = bestMatches(findable(viewer), input.value).slice(0, MOST_SHOWN);
    const items = matches.map(({ name, kind, go }) =>
      listItem(name, [kind], () => {
        go();
        input.value = "";
        input.blur();
      }),
    );
    list.replaceChildren(...(items.length ? items : [listItem("no match", [], () => {})]));
    list.hidden = !input.value;
    current = 0;
    markCurrent();
  });
  input.addEventListener("keydown", (event) => {
    const items = [...list.querySelectorAll("button")];
    if (list.hidden) return;
    if (event.key === "Enter") items[current].click();
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    current = (current + (event.key === "ArrowDown" ? 1 : items.length - 1)) % items.length;
    markCurrent();
  });
  input.addEventListener("blur", () => (list.hidden = true));
  // Keeps the focus, and so the list, until the click has landed.
  list.addEventListener("mousedown", (event) => event.preventDefault());
}
