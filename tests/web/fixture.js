// The browser and the page that a file of tests works on. Any error or request of the page fails
// the test. $SLUICE is the program.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { launch, painted } from "./browser.js";

/** @import { Page } from "playwright-core" */

const PATIENCE = Number(process.env.PATIENCE ?? 120_000); // milliseconds; only a test that fails waits this long

const program = process.env.SLUICE ?? "sluice";
const cwd = fileURLToPath(new URL(".", import.meta.url));
export const folder = mkdtempSync(join(tmpdir(), "sluice-viewer-"));
const browser = await launch();

/** @type {string[]} */
const mishaps = [];

async function newPage() {
  const made = await browser.newPage({
    viewport: { width: 1500, height: 1000 },
    reducedMotion: "reduce",
  });
  made.setDefaultTimeout(PATIENCE);
  made.on("pageerror", (error) => mishaps.push(error.stack ?? error.message));
  made.on("console", (message) => message.type() === "error" && mishaps.push(message.text()));
  made.on(
    "request",
    (request) => /^(file|data):/.test(request.url()) || mishaps.push(request.url()),
  );
  return made;
}

/** @type {Page} the one that was last opened */
export let page;
afterEach(() => assert.deepEqual(mishaps.splice(0), []));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** @param {string[]} words */
export function sluice(...words) {
  return execFileSync(program, words, {
    cwd,
    stdio: "pipe",
    maxBuffer: 2 ** 30,
  }).toString();
}

/**
 * What the program says on standard error.
 * @param {string[]} words
 */
export function sluiceSays(...words) {
  return spawnSync(program, words, { cwd, maxBuffer: 2 ** 30 }).stderr.toString();
}

/** @param {string[]} words what `sluice view` is given */
export async function open(...words) {
  const path = join(folder, "page.html");
  sluice("view", ...words, "-o", path);
  // A page that is still to rewrite its address could cut the navigation short.
  await page?.close();
  page = await newPage();
  await page.goto(pathToFileURL(path).href);
  await painted(page);
}
