// Holds what the page shows against the commands, also for programs that are named as arguments.
import assert from "node:assert/strict";
import { resolve } from "node:path";
import { test } from "node:test";
import { ask } from "./browser.js";
import { open, page, sluice } from "./fixture.js";

/** @import { Viewer } from "#web/viewer.js" */

const morePrograms = process.argv.slice(2).map((path) => resolve(path));

/**
 * Everything that the page knows about the input, in the form of `sluice analyze --json`.
 * @param {Viewer} viewer
 */
async function describeAll(viewer) {
  const { entries } = await import("#web/program.js");
  const { flowOf } = await import("#web/flow.js");
  const functions = [];
  for (const entry of entries) {
    await viewer.open(entry);
    const { snapshot } = viewer;
    const real = (/** @type {typeof snapshot.blocks} */ blocks) =>
      blocks.filter((block) => !block.isVirtual);
    const names = (/** @type {typeof snapshot.blocks} */ blocks) =>
      real(blocks).map((block) => block.name);
    functions.push(
      real(snapshot.blocks).map((block) => {
        const parent = (/** @type {"dom" | "postdom"} */ tree) =>
          names([block[tree].parent ?? snapshot.blocks[0]])[0] ?? null;
        const set = (/** @type {string} */ analysis, /** @type {"in" | "out"} */ end) =>
          [...(flowOf(snapshot, analysis)?.answer.members(block, end) ?? [])].map(({ text }) =>
            /^(live|reaching)$/.test(analysis) ? text.replace(/^%"?([^"@]*)"?/, "$1") : text,
          );
        const flows = ["live", "reaching", "available", "busy"].map((each) => [
          each,
          { in: set(each, "in"), out: set(each, "out") },
        ]);
        return {
          dom: { idom: parent("dom"), frontier: names(block.dom.frontier) },
          postdom: { ipdom: parent("postdom"), controlled_by: names(block.postdom.frontier) },
          loops: { header: block.loop?.header.name ?? null, depth: block.loop?.depth ?? 0 },
          ...Object.fromEntries(flows),
        };
      }),
    );
  }
  return functions;
}

test("the page agrees with `sluice analyze`", async () => {
  const sorted = (/** @type {unknown} */ value) =>
    Array.isArray(value) ? [...value].sort() : value;
  for (const file of ["sums.bril", "slots.ll", ...morePrograms]) {
    await open(file, "-O0");
    const shown = await ask(page, describeAll);
    for (const kind of Object.keys(shown[0][0])) {
      const { functions } = JSON.parse(sluice("analyze", kind, file, "--json"));
      for (const [at, blocks] of shown.entries())
        for (const [position, block] of blocks.entries())
          for (const [field, value] of Object.entries(block[kind]))
            assert.deepEqual(
              sorted(value),
              sorted(functions[at].blocks[position][field]),
              `${file} ${at} ${position} ${kind} ${field}`,
            );
    }
  }
});

/**
 * Steps through every pass of every function. Gives the last step's instructions, and each step
 * whose differences do not add up or whose stretched drawing is broken.
 * @param {Viewer} viewer
 */
async function walkAll(viewer) {
  const { entries } = await import("#web/program.js");
  const { overlap, stretchesOf } = await import("#web/scene.js");
  const [results, wrong] = [/** @type {string[]} */ ([]), /** @type {string[]} */ ([])];
  for (const entry of entries) {
    await viewer.open(entry);
    for (const [step, { state, pass }] of viewer.fn.steps.entries()) {
      if (!state) continue;
      viewer.set({ step, overlay: "live" });
      const { difference, cards, edges } = viewer.scene;
      const insides = cards.map((card) => ({
        x: card.x + 1,
        y: card.y + 1,
        width: card.width - 2,
        height: card.height - 2,
      }));
      if (
        edges.flatMap(stretchesOf).some((stretch) => insides.some((box) => overlap(box, stretch)))
      )
        wrong.push(`${viewer.fn.name} ${pass}: an edge passes through a block`);
      if (!difference) continue;
      const { added, removed } = difference.totals;
      if (state.size - difference.before.stored.size !== added - removed)
        wrong.push(`${viewer.fn.name} ${pass}`);
    }
    if (viewer.fn.steps.at(-1)?.removed) continue;
    for (const { insts } of viewer.snapshot.blocks)
      results.push(...insts.map(({ line }) => line.text));
  }
  return { results, wrong };
}

test("the differences add up to what `sluice opt` writes", async () => {
  for (const file of ["sums.bril", ...morePrograms]) {
    await open(file);
    const { results, wrong } = await ask(page, walkAll);
    assert.deepEqual(wrong, []);
    if (file.endsWith(".ll")) continue;
    const written = [...sluice("opt", file).matchAll(/^ +(.*);$/gm)].map((match) => match[1]);
    assert.deepEqual(results, written, file);
  }
});
