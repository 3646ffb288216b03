"""Runs every benchmark in this folder, or those named, and ends with one table of all targets.

Options after `--` go to each benchmark that runs. A missed target is reported, and is no failure.
"""

import json
import os
import pathlib
import subprocess
import sys

import harness


def benchmarks():
    """The scripts that report targets, by name. The other files here are modules."""
    scripts = sorted(pathlib.Path(__file__).parent.glob("*.py"))
    others = {"harness", "run"}
    return {
        script.stem: script
        for script in scripts
        if script.stem not in others and "finish()" in script.read_text()
    }


def run(script, options):
    """The targets of one benchmark, or None if it failed."""
    print(f"\n== {script.stem}", flush=True)
    with harness.scratch() as folder:
        report = pathlib.Path(folder, "targets.json")
        environment = {**os.environ, "SLUICE_BENCH_TARGETS": str(report)}
        if subprocess.run([sys.executable, script, *options], env=environment).returncode:
            return None
        fields = json.loads(report.read_text()) if report.exists() else []
        return [harness.Target(**target) for target in fields]


def main(words):
    split = words.index("--") if "--" in words else len(words)
    known = benchmarks()
    names = words[:split] or list(known)
    if not set(names) <= set(known):
        sys.exit(f"usage: run.py [{' | '.join(known)}]... [-- OPTION...]")
    results = {name: run(known[name], words[split + 1 :]) for name in names}
    harness.print_targets([target for targets in results.values() for target in targets or []])
    if failed := [name for name, targets in results.items() if targets is None]:
        sys.exit(f"failed to run: {', '.join(failed)}")


if __name__ == "__main__":
    main(sys.argv[1:])
