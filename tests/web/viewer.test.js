// Clicks through the viewer.
import assert from "node:assert/strict";
import { test } from "node:test";
import { chips, chooseStep, click, colourAt, follow, save, texts, themeColour } from "./actions.js";
import { ask, locate, painted } from "./browser.js";
import { open, page } from "./fixture.js";

/** @import { Viewer } from "#web/viewer.js" */

const outlook = () => ask(page, ({ camera: { x, y, zoom } }) => ({ x, y, zoom }));

test("the list of functions is searched, and Back returns", async () => {
  await open(
    "sums.bril",
    "--passes",
    "const-branch,dead-blocks,fold-phis,dce,licm,simplify-cfg",
    "10",
  );
  assert.deepEqual(await texts("#functions .item > :first-child"), ["main", "divides", "tangle"]);
  await page.keyboard.type("/DIV");
  assert.deepEqual(await texts("#functions .item > :first-child"), ["divides"]);
  await page.keyboard.press("Enter");
  await page.waitForURL(/function=divides/);
  assert.deepEqual(await texts("#function .code"), ["@divides(x: int): bool"]);
  await page.goBack();
  await page.locator("#function .code", { hasText: "@main" }).waitFor();
});

test("a click on a block shows its dominators, frontier and loop", async () => {
  await follow("function=main&counts=off");
  await click("body");
  assert.deepEqual(await chips("Dominated by"), ["loop", "#0", "ENTRY"]);
  assert.deepEqual(await chips("Dominates"), ["add", "next"]);
  assert.deepEqual(await chips("Frontier"), ["loop"]);
  assert.deepEqual(await chips("Its blocks"), ["loop", "body", "add", "next"]);
  for (const [block, colour] of [
    ["#0", "above"],
    ["add", "below"],
    ["loop", "above"],
    ["done", "title"],
  ])
    assert.equal(await colourAt(block), await themeColour(colour));
});

test("both trees are drawn", async () => {
  const parents = () =>
    ask(page, ({ scene }) =>
      Object.fromEntries(scene.edges.map(({ from, to }) => [to.block.name, from.block.name])),
    );
  await page.click("#views [value=dom]");
  assert.deepEqual(await parents(), {
    "#0": "ENTRY",
    trace: "#0",
    loop: "#0",
    body: "loop",
    done: "loop",
    add: "body",
    next: "body",
    RETURN: "done",
  });
  await page.keyboard.press("3");
  assert.deepEqual(await parents(), {
    ENTRY: "#0",
    "#0": "loop",
    trace: "loop",
    loop: "done",
    body: "next",
    add: "next",
    next: "loop",
    done: "RETURN",
  });
  await click("add");
  assert.deepEqual(await chips("Controlled by"), ["body"]);
});

test("unreachable, endless and irreducible code is marked", async () => {
  await follow("function=tangle&counts=off");
  const notes = await ask(page, ({ snapshot, marks }) =>
    snapshot.blocks.flatMap((block) => marks.notes(block).map((note) => `${block.name}: ${note}`)),
  );
  assert.deepEqual(notes, [
    "left: irreducible",
    "spin: loop",
    "spin: never exits",
    "orphan: unreachable",
  ]);
  await click("orphan");
  assert.match((await texts("#block"))[0], /Unreachable/);
});

test("the mouse and the keys pan and zoom", async () => {
  await follow("function=main&at=200_300_1");
  await page.mouse.move(600, 500);
  await page.mouse.down();
  await page.mouse.move(560, 470);
  await page.mouse.up();
  assert.deepEqual(await outlook(), { x: 240, y: 330, zoom: 1 });
  await page.keyboard.press("ArrowUp");
  assert.ok((await outlook()).y < 330);
  const pointed = await locate(page, "body");
  await page.mouse.move(pointed.x, pointed.y);
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -100);
  await page.keyboard.up("Control");
  await page.waitForFunction(() => Reflect.get(window, "viewer").camera.zoom > 1);
  const zoomed = await locate(page, "body");
  assert.ok(Math.hypot(zoomed.x - pointed.x, zoomed.y - pointed.y) <= 2);
  await page.keyboard.type("++0");
  assert.ok(
    await ask(page, ({ camera, scene }) => scene.cards.every((card) => camera.shows(card))),
  );
});

