// The call graph around the open function, as a way to move through the program.
import { byId, count, element, listItem, note, plural, someOf } from "#web/dom.js";
import { keepingFocus, moveWithArrows, setTabStop } from "#web/focus.js";

/** @import { Entry } from "#web/program.js" */
/** @import { Viewer } from "#web/viewer.js" */

const MOST_SHOWN = 60;

/**
 * @param {Viewer} viewer
 * @param {string} heading
 * @param {Map<Entry, number>} calls
 * @param {(other: Entry) => boolean} wasInlined
 */
function column(viewer, heading, calls, wasInlined) {
  const show = (/** @type {[Entry, number]} */ [entry, times]) => {
    const notes = [wasInlined(entry) ? "inlined" : "", plural(times, "call")];
    return Object.assign(
      listItem(entry.brief, notes, () => viewer.open(entry)),
      { title: entry.fullTitle ?? entry.title },
    );
  };
  const list = element("div", "", someOf([...calls], show, MOST_SHOWN));
  moveWithArrows(list);
  setTabStop(list);
  return element("section", "", [
    element("h2", "", [heading]),
    calls.size ? list : note("No function on this page."),
  ]);
}

/** @param {Viewer} viewer */
export function showCalls(viewer) {
  const panel = byId("calls", HTMLElement);
  /** @type {Entry | undefined} */
  let shown;
  viewer.addEventListener("change", () => {
    const { entry } = viewer.fn;
    panel.hidden = viewer.state.view !== "calls";
    if (panel.hidden || shown === entry) return;
    shown = entry;
    const middle = element("section", "subject", [
      element("h3", "", [entry.title]),
      note(
        plural(entry.size, "instruction") +
          (entry.executed ? `, ${count(entry.executed)} executed` : ""),
      ),
      ...(entry.calls.has(entry) ? [note("It calls itself.")] : []),
      note("Calls are those of the input, without the indirect ones."),
    ]);
    keepingFocus(panel, () =>
      panel.replaceChildren(
        column(viewer, "Called by", entry.callers, (caller) => entry.inlinedInto.has(caller)),
        middle,
        column(viewer, "Calls", entry.calls, (callee) => callee.inlinedInto.has(entry)),
      ),
    );
  });
}
