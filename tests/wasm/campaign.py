"""Holds the WebAssembly back end against LLVM's, on C and C++ programs.

    campaign.py files FOLDER...     every file under the folders, each a whole program
    campaign.py csmith FIRST END    csmith's programs for these seeds

A program counts if it exits with 0 after `llc`. It must then do so after Sluice, and print the
same. A file that prints nothing is taken to check itself.
"""

import argparse
import collections
import json
import pathlib
import subprocess
import sys
import tempfile

import toolchain
from toolchain import Failure, call

UNOPTIMISED = ["-O2", "-Xclang", "-disable-llvm-passes"]
# The compiler, its options, and Sluice's.
MODES = {
    "plain": ("clang-19", UNOPTIMISED, []),
    "O1": ("clang-19", UNOPTIMISED, ["-O1"]),
    "O2": ("clang-19", UNOPTIMISED, ["-O2"]),
    "clang-O0": ("clang-19", ["-O0"], []),
    "clang-O2": ("clang-19", ["-O2", "-mbulk-memory", "-mnontrapping-fptoint"], []),
    "clang14-O0": ("clang-14", ["-O0"], []),
    "clang14-O2": ("clang-14", ["-O2"], ["-O2"]),
}
LIBRARIES = ["-lc-printscan-long-double", "-lwasi-emulated-signal", "-lwasi-emulated-mman"]
CSMITH = "--max-funcs 4 --max-block-depth 4 --max-array-len-per-dim 5 --max-expr-complexity 7"
SPARE_SECONDS = 10  # so that a busy machine does not make ours seem to hang


class Campaign:
    def __init__(self, options, folder):
        self.options = options
        self.folder = pathlib.Path(folder)
        self.node = toolchain.Node()
        self.counts = collections.Counter()

    def front_end(self, source, mode):
        compiler, flags, _ = MODES[mode]
        module = self.folder / f"{source.parent.name}.{source.name}.{compiler}{''.join(flags)}.ll"
        if not module.exists():
            language = (
                ["-std=gnu17", "-Wno-everything"]
                if source.suffix == ".c"
                else ["-std=gnu++14", "-fno-exceptions"]
            )
            headers = ["-I/usr/include/csmith", "-D_WASI_EMULATED_SIGNAL", "-D_WASI_EMULATED_MMAN"]
            call(
                compiler,
                toolchain.TARGET,
                "-w",
                *language,
                *headers,
                *flags,
                "-S",
                "-emit-llvm",
                source,
                "-o",
                module,
            )
        return module

    def optimised(self, module):
        call("opt-19", "-O2", "-S", module, "-o", self.folder / "optimised.ll")
        return self.folder / "optimised.ll"

    def outcome(self, source, made, seconds):
        program = toolchain.link([made], self.folder / "a.wasm", source.suffix != ".c", LIBRARIES)
        return self.node.run(program, seconds)

    def by_llvm(self, source, module, mode):
        llc = MODES[mode][0].replace("clang", "llc")
        try:
            made = toolchain.by_llc(llc, module, self.folder / "llvm.o")
            return self.outcome(source, made, self.options.seconds)
        except Failure as failure:
            return str(failure), ""

    def reference(self, source, module, mode):
        """The outcome after llc, which is kept beside the module."""
        path = module.with_suffix(".json")
        if not path.exists():
            path.write_text(json.dumps(self.by_llvm(source, module, mode)))
        return tuple(json.loads(path.read_text()))

    def by_sluice(self, source, module, mode):
        try:
            made = toolchain.by_sluice(module, self.folder / "ours.o", *MODES[mode][2])
            return self.outcome(source, made, self.options.seconds + SPARE_SECONDS)
        except Failure as failure:
            return str(failure), ""

    def judge(self, source, mode):
        try:
            module = self.front_end(source, mode)
        except Failure:
            return "not for this target"
        # Many of csmith's programs never end, and most others need no reference.
        if self.options.kind == "csmith" and self.reference(source, module, mode)[0] != "0":
            return "fails after llc too"
        ours = self.by_sluice(source, module, mode)
        if ours == ("0", "") and self.options.kind == "files":
            return "right"
        theirs = self.reference(source, module, mode)
        if theirs[0] != "0":
            return "fails after llc too"
        if ours == theirs:
            return "right"
        if mode in ("O1", "O2") and self.by_llvm(source, self.optimised(module), mode)[0] != "0":
            return "fails after opt -O2 too"
        ending = ours[0].splitlines()[0] if ours[0] != "0" else "prints something else"
        print(f"{source} ({mode}): {ending}", flush=True)
        return "refused" if ending.endswith("is not supported") else "WRONG"

    def test(self, source):
        for mode in self.options.modes.split(","):
            self.counts[mode, self.judge(source, mode)] += 1
        if not self.options.keep:
            for path in [*self.folder.glob("*.ll"), *self.folder.glob("*.json")]:
                path.unlink()


def sources(options, folder):
    if options.kind == "files":
        for path in map(pathlib.Path, options.operands):
            found = sorted(path.rglob("*")) if path.is_dir() else [path]
            yield from (each for each in found if each.suffix in (".c", ".cpp"))
        return
    for seed in range(*map(int, options.operands)):
        source = pathlib.Path(folder, f"csmith-{seed}.c")
        if not source.exists():
            argv = ["csmith", "--seed", str(seed), *CSMITH.split(), "-o", source]
            subprocess.run(argv, cwd=folder, check=True)
        yield source


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("kind", choices=["files", "csmith"])
    parser.add_argument("operands", nargs="+")
    parser.add_argument("--modes", default="plain,O2", help=f"some of {','.join(MODES)}")
    parser.add_argument("--seconds", type=float, default=10, help="for a run after llc")
    parser.add_argument("--keep", metavar="FOLDER", help="for the IR and llc's outcomes, to use again")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        campaign = Campaign(options, options.keep or scratch)
        for source in sources(options, campaign.folder):
            campaign.test(source)
    for (mode, verdict), count in sorted(campaign.counts.items()):
        print(f"{mode}: {count} {verdict}")
    verdicts = {verdict for _, verdict in campaign.counts}
    sys.exit("WRONG" in verdicts or "right" not in verdicts)


if __name__ == "__main__":
    main()
