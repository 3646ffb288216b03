// The questions that people open the page for.
import assert from "node:assert/strict";
import { test } from "node:test";
import { chips, chooseStep, click, find, follow, isInView, save, texts } from "./actions.js";
import { ask } from "./browser.js";
import { open, page, sluice } from "./fixture.js";

const PASSES = "const-branch,dead-blocks,inline,dead-functions,dce,licm";

test("an instruction's history says what each pass did to it, and why", async () => {
  await open("sums.bril", "--passes", PASSES, "10");
  await click("body", "mul");
  assert.match(
    (await texts("#history .deed")).join("\n"),
    /^input has it in \.body\nlicm moved it from \.body to /,
  );
  assert.match((await texts("#history li"))[1], /operands do not change/);
  assert.deepEqual(await texts("#steps .item:has(.touched) > :first-child"), ["licm"]);
  await page.locator("#history .deed").last().click();
  assert.deepEqual(await texts("#pass h3"), ["licm"]);

  await find("one: int = const");
  assert.match((await texts("#history .deed")).join(), /const-ops removed it; its uses read 1/);
  await page.keyboard.press("End");
  assert.match((await texts("#history"))[0], /It has been removed, by const-ops/);
});

test("a history leads through inlining, both ways", async () => {
  await follow("function=main&step=999");
  await find("div");
  await page.locator("#history li", { hasText: "In divides" }).waitFor();
  assert.match(
    (await texts("#history .deed")).join(),
    /input has it.*inline made it in \.body, as a copy from @divides/,
  );
  await page.locator("#history .deed").first().click();
  await page.locator("#function .code", { hasText: "@divides" }).waitFor();
  assert.deepEqual(await texts("#history h3"), ["q: int = div x three"]);
  await page.click("#history > p .chip");
  await page.locator("#pass h3", { hasText: "inline" }).waitFor();
  assert.match((await texts("#history h3"))[0], /= div i\S* 3/);
});

test("Find searches the text of all steps, and counts its matches", async () => {
  await follow("function=main&step=999");
  await page.fill("#find", "call  @divides");
  assert.deepEqual(await texts("#found .item"), ["hit: bool = call @divides iat input"]);
  await page.fill("#find", "i");
  const [total] = await texts("#found > p");
  assert.ok(parseInt(total) > 14 && (await texts("#found .more")).length === 1, total);
  await page.keyboard.press("Escape");
});

test("functions sort by size and by count, and the hottest blocks are named", async () => {
  const listed = () =>
    page.$$eval("#functions .item", (items) =>
      items.map((item) => [...item.children].map((cell) => cell.textContent).join(" ")),
    );
  await page.selectOption("#sort", "size");
  assert.deepEqual(await listed(), ["main 97 18", "tangle 0 8", "divides 50 5"]);
  await page.selectOption("#sort", "count");
  assert.deepEqual(await listed(), ["main 97 18", "divides 50 5", "tangle 0 8"]);
  await follow("function=main&sort=name");
  assert.match((await listed())[0], /^divides/);
  assert.equal((await chips("Hottest"))[0], "loop (11)");
  assert.equal((await chips("Largest"))[0], "#0 (6)");
});

test("a source line and its instructions light each other", async () => {
  await follow("function=main");
  await click("add", "mul");
  await page.locator("#source [aria-current=true]", { hasText: "mul i scale" }).waitFor();
  await page.locator("#source button", { hasText: "print sum" }).click();
  assert.deepEqual(await texts("#code .lit .words"), ["print sum"]);
});

test("the calls lead from function to function", async () => {
  await follow("function=main&view=calls");
  assert.deepEqual(await texts("#calls section:last-child .item"), ["dividesinlined1 call"]);
  await page.click("#calls section:last-child .item");
  await page.locator("#calls section:first-child .item", { hasText: "main" }).waitFor();
});

test("constants, ranges and lint are overlays", async () => {
  await follow("function=main&block=loop&overlay=constants");
  assert.ok((await chips("In")).includes("one = 1"));
  await follow("function=main&block=body&overlay=ranges");
  assert.ok((await chips("In")).some((text) => text.startsWith("i ∈ [0, ")));
  await follow("function=main&overlay=lint");
  await page.locator("#findings .remark", { hasText: "unused-assignment" }).click();
  assert.deepEqual(await texts("#code .warned .words"), ["unused: int = add i n"]);
});

