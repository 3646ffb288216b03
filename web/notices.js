// What the page has to say over the graph.
import { button, byId, element } from "#web/dom.js";
import { functionChips } from "#web/inspector-parts.js";
import { index } from "#web/program.js";

/** @import { Entry } from "#web/program.js" */
/** @import { Viewer } from "#web/viewer.js" */

const NARROW_IT = "With --function NAME, the page has all of it.";

/** @param {Viewer} viewer */
function overlayNotice({ snapshot, state, fn }) {
  if (state.overlay === "lint") {
    if (!fn.steps[0].state?.findings) return `This page is too large for lint. ${NARROW_IT}`;
    return snapshot.step ? "Lint's findings are about the input." : "";
  }
  const part = state.overlay ? snapshot.stored.flows[state.overlay] : 0;
  if (part === null) return "This function is too large for that overlay.";
  if (part !== undefined) return "";
  const isAtEnds = state.overlay in (fn.steps[0].state?.flows ?? {});
  const where = isAtEnds ? "only for the input and the output" : "at no step";
  return `A page of this size has that overlay ${where}. ${NARROW_IT}`;
}

/** @param {Viewer} viewer */
function runNotice({ snapshot, state }) {
  const [input, result] = index.runs;
  if (result?.differs)
    return `The result does not behave as the input does. ${result.fault ?? "It prints something else."}`;
  if (!input || !state.heat) return "";
  if (input.fault) return `The run ended early: ${input.fault}`;
  return snapshot.stored.counts
    ? ""
    : "No counts here: the run is too long to repeat at each step.";
}

/** @param {Viewer} viewer */
function farewell(viewer) {
  const { entry } = viewer.fn;
  const open = (/** @type {Entry} */ caller) => viewer.openAtInlining(caller, entry);
  const callers = [...entry.inlinedInto].filter((caller) => caller !== entry);
  return [
    element("h3", "", [`${entry.brief} is gone`]),
    callers.length
      ? element("p", "", ["It was inlined into ", ...functionChips(callers, open)])
      : element("p", "", ["It was removed. No function here is known to have its code."]),
    button("chip more", ["Show it as it last was"], () => viewer.stepBy(-1)),
  ];
}

/** @param {Viewer} viewer */
export function showNotices(viewer) {
  const [banner, cover] = [byId("notice", HTMLElement), byId("gone", HTMLElement)];
  viewer.addEventListener("change", () => {
    const { leftAlone } = viewer.fn.entry;
    banner.textContent =
      viewer.message ||
      (viewer.isGone ? "" : overlayNotice(viewer) || runNotice(viewer)) ||
      (leftAlone ? `No pass has touched this function: ${leftAlone}.` : "");
    banner.hidden = !banner.textContent;
    cover.hidden = !viewer.isGone || viewer.state.view === "calls";
    cover.replaceChildren(...(viewer.isGone ? farewell(viewer) : []));
  });
}
