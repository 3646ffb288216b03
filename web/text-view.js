// The function as a listing, for reading through and copying. In a large one, a block gets its
// lines only when it comes near the screen, so copying goes by the function and not by the page.
import { plainRows } from "#web/difference.js";
import { button, byId, element } from "#web/dom.js";
import { keepingFocus } from "#web/focus.js";
import { listing, withOldTexts } from "#web/inspector-parts.js";
import { functionText } from "#web/listing-text.js";
import { index } from "#web/program.js";

/** @import { Row } from "#web/difference.js" */
/** @import { Block, Inst } from "#web/snapshot.js" */
/** @import { Viewer } from "#web/viewer.js" */

/** @typedef {{block: Block, rows: Row[], isRemoved: boolean}} Part */

const [LINE_HEIGHT, GAP_HEIGHT] = [18, 8];
const LARGE = 1000; // instructions

/**
 * The blocks, and those that this pass removed, each after the one that it followed.
 * @param {Viewer} viewer
 * @returns {Part[]}
 */
function partsOf({ scene: { snapshot, difference } }) {
  /** @type {Map<number | undefined, Part[]>} */
  const removedAfter = new Map();
  let last;
  for (const block of difference?.before.realBlocks ?? []) {
    if (snapshot.byId.has(block.id)) {
      last = block.id;
      continue;
    }
    const part = { block, rows: difference?.rowsOfRemoved(block) ?? [], isRemoved: true };
    if (!removedAfter.get(last)?.push(part)) removedAfter.set(last, [part]);
  }
  return (removedAfter.get(undefined) ?? []).concat(
    snapshot.realBlocks.flatMap((block) => [
      { block, rows: difference?.rows.get(block) ?? plainRows(block), isRemoved: false },
      ...(removedAfter.get(block.id) ?? []),
    ]),
  );
}

/**
 * @param {Viewer} viewer
 * @param {Part} part
 */
function contents(viewer, { block, rows, isRemoved }) {
  const { marks, state } = viewer;
  const notes = element("span", "muted", [isRemoved ? "removed" : marks.notes(block).join(" · ")]);
  const title = button("title", [element("b", "", [`${block.name}:`]), notes], () =>
    viewer.select({ block: block.id, variable: viewer.state.variable }),
  );
  const colour = isRemoved ? "removed" : (marks.colour(block) ?? "title");
  const second = marks.secondColour(block) ?? colour;
  title.style.background = `linear-gradient(90deg, var(--${colour}) 12em, var(--${second}) 0)`;
  title.classList.toggle("removed", isRemoved);
  title.ariaCurrent = String(block.id === state.block);
  const code = listing(viewer, block, rows, Infinity);
  // Tab stops only in the selected block, or the way to the next panel would have no end.
  if (block.id !== state.block)
    for (const each of [title, ...code.querySelectorAll("a")]) each.tabIndex = -1;
  return [title, code];
}

