"""Builds WASI programs with Sluice or with LLVM, validates them and runs them."""

import functools
import json
import os
import pathlib
import shlex
import subprocess

HERE = pathlib.Path(__file__).resolve().parent
SLUICE = os.environ.get("SLUICE", HERE.parent.parent / "build/sluice")
TARGET = "--target=wasm32-wasi"
TIMED_OUT = "timed out"


class Failure(Exception):
    """A tool that did not succeed."""


def call(*argv):
    argv = list(map(str, argv))
    done = subprocess.run(argv, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise Failure(f"{pathlib.Path(argv[0]).name}: {done.returncode}: {done.stderr[:600]}")
    return done.stdout


def by_sluice(module, target, *options):
    call(SLUICE, "compile", module, *options, "--target", "wasm", "-o", target)
    return target


def by_llc(llc, module, target):
    call(llc, "-O0", "-filetype=obj", module, "-o", target)
    return target


@functools.cache
def link_command(is_cxx):
    """Starting the linker without clang takes half the time."""
    argv = ["clang++-19" if is_cxx else "clang-19", TARGET, "-###", "-Wl,-z,stack-size=1048576"]
    words = shlex.split(
        subprocess.run(argv, capture_output=True, text=True).stderr.splitlines()[-1]
    )
    return [*words[: words.index("-o")], "--threads=1", "--strip-debug"]


@functools.cache
def stack_guard(folder):
    """Debian's compiler-rt asks for a stack protector, which its C library lacks."""
    source, made = folder / "guard.c", folder / "guard.o"
    source.write_text("long __stack_chk_guard; void __stack_chk_fail(void) { __builtin_trap(); }")
    call("clang-19", TARGET, "-c", source, "-o", made)
    return made


def link(objects, target, is_cxx=False, libraries=()):
    linker, *options = link_command(is_cxx)
    call(linker, *objects, stack_guard(target.parent), *libraries, *options, "-o", target)
    call("wasm-validate", target)
    return target


class Node:
    """One process for many programs."""

    def __init__(self):
        # With fast calls, Node's WASI can abort once memory has grown.
        self.argv = ["node", "--no-warnings", "--no-turbo-fast-api-calls", HERE / "run_many.mjs"]
        self.process = None

    def run(self, program, seconds=10, arguments=()):
        """Its exit status, or what stopped it, and what it printed."""
        if not self.process or self.process.poll() is not None:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            self.process = subprocess.Popen(self.argv, text=True, **pipes)
        print(json.dumps([str(program), seconds, arguments]), file=self.process.stdin, flush=True)
        ending = self.process.stdout.readline().strip()
        if not ending:  # Node itself has crashed
            self.process.wait()
        output = pathlib.Path(f"{program}.out").read_text(errors="replace")
        return TIMED_OUT if TIMED_OUT in ending else ending, output
