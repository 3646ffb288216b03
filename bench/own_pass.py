"""`sluice test` on the mistakes of tests/mistakes, each in a Python pass, and on their cures."""

import os
import pathlib
import re
import subprocess
import sys
import time

import harness

OPTIMISE = [sys.executable, str(harness.ROOT / "tests/mistakes/optimise.py")]


def test(names, folder):
    """Whether the passes were accused, the seconds taken, and the report."""
    command = [harness.SLUICE, "test", "--pass", " ".join(OPTIMISE + names)]
    command += ["-o", folder / "small.bril", *(["--ssa"] if "ssa" in names[0] else [])]
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder)}
    start = time.perf_counter()
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, env=environment)
    return done.returncode != 0, time.perf_counter() - start, done.stdout


def measure_mistakes(mistakes, folder):
    rows = []
    for mistake in mistakes:
        accused, seconds, report = test([mistake], folder)
        if accused:
            runs = sum(map(int, re.findall(r"in (\d+) runs of the pass", report)))
            rows.append([mistake, seconds, (folder / "small.bril").read_text().count(";"), runs])
    harness.table("Mistakes caught", ["", "seconds", "instructions", "runs to shrink"], rows)
    harness.at_least("mistakes caught", len(rows), len(mistakes))
    harness.at_most("seconds to catch and shrink one, at worst", max(row[1] for row in rows), 20)
    harness.at_most("instructions left, at worst", max(row[2] for row in rows), 12)
    harness.at_most("runs to shrink, at worst", max(row[3] for row in rows), 500)


def main():
    passes = {name: mistakes for name, *mistakes
              in map(str.split, harness.output(OPTIMISE).splitlines())}
    wanted = sys.argv[1:] or [mistake for each in passes.values() for mistake in each]
    with harness.scratch() as name:
        folder = pathlib.Path(name)
        measure_mistakes(wanted, folder)
        cures = [[name for name in passes if "ssa" not in name], ["from-ssa"]]
        harness.at_most("correct passes accused", sum(test(each, folder)[0] for each in cures), 0)
    [quick] = harness.measure([harness.SLUICE, "test", "--pass", "cat"], runs=3)
    harness.at_most("200 programs through a quick pass, seconds", quick.seconds, 2)
    harness.finish()


if __name__ == "__main__":
    main()
