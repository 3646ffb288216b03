"""How fast Sluice reads, optimises, writes and runs Bril. Every figure is for the whole process.

Each shape comes in two styles. Dense code reassigns eight variables everywhere, so it needs about
as many phis as it has instructions; plain code has one variable, and one addition a block.

FASTBRILI names the C interpreter of sampsyo/bril, if that is not on PATH.
"""

import argparse
import dataclasses
import pathlib
import subprocess

import bril_programs
import harness

GENERATOR = harness.BUILD / "generate_bril"
PARTS = ["scaling", "threads", "startup", "run"]
# The largest input of each level, in blocks, unless --blocks says otherwise.
BLOCKS = {"-O1": 1_000_000, "-O2": 200_000}
STYLES = {"dense": [], "plain": ["--plain"]}

# Arguments that make a program execute roughly 100 million instructions.
LONG_RUNS = {
    "programs/edit-distance": [800],
    "programs/hash-table": [400000],
    "programs/heap-sort": [60000],
    "programs/heat-stencil": [100, 200],
    "programs/image-filter": [500, 1],
    "programs/k-means": [20000, 40],
    "programs/lu-solve": [190],
    "programs/maze-search": [600],
    "programs/pendulum": [150000],
    "programs/projectile": [300000],
    "programs/spigot": [1300],
    "programs/stack-machine": [300000],
    "core/ackermann": [3, 9],
    "core/catalan": [15],
    "core/delannoy": [10],
    "core/primes-between": [1, 20000],
    "mem/eight-queens": [11],
    "mem/mat-mul": [200, 109658],
}


@dataclasses.dataclass
class Input:
    path: pathlib.Path
    instructions: int


def generate(folder, shape, blocks, style="dense"):
    path = pathlib.Path(folder, f"{blocks}.bril")
    with path.open("wb") as file:
        argv = [GENERATOR, "shape", shape, str(blocks), *STYLES[style]]
        subprocess.run(argv, stdout=file, check=True)
    return Input(path, bril_programs.static_size(path.read_bytes()))


def opt(source, level, threads=1):
    return [harness.SLUICE, "opt", level, "-j", threads, source.path]


@dataclasses.dataclass
class Scaling:
    shape: str
    seconds: float
    millions_a_second: float
    time_growth: float
    memory_growth: float
    bytes_an_instruction: float


def measure_scaling(folder, shape, style, level, blocks):
    small, large = (generate(folder, shape, size, style) for size in [blocks // 10, blocks])
    before, after = harness.measure(opt(small, level), opt(large, level), runs=3, budget=5)
    return Scaling(
        shape,
        after.seconds,
        large.instructions / after.seconds / 1e6,
        after.seconds / before.seconds,
        after.peak_bytes / before.peak_bytes,
        (after.peak_bytes - large.path.stat().st_size) / large.instructions,
    )


def record_worst(subject, results, field, what, goal, choose=max):
    worst = choose(results, key=lambda result: getattr(result, field))
    record = harness.at_most if choose is max else harness.at_least
    record(f"{subject}, {what} (worst: {worst.shape})", getattr(worst, field), goal)


def scale_shapes(folder, shapes, style, level, blocks):
    rows = [measure_scaling(folder, shape, style, level, blocks) for shape in shapes]
    harness.table(
        f"opt {level} on {blocks:,} blocks of {style} code, one thread; growth from a tenth",
        ["shape", "seconds", "M instr/s", "time growth", "memory growth", "bytes/instr"],
        map(dataclasses.astuple, rows),
    )
    subject = f"Bril {level}, {style}"
    record_worst(subject, rows, "time_growth", "time for 10 times the input", 15)
    record_worst(subject, rows, "memory_growth", "memory for 10 times the input", 15)
    if level == "-O1":
        record_worst(subject, rows, "millions_a_second", "million instructions a second", 2, min)
        record_worst(subject, rows, "bytes_an_instruction", "bytes an instruction", 200)


def scaling(folder, options):
    shapes = options.shape or harness.output([GENERATOR, "shapes"]).split()
    for level in options.level or BLOCKS:
        for style in options.style or STYLES:
            scale_shapes(folder, shapes, style, level, options.blocks or BLOCKS[level])


def threads(folder, options):
    rows = []
    for level in options.level or BLOCKS:
        source = generate(folder, "functions", options.blocks or BLOCKS[level])
        one, two = harness.measure(opt(source, level, 1), opt(source, level, 2))
        speed_up = one.seconds / two.seconds
        rows.append([level, source.instructions, one.seconds, two.seconds, speed_up])
        if level == "-O1":
            harness.at_least("Bril -O1, two threads over one", speed_up, 1.6)
    header = ["level", "instructions", "one thread, s", "two threads, s", "speed-up"]
    harness.table("opt on many functions", header, rows)


def startup(folder, _options):
    source = generate(folder, "loops", 7)
    lines = source.path.read_text().count("\n")
    commands = {
        "check": ["check", source.path],
        "analyze dom": ["analyze", "dom", source.path],
        "opt -O1": ["opt", "-O1", source.path],
        "opt -O2": ["opt", "-O2", source.path],
        "run": ["run", source.path, 7],
    }
    results = harness.measure(*([harness.SLUICE, *argv] for argv in commands.values()), runs=100)
    rows = [[name, result.seconds * 1e3] for name, result in zip(commands, results)]
    harness.table(f"A file of {lines} lines", ["command", "ms"], rows)
    harness.at_most("Bril, a 50-line file, ms", max(milliseconds for _, milliseconds in rows), 2)


def measure_run(folder, program, arguments, peer):
    """Nanoseconds an instruction, for us and for the peer if there is one. Both read JSON."""
    path = pathlib.Path(folder, "program.json")
    harness.output([harness.SLUICE, "convert", program.path, "-o", path])
    _, executed = bril_programs.run(path.read_bytes(), map(str, arguments))
    commands = [[harness.SLUICE, "run", "-", *arguments], *([[peer, *arguments]] if peer else [])]
    results = harness.measure(*(harness.Command(argv, path) for argv in commands), budget=0.5)
    return executed, [result.seconds / executed * 1e9 for result in results]


def run(folder, _options):
    peer = harness.find_peer("FASTBRILI", "fastbrili")
    rows = []
    for program in bril_programs.own() + bril_programs.public():
        name = program.name()
        if name in LONG_RUNS:
            executed, times = measure_run(folder, program, LONG_RUNS[name], peer)
            rows.append([name, executed / 1e6, *times, *([times[1] / times[0]] if peer else [])])
    means = [harness.geomean(column) for column in list(zip(*rows))[1:]]
    header = ["program", "M instr", "ns/instr", *(["fastbrili", "times as fast"] if peer else [])]
    harness.table("run, with all checks", header, [*rows, ["geometric mean", *means]])
    if peer:
        harness.at_least("run, times as fast as fastbrili", means[-1], 3)
    else:
        harness.skip("run, times as fast as fastbrili", "set FASTBRILI")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", action="append", choices=PARTS, help="default: all")
    parser.add_argument("--shape", action="append", help="for scaling; default: all")
    parser.add_argument("--level", action="append", type="-O{}".format, help="default: 1 and 2")
    parser.add_argument("--style", action="append", choices=STYLES, help="default: both")
    parser.add_argument("--blocks", type=int, help=f"in the largest input; default: {BLOCKS}")
    options = parser.parse_args()
    with harness.scratch() as folder:
        for part in [scaling, threads, startup, run]:
            if part.__name__ in (options.part or PARTS):
                part(folder, options)
    harness.finish()


if __name__ == "__main__":
    main()