test("the solver is played visit by visit, as `analyze --trace` has it", async () => {
  const report = JSON.parse(sluice("analyze", "live", "sums.bril", "--trace", "--json"));
  const visits = report.functions[0].trace;
  await follow("function=main&overlay=live");
  await page.keyboard.press(".");
  assert.equal((await texts("#player .worklist .chip")).length, 7);
  for (const [at, { block }] of visits.entries()) {
    await page.keyboard.press(".");
    assert.ok(
      (await texts("#solver p"))[0].startsWith(`Visit ${at + 1} of ${visits.length}, ${block}:`),
    );
  }
  assert.deepEqual(await texts("#player .worklist"), ["Worklist: empty"]);
});

test("sets are drawn whole, and sorted", async () => {
  await follow("function=main&overlay=reaching");
  const sets = await ask(page, ({ scene }) => scene.cards.map((card) => card.sets.in.join("")));
  assert.doesNotMatch(sets.join(), /\+\d/);
  const members = sets[5].slice(2).trim().split(/,\s+/);
  assert.ok(members.length > 10);
  assert.deepEqual(members, members.toSorted(new Intl.Collator("en").compare));
});

test("the help explains the signs", async () => {
  for (const sign of "»«~") assert.ok((await texts("#signs dt")).join().includes(sign));
  await page.setViewportSize({ width: 1500, height: 500 });
  await page.keyboard.press("?");
  assert.ok(await isInView("#signs", "#help"));
});

test("debug information gives source names and lines, and optnone is explained", async () => {
  const source = save(
    "parser.cpp",
    "namespace parser {\nint parse(int x) {\n  return x + 1;\n}\n}\n",
  );
  const path = save(
    "parser.ll",
    `define i32 @_ZN6parser5parseEi(i32 %x) noinline optnone !dbg !3 {
      %sum = add i32 %x, 1, !dbg !4
      ret i32 %sum, !dbg !4
    }
    !llvm.dbg.cu = !{!0}
    !0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1)
    !1 = !DIFile(filename: "${source}", directory: "")
    !3 = distinct !DISubprogram(name: "parse", file: !1, line: 2, unit: !0)
    !4 = !DILocation(line: 3, column: 3, scope: !3)\n`,
  );
  await open(path);
  assert.deepEqual(await texts("#functions .item > :first-child"), ["parser::parse"]);
  assert.match((await texts("#notice"))[0], /optnone/);
  await find("add i32");
  await page.locator("#source [aria-current=true]", { hasText: "return x + 1" }).waitFor();
});