export class TextView {
  panel = byId("text", HTMLElement);
  /** @type {Map<Element, Part>} */
  shown = new Map();
  observer = new IntersectionObserver(
    (changes) => changes.forEach((each) => each.isIntersecting && this.#fill(each.target)),
    { root: this.panel, rootMargin: "100%" },
  );

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    this.fn = viewer.fn;
    viewer.addEventListener("change", () => keepingFocus(this.panel, () => this.#refresh()));
    viewer.addEventListener("reveal", (event) =>
      this.#reveal(/** @type {CustomEvent<number | null>} */ (event).detail),
    );
    this.panel.addEventListener("scroll", () => this.#noteScroll());
    addEventListener("keydown", (event) => this.#selectAll(event));
    addEventListener("copy", (event) => this.#copy(event));
  }

  /** @param {Element} holder */
  #fill(holder) {
    const part = this.shown.get(holder);
    if (part && !holder.firstChild) holder.append(...contents(this.viewer, part));
  }

  #noteScroll() {
    if (this.panel.hidden) return;
    this.viewer.textScroll = this.panel.scrollTop;
    this.viewer.move();
  }

  #build() {
    const { snapshot } = this.viewer;
    this.shown = new Map(partsOf(this.viewer).map((part) => [element("div", "", []), part]));
    for (const [holder, { rows }] of this.shown) {
      const height = (withOldTexts(rows).length + 1) * LINE_HEIGHT + GAP_HEIGHT;
      holder.setAttribute("style", `height: ${height}px`);
      if (snapshot.stored.size > LARGE) this.observer.observe(holder);
      else this.#fill(holder);
    }
    const heading = `${index.syntax.beforeSignature}${snapshot.signature.text} {`;
    const [first, last] = [heading, "}"].map((text) => element("div", "frame", [text]));
    this.panel.replaceChildren(element("div", "", [first, ...this.shown.keys(), last]));
  }

  /** The selected block, or else the first on screen, stays where it was. */
  #refresh() {
    const { panel, viewer } = this;
    const topOf = (/** @type {Element} */ each) => each.getBoundingClientRect().top;
    const isSame = this.fn === viewer.fn && !panel.hidden;
    const tops = new Map(
      isSame ? [...this.shown].map(([at, { block }]) => [block.id, topOf(at)]) : [],
    );
    this.fn = viewer.fn;
    panel.hidden = viewer.state.view !== "text";
    this.observer.disconnect();
    this.shown = new Map();
    if (panel.hidden || viewer.isGone) return panel.replaceChildren();
    this.#build();
    const known = [...this.shown].filter(([, { block }]) => tops.has(block.id));
    const [anchor, part] =
      known.find(([, { block }]) => block.id === viewer.state.block) ??
      known.find(([, { block }]) => (tops.get(block.id) ?? -1) >= topOf(panel)) ??
      [];
    if (anchor && part) panel.scrollTop += topOf(anchor) - (tops.get(part.block.id) ?? 0);
    else if (!isSame) this.#reveal(viewer.state.block === undefined ? 0 : null);
    const { top, bottom } = panel.getBoundingClientRect();
    for (const holder of this.shown.keys()) {
      const box = holder.getBoundingClientRect();
      if (box.top > bottom) break;
      if (box.bottom >= top) this.#fill(holder);
    }
  }

  /** @param {number | null} scroll where to go; null for the selection */
  #reveal(scroll) {
    if (this.panel.hidden) return;
    const [holder] =
      [...this.shown].find(([, { block }]) => block.id === this.viewer.state.block) ?? [];
    if (scroll !== null) {
      this.panel.scrollTop = scroll;
    } else if (holder) {
      this.#fill(holder);
      const target = holder.querySelector(".code [aria-current=true]") ?? holder.firstElementChild;
      const { scrollLeft } = this.panel;
      target?.scrollIntoView({ block: "nearest" });
      this.panel.scrollLeft = scrollLeft;
    }
    this.viewer.textScroll = this.panel.scrollTop;
  }

  /** @param {KeyboardEvent} event */
  #selectAll(event) {
    const isChord = event.key === "a" && (event.ctrlKey || event.metaKey);
    if (!isChord || this.panel.hidden || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    getSelection()?.selectAllChildren(this.panel);
  }

  /**
   * The labels and instructions of this step that a selection touches.
   * @param {Range} range
   */
  #touchedBy(range) {
    /** @type {Set<Block | Inst>} */
    const touched = new Set();
    for (const [holder, { block, isRemoved }] of this.shown) {
      if (isRemoved || !range.intersectsNode(holder)) continue;
      const title = holder.firstElementChild;
      const rows = [...holder.querySelectorAll("[data-inst]")];
      if (!title || range.intersectsNode(title)) touched.add(block);
      for (const [at, inst] of block.insts.entries())
        if (!title || range.intersectsNode(rows[at])) touched.add(inst);
    }
    return touched;
  }

  /** @param {ClipboardEvent} event */
  #copy(event) {
    const selection = getSelection();
    if (this.panel.hidden || !selection || selection.isCollapsed) return;
    const touched = this.#touchedBy(selection.getRangeAt(0));
    const { snapshot } = this.viewer;
    const isWhole = snapshot.realBlocks.every(({ insts }) =>
      insts.every((each) => touched.has(each)),
    );
    // A few words of one line are copied as they are.
    if (touched.size < (isWhole ? 1 : 2)) return;
    const text = functionText(snapshot, isWhole ? undefined : (part) => touched.has(part));
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  }
}
