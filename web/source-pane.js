// The source beside the graph. A line and its instructions light each other.
import { button, byId, element, note } from "#web/dom.js";
import { moveWithArrows, setTabStop } from "#web/focus.js";
import { sourceLineOf } from "#web/marks.js";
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
 * By file, the runs of lines that the function's instructions come from, at any step.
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
    return { file, lines, runs };
  });
}

/**
 * @param {Viewer} viewer
 * @param {string} line
 */
function chooseLine(viewer, line) {
  viewer.select({ line });
  const insts = viewer.snapshot.blocks.flatMap((block) => block.insts);
  const first = insts.find((inst) => sourceLineOf(inst.line.stored) === line);
  const old = viewer.fn.lines.some((stored) => sourceLineOf(stored) === line);
  if (first) viewer.visitInst(first.id);
  else if (old) viewer.say("That line has no instruction at this step.");
}

/**
 * @param {Viewer} viewer
 * @param {SourceFile[]} files
 * @param {Map<string | undefined, HTMLElement>} rows is filled, by line
 */
function listSource(viewer, files, rows) {
  return excerptsOf(viewer.fn).flatMap(({ file, lines, runs }) => {
    const { name, texts } = files[file];
    const parts = [element("h2", "", [name])];
    if (!texts.size) parts.push(note("This file was not at hand when the page was made."));
    for (const { first, last } of runs) {
      const run = element("div", "run", []);
      for (let line = first; line <= last; line++) {
        if (!texts.has(line) && !lines.has(line)) continue;
        const id = sourceLineOf({ file, line }) ?? "";
        const cells = [element("span", "number", [String(line)]), texts.get(line) ?? ""];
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
 * @param {Viewer} viewer
 * @param {Map<string | undefined, HTMLElement>} rows
 * @returns {HTMLElement | undefined} the row that should be in view
 */
function lightLines({ snapshot, state, marks, scene }, rows) {
  const inst = state.inst ?? NaN;
  const place = snapshot.placeOf(inst) ?? scene.difference?.before.placeOf(inst);
  const chosen = (place && sourceLineOf(place.inst.line.stored)) ?? state.line;
  const ofBlock = new Set(marks.selected?.insts.map(({ line }) => sourceLineOf(line.stored)));
  for (const [line, row] of rows) {
    if (!(row instanceof HTMLButtonElement)) continue;
    row.classList.toggle("near", ofBlock.has(line));
    row.ariaCurrent = String(line === chosen);
  }
  return rows.get(chosen ?? [...ofBlock].find(Boolean));
}

/** @param {Viewer} viewer */
export function showSource(viewer) {
  const pane = byId("source", HTMLElement);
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
      const own = viewer.snapshot.realBlocks[0].insts.find(({ line }) => line.stored.line);
      pane.scrollTop = Math.max(
        0,
        (rows.get(own && sourceLineOf(own.line.stored))?.offsetTop ?? 0) - 80,
      );
    }
    const row = lightLines(viewer, rows);
    const { scrollLeft } = pane;
    row?.scrollIntoView({ block: "nearest" });
    pane.scrollLeft = scrollLeft;
    if (!pane.contains(document.activeElement)) setTabStop(pane);
  });
}
