// A module without a main exports every function, and the host may hand its pointers back.
//
//   node tests/engines/library.mjs LIBRARY.wasm
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Fault, imports } from "../../runtime/host.mjs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), {
  sluice: imports(() => {}),
});
const { make, step, get, drop } = /** @type {Record<string, Function>} */ (instance.exports);
assert.deepEqual(Object.keys(instance.exports).sort(), ["drop", "get", "make", "step"]);

const first = make(1);
const before = step(first, -1n);
assert.equal(get(first), 1);
assert.equal(get(step(before, 1n)), 1);
assert.throws(() => get(before), Fault);
drop(first);
assert.throws(() => get(first), Fault);
assert.throws(() => get(12345n), Fault);
