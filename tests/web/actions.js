// What the tests do to the open page, and read from it.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ask, locate, painted } from "./browser.js";
import { folder, page } from "./fixture.js";

let links = 0; // only a new address is followed

/** @param {string} hash */
export async function follow(hash) {
  await ask(
    page,
    (viewer, link) => {
      location.hash = link;
      return new Promise((done) =>
        viewer.addEventListener("reveal", () => done(0), { once: true }),
      );
    },
    `${hash}&unique=${links++}`,
  );
}

/**
 * @param {string} block
 * @param {string} [word]
 */
export async function click(block, word) {
  const { x, y } = await locate(page, block, word);
  await page.mouse.click(x, y);
}

/** @param {string} selector */
export const texts = (selector) => page.locator(selector).allTextContents();

/** @param {string} term in the inspector */
export const chips = (term) => texts(`#inspector dt:text-is("${term}") + dd .chip`);

/** @param {string} name */
export const chooseStep = (name) =>
  page.locator(`#steps .item:not(.quiet) > span:text-is("${name}")`).first().dispatchEvent("click");

/**
 * The colour that the canvas has in the left margin of a block: in its title, or further down.
 * @param {string} block
 */
export async function colourAt(block, down = 12) {
  await painted(page);
  const point = await locate(page, block, { x: 4, y: down });
  return page.evaluate(
    ([x, y]) => {
      const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("graph"));
      const { left, top } = canvas.getBoundingClientRect();
      const pixel = canvas.getContext("2d")?.getImageData(x - left, y - top, 1, 1).data ?? [];
      return `#${[...pixel]
        .slice(0, 3)
        .map((byte) => byte.toString(16).padStart(2, "0"))
        .join("")}`;
    },
    [point.x, point.y],
  );
}

/** @param {string} name */
export const themeColour = (name) =>
  page.evaluate((key) => getComputedStyle(document.body).getPropertyValue(key), `--${name}`);

/**
 * Writes a file for a test, and gives its path.
 * @param {string} name
 * @param {string} text
 */
export function save(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** @param {string} query whose first match is taken */
export async function find(query) {
  await page.fill("#find", query);
  await page.keyboard.press("Enter");
}

/** The system's clipboard, by pasting it. */
export async function clipboard() {
  const box = await page.evaluateHandle(() => {
    const made = document.body.appendChild(document.createElement("textarea"));
    made.addEventListener("keydown", (event) => event.stopPropagation());
    made.focus({ preventScroll: true });
    return made;
  });
  await page.keyboard.press("Control+v");
  await page.waitForFunction((made) => made.value, box);
  return box.evaluate((made) => (made.remove(), made.value));
}

/**
 * Whether the element lies within what a scrolling one shows.
 * @param {string} selector
 * @param {string} container
 */
export function isInView(selector, container) {
  return page.evaluate(
    (selectors) => {
      const [inner, outer] = selectors.map((each) =>
        document.querySelector(each)?.getBoundingClientRect(),
      );
      return inner && outer && inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
    },
    [selector, container],
  );
}

/** A function of 1,500 instructions in 300 blocks, with something for the passes in each. */
export function longProgram() {
  const blocks = Array.from({ length: 300 }, (_, at) =>
    [
      `.l${at}:`,
      `k: int = const ${at};`,
      "s: int = add s k;",
      "t: int = add s n;",
      "c: bool = lt s n;",
      `br c .l${at + 1} .end;`,
    ].join("\n"),
  );
  return `@main(n: int) {\ns: int = id n;\n${blocks.join("\n")}\n.l300:\n.end:\nprint s;\n}\n`;
}
