// Finding blocks and variables by a part of their names, and instructions by their text.
import { byId, count, listItem, note, someOf } from "#web/dom.js";
import { chooseWithArrows, focusView } from "#web/focus.js";
import { historyOf } from "#web/history.js";
import { fillGaps } from "#web/lines.js";
import { demangled } from "#web/program.js";

/** @import { FunctionData } from "#web/function-data.js" */
/** @import { Viewer } from "#web/viewer.js" */

/** @typedef {{name: string, kind: string, go: () => void}} Match */

const MOST_SHOWN = 12;

/** @param {string} name */
const plain = (name) => name.replace(/^[.%@]/, "").toLowerCase();

/**
 * Exact matches first, then those that start with the query, then those that hold it.
 * @template T
 * @param {T[]} candidates
 * @param {string} query
 * @param {(candidate: T) => string[]} namesOf
 */
export function bestMatches(candidates, query, namesOf) {
  const typed = query.trim();
  const wanted = plain(typed);
  const rankOf = (/** @type {string} */ name) => {
    const at = plain(name).indexOf(wanted);
    return at < 0 ? 4 : name === typed ? 0 : plain(name) === wanted ? 1 : at ? 3 : 2;
  };
  /** @type {T[][]} */
  const ranks = [[], [], [], [], []];
  for (const candidate of candidates)
    ranks[Math.min(...namesOf(candidate).map(rankOf))].push(candidate);
  return ranks.slice(0, -1).flat();
}

/** @type {WeakMap<FunctionData, {inst: number, step: number, text: string}[]>} */
const knownTexts = new WeakMap();

/**
 * Each text that each instruction has had, with the names of its time.
 * @param {FunctionData} fn
 */
function allTexts(fn) {
  const known = knownTexts.get(fn);
  if (known) return known;
  const { versions } = historyOf(fn);
  const texts = [];
  /** @type {string[]} */
  const names = [];
  const spell = (/** @type {number} */ key) => names[key];
  /** @type {[number, (typeof versions)[number][number]][][]} */
  const byStep = fn.steps.map(() => []);
  for (const [inst, own] of versions.entries())
    for (const version of own ?? [])
      if (version.block !== undefined) byStep[version.step].push([inst, version]);
  for (const [step, made] of byStep.entries()) {
    for (const { key, name } of fn.renames[step]) names[key] = name;
    for (const [inst, { stored }] of made)
      texts.push({ inst, step, text: fillGaps(stored, spell) });
  }
  knownTexts.set(fn, texts);
  return texts;
}

/**
 * Those of this step, and then those that had the text at another.
 * @param {Viewer} viewer
 * @param {string} query
 * @returns {Match[]}
 */
function instructionMatches(viewer, query) {
  const { fn, snapshot } = viewer;
  const literal = query.trim().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const pattern = new RegExp(literal.replace(/\s+/g, "\\s+"), "i");
  const fits = (/** @type {string} */ text) =>
    pattern.test(text) || (text.includes("@") && pattern.test(demangled(text)));
  const matches = [];
  const found = new Set();
  for (const block of viewer.isGone ? [] : snapshot.realBlocks) {
    for (const { id, line } of block.insts) {
      if (!fits(line.text)) continue;
      found.add(id);
      const go = () => viewer.follow(fn.entry, id, viewer.state.step);
      matches.push({ name: line.text, kind: block.name, go });
    }
  }
  for (const { inst, step, text } of allTexts(fn)) {
    if (found.has(inst) || !fits(text)) continue;
    found.add(inst);
    const go = () => viewer.follow(fn.entry, inst, step);
    matches.push({ name: text, kind: `at ${fn.nameOfStep(step)}`, go });
  }
  return matches;
}

/**
 * @param {Viewer} viewer
 * @param {string} query
 * @returns {Match[]}
 */
export function findAll(viewer, query) {
  const { blocks, variables, names } = viewer.snapshot;
  const choose = (/** @type {number} */ variable) => {
    viewer.select({ variable });
    const { definitions = [], uses = [] } = viewer.marks.variable ?? {};
    const first = definitions[0] ?? uses[0];
    if (first) viewer.visit(first.block, first.inst.id);
  };
  const named = [
    ...bestMatches(blocks, query, ({ id, name }) => [name, names[id] ?? name]).map((block) => ({
      name: block.name,
      kind: "block",
      go: () => viewer.visit(block),
    })),
    ...bestMatches([...variables], query, ([name]) => [name]).map(([name, key]) => ({
      name,
      kind: "variable",
      go: () => choose(key),
    })),
  ];
  const ranked = bestMatches(viewer.isGone ? [] : named, query, ({ name }) => [name]);
  return ranked.concat(instructionMatches(viewer, query));
}

/** @param {Viewer} viewer */
export function showFinder(viewer) {
  const input = byId("find", HTMLInputElement);
  const list = byId("found", HTMLElement);
  const chooseFirst = chooseWithArrows(input, list);
  const show = (/** @type {Match} */ { name, kind, go }) =>
    listItem(demangled(name), [kind], () => {
      go();
      list.hidden = true;
      focusView();
    });
  const search = () => {
    list.hidden = !input.value.trim();
    if (list.hidden) return;
    const matches = findAll(viewer, input.value);
    const total = matches.length === 1 ? "1 match" : `${count(matches.length)} matches`;
    list.replaceChildren(note(total), ...someOf(matches, show, MOST_SHOWN));
    for (const item of list.querySelectorAll("button")) item.tabIndex = -1;
    chooseFirst();
  };
  input.addEventListener("input", search);
  input.addEventListener("focus", () => {
    allTexts(viewer.fn);
    search();
  });
  input.addEventListener("blur", () => (list.hidden = true));
  // Keeps the focus, and so the list, until the click has landed.
  list.addEventListener("mousedown", (event) => event.preventDefault());
}
