"""Growth in time, memory and output where many variables meet many blocks."""

import argparse
import pathlib
import subprocess
import sys

import harness

sys.path.append(str(harness.ROOT / "tests/tools"))
import wide_shapes  # noqa: E402

MOST_GROWTH = 15
# Each command with the smaller of its two sizes, and what follows the file.
COMMANDS = {
    "opt -O1": (1000, []),
    "opt -O2": (1000, []),
    "view": (500, []),
    "run": (5000, ["7"]),
    "compile --target wasm": (500, []),
}


def suits(command, shape, language):
    if command == "run":  # dispatch makes N tests for each of N cases
        return language == "bril" and shape != "dispatch"
    return "compile" not in command or (language == "bril" and "speculation" not in shape)


def growth(folder, shape, language, command, scale):
    """The seconds of the larger input, and how time, memory and output grow from a tenth of it."""
    size, arguments = COMMANDS[command]
    runs = []
    for n in [int(size * scale), int(size * scale) * 10]:
        path = pathlib.Path(folder, f"{shape}-{n}.{language}")
        if not path.exists():
            path.write_text(wide_shapes.program(shape, language, n))
        runs.append([harness.SLUICE, *command.split(), "-j", "1", path, *arguments])
    small, large = harness.measure(*runs, runs=3, budget=0.5)
    sizes = [len(subprocess.run(argv, check=True, capture_output=True).stdout) for argv in runs]
    ratios = [large.seconds / small.seconds, large.peak_bytes / small.peak_bytes]
    return [large.seconds, *ratios, sizes[1] / sizes[0]]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--command", action="append", choices=COMMANDS, help="default: all")
    parser.add_argument("--shape", action="append", help="default: all")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the sizes")
    options = parser.parse_args()
    with harness.scratch() as folder:
        for command in options.command or COMMANDS:
            rows = [
                [f"{shape}.{language}", *growth(folder, shape, language, command, options.scale)]
                for language, shapes in wide_shapes.SHAPES.items()
                for shape in shapes
                if suits(command, shape, language) and shape in (options.shape or shapes)
            ]
            header = ["shape", "seconds", "time", "memory", "output"]
            harness.table(f"{command}: growth for ten times the input", header, rows)
            for column in range(2, len(header)) if rows else []:
                worst = max(rows, key=lambda row: row[column])
                name = f"wide shapes, {command}, growth in {header[column]} (worst: {worst[0]})"
                harness.at_most(name, worst[column], MOST_GROWTH)
    harness.finish()


if __name__ == "__main__":
    main()
