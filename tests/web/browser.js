// Opens the viewer in a headless browser, and works it as a person would.
import { execFileSync } from "node:child_process";
import { chromium, firefox } from "playwright-core";

/** @import { Page } from "playwright-core" */
/** @import { Viewer } from "#web/viewer.js" */

/** @param {string} name */
const pathOf = (name) => execFileSync("sh", ["-c", 'command -v "$0"', name]).toString().trim();

/** Starts the Firefox that $SLUICE_FIREFOX names, if it is set. */
export function launch() {
  const { SLUICE_FIREFOX, CHROMIUM = "chromium" } = process.env;
  // This channel is the browser as Mozilla ships it, which is driven by WebDriver BiDi.
  if (SLUICE_FIREFOX)
    return firefox.launch({ channel: "moz-firefox", executablePath: pathOf(SLUICE_FIREFOX) });
  const executablePath = pathOf(CHROMIUM);
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];
  return chromium.launch({ executablePath, args });
}

/**
 * Runs a function on the page's viewer.
 * @template T, A
 * @param {Page} page
 * @param {(viewer: Viewer, argument: A) => T} question
 * @param {A} [argument]
 * @returns {Promise<Awaited<T>>}
 */
export async function ask(page, question, argument) {
  const viewer = await page.waitForFunction(() => Reflect.get(window, "viewer"));
  return await viewer.evaluate(/** @type {any} */ (question), argument);
}

/**
 * Waits until what has been done is on screen.
 * @param {Page} page
 */
export function painted(page) {
  return ask(
    page,
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );
}

/**
 * Where something of a block is in the window: by default, the middle of its title.
 * @param {Page} page
 * @param {string} name
 * @param {string | {x: number, y: number}} [part] a word of its instructions, or a point within it
 */
export function locate(page, name, part) {
  const find = async (
    /** @type {Viewer} */ { scene, camera },
    /** @type {[string, typeof part]} */ [wanted, spot],
  ) => {
    const { CHARACTER, codeTop, INDENT, ROW } = await import("#web/scene.js");
    const card = scene.cards.find(({ block }) => block.name === wanted);
    if (!card) throw new Error(`no block is called ${wanted}`);
    let [x, y] = [card.x + card.width / 2, card.y + 5];
    if (typeof spot === "object") {
      [x, y] = [card.x + spot.x, card.y + spot.y];
    } else if (spot) {
      const row = card.rows.findIndex(({ line }) => line.text.includes(spot));
      x = card.x + INDENT + (card.rows[row].line.text.indexOf(spot) + 0.5) * CHARACTER;
      y = codeTop(card) + (row + 0.5) * ROW;
    }
    const { left, top } =
      document.getElementById("graph")?.getBoundingClientRect() ?? new DOMRect();
    const { visible, zoom } = camera;
    return {
      x: Math.round(left + (x - visible.x) * zoom),
      y: Math.round(top + (y - visible.y) * zoom),
    };
  };
  return ask(page, find, /** @type {[string, typeof part]} */ ([name, part]));
}
