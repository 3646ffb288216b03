// Keeps the page's address in step with what it shows, and the other way round.
import { loadFunction } from "#web/function-data.js";
import { entries, entriesByName } from "#web/program.js";
import { formatLink, parseLink } from "#web/state.js";

/** @import { Viewer } from "#web/viewer.js" */

/** @typedef {ReturnType<typeof parseLink>} Link */

const LINK_DELAY = 150; // browsers limit how often the address may change

/** @param {Link} link */
export function functionOf(link) {
  const named =
    entriesByName.get(link.function ?? "") ?? entries.find(({ title }) => title === link.function);
  // Rust's `main` only starts the one in the crate.
  const ofCrate = entries.find(({ title }) => /^\w+::main$/.test(title));
  return loadFunction(named ?? ofCrate ?? entriesByName.get("main") ?? entries[0]);
}

/**
 * The parts of a link that can be followed only once its function is on screen.
 * @param {Viewer} viewer
 * @param {Link} link
 */
export function arrive(viewer, link) {
  const { snapshot, state, fn } = viewer;
  viewer.set({
    block: snapshot.byName.get(link.block ?? "")?.id ?? state.block,
    variable: snapshot.variables.get(link.variable ?? "") ?? state.variable,
  });
  if (link.function !== null && ![fn.name, fn.entry.title].includes(link.function))
    viewer.say(`There is no function called ${link.function} here. This is ${fn.entry.title}.`);
  viewer.lookAfresh();
  viewer.scrollText(link.scroll);
  viewer.move((camera) => Object.assign(camera, link.outlook));
}

/**
 * Going to another function, step, tab or overlay is something that Back undoes.
 * @param {Viewer} viewer
 */
export function keepAddress(viewer) {
  const linkNow = () => formatLink(viewer.state, viewer.snapshot, viewer.camera, viewer.textScroll);
  const placeNow = () => {
    const { step, view, overlay } = viewer.state;
    return [viewer.fn.entry.position, step, view, overlay].join();
  };
  let [place, link, timer] = [placeNow(), linkNow(), 0];
  let [isFollowing, isKeyHeld] = [false, false];
  const write = () => history.replaceState(null, "", link);
  const update = () => {
    if (isFollowing) return;
    clearTimeout(timer);
    if (place !== placeNow() && !isKeyHeld) {
      write();
      history.pushState(null, "", linkNow());
    }
    [place, link] = [placeNow(), linkNow()];
    timer = window.setTimeout(write, LINK_DELAY);
  };
  viewer.addEventListener("change", update);
  viewer.addEventListener("move", update);
  addEventListener("keydown", ({ repeat }) => (isKeyHeld = repeat), { capture: true });
  addEventListener("keyup", () => (isKeyHeld = false));
  addEventListener("popstate", () => clearTimeout(timer));
  addEventListener("hashchange", async ({ newURL }) => {
    clearTimeout(timer);
    isFollowing = true;
    // The timer may have written over the address since it changed.
    const wanted = parseLink(new URL(newURL).hash);
    viewer.set(wanted.state, await functionOf(wanted));
    arrive(viewer, wanted);
    [isFollowing, place] = [false, placeNow()];
    update();
  });
  update();
}
