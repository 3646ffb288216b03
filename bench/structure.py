"""The structuriser beside Binaryen's Relooper, and the cycles of the two forms for Miden.

BINARYEN_LIBRARY is the path of libbinaryen.so (conda-forge's binaryen); by default it is looked
for beside wasm-opt. SLUICE_MIDEN is the folder that `sluice install-miden` fills.
"""

import json
import os
import pathlib
import re

import bril_programs
import harness

# The Relooper is linear on the chain of irreducible loops if each block's first edge leaves its loop,
# which makes that one of its good shapes, and quadratic with the same edges in the other order.
GOALS = {"chain": 2, "diamonds": 2, "loops": 2, "irreducible": 2}
GOALS |= {"ladder": 100, "irreducible-swapped": 100, "random": 100}
SHAPES = [*GOALS, "nest", "exits", "comb", "switch"]
MOST_INSTRUCTIONS = 100_000  # of a program whose cycles are counted; the VM is slow
FORMS = ["auto", "linear"]


def time_shape(shape, blocks, *library):
    words = harness.output([harness.BUILD / "structure_speed", shape, blocks, *library]).split()
    return float(words[0]), int(words[1]) / (blocks + int(words[2]))


def find_binaryen():
    if path := os.environ.get("BINARYEN_LIBRARY"):
        return path
    tool = harness.find_peer("WASM_OPT", "wasm-opt")
    found = tool and pathlib.Path(tool).resolve().parent.parent.glob("lib/**/libbinaryen.so")
    return next(found, None) if found else None


def beside_binaryen():
    library = find_binaryen()
    if not library:
        return harness.skip("structuriser, times as fast as Binaryen", "set BINARYEN_LIBRARY")
    rows = []
    for shape, goal in GOALS.items():
        ours, peer = time_shape(shape, 10_000)[0], time_shape(shape, 10_000, library)[0]
        rows.append([shape, ours * 1e3, peer * 1e3, peer / ours])
        harness.at_least(f"structuriser, {shape}: times as fast as Binaryen", peer / ours, goal)
    harness.table("Structuring 10,000 blocks", ["shape", "ms", "Relooper ms", "ratio"], rows)


def million_blocks():
    rows = []
    for shape in SHAPES:
        small, large = time_shape(shape, 100_000), time_shape(shape, 1_000_000)
        rows.append([shape, small[0], large[0], small[1], large[1]])
    header = ["shape", "s, 100,000", "s, a million", "steps an item, 100,000", "a million"]
    harness.table("Structuring at size (an item is a block or an edge)", header, rows)
    harness.at_most("structuriser, a million blocks: seconds", max(row[2] for row in rows), 2)
    growth = max(10 * row[4] / row[3] for row in rows)
    harness.at_most("structuriser: growth of the output for ten times the input", growth, 10.5)


def runs_on_miden(program):
    executed = int(program.path.with_suffix(".prof").read_text().split()[1])
    text = re.sub("#.*", "", program.path.read_text())
    return executed <= MOST_INSTRUCTIONS and not re.search(r"\bfloat\b|\bfrom\b", text)


def miden_cycles():
    name = "Miden cycles, default form over linear form: worst program"
    paths = [program.path for program in bril_programs.public() if runs_on_miden(program)]
    if not paths:
        return harness.skip(name, "no public Bril suite")
    environment = {"SLUICE_MIDEN": str(harness.BUILD / "miden"), **os.environ}
    environment["SLUICE"] = str(harness.SLUICE)
    harness.output([harness.SLUICE, "install-miden"], env=environment)
    command = ["node", harness.ROOT / "tests/engines/check.mjs", "miden", "--verbose"]
    command += [f"--with=--form={form}" for form in FORMS] + ["files", *paths]
    runs = harness.output(command, env=environment).splitlines()
    cycles = [json.loads(line)["cycles"] for line in runs]
    tree, linear = cycles[0::2], cycles[1::2]
    ratios = [ours / other for ours, other in zip(tree, linear)]
    rows = [["treeified where it fits", harness.geomean(tree)], ["linear", harness.geomean(linear)]]
    harness.table(f"Miden cycles on {len(paths)} benchmarks", ["form", "geometric mean"], rows)
    harness.at_most(name, max(ratios), 1)


if __name__ == "__main__":
    beside_binaryen()
    million_blocks()
    miden_cycles()
    harness.finish()
