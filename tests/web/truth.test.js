// The page shows and gives nothing untrue.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  chips,
  chooseStep,
  click,
  clipboard,
  follow,
  longProgram,
  save,
  texts,
} from "./actions.js";
import { ask } from "./browser.js";
import { open, page, sluice, sluiceSays } from "./fixture.js";

/**
 * The function as `--print-after` first shows it.
 * @param {string} pass
 * @param {string[]} words
 */
const printedAfter = (pass, ...words) =>
  sluiceSays("opt", ...words, "--print-after", pass).split(/^\*\*\*.*\n/m)[1];

test("a copy is the whole function as valid text, however long", async () => {
  const words = [save("long.bril", longProgram()), "--passes", "const-ops,dce"];
  await open(...words);
  await page.keyboard.press("4");
  await chooseStep("const-ops");
  assert.ok((await page.locator("#text .removed").count()) > 0);
  assert.ok((await page.locator("#text [data-inst]").count()) < 1000);
  await page.keyboard.press("Control+a");
  assert.doesNotMatch(await page.evaluate(() => String(getSelection())), /PASSES|Changed in/i);
  await page.keyboard.press("Control+c");
  const copied = await clipboard();
  assert.equal(copied, printedAfter("const-ops", ...words));
  assert.ok(copied.split("\n").length > 1000);
  assert.equal(sluice("run", save("copied.bril", copied), "--", "-5"), "-5\n");

  await chooseStep("dce");
  await page.click("#copy");
  await page.locator("#notice", { hasText: "copied" }).waitFor();
  assert.equal(await clipboard(), printedAfter("dce", ...words));
});

test("a part is copied without its removed and old lines", async () => {
  await open("sums.bril", "--passes", "const-branch,dead-blocks,inline,dead-functions", "10");
  await page.keyboard.press("4");
  await chooseStep("const-ops");
  await page.evaluate(() => {
    const [first, , , last] = [...document.querySelectorAll("#text .title")].slice(2);
    getSelection()?.setBaseAndExtent(first, 0, last, 0);
  });
  await page.keyboard.press("Control+c");
  const copied = await clipboard();
  assert.match(copied, /^ {2}_0: int = const 0;\n\.loop:\n[^]*mul n n;\n[^]*\.add:\n/);
  assert.doesNotMatch(copied, /@main|zero|print/);
});

test("removed blocks are struck out in the text", async () => {
  await chooseStep("dead-blocks");
  assert.deepEqual(await texts("#text .title.removed"), ["trace:removed"]);
  const struck = page.locator("#text .removed .words", { hasText: "print n" });
  assert.match(
    await struck.evaluate((each) => getComputedStyle(each).textDecorationLine),
    /line-through/,
  );
  assert.ok((await chips("Changed in")).includes("trace"));
});

test("a struck-out line is as the step before had it", async () => {
  await follow("function=main&view=text");
  const input = await texts("#text .words");
  await chooseStep("ssa");
  const struck = await texts("#text .removed .words");
  assert.ok(struck.includes("i: int = add i one") && !struck.includes("print sum"));
  assert.deepEqual(
    struck.filter((line) => !input.includes(line)),
    [],
  );
});

test("a function that is gone says where it went", async () => {
  await follow("function=divides");
  await page.keyboard.press("End");
  assert.match((await texts("#gone"))[0], /divides is gone.*inlined into main/);
  assert.deepEqual(await texts("#function"), []);
  await page.click("#gone p .chip");
  await page.locator("#pass h3", { hasText: "inline" }).waitFor();
});

test("a block that dominates and is in the frontier has both marks", async () => {
  await follow("function=main&block=body");
  const notes = await ask(page, ({ snapshot, marks }) => {
    const loop = snapshot.byName.get("loop");
    return loop && [marks.colour(loop), marks.secondColour(loop), ...marks.notes(loop)];
  });
  assert.deepEqual(notes, ["above", "frontier", "loop", "dominator", "frontier", "×11"]);
});