test("blocks are found by name and walked with the keys", async () => {
  const selected = async () => (await texts("#block h3"))[0];
  await follow("function=main&at=0_0_3&source=off");
  await page.keyboard.type("f.nex\n");
  assert.equal(await selected(), "next");
  assert.ok(
    await ask(page, ({ camera, scene, state }) =>
      camera.shows(scene.byBlock.get(state.block ?? 0) ?? scene.bounds),
    ),
  );
  for (const [key, block] of [
    ["k", "add"],
    ["u", "body"],
    ["u", "loop"],
    ["l", "done"],
    ["j", "#0"],
    ["h", "trace"],
  ]) {
    await page.keyboard.press(key);
    assert.equal(await selected(), block);
  }
  await page.keyboard.press("Escape");
  assert.equal(await selected(), undefined);
  await page.keyboard.press("?");
  assert.ok(await page.locator("#help").isVisible());
  await page.keyboard.press("Escape");
});

test("each analysis can be laid over the graph", async () => {
  await follow("function=main&block=add");
  const expected = {
    live: ["i", "n", "one", "scale", "sum"],
    reaching: ["sum@#0", "sum@add"],
    available: ["lt i n", "mul n n"],
    busy: ["add i n", "add i one", "mul i scale"],
  };
  for (const [overlay, members] of Object.entries(expected)) {
    await page.selectOption("#overlay", overlay);
    const shown = (await chips("In")).filter(
      (item) => overlay !== "reaching" || item.startsWith("sum"),
    );
    assert.deepEqual(shown.sort(), members);
    assert.equal(await colourAt("add", 32), await themeColour("sets"));
  }
});

test("a click on a variable shows its definitions, uses and live range", async () => {
  await follow("function=main");
  await click("body", "scale");
  assert.deepEqual(await texts("#variable .definitions .place"), ["body  scale: int = mul n n"]);
  assert.deepEqual(await texts("#variable .uses .place"), ["add  term: int = mul i scale"]);
  assert.deepEqual(await chips("Live into"), ["add"]);
  assert.deepEqual(await chips("Live out of"), ["body"]);
  await page.click("#variable .uses .place");
  assert.deepEqual(await texts("#block h3"), ["add"]);
  const range = await ask(page, ({ marks }) => [
    ...((marks.selected && marks.variable?.rangeWithin(marks.selected).values()) ?? []),
  ]);
  assert.deepEqual(range.at(-1), { before: true, after: false });
});

test("passes show their differences and remarks, and idle ones are folded", async () => {
  await follow("function=tangle");
  const idle = await page.locator("#steps .quiet").count();
  await page.locator("#steps .fold").first().click();
  assert.ok((await page.locator("#steps .quiet").count()) >= idle + 2);
  await follow("function=main");
  await chooseStep("licm");
  await page.locator("#pass .remark", { hasText: "mul n n" }).click();
  assert.match((await texts("#code .moved")).join(), /scale: int = mul n n {2}from body/);
  await click("body");
  assert.match((await texts("#code .left")).join(), /scale: int = mul n n {2}to /);
  await page.keyboard.press("d");
  assert.deepEqual(await texts("#code .left"), []);
  await page.keyboard.press("d");
  await chooseStep("ssa");
  await click("loop");
  assert.equal((await texts("#code .added")).filter((line) => line.includes("phi")).length, 2);
});

test("the selected block stays in place from pass to pass", async () => {
  await follow("function=main&block=add");
  const place = await locate(page, "add");
  const passes = new Set();
  for (let turn = 0; turn < 12; turn++) {
    await page.keyboard.press("]");
    passes.add(await ask(page, ({ state }) => state.step));
    assert.deepEqual(await locate(page, "add"), place);
  }
  assert.ok(passes.size >= 4);
  await follow("function=main&block=trace");
  await page.keyboard.press("End");
  assert.match((await texts("#block"))[0], /not in this step/);
  await page.keyboard.press("Home");
  assert.deepEqual(await texts("#block h3"), ["trace"]);
});

test("blocks are shaded by how often they ran", async () => {
  await follow("function=main");
  const runs = await ask(page, ({ snapshot, marks }) =>
    snapshot.blocks.slice(1, -1).map((block) => marks.runs(block)),
  );
  assert.deepEqual(runs, [1, 0, 11, 10, 4, 10, 1]);
  const blue = async (/** @type {string} */ block) =>
    parseInt((await colourAt(block)).slice(5), 16);
  assert.ok(
    (await blue("body")) < (await blue("add")) && (await blue("add")) < (await blue("trace")),
  );
  await page.click("#heat");
  assert.equal(await colourAt("body"), await themeColour("title"));
});

