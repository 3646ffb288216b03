// Getting about: Back, the address, small windows and the keyboard.
import assert from "node:assert/strict";
import { test } from "node:test";
import { chooseStep, find, follow, isInView, longProgram, save, texts } from "./actions.js";
import { ask, painted } from "./browser.js";
import { open, page } from "./fixture.js";

const focused = () =>
  page.evaluate(() => {
    const active = document.activeElement;
    return `${active?.closest("[id]")?.id} ${active?.localName}`;
  });

/** @param {string} id */
const scrollOf = (id) => page.locator(id).evaluate((each) => each.scrollTop);

test("Back undoes a change of step or tab", async () => {
  await open("sums.bril", "10");
  await page.keyboard.type("]]2");
  const places = [];
  for (let turn = 0; turn < 3; turn++) {
    await ask(page, (viewer) => {
      history.back();
      return new Promise((done) =>
        viewer.addEventListener("reveal", () => done(0), { once: true }),
      );
    });
    places.push(await ask(page, ({ state, fn }) => `${state.view} ${fn.nameOfStep(state.step)}`));
  }
  assert.deepEqual(places, ["cfg const-ops", "cfg ssa", "cfg input"]);
});

test("the address keeps a removed block, and an unknown function is reported", async () => {
  await chooseStep("dead-blocks");
  await page.locator('#pass dt:text-is("Removed") + dd .chip').click();
  await page.waitForURL(/absent-block/);
  await page.reload();
  await painted(page);
  assert.match((await texts("#block"))[0], /traceThis pass removed it/);
  await follow("function=nowhere");
  assert.match((await texts("#notice"))[0], /no function called nowhere/);
});

test("the list of passes follows the step, and every remark leads somewhere", async () => {
  await page.setViewportSize({ width: 1200, height: 500 });
  await page.keyboard.press("End");
  assert.ok(await isInView("#steps [aria-current=true]", "#steps"));
  const idle = await ask(page, async (viewer) => {
    const found = [];
    for (const step of viewer.fn.steps.keys()) {
      for (const at of viewer.fn.remarksOf(step).slice(0, 3).keys()) {
        viewer.set({ step });
        viewer.select({});
        const remark = document.querySelectorAll("#pass .remark")[at];
        const { fn } = viewer;
        if (remark instanceof HTMLElement) remark.click();
        await new Promise((done) => setTimeout(done));
        const { block, inst, variable } = viewer.state;
        if (viewer.fn !== fn) await viewer.open(fn.entry);
        else if ((block ?? inst ?? variable) === undefined) found.push(remark.textContent);
      }
    }
    return found;
  });
  assert.deepEqual(idle, []);
});

test("the panels fold, and the graph has room on a phone", async () => {
  const room = () => ask(page, ({ camera }) => [camera.width, camera.height]);
  await follow("function=main");
  await page.keyboard.type("LD");
  assert.equal((await room())[0], 1200);
  await follow("function=main");
  for (const [width, height, leastWidth] of [
    [800, 600, 550],
    [360, 640, 360],
  ]) {
    await page.setViewportSize({ width, height });
    await painted(page);
    const [across, down] = await room();
    assert.ok(across >= leastWidth && down >= 0.75 * height, `${across} by ${down}`);
    assert.equal(await page.evaluate(() => document.body.scrollWidth), width);
  }
  await page.click("#fold-lists");
  await page.locator("#functions .item", { hasText: "tangle" }).click();
  await page.locator("nav").waitFor({ state: "hidden" });
});

test("the text scrolls to what is found, and the address keeps its place", async () => {
  const more = Array.from({ length: 200 }, (_, at) => `@other${at} { nop; }`).join("\n");
  await open(save("long.bril", longProgram() + more), "--passes", "dce");
  await page.keyboard.press("4");
  await find("const 250");
  assert.ok(await isInView("#text .code [aria-current=true]", "#text"));
  assert.equal(await focused(), "text div");
  const found = await scrollOf("#text");
  await page.keyboard.press("ArrowDown");
  await page.waitForURL(new RegExp(`scroll=(?!${Math.round(found)}&|0&)`));
  const scrolled = await scrollOf("#text");
  assert.ok(scrolled > found);
  await page.reload();
  await painted(page);
  assert.ok(Math.abs((await scrollOf("#text")) - scrolled) <= 1);
});

test("an opened list of remarks stays open, and shows its target in the text", async () => {
  await chooseStep("dce");
  await page.click("#pass > .more");
  await page.locator("#pass .remark").nth(70).click();
  assert.ok((await page.locator("#pass .remark").count()) > 70);
  assert.ok(await isInView("#text .code [aria-current=true]", "#text"));
  assert.equal(await focused(), "pass button");
});

test("everything is within reach of the keyboard", async () => {
  await follow("function=main&block=l5");
  await page.keyboard.press("/");
  for (let turn = 0; turn < 3; turn++) await page.keyboard.press("Tab");
  assert.equal(await focused(), "steps button");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  assert.equal(await ask(page, ({ state }) => state.step), 1);
  assert.equal(await focused(), "steps button");

  await page.keyboard.press("J");
  assert.equal((await texts("#history h3")).length, 1);
  await page.locator("#code a.variable").first().focus();
  await page.keyboard.press("Enter");
  assert.deepEqual(await texts("#variable h3"), ["k"]);
  assert.equal(await focused(), "code a");
  await page.setViewportSize({ width: 1200, height: 500 });
  await page.keyboard.press("i");
  const top = await scrollOf("#inspector");
  await page.keyboard.press(top ? "ArrowUp" : "ArrowDown");
  await page.waitForFunction((old) => document.querySelector("aside")?.scrollTop !== old, top);

  await page.keyboard.type("/other1");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.locator("#function .code", { hasText: "@other10" }).waitFor();
  assert.equal(await focused(), "graph canvas");
});
