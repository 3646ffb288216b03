"""The reports about values, calls and mistakes: their time on Duktape with debug information
beside that of `opt -O1`, and their growth for ten times the input on every hard shape.

A report's time is counted less that of copying its output.
"""

import argparse
import pathlib

import harness

COMMANDS = {
    "constants": ["analyze", "constants", "--json"],
    "ranges": ["analyze", "ranges", "--json"],
    "calls": ["analyze", "calls", "--json"],
    "structure": ["analyze", "structure"],
    "graph calls": ["graph", "calls"],
    "lint": ["lint", "--json"],
}


def on_duktape(folder):
    modules = harness.corpus(["duktape"], ["O0-debug"])
    if not modules:
        harness.skip("reports on Duktape", "needs clang-19 and duktape-dev")
        return
    rows, saved = [], pathlib.Path(folder, "report")
    for name, words in COMMANDS.items():
        command = [harness.SLUICE, *words, modules[0]]
        saved.write_text(harness.output(command))
        optimise = [harness.SLUICE, "opt", "-O1", modules[0]]
        report, peer, copy = harness.measure(command, optimise, ["cat", saved], budget=1)
        ratio = (report.seconds - copy.seconds) / peer.seconds
        rows.append([name, report.seconds * 1e3, saved.stat().st_size / 1e6, ratio])
        harness.at_most(f"{name} on Duktape, over opt -O1", ratio, 2)
    harness.table("Duktape", ["report", "ms", "output, MB", "over opt -O1"], rows)


def growth(folder, shape, words, blocks):
    small, large = (
        [harness.SLUICE, *words, "-j1", harness.shape_file(folder, shape, size)]
        for size in (blocks // 10, blocks)
    )
    before, after = harness.measure(small, large, runs=2, budget=0.5)
    return after.seconds / before.seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--blocks", type=int, default=100_000)
    blocks = parser.parse_args().blocks
    with harness.scratch() as folder:
        on_duktape(folder)
        rows = [
            [shape, *(growth(folder, shape, words, blocks) for words in COMMANDS.values())]
            for shape in harness.shapes()
        ]
    harness.table(f"Growth in time, up to {blocks:,} blocks", ["shape", *COMMANDS], rows)
    for column, name in enumerate(COMMANDS, 1):
        harness.at_most(f"{name}: worst growth in time", max(row[column] for row in rows), 15)


if __name__ == "__main__":
    main()
    harness.finish()
