// Programs with their right answers, for check.mjs.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** @typedef {{output: string, status: number}} Outcome */
/** @typedef {{name: string, file?: string, text: string, args: string[], wanted: Outcome}} Case */

export const SLUICE = process.env.SLUICE ?? "build/sluice";
const TOOLS = process.env.SLUICE_BUILD ?? dirname(SLUICE);
const GENERATOR = join(TOOLS, "generate_bril");

/**
 * @param {string} program
 * @param {string[]} args
 * @param {string | Buffer} [input]
 */
export function output(program, args, input) {
  const done = spawnSync(program, args, { input, maxBuffer: 1 << 30 });
  if (done.status !== 0) throw new Error(`${program} ${args.join(" ")}: ${done.error ?? done.stderr}`);
  return done.stdout;
}

/**
 * The interpreter gives the answer. The arguments follow `ARGS:` in a comment.
 * @param {string} name
 * @param {string} text
 * @param {string} [file]
 * @returns {Case}
 */
function interpreted(name, text, file) {
  const args = /ARGS:(.*)/.exec(text)?.[1].match(/\S+/g) ?? [];
  const done = spawnSync(SLUICE, ["run", "--", file ?? "-", ...args], { input: file ? "" : text });
  if (done.status !== 0 && done.status !== 2) throw new Error(`${name}: ${done.stderr}`);
  return { name, file, text, args, wanted: { output: String(done.stdout), status: done.status } };
}

/** @param {string[]} paths */
export function* files(paths) {
  for (const path of paths) yield interpreted(path, readFileSync(path, "utf8"), path);
}

/**
 * @param {number} count
 * @param {number} seed
 * @param {string} without features that the engine lacks
 */
export function* randomIrreducible(count, seed, without) {
  const words = [String(count), String(seed), ...without.split(",")];
  const all = String(output(join(TOOLS, "irreducible_bril"), words));
  for (const text of all.split(/^(?=# seed )/m))
    yield interpreted(`generate_bril random ${/\d+/.exec(text)} --without ${without}`, text);
}

/** @param {number} blocks */
export function* shapes(blocks) {
  for (const shape of String(output(GENERATOR, ["shapes"])).trim().split(/\s+/))
    yield interpreted(shape, String(output(GENERATOR, ["shape", shape, String(blocks)])));
}

/**
 * Each way from a block to a return that takes at most `branches` branches, with one bit for each.
 * @param {Map<string, string[]>} graph
 * @param {string} block
 * @param {number} branches
 * @returns {{bits: number, blocks: string[]}[]}
 */
function pathsFrom(graph, block, branches) {
  const succs = graph.get(block) ?? [];
  if (!succs.length) return [{ bits: 0, blocks: [block] }];
  const forks = succs.length - 1;
  if (forks > branches) return [];
  return succs.flatMap((next, bit) =>
    pathsFrom(graph, next, branches - forks).map((path) => ({
      bits: (path.bits << forks) | bit,
      blocks: [block, ...path.blocks],
    })),
  );
}

const NEXT_BIT =
  "half: int = div bits two; even: int = mul half two; c: bool = eq even bits; bits: int = id half;";

/**
 * For each function of a file of bare graphs: a program with the same graph, whose blocks print
 * their numbers and whose main steers it along every path. The graph itself gives the answer.
 * @param {string} path
 * @param {number} branches
 * @returns {Generator<Case>}
 */
export function* everyPath(path, branches) {
  for (const [, name, body] of readFileSync(path, "utf8").matchAll(/^@(\w+).*\{([^}]*)\}/gm)) {
    const blocks = [...body.matchAll(/\.(\w+):\s*([^;]*);/g)];
    const graph = new Map(blocks.map(([, label, end]) => [label, end.match(/(?<=\.)\w+/g) ?? []]));
    const labels = [...graph.keys()];
    const paths = pathsFrom(graph, labels[0], branches);
    const text = [
      "@walk(bits: int, two: int) {",
      ...blocks.map(([, label, end], number) => {
        const steer = end.startsWith("br") ? NEXT_BIT : "";
        return `.${label}: here: int = const ${number}; print here; ${steer} ${end};`;
      }),
      "} @main { two: int = const 2;",
      ...paths.map(({ bits }) => `bits: int = const ${bits}; call @walk bits two;`),
      "}",
    ].join("\n");
    const lines = paths.flatMap((each) => each.blocks.map((label) => `${labels.indexOf(label)}\n`));
    const wanted = { output: lines.join(""), status: 0 };
    yield { name: `${name}, ${paths.length} paths`, text, args: [], wanted };
  }
}
