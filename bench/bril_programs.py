"""The Bril programs that are measured: the public benchmarks, and those in programs/."""

import dataclasses
import pathlib
import re
import subprocess

import harness

PUBLIC_SUITES = ["core", "float", "mem", "mixed"]
OWN_SUITE = "programs"


@dataclasses.dataclass
class Program:
    suite: str
    path: pathlib.Path

    def name(self):
        return f"{self.suite}/{self.path.stem}"

    def arguments(self):
        found = re.search(r"#\s*ARGS:(.*)", self.path.read_text())
        return found[1].split() if found else []

    def expected_output(self):
        return self.path.with_suffix(".out").read_bytes()


def public():
    """Empty without the public suite."""
    folder = harness.SHARED / "bril/suite/benchmarks"
    return [
        Program(suite, path)
        for suite in PUBLIC_SUITES
        for path in sorted(folder.glob(f"{suite}/*.bril"))
    ]


def own():
    return [Program(OWN_SUITE, path) for path in sorted(harness.ROOT.glob("bench/programs/*.bril"))]


def static_size(text):
    """The number of instructions in Bril text that Sluice wrote."""
    return text.count(b";\n")


def run(text, arguments):
    """What the program prints, and how many instructions it executes: None if it fails."""
    argv = [harness.SLUICE, "run", "-p", "--max-steps", str(10**10), "-", *arguments]
    done = subprocess.run(argv, input=text, capture_output=True)
    return done.stdout, None if done.returncode else int(done.stderr.split()[-1])
