// What the inspector's sections are made of.
import { isGone, isMerged, SIGNS } from "#web/difference.js";
import { button, element, someOf } from "#web/dom.js";
import { index } from "#web/program.js";
import { tokensOf } from "#web/tokens.js";

/** @import { Row } from "#web/difference.js" */
/** @import { Content } from "#web/dom.js" */
/** @import { Block } from "#web/snapshot.js" */
/** @import { Token } from "#web/tokens.js" */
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
 * @param {Viewer} viewer
 * @param {Token} token
 */
function word(viewer, { text, kind, name }) {
  const callee = kind === "function" ? index.functions.findIndex((each) => each[0] === name) : -1;
  if (kind !== "variable" && kind !== "label" && callee < 0) return element("span", kind, [text]);
  const isChosen = kind === "variable" && name === viewer.state.variable;
  const link = element("a", isChosen ? "chosen" : kind, [text]);
  link.addEventListener("click", () => {
    if (kind === "variable") viewer.set({ variable: name });
    else if (kind === "label") viewer.visit(viewer.snapshot.byName.get(name));
    else viewer.open(callee);
  });
  return link;
}

/**
 * Instructions in full, with a changed one's old text above it.
 * @param {Viewer} viewer
 * @param {Row[]} rows
 */
export function listing(viewer, rows, most = 150) {
  const { snapshot, difference } = viewer.scene;
  /** @type {Row[]} */
  const expanded = rows.flatMap((row) =>
    row.was ? [{ id: row.id, line: row.was, change: "removed" }, row] : [row],
  );
  const show = (/** @type {Row} */ row) => {
    const tokens = tokensOf(row.line, isGone(row) && difference ? difference.before : snapshot);
    const journey = row.other ? `  ${row.change === "left" ? "to" : "from"} ${row.other.name}` : "";
    return element("div", isMerged(row, snapshot) ? "" : row.change, [
      element("span", "sign", [SIGNS[row.change]]),
      ...tokens.map((token) => word(viewer, token)),
      element("i", "muted", [journey]),
    ]);
  };
  return element("div", "code", someOf(expanded, show, most));
}
