// view.js PAGE FUNCTION: times the viewer in headless Chromium, and prints JSON for view.py.
import { pathToFileURL } from "node:url";
import { ask, launch, painted } from "../tests/web/browser.js";

/** @import { Viewer } from "#web/viewer.js" */

/**
 * Pans through the thick of the graph, and gives the median and 95th percentile of the frames.
 * @param {Viewer} viewer
 * @param {number} zoom 0 for the whole graph
 */
async function timeFrames(viewer, zoom) {
  const { cards, bounds } = viewer.scene;
  viewer.move((camera) => {
    camera.fit(bounds);
    if (!zoom) return;
    camera.zoom = zoom;
    camera.centre(cards[cards.length >> 1]);
  });
  const frames = [];
  for (let last = await new Promise(requestAnimationFrame); frames.length < 60;) {
    viewer.move((camera) => camera.pan(12, frames.length % 20 < 10 ? 9 : -9));
    const now = await new Promise(requestAnimationFrame);
    frames.push(now - last);
    last = now;
  }
  frames.sort((a, b) => a - b);
  return [frames[30], frames[57]];
}

const [path, name] = process.argv.slice(2);
const browser = await launch();
const viewport = { width: 1600, height: 1000 };
let page = await browser.newPage({ viewport });

/** @param {() => Promise<unknown>} action */
async function time(action) {
  const start = performance.now();
  await action();
  await painted(page);
  return performance.now() - start;
}

const url = `${pathToFileURL(path).href}#function=${encodeURIComponent(name)}`;
/** @type {Record<string, number>} */
const actions = { open: Infinity };
for (let turn = 0; turn < 3; turn++) {
  await page.close();
  page = await browser.newPage({ viewport }); // with a process and caches of its own
  actions.open = Math.min(actions.open, await time(() => page.goto(url)));
}
/** @type {Record<string, number[]>} */
const frames = {};
for (const zoom of [1, 0.45, 0.25, 0.05, 0])
  frames[zoom || "fit"] = await ask(page, timeFrames, zoom);
actions["select a block"] = await time(() => page.keyboard.press("j"));
actions["next pass"] = await time(() => page.keyboard.press("]"));
actions["overlay"] = await time(() => page.selectOption("#overlay", "reaching"));
await page.selectOption("#overlay", "");
await page.keyboard.press("End");
await painted(page);
// In the page, up to the layout of the answer. The search box has had the focus, as it must.
actions["an instruction's history"] = await ask(page, (viewer) => {
  const start = performance.now();
  const { realBlocks } = viewer.snapshot;
  viewer.set({ inst: realBlocks[realBlocks.length >> 1].insts[0].id });
  document.getElementById("history")?.getBoundingClientRect();
  return performance.now() - start;
});
await page.focus("#find");
actions["a search of all steps"] = await page.locator("#find").evaluate((input) => {
  const start = performance.now();
  Object.assign(input, { value: "store i32 1" }).dispatchEvent(new Event("input"));
  document.getElementById("found")?.getBoundingClientRect();
  return performance.now() - start;
});
await browser.close();
console.log(JSON.stringify({ actions, frames }));
