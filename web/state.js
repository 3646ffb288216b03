// What the reader has chosen, and the link that restores it.

/** @import { Snapshot } from "#web/snapshot.js" */

/**
 * @typedef {object} Selection
 * @property {number} [block] these three are keys
 * @property {number} [inst]
 * @property {number} [variable]
 * @property {string} [line] of the source: its file's number, "_", and its own
 */

/**
 * @typedef {object} Choices
 * @property {number} step
 * @property {string} view one of VIEWS
 * @property {string} overlay one of OVERLAYS
 * @property {number | undefined} visits how far the overlay's solver has come, if it is played
 * @property {number[]} unfolded the long blocks that are shown whole
 * @property {boolean} changes
 * @property {boolean} heat
 * @property {string} theme light, dark, or empty for the system's
 * @property {string} sort of the functions, one of SORTS
 * @property {string} lists each of these three panels is on, off, or empty to go by the window
 * @property {string} source
 * @property {string} details
 */

/** @typedef {Choices & Selection} State */
/** @typedef {{x: number, y: number, zoom: number}} Outlook */

export const VIEWS = ["cfg", "dom", "postdom", "text", "calls"];
export const OVERLAYS = [
  "",
  "live",
  "reaching",
  "available",
  "busy",
  "constants",
  "ranges",
  "lint",
];
export const SORTS = ["", "name", "size", "count"];
const FOLDS = ["", "on", "off"];

/** @type {Selection} */
export const NO_SELECTION = {
  block: undefined,
  inst: undefined,
  variable: undefined,
  line: undefined,
};

/**
 * A link may be stale or mistyped: whatever makes no sense gets its default.
 * @param {string} hash
 */
export function parseLink(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  const oneOf = (/** @type {string} */ key, /** @type {string[]} */ choices) =>
    choices.find((choice) => choice === fields.get(key)) ?? choices[0];
  const number = (/** @type {string} */ key) =>
    /^\d+$/.test(fields.get(key) ?? "") ? Number(fields.get(key)) : undefined;
  const at = (fields.get("at") ?? "").split("_").map(Number);
  const [x, y, zoom] = at;
  /** @type {State} */
  const state = {
    step: number("step") ?? 0,
    view: oneOf("view", VIEWS),
    overlay: oneOf("overlay", OVERLAYS),
    visits: number("visits"),
    block: number("absent-block"),
    inst: number("instruction"),
    variable: number("absent-variable"),
    line: fields.get("line") ?? undefined,
    unfolded: fields.get("unfolded")?.split("_").map(Number) ?? [],
    changes: fields.get("changes") !== "off",
    heat: fields.get("counts") !== "off",
    theme: oneOf("theme", ["", "light", "dark"]),
    sort: oneOf("sort", SORTS),
    lists: oneOf("lists", FOLDS),
    source: oneOf("source", FOLDS),
    details: oneOf("details", FOLDS),
  };
  return {
    state,
    outlook: zoom > 0 && at.every(Number.isFinite) ? { x, y, zoom } : undefined,
    scroll: number("scroll"),
    function: fields.get("function"),
    block: fields.get("block"),
    variable: fields.get("variable"),
  };
}

/**
 * What this step has goes by its name, and anything else by its key.
 * @param {State} state
 * @param {Snapshot} snapshot
 * @param {Outlook} outlook
 * @param {number} scroll of the text
 */
export function formatLink(state, snapshot, { x, y, zoom }, scroll) {
  const block = snapshot.byId.get(state.block ?? NaN)?.name;
  const name = snapshot.names[state.variable ?? NaN];
  const variable = name && snapshot.variables.get(name) === state.variable ? name : undefined;
  const { overlay, visits, line, theme, sort, lists, source, details } = state;
  const fields = {
    function: snapshot.fn.name,
    step: state.step || "",
    view: state.view === VIEWS[0] ? "" : state.view,
    ...{ overlay, visits, block, variable, line },
    "absent-block": block === undefined ? state.block : "",
    "absent-variable": variable === undefined ? state.variable : "",
    instruction: state.inst,
    unfolded: state.unfolded.join("_"),
    changes: state.changes ? "" : "off",
    counts: state.heat ? "" : "off",
    ...{ theme, sort, lists, source, details },
    scroll: state.view === "text" ? Math.round(scroll) : "",
    at: `${Math.round(x)}_${Math.round(y)}_${Number(zoom.toPrecision(4))}`,
  };
  const given = Object.entries(fields).filter(([, value]) => value !== undefined && value !== "");
  return `#${new URLSearchParams(given.map(([key, value]) => [key, String(value)]))}`;
}
