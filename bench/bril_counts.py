"""How many executed instructions the optimiser leaves in Bril programs, and what each pass adds.

Nothing here is timed, so the figures are the same on every machine.
"""

import argparse
import dataclasses
import functools
import re
import subprocess

import bril_programs
import harness

PARTS = ["levels", "passes"]


@dataclasses.dataclass
class Result:
    program: bril_programs.Program
    executed: float  # as a share of the original's; 1 for a broken program
    size: float
    is_broken: bool
    is_folded: bool = False  # at most constants and prints are left


@functools.cache
def run_once(text, arguments):
    """Leaving a pass out changes few programs."""
    return bril_programs.run(text, arguments)


@functools.cache
def as_written(path):
    return harness.output([harness.SLUICE, "convert", path]).encode()


def computes(text):
    trivial = rb"= const |^ *(print|ret)\b"
    return any(not re.search(trivial, line) for line in re.findall(rb".*;\n", text))


def optimise(program, options):
    arguments = tuple(program.arguments())
    original = as_written(program.path)
    done = subprocess.run([harness.SLUICE, "opt", *options, program.path], capture_output=True)
    printed, executed = run_once(done.stdout, arguments)
    if executed is None or printed != program.expected_output():
        return Result(program, 1, 1, True)
    size = max(bril_programs.static_size(done.stdout), 1) / bril_programs.static_size(original)
    share = max(executed, 1) / run_once(original, arguments)[1]
    return Result(program, share, size, False, computes(original) and not computes(done.stdout))


def mean_executed(results):
    return harness.geomean(result.executed for result in results)


def mean_size(results):
    return harness.geomean(result.size for result in results)


def of_suites(results, suites):
    return [result for result in results if result.program.suite in suites]


def groups(programs):
    """The names of the rows of a table, each with its suites."""
    suites = {program.suite for program in programs}
    rows = {suite: [suite] for suite in bril_programs.PUBLIC_SUITES if suite in suites}
    if rows:
        rows["all public"] = bril_programs.PUBLIC_SUITES
    return {**rows, "bench/programs": [bril_programs.OWN_SUITE]}


def record_targets(level, results):
    public = of_suites(results, bril_programs.PUBLIC_SUITES)
    name = f"Bril {level}, instructions executed"
    harness.at_most(f"Bril {level}, programs broken", sum(r.is_broken for r in results), 0)
    if not public:
        harness.skip(name, "needs the public suite")
        return
    harness.at_most(name, mean_executed(public), 0.8 if level == "-O1" else 0.5)
    if level == "-O2":
        harness.at_most("Bril -O2, programs slower", sum(r.executed > 1 for r in public), 0)
        harness.at_most("Bril -O2, static size", mean_size(public), 1.5)


def measure_level(programs, level, show_each):
    results = [optimise(program, [level]) for program in programs]
    parts = {name: of_suites(results, suites) for name, suites in groups(programs).items()}
    # A few programs that fold to their output weigh heavily in a geometric mean.
    if "all public" in parts:
        parts["public, not folded away"] = [r for r in parts["all public"] if not r.is_folded]
    rows = []
    for name, part in parts.items():
        slower = sum(result.executed > 1 for result in part)
        rows.append([name, len(part), mean_executed(part), mean_size(part), slower])
    title = f"Bril {level}: geometric means of optimised over original"
    harness.table(title, ["suite", "programs", "executed", "size", "slower"], rows)
    notable = [r for r in results if show_each or r.executed > 1 or r.is_broken]
    rows = [
        [r.program.name(), "BROKEN" if r.is_broken else r.executed, r.size]
        for r in sorted(notable, key=lambda result: -result.executed)
    ]
    if rows:
        harness.table(f"Bril {level}: single programs", ["program", "executed", "size"], rows)
    record_targets(level, results)


def measure_passes(programs):
    full = [optimise(program, ["-O2"]) for program in programs]
    columns = {name: suites for name, suites in groups(programs).items() if name not in suites}
    rows = []
    for name in harness.passes_that_run(program.path for program in programs):
        results = [optimise(program, ["-O2", "--skip", name]) for program in programs]
        if all(result.is_broken for result in results):
            continue  # a pass that cannot be left out
        changed = sum(a.executed != b.executed for a, b in zip(results, full))
        rises = [
            mean_executed(of_suites(results, suites)) / mean_executed(of_suites(full, suites)) - 1
            for suites in columns.values()
        ]
        size = mean_size(results) / mean_size(full) - 1
        rows.append([name, *(f"{rise:+.1%}" for rise in [*rises, size]), changed])
    title = "Bril -O2 without one pass: change in executed instructions, and in size"
    harness.table(title, ["pass", *columns, "size", "programs changed"], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", action="append", choices=PARTS, help="default: all")
    parser.add_argument("--each", action="store_true", help="list every program")
    options = parser.parse_args()
    parts = options.part or PARTS
    programs = bril_programs.public() + bril_programs.own()
    if "levels" in parts:
        for level in ["-O1", "-O2"]:
            measure_level(programs, level, options.each)
    if "passes" in parts:
        measure_passes(programs)
    harness.finish()


if __name__ == "__main__":
    main()
