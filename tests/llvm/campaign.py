#!/usr/bin/env python3
"""Checks that what Sluice makes of LLVM IR passes LLVM's verifier and behaves as before.

    campaign.py files  FILE.ll...   a corpus, as from make-corpus
    campaign.py csmith FIRST COUNT  random C programs, by seed, until COUNT have been compared
    campaign.py stress FIRST COUNT  random IR from llvm-stress, which is only verified
    campaign.py promises FIRST COUNT
        C and C++ with endless loops, casts of function pointers, sanitisers and instrumentation,
        which `clang -O2` then optimises further
    campaign.py exceptions FIRST COUNT
        C++ that throws, catches and cleans up, both as Sluice leaves it and after `opt -O2`

Each --with names a transformation: arguments of `sluice opt` (by default -O1, then -O2), or one of
    convert, rewrite, moved   read and write it; with each body made anew; as if all had moved
    rebuilt [OPTION...]       made again through the builder, by tests/tools/rebuild_llvm.c
    shuffled                  a list of passes that the file's name picks at random
"""

import argparse
import hashlib
import itertools
import os
import pathlib
import random
import resource
import shlex
import shutil
import subprocess
import sys
import tempfile

import exceptions
import promises

ROOT = pathlib.Path(__file__).resolve().parents[2]
BUILD = pathlib.Path(os.environ.get("SLUICE_BUILD", ROOT / "build"))
SLUICE = os.environ.get("SLUICE", BUILD / "sluice")

UNOPTIMISED = ["-O0", "-Xclang", "-disable-O0-optnone"]
FRONT_END = ["-O1", "-Xclang", "-disable-llvm-passes"]
# A seed picks one: the LLVM version, and clang's options.
CSMITH_VARIANTS = [
    (19, UNOPTIMISED),
    (19, FRONT_END),
    (14, FRONT_END),
    (19, [*FRONT_END, "-fno-discard-value-names"]),
    (19, [*UNOPTIMISED, "-g"]),
    (19, [*FRONT_END, "-g"]),
    (14, [*UNOPTIMISED, "-g"]),
    (19, ["-O1"]),
    (14, [*FRONT_END, "-g"]),
]
EXCEPTION_VARIANTS = [(19, FRONT_END), (19, [*FRONT_END, "-g"]), (19, ["-O1"]), (14, FRONT_END)]
CSMITH_OPTIONS = ["--max-funcs", "5", "--max-block-depth", "4", "--max-array-dim", "2", "--no-argc"]


class Failure(Exception):
    pass


def tool(name, version):
    """LLVM22_BIN and the like name a folder for a version that is not on PATH."""
    folder = os.environ.get(f"LLVM{version}_BIN")
    return shutil.which(name, path=folder) if folder else shutil.which(f"{name}-{version}")


def run(*argv, cpu_seconds=120, **options):
    """Limits processor time and not wall time, so that a busy machine changes no verdict."""

    def limit():
        resource.setrlimit(resource.RLIMIT_CPU, (cpu_seconds, cpu_seconds))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    words = [str(word) for word in argv]
    done = subprocess.run(words, capture_output=True, preexec_fn=limit, check=False, **options)
    if done.returncode:
        errors = done.stderr.decode(errors="replace")[:600]
        raise Failure(f"{pathlib.Path(words[0]).name} ended with {done.returncode}: {errors}")
    return done


def shuffled_passes(seed):
    listing = run(SLUICE, "passes").stdout.decode()
    names = [line.split()[0] for line in listing.splitlines() if line[:1].islower()]
    # treeify multiplies the code, and soon meets its budget.
    choice = random.Random(seed).choices([name for name in names if name != "treeify"], k=12)
    return "--only --passes mem2reg," + ",".join(choice)


def transform(how, source, result):
    if how in ("rewrite", "moved"):
        moved = ["--moved"] if how == "moved" else []
        result.write_bytes(run(BUILD / "rewrite_llvm", *moved, source).stdout)
    elif how.startswith("rebuilt"):
        result.write_bytes(run(BUILD / "rebuild_llvm", *how.split()[1:], source).stdout)
    elif how == "convert":
        run(SLUICE, "convert", source, "-o", result)
    else:
        run(SLUICE, "opt", "--verify-each", *shlex.split(how), source, "-o", result)


def verify(path, version):
    # LLVM only warns of broken debug information, and drops it.
    complaints = run(tool("opt", version), "-passes=verify", "-disable-output", path).stderr
    if complaints:
        raise Failure(complaints.decode(errors="replace")[:600])


def interpret(path, version, cpu_seconds=10):
    """Verifies it too."""
    done = run(tool("lli", version), "-O0", "--jit-kind=mcjit", path, cpu_seconds=cpu_seconds)
    if done.stderr:
        raise Failure(done.stderr.decode(errors="replace")[:600])
    return done.stdout


def link_and_run(path, version):
    program = path.with_suffix(".exe")
    if version == 22:
        libraries = pathlib.Path(run("rustc", "--print", "target-libdir").stdout.decode().strip())
        runtime = [*libraries.glob("libstd-*.so"), f"-Wl,-rpath,{libraries}"]
        code = path.with_suffix(".o")
        run(tool("llc", 22), "-O0", "-relocation-model=pic", "-filetype=obj", path, "-o", code)
        run("cc", code, *runtime, "-o", program)
    else:
        run(tool("clang++", version), "-w", path, "-lm", "-o", program)
    return run(program, cpu_seconds=20).stdout


