// One naming serves the graph, the remarks and --print-after, on all the benchmarks at once.
import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { save } from "./actions.js";
import { ask } from "./browser.js";
import { open, page, sluice, sluiceSays } from "./fixture.js";

/** The project's own benchmarks, and the public suite's if that is there. */
function benchmarks() {
  const suite = join(process.env.SLUICE_SHARED ?? "", "bril/suite/benchmarks");
  const own = new URL("../../bench/programs", import.meta.url).pathname;
  if (!existsSync(suite)) console.log("left out: the public suite's benchmarks");
  return [own, suite].filter(existsSync).flatMap((folder) =>
    readdirSync(folder, { recursive: true })
      .map((name) => join(folder, String(name)))
      .filter((path) => path.endsWith(".bril")),
  );
}

/** @param {string[]} paths programs, whose functions are renamed so that they can share a file */
function joined(paths) {
  const functions = paths.flatMap((path, at) => {
    const json = sluice("convert", path, "--to", "json");
    return JSON.parse(json, (key, value) =>
      key === "funcs" ? value.map((/** @type {string} */ name) => `p${at}.${name}`) : value,
    ).functions.map((/** @type {{name: string}} */ each) => ({
      ...each,
      name: `p${at}.${each.name}`,
    }));
  });
  // A literal that a double cannot hold would come back as a float.
  const narrowed = (/** @type {string} */ _, /** @type {unknown} */ value) =>
    typeof value === "number" && Math.abs(value) > 2 ** 53 ? 1 : value;
  return JSON.stringify({ functions }, narrowed);
}

async function readAll() {
  const { entries } = await import("#web/program.js");
  const { loadFunction } = await import("#web/function-data.js");
  const { GAP, Line } = await import("#web/lines.js");
  const { functionText } = await import("#web/listing-text.js");
  const { Snapshot } = await import("#web/snapshot.js");
  const found = { remarks: [""], texts: [""], undrawn: [""], renamed: [""] };
  for (const entry of entries) {
    const fn = await loadFunction(entry);
    let [before, now] = [new Snapshot(fn, 0), new Snapshot(fn, 0)];
    let isInSsa = false;
    for (const [step, { state, pass, isOutput }] of fn.steps.entries()) {
      [before, now] = [now, state ? new Snapshot(fn, step) : now];
      const where = `${entry.name} ${pass}`;
      if (state && step && !isOutput) found.texts.push(`${pass} ***\n${functionText(now)}`);
      if (pass === "from-ssa") isInSsa = false;
      for (const { key } of isInSsa ? fn.renames[step] : [])
        // Only a block without a name of its own may be given one.
        if (before.byId.has(key) && !/^#|^\.b\.\d/.test(before.names[key]))
          found.renamed.push(`${where}: ${before.names[key]}`);
      if (pass === "ssa" && state) isInSsa = true;
      const names = fn.namesAt(step);
      const isDrawn = (/** @type {number} */ key) =>
        [before, now].some(
          (each) => each.byId.has(key) || each.variables.get(each.names[key]) === key,
        );
      for (const { stored } of fn.remarksOf(step)) {
        const { text } = new Line(stored, names);
        if (isInSsa) found.remarks.push(`${text} [${pass}]`);
        if (stored.keys.some((key, at) => stored.form.gaps[at] !== GAP.constant && !isDrawn(key)))
          found.undrawn.push(`${where}: ${text}`);
      }
    }
  }
  return Object.fromEntries(Object.entries(found).map(([key, list]) => [key, list.slice(1)]));
}

test("remarks, the graph and --print-after use the same names, which last", async () => {
  const path = save("benchmarks.json", joined(benchmarks()));
  await open(path);
  const { remarks, texts, undrawn, renamed } = await ask(page, readAll);
  assert.deepEqual(renamed, []);
  assert.deepEqual(undrawn, []);
  const printed = sluiceSays("opt", path, "--print-after", "all").split("*** after ").slice(1);
  const shown = new Set(texts);
  assert.equal(printed.length, texts.length);
  assert.deepEqual(printed.filter((text) => !shown.has(text)).slice(0, 1), []);
  const unlabelled = (/** @type {string} */ text) => text.replace(/#\d+|\.b\.\d+/g, "");
  const said = new Set(
    sluiceSays("opt", path, "--remarks")
      .split("\n")
      .map((line) => unlabelled(line.replace(/^.*?remark: /, ""))),
  );
  assert.ok(remarks.length > 100);
  assert.deepEqual(remarks.filter((text) => !said.has(unlabelled(text))).slice(0, 5), []);
});