test("counts are measured at each step, or absent", async () => {
  await open("../../examples/squares.bril", "100");
  // What enters a block must be what its predecessors can give it.
  const steps = await ask(page, (viewer) =>
    [...viewer.fn.steps.keys()].map((step) => {
      viewer.set({ step });
      const runs = (/** @type {typeof viewer.snapshot.blocks[0]} */ block) =>
        block.isVirtual ? 1 : (viewer.marks.runs(block) ?? NaN);
      const sum = (/** @type {typeof viewer.snapshot.blocks} */ blocks) =>
        blocks.reduce((total, block) => total + runs(block), 0);
      const { realBlocks } = viewer.snapshot;
      return {
        adds: realBlocks.every((each) => runs(each) <= Math.min(sum(each.preds), sum(each.succs))),
        most: Math.max(...realBlocks.map(runs)),
      };
    }),
  );
  assert.ok(steps.every(({ adds }) => adds));
  assert.ok(steps[0].most === 101 && steps[steps.length - 1].most < 100);

  await open("../../examples/squares.bril", "-O1", "--max-steps", "50", "100");
  await page.keyboard.press("]");
  assert.equal(await ask(page, ({ marks }) => marks.counts), undefined);
});

test("a number is not taken for the variable of that name, and numbers stay valid", async () => {
  const path = save(
    "numbers.ll",
    `define i32 @f(i32 %0) {
      br label %2
    2:
      %3 = phi i32 [ 0, %1 ], [ %5, %2 ]
      %4 = mul i32 %0, %0
      %5 = add i32 %3, 3
      %6 = icmp slt i32 %5, %4
      br i1 %6, label %2, label %7
    7:
      ret i32 %5
    }`,
  );
  await open(path, "--passes", "licm", "--only");
  await click("2", "%3");
  await page.keyboard.press("4");
  assert.deepEqual(await texts("#text .chosen"), ["%3", "%3"]);
  const textAt = async (/** @type {string} */ key) => {
    await page.keyboard.press(key);
    return ask(page, async ({ snapshot }) =>
      (await import("#web/listing-text.js")).functionText(snapshot),
    );
  };
  const hoisted = await textAt("]");
  assert.equal(hoisted, printedAfter("licm", path, "--passes", "licm", "--only"));
  sluice("check", save("hoisted.ll", hoisted));
  const instructions = (/** @type {string} */ text) => text.match(/^ +\S.*/gm);
  assert.deepEqual(
    instructions(await textAt("End")),
    instructions(sluice("opt", path, "--passes", "licm", "--only")),
  );
});

test("the output has the numbers that `opt` writes, also in lines that no pass changed", async () => {
  const path = save(
    "gaps.ll",
    `define ptr @f(ptr %0) {
      %2 = load ptr, ptr %0
      %3 = load ptr, ptr %0
      %4 = load ptr, ptr %3
      ret ptr %4
    }`,
  );
  await open(path, "--passes", "dce");
  await follow("step=999&view=text");
  const written = sluice("opt", path, "--passes", "dce").match(/(?<=^ +)\S.*/gm);
  assert.deepEqual(await texts("#text .words"), written);
});

test("odd labels are each themselves", async () => {
  const long = (/** @type {string} */ middle) => `${"a".repeat(70)}${middle}${"z".repeat(30)}`;
  const labels = ["RETURN", "#0", long("one"), long("two"), "循环的开始"];
  const instrs = [
    { op: "br", args: ["c"], labels: labels.slice(0, 2) },
    ...labels.flatMap((label, at) => [
      { label },
      at === 1 ? { op: "br", args: ["c"], labels: labels.slice(2, 4) } : { op: "nop" },
    ]),
  ];
  const main = { name: "main", args: [{ name: "c", type: "bool" }], instrs };
  await open(save("labels.json", JSON.stringify({ functions: [main] })), "-O0");
  for (const [word, title] of [
    [".RETURN", "RETURN"],
    [".#0", ".#0"],
  ]) {
    await click("#0", word);
    assert.deepEqual(await texts("#block h3"), [title]);
    assert.equal(await ask(page, ({ marks }) => marks.selected?.isVirtual), false);
  }
  const drawn = await ask(page, async (viewer) => {
    /** @type {{text: string, fits: boolean}[]} */
    const calls = [];
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y, width) {
      calls.push({ text, fits: this.measureText(text).width <= (width ?? Infinity) });
      fillText.call(this, text, x, y, width);
    };
    viewer.move((camera) => camera.fit(viewer.scene.bounds));
    await new Promise(requestAnimationFrame);
    return calls;
  });
  for (const middle of ["one", "two"])
    assert.ok(drawn.filter(({ text }) => text.includes(middle)).length >= 2, "title and branch");
  assert.ok(drawn.some(({ text, fits }) => text === "循环的开始" && fits));
});