test("inlined code lights the line of its call, and callees go by their source names", async () => {
  const lines = [
    "int twice(int x) {",
    "  return x + x;",
    "}",
    "int use(int y) {",
    "  return twice(y);",
    "}",
  ];
  const path = save(
    "inlined.ll",
    `define i32 @_Z3usei(i32 %y) !dbg !4 {
      %r = call i32 @_Z5twiceIiET_S0_(i32 %y), !dbg !5
      call void @_ZNSt6vectorIiSaIiEE9push_backEi(i32 %r), !dbg !5
      ret i32 %r
    }
    define i32 @_Z5twiceIiET_S0_(i32 %x) !dbg !2 {
      %sum = add i32 %x, %x, !dbg !3
      ret i32 %sum
    }
    declare void @_ZNSt6vectorIiSaIiEE9push_backEi(i32)
    !llvm.dbg.cu = !{!0}
    !0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1)
    !1 = !DIFile(filename: "${save("inlined.cpp", lines.join("\n"))}", directory: "")
    !2 = distinct !DISubprogram(name: "twice", file: !1, line: 1, unit: !0)
    !3 = !DILocation(line: 2, scope: !2)
    !4 = distinct !DISubprogram(name: "use", file: !1, line: 4, unit: !0)
    !5 = !DILocation(line: 5, scope: !4)\n`,
  );
  await open(path, "--passes", "inline");
  assert.deepEqual(await texts("#functions .item > :first-child"), ["use", "twice<…>"]);
  await page.fill("#find", "::push_back");
  assert.match((await texts("#found .item"))[0], /^call void @std::vector<…>::push_back\(/);
  await find("add i32");
  await page
    .locator("#inlined-at", { hasText: "inlined.cpp:2 inlined at inlined.cpp:5" })
    .waitFor();
  await page.locator("#source button", { hasText: "return twice" }).click();
  assert.match((await texts("#code .lit .words")).join(), /add i32 %y, %y/);
});

test("template arguments are left out, but operators and Rust's traits are not", async () => {
  const titles = [
    "a<b<c>, d>::operator<",
    "operator<< <char>",
    "f<fn() -> u8>::operator->",
    "<V<T> as Drop>::drop",
  ];
  const { briefly } = await import("#web/titles.js");
  assert.deepEqual(titles.map(briefly), [
    "a<…>::operator<",
    "operator<< <…>",
    "f<…>::operator->",
    "<V<…> as Drop>::drop",
  ]);
});

const changes = () =>
  ask(page, ({ scene }) =>
    [...(scene.difference?.rows.values() ?? [])]
      .flat()
      .filter(({ change }) => change !== "same")
      .map(({ change, line }) => `${change}: ${line.text}`),
  );

test("another file, or a command's output, is matched by content", async () => {
  const after = sluice("convert", "sums.bril")
    .replace(/ {2}unused.*\n/, "")
    .replace("  scale: int = mul n n;\n", "")
    .replace("  br debug", "  scale: int = mul n n;\n  br debug")
    .replace("mul i scale", "mul scale i")
    .replace("@tangle", "@knot");
  await open("sums.bril", "--against", save("after.bril", after));
  await chooseStep("after.bril");
  assert.deepEqual(await changes(), [
    "moved: scale: int = mul n n",
    "left: scale: int = mul n n",
    "changed: term: int = mul scale i",
    "removed: unused: int = add i n",
  ]);
  assert.deepEqual(await texts("#functions .item > :first-child"), [
    "main",
    "divides",
    "tangle",
    "knot",
  ]);

  await open("sums.bril", "--passes", "exec:sed s/lt/le/,dce");
  await chooseStep("exec:sed s/lt/le/");
  assert.deepEqual(await changes(), ["changed: more: bool = le i n"]);
});

test("blocks and values that have only numbers are matched too", async () => {
  const before = `define i32 @f(ptr %0, i1 %1) {
      %3 = load i32, ptr %0
      br i1 %1, label %4, label %7
    4:
      %5 = load i32, ptr %0
      %6 = mul i32 %5, %3
      store i32 %6, ptr %0
      br label %7
    7:
      %8 = load i32, ptr %0
      ret i32 %8
    }`;
  const after = `define i32 @f(ptr %0, i1 %1) {
      %3 = load i32, ptr %0
      br i1 %1, label %5, label %4
    4:
      br label %7
    5:
      %6 = mul nsw i32 %3, %3
      store i32 %6, ptr %0
      br label %7
    7:
      %8 = load i32, ptr %0
      ret i32 %8
    }`;
  await open(save("before.ll", before), "--against", save("after.ll", after));
  await chooseStep("after.ll");
  assert.deepEqual(await changes(), [
    "changed: br i1 %1, label %5, label %4",
    "added: br label %7",
    "removed: %5 = load i32, ptr %0",
    "changed: %6 = mul nsw i32 %3, %3",
  ]);
});

test("a history gives the remarks that bear on the instruction, and no others", async () => {
  await open("slots.ll", "--passes", "mem2reg");
  await find("store i32 10");
  assert.match((await texts("#history li"))[1], /mem2reg removed itpromoted %slot/);
  await open("sums.bril", "--passes", "inline");
  await find("more: bool = lt");
  assert.deepEqual(await texts("#history .deed"), ["input has it in .loop"]);
  await find("call @divides");
  assert.deepEqual(await texts("#history li:last-child .chip"), ["body"]);
});
