#!/usr/bin/env python3
"""Builds Bril programs with `compile --target llvm` and clang, and compares with the interpreter.

Output, exit status and a fault's message must be the same. Arguments follow `ARGS:` in a comment.
Programs are linked in batches, each with its own name for `main`, since that takes far less time.
"""

import argparse
import os
import pathlib
import re
import subprocess
import sys
import tempfile

SLUICE = os.environ.get("SLUICE", "build/sluice")
GENERATOR = pathlib.Path(os.environ.get("SLUICE_BUILD", os.path.dirname(SLUICE)), "generate_bril")
BATCH = 50
CHOOSER = """
#include <stdlib.h>
typedef int Main(int, char **);
Main %s;
int main(int argc, char **argv) { return (Main *[]){%s}[atoi(argv[1])](argc - 1, argv + 1); }
"""


def outcome(argv):
    done = subprocess.run(argv, capture_output=True)
    message = done.stderr.partition(b"\n")[0]
    # A bad result is found in the callee, where the interpreter finds it at the call.
    return done.returncode, done.stdout, re.sub(rb".*(?=non-void|type of value)", b"", message)


def build(folder, paths, level, options):
    names = [f"main{i}" for i in range(len(paths))]
    for name, path in zip(names, paths):
        argv = [SLUICE, "compile", level, "--target", "llvm", path]
        text = subprocess.run(argv, check=True, stdout=subprocess.PIPE).stdout
        text = text.replace(b"define i32 @main(", f"define i32 @{name}(".encode())
        (folder / f"{name}.ll").write_bytes(text)
    (folder / "chooser.c").write_text(CHOOSER % (", ".join(names), ", ".join(names)))
    sources = ["chooser.c", *(f"{name}.ll" for name in names)]
    argv = [*options.clang.split(), "-Wno-override-module", *sources, "-o", "programs"]
    subprocess.run(argv, check=True, cwd=folder)
    return folder / "programs"


def count_wrong(folder, paths, level, options):
    programs = build(folder, paths, level, options)
    wrong = 0
    for index, path in enumerate(paths):
        found = re.search(r"ARGS:(.*)", path.read_text())
        arguments = found[1].split() if found else []
        wanted = outcome([SLUICE, "run", level, "--", path, *arguments])
        got = outcome([programs, str(index), *arguments])
        if got != wanted:
            wrong += 1
            print(f"{path} {level}: got {got[0]} {got[1][-200:]} {got[2]}")
            print(f"  not {wanted[0]} {wanted[1][-200:]} {wanted[2]}")
    return wrong


def random_program(folder, seed):
    path = folder / f"random-{seed}.bril"
    argv = [GENERATOR, "random", str(seed), "--without", "speculation,any"]
    path.write_bytes(subprocess.run(argv, check=True, stdout=subprocess.PIPE).stdout)
    return path


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=pathlib.Path)
    parser.add_argument("--random", type=int, default=0, help="also try this many random programs")
    parser.add_argument("--seed", type=int, default=1, help="of the first")
    parser.add_argument("-O", dest="levels", action="append", help="Sluice's; default: 0")
    parser.add_argument("--clang", default="clang-19", help="with its options")
    options = parser.parse_args()
    runs = wrong = 0
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        seeds = range(options.seed, options.seed + options.random)
        paths = options.files + [random_program(folder, seed) for seed in seeds]
        for level in options.levels or ["0"]:
            runs += len(paths)
            for first in range(0, len(paths), BATCH):
                wrong += count_wrong(folder, paths[first:][:BATCH], f"-O{level}", options)
    print(f"native: {runs} runs, {wrong} wrong")
    return wrong or not runs


if __name__ == "__main__":
    sys.exit(bool(main()))
