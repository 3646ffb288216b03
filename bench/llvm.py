"""LLVM IR: speed, memory, instructions left and run time, beside LLVM 19's `opt`.

The corpus is compiled once into $SLUICE_CORPUS (default: corpus/ in the build folder).
With the argument `all`, the programs of the other code bases are built and timed too.
"""

import pathlib
import re
import sys

import harness

LARGE = ["duktape", "stb_image", "json"]
OTHERS = ["fmt", "rapidjson", "tinyobj", "toml", "uthash", "xxhash"]
PIPELINES = {
    "-O1": "function(mem2reg,sccp,simplifycfg,loop-mssa(licm),adce)",
    "-O2": "function(sroa,early-cse,sccp,simplifycfg,gvn,loop-mssa(licm),adce,simplifycfg)",
}
# Times as fast, on one thread and on two.
GOALS = {"-O1": (5, 8), "-O2": (4, 6)}


def instructions(argv):
    return len(re.findall(r"^  [%a-z]", harness.output(argv), re.MULTILINE))


def compare(opt, level, path):
    """Returns the table's row; its last four cells are ratios."""
    ours = [harness.SLUICE, "opt", level, path]
    theirs = [opt, "-S", f"-passes={PIPELINES[level]}", path]
    one, two, peer = harness.measure([*ours, "-j1"], [*ours, "-j2"], theirs, budget=1.0)
    return [
        path.stem,
        path.stat().st_size / 1e6,
        one.seconds * 1e3,
        two.seconds * 1e3,
        peer.seconds * 1e3,
        peer.seconds / one.seconds,
        peer.seconds / two.seconds,
        max(one.peak_bytes, two.peak_bytes) / peer.peak_bytes,
        instructions(ours) / instructions(theirs),
    ]


def measure_speed(opt, level, title, paths):
    rows = [compare(opt, level, path) for path in paths]
    header = ["", "MB", "ms, -j1", "-j2", "opt", "speed, -j1", "-j2", "memory", "instructions"]
    name = f"LLVM {level}, {title}"
    harness.table(f"{name}, beside opt", header, rows)
    one, two, memory, left = (harness.geomean(column) for column in list(zip(*rows))[-4:])
    harness.at_least(f"{name}: times as fast as opt, one thread", one, GOALS[level][0])
    harness.at_least(f"{name}: times as fast as opt, two threads", two, GOALS[level][1])
    if level == "-O1":
        harness.at_most(f"{name}: share of opt's memory", memory, 0.5)
    harness.at_most(f"{name}: instructions left, to opt's", left, 1.05)


def build(tools, optimiser, program):
    """Compiles what the optimiser prints with the same back end for all."""
    code = program.with_suffix(".o")
    backend = [tools["llc"], "-O2", "-relocation-model=pic", "-filetype=obj", "-o", code]
    harness.output(backend, input=harness.output(optimiser))
    harness.output([tools["clang++"], code, "-lm", "-o", program])
    return [program]


def measure_run_time(tools, paths):
    rows = []
    with harness.scratch() as folder:
        for path in paths:
            optimisers = {
                "ours": [harness.SLUICE, "opt", "-O2", path],
                "pipeline": [tools["opt"], "-S", f"-passes={PIPELINES['-O2']}", path],
                "full": [tools["opt"], "-S", "-O2", path],
            }
            programs = [
                build(tools, argv, pathlib.Path(folder, name)) for name, argv in optimisers.items()
            ]
            if len({harness.output(program) for program in programs}) != 1:
                raise RuntimeError(f"{path.name} prints something else once it is optimised")
            times = [each.seconds * 1e3 for each in harness.measure(*programs, runs=15, budget=2.0)]
            rows.append([path.stem, *times, times[0] / times[1], times[0] / times[2]])
    header = ["", "ms, our -O2", "opt's pipeline", "opt -O2", "to the pipeline", "to opt -O2"]
    harness.table("Run time of the programs, built by llc -O2", header, rows)
    ratio = harness.geomean(row[4] for row in rows)
    harness.at_most("LLVM -O2: run time, to that after opt's pipeline", ratio, 1.0)


def main():
    names = {"opt": "OPT", "llc": "LLC", "clang++": "CLANGXX"}
    tools = {name: harness.find_peer(variable, f"{name}-19") for name, variable in names.items()}
    if not all(tools.values()):
        harness.skip("LLVM IR", "needs llvm-19 and clang-19")
        return
    sets = {
        "large files": harness.corpus(LARGE, ["O0"]),
        "with debug information": harness.corpus(LARGE, ["O0-debug"]),
        "other code bases": harness.corpus(OTHERS, ["O0"]),
    }
    for level in PIPELINES:
        for title, paths in sets.items():
            if paths:
                measure_speed(tools["opt"], level, title, paths)
            else:
                harness.skip(f"LLVM {level}, {title}", "needs the corpus's libraries")
    programs = sets["large files"] + (sets["other code bases"] if "all" in sys.argv[1:] else [])
    if programs:
        measure_run_time(tools, programs)


if __name__ == "__main__":
    main()
    harness.finish()
