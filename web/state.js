// What the reader has chosen, and the link that restores it.

/** @import { Snapshot } from "#web/snapshot.js" */

/**
 * @typedef {object} State
 * @property {number} step
 * @property {string} view one of VIEWS
 * @property {string} overlay an analysis, or empty
 * @property {number | undefined} block its id
 * @property {string | undefined} variable
 * @property {number[]} unfolded the long blocks that are shown whole, by id
 * @property {boolean} changes
 * @property {boolean} heat
 * @property {string} theme light, dark, or empty for the system's
 */

/** @typedef {{x: number, y: number, zoom: number}} Outlook */

export const VIEWS = ["cfg", "dom", "postdom", "text"];
export const OVERLAYS = ["", "live", "reaching", "available", "busy"];

/**
 * A link may be stale or mistyped: whatever makes no sense gets its default.
 * @param {string} hash
 */
export function parseLink(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  const oneOf = (/** @type {string} */ key, /** @type {string[]} */ choices) =>
    choices.find((choice) => choice === fields.get(key)) ?? choices[0];
  const at = (fields.get("at") ?? "").split("_").map(Number);
  const [x, y, zoom] = at;
  /** @type {State} */
  const state = {
    step: Math.max(0, parseInt(fields.get("step") ?? "") || 0),
    view: oneOf("view", VIEWS),
    overlay: oneOf("overlay", OVERLAYS),
    block: undefined,
    variable: fields.get("variable") ?? undefined,
    unfolded: fields.get("unfolded")?.split("_").map(Number) ?? [],
    changes: fields.get("changes") !== "off",
    heat: fields.get("counts") !== "off",
    theme: oneOf("theme", ["", "light", "dark"]),
  };
  const outlook = zoom > 0 && at.every(Number.isFinite) ? { x, y, zoom } : undefined;
  return { state, outlook, function: fields.get("function"), block: fields.get("block") };
}

/**
 * @param {State} state
 * @param {Snapshot} snapshot
 * @param {Outlook} outlook
 */
export function formatLink(state, snapshot, { x, y, zoom }) {
  const fields = {
    function: snapshot.fn.name,
    step: state.step ? String(state.step) : "",
    view: state.view === VIEWS[0] ? "" : state.view,
    overlay: state.overlay,
    block: snapshot.byId.get(state.block ?? NaN)?.name ?? "",
    variable: state.variable ?? "",
    unfolded: state.unfolded.join("_"),
    changes: state.changes ? "" : "off",
    counts: state.heat ? "" : "off",
    theme: state.theme,
    at: `${Math.round(x)}_${Math.round(y)}_${Number(zoom.toPrecision(4))}`,
  };
  return `#${new URLSearchParams(Object.entries(fields).filter(([, value]) => value))}`;
}
