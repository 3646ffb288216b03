// Starts the page.
import { arrive, functionOf, keepAddress } from "#web/address.js";
import { showCalls } from "#web/calls-view.js";
import { byId } from "#web/dom.js";
import { showInspector } from "#web/inspector.js";
import { followKeys } from "#web/keys.js";
import { showNotices } from "#web/notices.js";
import { showPlayer } from "#web/player.js";
import { entries, index } from "#web/program.js";
import { showFinder } from "#web/search.js";
import { showFunctions, showSteps } from "#web/sidebar.js";
import { showSource } from "#web/source-pane.js";
import { Stage } from "#web/stage.js";
import { parseLink } from "#web/state.js";
import { TextView } from "#web/text-view.js";
import { showToolbar } from "#web/toolbar.js";
import { Viewer } from "#web/viewer.js";

async function start() {
  const link = parseLink(location.hash);
  const viewer = new Viewer(await functionOf(link), link.state);
  showToolbar(viewer);
  showFunctions(viewer);
  showSteps(viewer);
  showFinder(viewer);
  showInspector(viewer);
  new TextView(viewer);
  showCalls(viewer);
  showSource(viewer);
  showPlayer(viewer);
  showNotices(viewer);
  new Stage(viewer);
  followKeys(viewer);
  arrive(viewer, link);
  keepAddress(viewer);
  return viewer;
}

const heading = byId("file", HTMLElement);
heading.textContent = heading.title = index.file;
if (entries.length) {
  // For the browser's console, and for tests.
  Object.assign(window, { viewer: await start() });
} else {
  byId("inspector", HTMLElement).textContent = "This program defines no function.";
}
