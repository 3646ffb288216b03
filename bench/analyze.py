"""How `analyze` and `graph` scale on every shape, for the whole process and on one thread.

Growth is for ten times the input. Where the answer grows much faster than that, the input is kept
small, and growth is scaled down to ten times the answer.
"""

import argparse
import subprocess

import harness

ANALYSES = ["cfg", "dom", "postdom", "loops", "live", "reaching", "available", "busy", "uses"]
COMMANDS = {
    **{kind: ["analyze", kind, "--json"] for kind in ANALYSES},
    **{kind: ["analyze", kind, "--json", "--sets"] for kind in ["reaching", "available"]},
    **{f"{kind}, text": ["analyze", kind] for kind in ["dom", "live"]},
    **{f"{kind}, DOT": ["graph", kind] for kind in ["cfg", "dom"]},
}


def answer_size(argv):
    with subprocess.Popen(argv, stdout=subprocess.PIPE) as process:
        return int(harness.output(["wc", "-c"], stdin=process.stdout))


def measure(folder, shape, name, blocks):
    def command(size):
        return [harness.SLUICE, *COMMANDS[name], "-j1", harness.shape_file(folder, shape, size)]

    small, large = answer_size(command(300)), answer_size(command(3000))
    scale = 1
    if large > 20 * small:
        blocks, scale = 3000, 10 * small / large
    before, after = harness.measure(command(blocks // 10), command(blocks), runs=3, budget=4)
    growth = [after.seconds / before.seconds * scale, after.peak_bytes / before.peak_bytes * scale]
    return [shape, blocks, after.seconds, after.peak_bytes / 1e6, *growth]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--blocks", type=int, default=1_000_000)
    parser.add_argument("--shape", action="append")
    parser.add_argument("--command", action="append", choices=COMMANDS)
    options = parser.parse_args()
    rows = {name: [] for name in options.command or COMMANDS}
    for shape in options.shape or harness.shapes():
        with harness.scratch() as folder:
            for name in rows:
                rows[name].append(measure(folder, shape, name, options.blocks))
    header = ["shape", "blocks", "seconds", "peak, MB", "time growth", "memory growth"]
    for name, table in rows.items():
        harness.table(f"Analysing: {name}", header, table)
        worst = max(max(row[-2:]) for row in table)
        harness.at_most(f"{name}: worst growth in time or memory", worst, 15)


if __name__ == "__main__":
    main()
    harness.finish()
