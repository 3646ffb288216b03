// The function as a listing, for reading through and copying. In a large one, a block gets its
// lines only when it comes near the screen.
import { plainRows } from "#web/difference.js";
import { button, byId, element } from "#web/dom.js";
import { listing } from "#web/inspector-parts.js";

/** @import { Block } from "#web/snapshot.js" */
/** @import { Viewer } from "#web/viewer.js" */

const LINE_HEIGHT = 18;
const LARGE = 1000; // instructions

/**
 * @param {Viewer} viewer
 * @param {Block} block
 */
function rowsOf({ scene }, block) {
  return scene.difference?.rows.get(block) ?? plainRows(block);
}

/**
 * @param {Viewer} viewer
 * @param {Block} block
 */
function contents(viewer, block) {
  const { marks } = viewer;
  const notes = element("span", "muted", [marks.notes(block).join(" · ")]);
  const title = button("title", [`${block.name}:`, notes], () => viewer.set({ block: block.id }));
  title.style.background = `var(--${marks.colour(block) ?? "title"})`;
  title.ariaCurrent = String(block === marks.selected);
  return [title, listing(viewer, rowsOf(viewer, block), Infinity)];
}

/** @param {Viewer} viewer */
export function showText(viewer) {
  const panel = byId("text", HTMLElement);
  /** @type {Map<Element, Block>} */
  let shown = new Map();
  let { fn, marks } = viewer;
  const fill = (/** @type {Element} */ part) => {
    const block = shown.get(part);
    if (block && !part.firstChild) part.append(...contents(viewer, block));
  };
  const observer = new IntersectionObserver(
    (entries) => entries.forEach((entry) => entry.isIntersecting && fill(entry.target)),
    { root: panel, rootMargin: "100%" },
  );
  const topOf = (/** @type {Element} */ part) => part.getBoundingClientRect().top;
  const refresh = () => {
    const tops = new Map([...shown].map(([part, { id }]) => [id, topOf(part)]));
    if (fn !== viewer.fn) tops.clear();
    const isNewChoice = marks.selected?.id !== viewer.marks.selected?.id;
    ({ fn, marks } = viewer);
    panel.hidden = viewer.state.view !== "text";
    observer.disconnect();
    const blocks = panel.hidden ? [] : viewer.snapshot.blocks.filter((block) => !block.isVirtual);
    shown = new Map(blocks.map((block) => [element("div", "", []), block]));
    const list = element("div", "", [...shown.keys()]);
    for (const [part, block] of shown) {
      const height = (rowsOf(viewer, block).length + 1) * LINE_HEIGHT;
      part.setAttribute("style", `min-height: ${height}px`);
      if (viewer.snapshot.stored.size > LARGE) observer.observe(part);
      else fill(part);
    }
    panel.replaceChildren(list);
    // The selected block, or else the first on screen, stays where it was.
    const parts = [...shown];
    const [anchor, block] =
      parts.find(([, each]) => each === marks.selected) ??
      parts.find(([, { id }]) => (tops.get(id) ?? -1) >= topOf(panel)) ??
      [];
    if (!anchor || !block) return;
    fill(anchor);
    const was = tops.get(block.id);
    if (was !== undefined) panel.scrollTop += topOf(anchor) - was;
    if (was === undefined || isNewChoice)
      anchor.firstElementChild?.scrollIntoView({ block: "nearest" });
  };
  viewer.addEventListener("change", refresh);
}
