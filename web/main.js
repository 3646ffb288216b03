// Starts the page, and keeps its address in step with what it shows.
import { followKeys, showToolbar } from "#web/controls.js";
import { byId } from "#web/dom.js";
import { showInspector } from "#web/inspector.js";
import { index, loadFunction } from "#web/program.js";
import { showFinder } from "#web/search.js";
import { showFunctions, showSteps } from "#web/sidebar.js";
import { Stage } from "#web/stage.js";
import { formatLink, parseLink } from "#web/state.js";
import { showText } from "#web/text-view.js";
import { Viewer } from "#web/viewer.js";

const LINK_DELAY = 150; // browsers limit how often the address may change

/** @param {string | null} name */
function functionNamed(name) {
  const positions = [name, "main"].map((wanted) =>
    index.functions.findIndex(([each]) => each === wanted),
  );
  return loadFunction(positions.find((position) => position >= 0) ?? 0);
}

/**
 * The parts of a link that can be followed only once its function is on screen.
 * @param {Viewer} viewer
 * @param {ReturnType<typeof parseLink>} link
 */
function arrive(viewer, link) {
  viewer.set({ block: viewer.snapshot.byName.get(link.block ?? "")?.id });
  viewer.lookAfresh();
  viewer.move((camera) => Object.assign(camera, link.outlook));
}

/** @param {Viewer} viewer */
function keepLink(viewer) {
  let timer = 0;
  let { position } = viewer.fn;
  const write = () => {
    const link = formatLink(viewer.state, viewer.snapshot, viewer.camera);
    // Going to another function is a step that Back undoes.
    history[position === viewer.fn.position ? "replaceState" : "pushState"](null, "", link);
    position = viewer.fn.position;
  };
  const schedule = () => {
    clearTimeout(timer);
    timer = window.setTimeout(write, LINK_DELAY);
  };
  viewer.addEventListener("change", schedule);
  viewer.addEventListener("move", schedule);
  addEventListener("hashchange", async ({ newURL }) => {
    clearTimeout(timer);
    // The timer may have written over the address since it changed.
    const link = parseLink(new URL(newURL).hash);
    const fn = await functionNamed(link.function);
    position = fn.position;
    viewer.set(link.state, fn);
    arrive(viewer, link);
  });
}

async function start() {
  const link = parseLink(location.hash);
  const viewer = new Viewer(await functionNamed(link.function), link.state);
  showToolbar(viewer);
  showFunctions(viewer);
  showSteps(viewer);
  showFinder(viewer);
  showInspector(viewer);
  showText(viewer);
  new Stage(viewer);
  followKeys(viewer);
  arrive(viewer, link);
  keepLink(viewer);
  return viewer;
}

const heading = byId("file", HTMLElement);
heading.textContent = heading.title = index.file;
if (index.functions.length) {
  // For the browser's console, and for tests.
  Object.assign(window, { viewer: await start() });
} else {
  byId("inspector", HTMLElement).textContent = "This program defines no function.";
}
