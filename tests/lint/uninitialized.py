#!/usr/bin/env python3
"""Usage: uninitialized.py ROUNDS FILE.c...

Takes initialisers and assignments out of real C at random. Each variable that clang's
-Wuninitialized or -Wsometimes-uninitialized then reports must get a finding from `sluice lint`.
"""

import bisect
import json
import os
import random
import re
import subprocess
import sys
import tempfile

SLUICE = os.environ.get("SLUICE", "sluice")
INITIALISER = re.compile(r"^(\s+(?!return|else|static)(?:\w+[ *]+)+\w+) = [^{},;]*;$")
ASSIGNMENT = re.compile(r"^\s+\w+ = [^;]*;$")
WARNING = re.compile(r":(\d+):\d+: warning: variable '(\w+)' is (uninitialized when|used unin)")
FUNCTION = re.compile(r'distinct !DISubprogram\(name: "(\w+)".*? line: (\d+)')
USE = re.compile(r":(\d+):\d+: note: uninitialized use occurs here")


def run(*argv):
    return subprocess.run(argv, capture_output=True, text=True, check=True)


def mutate(lines, rng):
    for before, line in zip(["", *lines], lines):
        declaration = INITIALISER.match(line)
        if not before.rstrip().endswith((";", "{", "}")):
            yield line
        elif declaration and "const" not in line and rng.random() < 0.15:
            yield declaration[1] + ";"
        else:
            yield ";" if ASSIGNMENT.match(line) and rng.random() < 0.08 else line


def clangs_findings(messages):
    """The line of each use, with its variable."""
    name = None
    for message in messages.splitlines():
        if warning := WARNING.search(message):
            name = warning[2]
            if warning[3] == "uninitialized when":
                yield int(warning[1]), name
        elif use := USE.search(message):
            yield int(use[1]), name


def compare(lines, folder):
    """The pairs of a function and a variable that clang reports, and those that lint misses."""
    source, module = f"{folder}/mutant.c", f"{folder}/mutant.ll"
    with open(source, "w") as file:
        file.write("\n".join(lines))
    messages = run("clang-19", "-g", "-S", "-emit-llvm", "-Wno-everything", "-Wuninitialized",
                   "-Wsometimes-uninitialized", source, "-o", module).stderr
    with open(module) as file:
        text = file.read()
    compiled = set(map(int, re.findall(r"!DILocation\(line: (\d+)", text)))
    starts = sorted((int(line), name) for name, line in FUNCTION.findall(text))

    def key(line, variable):  # by the line, as the function may have been inlined
        return starts[bisect.bisect(starts, (line, "~")) - 1][1], variable

    theirs = {key(line, name): line for line, name in clangs_findings(messages) if line in compiled}
    findings = json.loads(run(SLUICE, "lint", "--json", module).stdout)["findings"]
    ours = {key(f["line"], f["variable"]) for f in findings if f["kind"] == "unset-variable"}
    return theirs, theirs.keys() - ours


def main():
    total = missed = 0
    for path in sys.argv[2:]:
        lines = run("clang-19", "-E", "-P", path).stdout.splitlines()
        for seed in range(int(sys.argv[1])):
            with tempfile.TemporaryDirectory() as folder:
                theirs, lost = compare(list(mutate(lines, random.Random(seed))), folder)
            for key in sorted(lost):
                print(f"{path}, seed {seed}: missed {key} at: {lines[theirs[key] - 1].strip()}")
            total += len(theirs)
            missed += len(lost)
    print(f"found {total - missed} of the {total} variables that clang reports")
    sys.exit(missed > 0 or not total)


if __name__ == "__main__":
    main()