test("a link restores the view and the theme", async () => {
  await follow("function=main");
  const light = await colourAt("done");
  await page.keyboard.type("]]ofterm\n+t");
  assert.notEqual(await colourAt("add"), light);
  const view = (/** @type {Viewer} */ { fn, state }) => ({ name: fn.name, ...state });
  const [before, place] = [await ask(page, view), await locate(page, "add")];
  await page.waitForURL(/theme=dark/);
  await page.reload();
  assert.deepEqual(await ask(page, view), before);
  assert.deepEqual([before.overlay, before.theme], ["live", "dark"]);
  assert.deepEqual(await texts("#variable h3"), ["term"]);
  const restored = await locate(page, "add");
  assert.ok(Math.hypot(restored.x - place.x, restored.y - place.y) <= 2);
  await follow("function=gone&step=999&view=x&block=y&variable=z&at=a_b&overlay=constructor");
  assert.equal(await ask(page, ({ fn }) => fn.name), "main");
  await page.emulateMedia({ colorScheme: "dark" });
  await page.waitForSelector("html[data-theme=dark]");
  await page.emulateMedia({ colorScheme: "light" });
});

test("a link is followed even when the address is about to be rewritten", async () => {
  await follow("function=main");
  const arrival = await ask(page, (viewer) => {
    const arrived = new Promise((done) =>
      setTimeout(() => {
        location.hash = "function=tangle";
        viewer.addEventListener("reveal", () => done(viewer.fn.name), { once: true });
      }),
    );
    viewer.move();
    // Both timers fall due, and both run before the page hears of the link.
    const until = performance.now() + 300;
    while (performance.now() < until);
    return arrived;
  });
  assert.equal(arrival, "tangle");
  await page.waitForURL(/function=tangle&at=/);
});

test("the text shows the same differences", async () => {
  await follow("function=main&view=text&block=loop");
  await page.keyboard.press("]");
  await page.locator("#text .added", { hasText: "phi" }).first().waitFor();
  assert.deepEqual(await texts("#text .title[aria-current=true]"), ["loop:loop · frontier · ×11"]);
  await page.locator("#text a", { hasText: "scale" }).first().click();
  assert.deepEqual(await texts("#variable h3"), ["scale"]);
});

test("a long block is folded until it is needed", async () => {
  const lines = Array.from({ length: 100 }, (_, at) => `v${at}: int = const ${at};`);
  await open(save("long.bril", `@main { ${lines.join("\n")} }`), "-O0");
  const rows = () => ask(page, ({ scene }) => scene.cards[1].rows.length);
  assert.equal(await rows(), 37);
  await click("#0", "⋯");
  assert.equal(await rows(), 100);
  await follow("function=main");
  await page.keyboard.type("fv50\n");
  assert.equal(await rows(), 100);
});

test("a run that is stopped still gives a page", async () => {
  await open("sums.bril", "-O0", "--max-steps", "50", "1000");
  assert.match((await texts("#notice"))[0], /The run ended early/);
});

test("LLVM IR has stack slots as variables, and unwind edges", async () => {
  await open("slots.ll", "--passes", "mem2reg");
  await click("done", "%slot");
  assert.deepEqual(await texts("#variable .definitions .label"), ["entry  ", "one  "]);
  assert.deepEqual(await texts("#variable .uses .label"), ["done  "]);
  await click("two <b>", '%"x y"');
  assert.deepEqual(await texts("#variable h3"), ['%"x y"']);
  const abnormal = await ask(page, ({ scene }) =>
    scene.edges.filter(({ kind }) => kind === "abnormal").map(({ to }) => to.block.name),
  );
  assert.deepEqual(abnormal, ["pad"]);
  await click("one");
  assert.deepEqual(await texts('#block dt:text-is("Case") + dd'), ["1"]);
  await click("done");
  await page.keyboard.press("]");
  assert.match((await texts("#code .removed")).join(), /load i32/);
  assert.match((await texts("#code .added")).join(), /phi i32/);
});

test("markup in names stays text", async () => {
  await open("markup.json");
  const name = '</script><img src=x onerror="window.injected=1">';
  assert.deepEqual(await texts("#functions .item > :first-child"), [name]);
  await click("<!--<script>");
  assert.deepEqual(await chips("Successors"), ["<!--<script>", "</text></svg>"]);
  await page.selectOption("#overlay", "live");
  assert.deepEqual(await chips("In"), ["<b>&amp;'\\\"é"]);
  await page.waitForURL(/overlay=live/);
  await page.reload();
  await painted(page);
  assert.deepEqual(await texts("#block h3"), ["<!--<script>"]);
  assert.equal(await page.locator("img, b, svg").count(), 0);
});
