"""What the benchmarks share: side-by-side timing, peak memory, tables and targets.

    ours, peer = harness.measure([harness.SLUICE, "opt", path], [opt, "-S", path])
    harness.at_least("opt, times as fast as the peer", peer.seconds / ours.seconds, 5)
    harness.finish()
"""

import dataclasses
import json
import os
import pathlib
import shutil
import statistics
import subprocess
import sys
import tempfile
import time

ROOT = pathlib.Path(__file__).resolve().parent.parent
BUILD = pathlib.Path(os.environ.get("SLUICE_BUILD", ROOT / "build")).resolve()
SLUICE = pathlib.Path(os.environ.get("SLUICE", BUILD / "sluice")).resolve()
SHARED = pathlib.Path(os.environ.get("SLUICE_SHARED", ROOT.parent / "shared"))

geomean = statistics.geometric_mean


@dataclasses.dataclass
class Command:
    """A process to time. A plain list of arguments will do where no input is needed."""

    argv: list
    stdin: object = os.devnull
    cwd: object = None


@dataclasses.dataclass
class Measurement:
    seconds: float  # the best wall time: other work on the machine only ever adds to it
    peak_bytes: int


@dataclasses.dataclass
class Target:
    name: str
    measured: str
    goal: str
    verdict: str  # met, MISSED or skipped


_targets = []


def scratch():
    """A temporary folder for generated inputs, as a context manager."""
    return tempfile.TemporaryDirectory(prefix="sluice-bench-")


def find_peer(variable, *names):
    """The program that the environment variable names, else the first name on PATH, else None."""
    candidates = [os.environ[variable]] if os.environ.get(variable) else names
    return next(filter(None, map(shutil.which, candidates)), None)


def output(argv, **options):
    """Runs a command that must succeed, and returns what it printed."""
    argv = [str(word) for word in argv]
    return subprocess.run(argv, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def passes_that_run(paths):
    """The names of those that -O2 runs on any of the files, in order."""
    names = []
    for path in paths:
        argv = [SLUICE, "opt", "-O2", "--time-passes", path]
        report = subprocess.run(argv, check=True, capture_output=True, text=True).stderr
        names += [line.split()[0] for line in report.splitlines()[1:-1]]
    return list(dict.fromkeys(names))


def shapes():
    """The names of the hard shapes."""
    return output([BUILD / "generate_bril", "shapes"]).split()


def shape_file(folder, shape, blocks):
    """The path of a Bril program of that shape, which is made if the folder lacks it."""
    path = pathlib.Path(folder, f"{shape}-{blocks}.bril")
    if not path.exists():
        with path.open("wb") as file:
            argv = [BUILD / "generate_bril", "shape", shape, str(blocks)]
            subprocess.run(argv, stdout=file, check=True)
    return path


def corpus(programs, variants):
    """The paths of those LLVM files that can be built here. $SLUICE_CORPUS keeps them."""
    folder = pathlib.Path(os.environ.get("SLUICE_CORPUS", BUILD / "corpus"))
    environment = {**os.environ, "VARIANTS": " ".join(variants)}
    output([ROOT / "tests/llvm/make-corpus", folder, *programs], env=environment)
    paths = (folder / f"{program}.{variant}.ll" for program in programs for variant in variants)
    return [path for path in paths if path.exists()]


def _time_once(command, prefix=()):
    argv = [str(word) for word in [*prefix, *command.argv]]
    with open(command.stdin, "rb") as stdin:
        start = time.perf_counter()
        done = subprocess.run(
            argv, stdin=stdin, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, cwd=command.cwd
        )
        seconds = time.perf_counter() - start
    if done.returncode:
        message = done.stderr.decode(errors="replace")[-2000:]
        raise RuntimeError(f"{' '.join(argv)} ended with status {done.returncode}:\n{message}")
    return seconds


def _first_turn(command):
    # A child's peak includes the size of the process that started it, so a small one must.
    with tempfile.NamedTemporaryFile("r") as report:
        seconds = _time_once(command, ["time", "--format=%M", f"--output={report.name}"])
        # At once again: in a virtual machine, memory that has lain free is slow to touch.
        return Measurement(min(seconds, _time_once(command)), int(report.read()) * 1024)


def measure(*commands, runs=5, budget=3.0):
    """Times whole processes in turns, so that a drift in the machine's speed hits all alike.

    Stops after `runs` turns, or once `budget` seconds are spent. Returns a Measurement for each.
    """
    commands = [each if isinstance(each, Command) else Command(each) for each in commands]
    deadline = time.perf_counter() + budget
    results = [_first_turn(command) for command in commands]
    for _ in range(runs - 1):
        if time.perf_counter() > deadline:
            break
        for command, result in zip(commands, results):
            result.seconds = min(result.seconds, _time_once(command))
    return results


def _show(cell):
    if isinstance(cell, float):
        return f"{cell:,.0f}" if abs(cell) >= 100 else f"{cell:#.3g}"
    return f"{cell:,}" if isinstance(cell, int) else str(cell)


def table(title, header, rows):
    """Prints aligned columns: the first to the left, the others to the right."""
    lines = [[_show(cell) for cell in row] for row in [header, *rows]]
    widths = [max(map(len, column)) for column in zip(*lines)]
    print(f"\n{title}")
    for first, *others in lines:
        cells = [cell.rjust(width) for cell, width in zip(others, widths[1:])]
        print("  " + "  ".join([first.ljust(widths[0]), *cells]), flush=True)


def _record(name, value, goal, met):
    _targets.append(Target(name, _show(value), goal, "met" if met else "MISSED"))


def at_least(name, value, goal):
    _record(name, value, f">= {goal}", value >= goal)


def at_most(name, value, goal):
    _record(name, value, f"<= {goal}", value <= goal)


def skip(name, reason):
    """Records a target that could not be measured, such as for want of a peer."""
    _targets.append(Target(name, "-", reason, "skipped"))


def print_targets(targets):
    if targets:
        table("Targets", ["", "measured", "goal", ""], map(dataclasses.astuple, targets))


def finish():
    """Ends a benchmark: prints its targets, or hands them to the driver that is running it."""
    if path := os.environ.get("SLUICE_BENCH_TARGETS"):
        pathlib.Path(path).write_text(json.dumps(list(map(dataclasses.asdict, _targets))))
    else:
        print_targets(_targets)
    sys.exit(0)
