// What the inspector's sections are made of.
import { isGone, isMerged, SIGNS } from "#web/difference.js";
import { button, element, someOf } from "#web/dom.js";
import { bare } from "#web/lines.js";
import { demangled, entriesByName } from "#web/program.js";

/** @import { Row } from "#web/difference.js" */
/** @import { Content } from "#web/dom.js" */
/** @import { Block } from "#web/snapshot.js" */
/** @import { Line, Token } from "#web/lines.js" */
/** @import { Entry } from "#web/program.js" */
/** @import { Viewer } from "#web/viewer.js" */

/** @typedef {[term: string, content: Content[], className?: string]} Fact */

export const MOST_CHIPS = 8;

/**
 * @param {string} id
 * @param {string} heading
 * @param {(Content | false | undefined)[]} children
 */
export function section(id, heading, children) {
  const kept = /** @type {Content[]} */ (children.filter(Boolean));
  const made = element("section", "", [element("h2", "", [heading]), ...kept]);
  made.id = id;
  return made;
}

/** @param {(Fact | false | undefined)[]} facts */
export function factList(facts) {
  const rows = /** @type {Fact[]} */ (facts.filter(Boolean)).flatMap(
    ([term, content, className]) => [
      element("dt", className ?? "", [term]),
      element("dd", "", content.length ? content : [element("span", "muted", ["none"])]),
    ],
  );
  return element("dl", "", rows);
}

/**
 * @param {Viewer} viewer
 * @param {Iterable<Block>} blocks
 */
export function blockChips(viewer, blocks) {
  const chip = (/** @type {Block} */ block) =>
    button("chip", [block.name], () => viewer.visit(block));
  return someOf([...blocks], chip, MOST_CHIPS);
}

/**
 * @param {Iterable<Entry>} functions
 * @param {(entry: Entry) => void} action
 */
export function functionChips(functions, action) {
  const chip = (/** @type {Entry} */ entry) =>
    Object.assign(
      button("chip", [entry.brief], () => action(entry)),
      { title: entry.fullTitle ?? "" },
    );
  return someOf([...functions], chip, MOST_CHIPS);
}

/** @param {Line} line of a remark */
export function remarkWords({ text }) {
  return text.split("`").map((part, at) => (at % 2 ? element("code", "", [part]) : part));
}

/**
 * @param {Viewer} viewer
 * @param {Token} token
 */
function word(viewer, { text, kind, key }) {
  const callee = kind === "function" ? entriesByName.get(bare(text)) : undefined;
  const title = kind === "function" ? (callee?.fullTitle ?? demangled(text)) : "";
  if (kind !== "variable" && kind !== "label" && !callee)
    return Object.assign(element("span", kind, [text]), { title });
  const isChosen = kind === "variable" && key === viewer.state.variable;
  const link = element("a", isChosen ? "chosen" : kind, [text]);
  // Not a button, whose text could be neither selected nor broken across lines.
  Object.assign(link, { tabIndex: 0, role: "link", title });
  link.addEventListener("click", (event) => {
    event.stopPropagation();
    if (callee) viewer.open(callee);
    else if (kind === "label") viewer.visitBlock(key);
    else viewer.set({ variable: key });
  });
  link.addEventListener("keydown", (event) => event.key === "Enter" && link.click());
  return link;
}

/**
 * A changed instruction gets its old text above it.
 * @param {Row[]} rows
 * @returns {Row[]}
 */
export const withOldTexts = (rows) =>
  rows.flatMap((row) =>
    row.was ? [{ id: row.id, line: row.was, change: "removed" }, row] : [row],
  );

/**
 * Instructions in full. A click on one selects it.
 * @param {Viewer} viewer
 * @param {Block} block
 * @param {Row[]} rows
 */
export function listing(viewer, block, rows, most = 150) {
  const { snapshot, marks } = viewer;
  const show = (/** @type {Row} */ row) => {
    const journey = row.other ? `  ${row.change === "left" ? "to" : "from"} ${row.other.name}` : "";
    const made = element("div", isMerged(row, snapshot) ? "" : row.change, [
      element("span", "sign", [marks.warned.has(row.id) ? "!" : SIGNS[row.change]]),
      element(
        "span",
        "words",
        row.line.tokens.map((token) => word(viewer, token)),
      ),
      element("i", "muted", [journey]),
    ]);
    const light = marks.lightOf(row);
    if (light) made.classList.add(light);
    made.ariaCurrent = String(row.id === marks.inst && row.change !== "left");
    if (!isGone(row)) made.dataset.inst = String(row.id);
    made.addEventListener("click", () => {
      const { variable } = viewer.state;
      if (getSelection()?.isCollapsed) viewer.select({ block: block.id, inst: row.id, variable });
    });
    return made;
  };
  return element("div", "code", someOf(withOldTexts(rows), show, most));
}
