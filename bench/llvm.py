"""LLVM IR: the optimiser's speed and memory, beside LLVM 19's `opt`.

The corpus is compiled once into $SLUICE_CORPUS (default: corpus/ in the build folder).
"""

import harness

LARGE = ["duktape", "stb_image", "json"]
OTHERS = ["fmt", "rapidjson", "tinyobj", "toml", "uthash", "xxhash"]
# The peer's options, the variant of the corpus that its users would give it, and the goals: times
# as fast on one thread and on two.
LEVELS = {
    "-O1": ("-passes=function(mem2reg,sccp,simplifycfg,loop-mssa(licm),adce)", "O0", (18, 28)),
    "-O2": ("-O2", "frontend", (15, 25)),
}


def compare(opt, level, path):
    """Returns the table's row; its last three cells are ratios."""
    ours = [harness.SLUICE, "opt", level, path]
    theirs = [opt, "-S", LEVELS[level][0], path]
    one, two, peer = harness.measure([*ours, "-j1"], [*ours, "-j2"], theirs, budget=3.0)
    return [
        path.stem,
        path.stat().st_size / 1e6,
        one.seconds * 1e3,
        two.seconds * 1e3,
        peer.seconds * 1e3,
        peer.seconds / one.seconds,
        peer.seconds / two.seconds,
        max(one.peak_bytes, two.peak_bytes) / peer.peak_bytes,
    ]


def measure_speed(opt, level, title, paths):
    name = f"LLVM {level}, {title}"
    if not paths:
        harness.skip(name, "needs the corpus's libraries")
        return
    rows = [compare(opt, level, path) for path in paths]
    header = ["", "MB", "ms, -j1", "-j2", "opt", "speed, -j1", "-j2", "memory"]
    harness.table(f"{name}, beside opt", header, rows)
    one, two, memory = (harness.geomean(column) for column in list(zip(*rows))[-3:])
    goals = LEVELS[level][2]
    harness.at_least(f"{name}: times as fast as opt, one thread", one, goals[0])
    harness.at_least(f"{name}: times as fast as opt, two threads", two, goals[1])
    harness.at_most(f"{name}: share of opt's memory", memory, 0.5)


def main():
    opt = harness.find_peer("OPT", "opt-19")
    if not opt:
        harness.skip("LLVM IR", "needs llvm-19 and clang-19")
        return
    for level, (_, variant, _) in LEVELS.items():
        measure_speed(opt, level, "large files", harness.corpus(LARGE, [variant]))
        debug = harness.corpus(LARGE, [f"{variant}-debug"])
        measure_speed(opt, level, "with debug information", debug)
        measure_speed(opt, level, "other code bases", harness.corpus(OTHERS, [variant]))


if __name__ == "__main__":
    main()
    harness.finish()
