// The source beside the graph. A line and its instructions light each other.
import { button, byId, element } from "#web/dom.js";
import { moveWithArrows, setTabStop } from "#web/focus.js";
import { historyOf } from "#web/history.js";
import { sourceLineOf } from "#web/lines.js";
import { isPanelOpen } from "#web/panels.js";
import { loadData } from "#web/program.js";

/** @import { FunctionData } from "#web/function-data.js" */
/** @import { Viewer } from "#web/viewer.js" */

/** @typedef {{name: string, texts: Map<number, string>}} SourceFile */

const CONTEXT = 3; // lines around each that an instruction names
const LEAST_GAP = 8; // fewer lines are not left out

/** @returns {Promise<SourceFile[]>} */
async function loadSources() {
  /** @type {[string, ...(string | number)[]][]} */
  const stored = await loadData("sources-0");
  return stored.map(([name, ...items]) => {
    const texts = new Map();
    let number = 0;
    for (const item of items)
      if (typeof item === "number") number = item;
      else texts.set(number++, item);
    return { name, texts };
  });
}

/**
 * By file, the runs of lines that the function's instructions come from, at any step. Its own come
 * first, before those that were inlined.
 * @param {FunctionData} fn
 */
function excerptsOf(fn) {
  /** @type {Map<number, Set<number>>} */
  const named = new Map();
  for (const { file, line } of fn.lines)
    if (line) named.set(file, (named.get(file) ?? new Set()).add(line));
  return [...named].map(([file, lines]) => {
    /** @type {{first: number, last: number}[]} */
    const runs = [];
    for (const line of [...lines].sort((a, b) => a - b)) {
      const run = runs.at(-1);
      if (run && line - CONTEXT <= run.last + LEAST_GAP) run.last = line + CONTEXT;
      else runs.push({ first: line - CONTEXT, last: line + CONTEXT });
    }
    const [start] = lines;
    const own = runs.findIndex(({ last }) => start <= last);
    return { file, lines, runs: [...runs.splice(own, 1), ...runs] };
  });
}

/**
 * @param {Viewer} viewer
 * @param {string} line
 */
function chooseLine(viewer, line) {
  viewer.select({ line });
  const insts = viewer.snapshot.blocks.flatMap((block) => block.insts);
  const first = insts.find((inst) => historyOf(viewer.fn).sourceLinesOf(inst).includes(line));
  if (first) viewer.visitInst(first.id);
  else viewer.say("That line has no instruction at this step.");
}

/**
 * @param {Viewer} viewer
 * @param {SourceFile[]} files
 * @param {Map<string | undefined, HTMLElement>} rows is filled, by line
 */
function listSource(viewer, files, rows) {
  const isMissing = (/** @type {{file: number}} */ { file }) => Number(!files[file].texts.size);
  const excerpts = excerptsOf(viewer.fn).sort((a, b) => isMissing(a) - isMissing(b));
  return excerpts.flatMap(({ file, lines, runs }) => {
    const { name, texts } = files[file];
    const parts = [
      element("h2", "", [texts.size ? name : `${name}, whose text is not on this page`]),
    ];
    for (const { first, last } of runs) {
      const run = element("div", texts.size ? "run" : "run bare", []);
      for (let line = first; line <= last; line++) {
        if (!texts.has(line) && !lines.has(line)) continue;
        const id = sourceLineOf({ file, line }) ?? "";
        const cells = [
          element("span", "number", [String(line)]),
          element("span", "", [texts.get(line) ?? ""]),
        ];
        const row = lines.has(line)
          ? button("", cells, () => chooseLine(viewer, id))
          : element("div", "", cells);
        rows.set(id, row);
        run.append(row);
      }
      parts.push(run);
    }
    return parts;
  });
}

/**
 * The lines of the selected instruction, from its own out to the call in this function.
 * @param {Viewer} viewer
 */
function chosenLines({ snapshot, state, scene, fn }) {
  if (state.line) return [state.line];
  const inst = state.inst ?? NaN;
  const place = snapshot.placeOf(inst) ?? scene.difference?.before.placeOf(inst);
  return place ? historyOf(fn).sourceLinesOf(place.inst) : [];
}

/**
 * @param {Viewer} viewer
 * @param {string[]} chosen
 * @param {Map<string | undefined, HTMLElement>} rows
 * @returns {HTMLElement | undefined} the row that should be in view
 */
function lightLines({ marks, fn }, chosen, rows) {
  const ofInsts = (marks.selected?.insts ?? []).map((inst) => historyOf(fn).sourceLinesOf(inst));
  const ofBlock = new Set(ofInsts.flat());
  for (const [line = "", row] of rows) {
    if (!(row instanceof HTMLButtonElement)) continue;
    row.classList.toggle("near", ofBlock.has(line));
    row.ariaCurrent = String(chosen.includes(line));
  }
  return rows.get(chosen.at(-1) ?? ofInsts.find((lines) => lines.length)?.at(-1));
}

/**
 * Such as "vector.h:12 inlined at main.cpp:8", where each place scrolls to its line.
 * @param {string[]} chosen
 * @param {SourceFile[]} files
 * @param {Map<string | undefined, HTMLElement>} rows
 */
function inliningChain(chosen, files, rows) {
  return chosen.flatMap((id, at) => {
    const [file, line] = id.split("_").map(Number);
    const reveal = () => rows.get(id)?.scrollIntoView({ block: "center" });
    return [at ? " inlined at " : "", button("chip", [`${files[file].name}:${line}`], reveal)];
  });
}

/** @param {Viewer} viewer */
export function showSource(viewer) {
  const [pane, chain] = [byId("excerpts", HTMLElement), byId("inlined-at", HTMLElement)];
  /** @type {Promise<SourceFile[]> | undefined} */
  let files;
  /** @type {FunctionData | undefined} */
  let shown;
  /** @type {Map<string | undefined, HTMLElement>} */
  const rows = new Map();
  moveWithArrows(pane);
  viewer.addEventListener("change", async () => {
    if (!isPanelOpen(viewer, "source")) return;
    const loaded = await (files ??= loadSources());
    if (shown !== viewer.fn) {
      shown = viewer.fn;
      rows.clear();
      pane.replaceChildren(...listSource(viewer, loaded, rows));
      pane.scrollTop = 0;
    }
    const chosen = chosenLines(viewer);
    chain.hidden = chosen.length < 2;
    chain.replaceChildren(...inliningChain(chosen, loaded, rows));
    lightLines(viewer, chosen, rows)?.scrollIntoView({ block: "nearest" });
    if (!pane.contains(document.activeElement)) setTabStop(pane);
  });
}