class Campaign:
    def __init__(self, options, scratch):
        self.transformations = options.transformations or ["-O1", "-O2"]
        self.cache = pathlib.Path(options.cache or scratch)
        self.cache.mkdir(parents=True, exist_ok=True)
        self.result = pathlib.Path(scratch, "result.ll")
        self.then_opt = options.then_opt
        self.compared = self.failed = 0

    def compare(self, source, version, observe, expected):
        self.compared += 1
        for how in self.transformations:
            how = shuffled_passes(source.name) if how == "shuffled" else how
            try:
                transform(how, source, self.result)
                if self.then_opt:
                    run(tool("opt", version), "-O2", "-S", self.result, "-o", self.result)
                if observe(self.result) != expected:
                    raise Failure("it prints something else")
            except Failure as failure:
                self.failed += 1
                print(f"FAILED {source} with {how}: {failure}", flush=True)

    def check_file(self, source, only_verify):
        version = 14 if "llvm14" in source.name else 22 if ".rust" in source.name else 19
        if not tool("opt", version):
            print(f"left out {source.name}: LLVM {version} is not installed")
        elif only_verify or ".cross-" in source.name:
            self.compare(source, version, lambda path: verify(path, version), None)
        else:
            known = self.cache / f"{hashlib.sha256(source.read_bytes()).hexdigest()}.out"
            if not known.exists():
                shutil.copy(source, self.result)
                known.write_bytes(link_and_run(self.result, version))
            self.compare(
                source,
                version,
                lambda path: verify(path, version) or link_and_run(path, version),
                known.read_bytes(),
            )

    def check_csmith(self, seed):
        version, flags = CSMITH_VARIANTS[seed % len(CSMITH_VARIANTS)]
        source = self.cache / f"csmith-{seed}.ll"
        known = source.with_suffix(".out")  # empty for a program that takes too long
        if not known.exists():
            text = run("csmith", "--seed", seed, *CSMITH_OPTIONS, cwd=self.result.parent).stdout
            options = ["-w", "-S", "-emit-llvm", "-I/usr/include/csmith", *flags]
            run(tool("clang", version), *options, "-x", "c", "-", "-o", source, input=text)
            try:
                known.write_bytes(interpret(source, version, cpu_seconds=1))
            except Failure:
                known.write_bytes(b"")
        if expected := known.read_bytes():
            self.compare(source, version, lambda path: interpret(path, version), expected)

    def check_stress(self, seed):
        versions = [version for version in (14, 19, 22) if tool("llvm-stress", version)]
        version = versions[seed % len(versions)]
        source = self.cache / f"stress-{seed}-llvm{version}.ll"
        size = 50 + seed % 9 * 100
        run(tool("llvm-stress", version), f"-seed={seed}", f"-size={size}", "-o", source)
        self.compare(source, version, lambda path: verify(path, version), None)

    def check_promises(self, seed):
        text, language, flags = promises.program(seed)
        source, program = self.cache / f"promises-{seed}.ll", self.result.with_suffix(".exe")
        clang = [tool("clang++", 19), "-w", *flags]

        def build_and_run(path, level="-O2"):
            run(*clang, level, path, "-o", program)
            return run(program, cpu_seconds=5).stdout

        known = source.with_suffix(".out")
        if not known.exists():
            options = ["-O2", "-Xclang", "-disable-llvm-passes", "-S", "-emit-llvm", "-x", language]
            run(*clang, *options, "-", "-o", source, input=text.encode())
            known.write_bytes(build_and_run(source, "-O0"))
        self.compare(source, 19, build_and_run, known.read_bytes())

    def check_exceptions(self, seed):
        version, flags = EXCEPTION_VARIANTS[seed % len(EXCEPTION_VARIANTS)]
        source = self.cache / f"exceptions-{seed}.ll"

        def run_both_ways(path):
            verify(path, version)
            printed = link_and_run(path, version)
            run(tool("opt", version), "-O2", "-S", path, "-o", path)
            return printed if link_and_run(path, version) == printed else None

        known = source.with_suffix(".out")
        if not known.exists():
            options = ["-w", "-S", "-emit-llvm", "-std=c++17", *flags, "-x", "c++"]
            text = exceptions.program(seed).encode()
            run(tool("clang++", version), *options, "-", "-o", source, input=text)
            known.write_bytes(link_and_run(source, version))
        self.compare(source, version, run_both_ways, known.read_bytes())


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("kind", choices=["files", "csmith", "stress", "promises", "exceptions"])
    parser.add_argument("inputs", nargs="+")
    parser.add_argument("--with", dest="transformations", action="append", metavar="HOW")
    parser.add_argument("--cache", help="a folder that keeps programs and their output")
    parser.add_argument("--only-verify", action="store_true", help="do not run the files")
    parser.add_argument(
        "--then-opt", action="store_true", help="let `opt -O2` exploit any untrue flag or attribute"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="sluice-llvm-") as scratch:
        campaign = Campaign(options, scratch)
        if options.kind == "files":
            for name in options.inputs:
                campaign.check_file(pathlib.Path(name), options.only_verify)
        else:
            first, count = map(int, options.inputs)
            check = getattr(campaign, f"check_{options.kind}")
            # The bound ends a campaign in which no program can be run.
            for seed in itertools.islice(itertools.count(first), 2 * count + 10):
                if campaign.compared < count:
                    check(seed)
    print(f"{campaign.compared} compared, {campaign.failed} failures")
    return 1 if campaign.failed or not campaign.compared else 0


if __name__ == "__main__":
    sys.exit(main())
