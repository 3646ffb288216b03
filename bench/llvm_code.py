"""The code that -O2 makes of LLVM IR: its run time and size, beside that of LLVM 19's `opt -O2`.

Each optimiser gets the modules that clang gives its own, one at a time, and `llc -O2` follows.
The peer is `opt -O2` without its vectorisers.
"""

import argparse
import pathlib
import subprocess

import c_programs
import harness

SCALAR = ["-vectorize-loops=false", "-vectorize-slp=false"]
TOOLS = {"opt": "OPT", "llc": "LLC", "clang": "CLANG", "clang++": "CLANGXX"}


def by_sluice(module, folder, options):
    path = pathlib.Path(folder, module.name)
    harness.output([harness.SLUICE, "opt", "-O2", *options, module, "-o", path])
    return path


def build(tools, modules, executable):
    """Returns the bytes of machine code."""
    llc = [tools["llc"], "-O2", "-relocation-model=pic", "-filetype=obj"]
    objects = [c_programs.made_by(llc, module, ".o") for module in modules]
    harness.output([tools["clang++"], *objects, "-lm", "-o", executable])
    sections = map(str.split, harness.output(["size", "-A", executable]).splitlines())
    return next(int(row[1]) for row in sections if row[:1] == [".text"])


def printed(command):
    with open(command.stdin, "rb") as stdin:
        done = subprocess.run(command.argv, stdin=stdin, cwd=command.cwd, capture_output=True)
    return done.returncode, done.stdout


def compare(tools, program, folder, options):
    """A row of the table: our time in ms, then ratios."""
    modules = c_programs.front_end(tools["clang"], program)
    variants = {"ours": [by_sluice(module, folder, options.sluice.split()) for module in modules]}
    for name, flags in [("scalar", SCALAR), ("plain", [])][: 1 if options.quick else 2]:
        opt = [tools["opt"], "-O2", "-S", *flags]
        variants[name] = [c_programs.made_by(opt, module, ".ll") for module in modules]
    paths = [pathlib.Path(folder, f"{program.name}.{name}") for name in variants]
    sizes = [build(tools, modules, path) for modules, path in zip(variants.values(), paths)]
    commands = [program.command(path) for path in paths]
    if len(set(map(printed, commands))) != 1:
        raise RuntimeError(f"{program.name} prints something else after our -O2")
    times = [each.seconds for each in harness.measure(*commands, runs=options.runs, budget=1.5)]
    ours = times[0]
    return [program.name, ours * 1e3, ours / times[1], ours / times[-1], sizes[0] / sizes[1]]


def summary(name, rows):
    return [f"{name}, {len(rows)}", "", *map(harness.geomean, list(zip(*rows))[2:])]


def report(programs, rows):
    cxx = [row for program, row in zip(programs, rows) if program.is_cxx()]
    groups = {"C": [row for row in rows if row not in cxx], "C++": cxx, "all": rows}
    means = [summary(name, group) for name, group in groups.items() if group]
    header = ["", "ms", "time, to the peer's", "to plain opt -O2's", "code, to the peer's"]
    harness.table("Programs after our -O2 and llc -O2", header, rows + means)
    harness.at_least("LLVM -O2 code: programs measured", len(rows), 30)
    harness.at_most("LLVM -O2 code: run time, to the peer's", means[-1][2], 1.0)
    harness.at_most("LLVM -O2 code: worst run time", max(row[2] for row in rows), 1.25)
    harness.at_most("LLVM -O2 code: size, to the peer's", means[-1][4], 1.1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="default: all programs")
    parser.add_argument("--runs", type=int, default=9)
    parser.add_argument("--quick", action="store_true", help="leave plain opt -O2 out")
    parser.add_argument("--sluice", default="", help="more options for sluice opt")
    parser.add_argument("--keep", metavar="FOLDER", help="for our modules and the executables")
    options = parser.parse_args()
    tools = {name: harness.find_peer(variable, f"{name}-19") for name, variable in TOOLS.items()}
    if not all(tools.values()):
        harness.skip("LLVM -O2 code", "needs llvm-19 and clang-19")
        return
    programs = c_programs.programs(options.names)
    with harness.scratch() as folder:
        report(programs, [compare(tools, p, options.keep or folder, options) for p in programs])


if __name__ == "__main__":
    main()
    harness.finish()
