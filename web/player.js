// Plays the solver of the overlay, visit by visit.
import { byId, element } from "#web/dom.js";
import { flowOf } from "#web/flow.js";
import { keepingFocus } from "#web/focus.js";
import { blockChips } from "#web/inspector-parts.js";

/** @import { Flow } from "#web/flow.js" */
/** @import { Viewer } from "#web/viewer.js" */

const MILLISECONDS_A_VISIT = 900;
const MOST_NAMED = 6;
let timer = 0;

/** @param {Viewer} viewer */
function playable({ snapshot, state, isGone }) {
  const flow = state.view === "cfg" && !isGone ? flowOf(snapshot, state.overlay) : undefined;
  return flow?.visits.length ? flow : undefined;
}

/**
 * The answer lies between the last visit and the start.
 * @param {Viewer} viewer
 * @param {number} direction
 */
export function stepSolver(viewer, direction) {
  const flow = playable(viewer);
  if (!flow) return;
  const stops = flow.visits.length + 2;
  const next = ((viewer.state.visits ?? stops - 1) + direction + stops) % stops;
  viewer.set({ visits: next === stops - 1 ? undefined : next });
  const card = viewer.scene.byBlock.get(viewer.marks.visited?.id ?? NaN);
  if (card) viewer.move((camera) => camera.shows(card) || camera.centre(card));
}

function pause() {
  clearInterval(timer);
  timer = 0;
  byId("play", HTMLElement).ariaPressed = "false";
}

/** @param {Viewer} viewer */
export function togglePlaying(viewer) {
  if (timer || !playable(viewer)) return pause();
  byId("play", HTMLElement).ariaPressed = "true";
  stepSolver(viewer, 1);
  timer = window.setInterval(() => stepSolver(viewer, 1), MILLISECONDS_A_VISIT);
}

/**
 * @param {Flow} flow
 * @param {number} visits
 */
function describeVisit(flow, visits) {
  const { block, result, changed, step } = flow.visits[visits - 1];
  const [before, after] = [visits - 1, visits].map((made) => flow.setsAfter(made));
  const [old, now] = [before, after].map((sets) => new Set(sets.members(block, result)));
  const news = [
    ...[...now].filter((item) => !old.has(item)).map(({ text }) => `+ ${text}`),
    ...[...old].filter((item) => !now.has(item)).map(({ text }) => `− ${text}`),
  ];
  const named = news.slice(0, MOST_NAMED).join(", ") + (news.length > MOST_NAMED ? ", …" : "");
  const outcome = news.length ? `${result} ${named}` : changed ? "changed" : "no change";
  return `Visit ${visits} of ${flow.visits.length}, ${block.name}${step && ` (${step})`}: ${outcome}`;
}

/** @param {Viewer} viewer */
export function showPlayer(viewer) {
  const [bar, status] = [byId("player", HTMLElement), byId("solver", HTMLElement)];
  viewer.addEventListener("change", () => {
    const flow = playable(viewer);
    const visits = flow && viewer.state.visits;
    bar.hidden = !flow;
    if (visits === undefined) pause();
    if (!flow) return;
    const made = Math.min(visits ?? 0, flow.visits.length);
    const waiting = blockChips(viewer, viewer.marks.waiting);
    const parts =
      visits === undefined
        ? [element("p", "", [`Solved in ${flow.visits.length} visits.`])]
        : [
            element("p", "", [made ? describeVisit(flow, made) : "Before the first visit"]),
            element("p", "worklist", ["Worklist: ", ...(waiting.length ? waiting : ["empty"])]),
          ];
    keepingFocus(bar, () => status.replaceChildren(...parts));
  });
}
