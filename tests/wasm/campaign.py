"""Holds the WebAssembly back end against LLVM's, on C and C++ programs.

    campaign.py files FOLDER...     every file under the folders, each a whole program
    campaign.py csmith FIRST END    csmith's programs for these seeds

A program counts if it exits with 0 after `llc`. It must then do so after Sluice, and print the
same. A file that prints nothing is taken to check itself.
"""

import argparse
import collections
import functools
import json
import pathlib
import re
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
CSMITH_BATCH = 25  # programs in one file, since starting a tool takes longer than its work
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

    def outcomes(self, source, cases, make_object, seconds):
        """For each case, its exit status or what stopped it, and what it printed."""
        try:
            objects, is_cxx = [make_object()], source.suffix != ".c"
            program = toolchain.link(objects, self.folder / "a.wasm", is_cxx, LIBRARIES)
        except Failure as failure:
            return {case: [str(failure), ""] for case in cases}
        return {case: list(self.node.run(program, seconds, case.split())) for case in cases}

    def by_llvm(self, source, cases, module, mode):
        llc = MODES[mode][0].replace("clang", "llc")
        make = functools.partial(toolchain.by_llc, llc, module, self.folder / "llvm.o")
        return self.outcomes(source, cases, make, self.options.seconds)

    def by_sluice(self, source, cases, module, mode):
        made = self.folder / "ours.o"
        make = functools.partial(toolchain.by_sluice, module, made, *MODES[mode][2])
        return self.outcomes(source, cases, make, self.options.seconds + SPARE_SECONDS)

    def references(self, source, cases, module, mode):
        """The outcomes after llc, which are kept beside the module."""
        path = module.with_suffix(".json")
        if not path.exists():
            path.write_text(json.dumps(self.by_llvm(source, cases, module, mode)))
        return json.loads(path.read_text())

    def verdict(self, source, case, module, mode, ours):
        if ours == ["0", ""] and self.options.kind == "files":
            return "right"
        theirs = self.references(source, [case], module, mode)[case]
        if theirs[0] != "0":
            return "fails after llc too"
        if ours == theirs:
            return "right"
        if mode in ("O1", "O2"):
            if self.by_llvm(source, [case], self.optimised(module), mode)[case][0] != "0":
                return "fails after opt -O2 too"
        ending = ours[0].splitlines()[0] if ours[0] != "0" else "prints something else"
        print(f"{source} ({mode}{case and ', seed ' + case}): {ending}", flush=True)
        return "refused" if ending.endswith("is not supported") else "WRONG"

    def judge(self, source, cases, mode):
        try:
            module = self.front_end(source, mode)
        except Failure:
            return ["not for this target"] * len(cases)
        ending = cases
        if self.options.kind == "csmith":  # many never end, which is not worth waiting for twice
            references = self.references(source, cases, module, mode)
            ending = [case for case in cases if references[case][0] == "0"]
        outcomes = self.by_sluice(source, ending, module, mode)
        verdicts = [self.verdict(source, case, module, mode, outcomes[case]) for case in ending]
        return verdicts + ["fails after llc too"] * (len(cases) - len(ending))

    def test(self, source, cases):
        for mode in self.options.modes.split(","):
            self.counts.update((mode, verdict) for verdict in self.judge(source, cases, mode))
        if not self.options.keep:
            for path in [*self.folder.glob("*.ll"), *self.folder.glob("*.json")]:
                path.unlink()


def csmith_programs(seeds, folder):
    """One text, whose `main` runs the program that its argument names."""
    for seed in seeds:
        argv = ["csmith", "--seed", str(seed), *CSMITH.split()]
        text = subprocess.run(argv, cwd=folder, check=True, capture_output=True, text=True).stdout
        yield re.sub(r"\b(g_\d+|func_\d+|[SU]\d+|main|__undefined)\b", rf"\1_{seed}", text)
    yield "int atoi(const char *);\nint main(int argc, char **argv) {\n  switch (atoi(argv[1])) {\n"
    yield from (f"  case {seed}: return main_{seed}(1, argv);\n" for seed in seeds)
    yield "  }\n  return 1;\n}\n"


def sources(options, folder):
    """Each file, with the arguments of its runs."""
    if options.kind == "files":
        for path in map(pathlib.Path, options.operands):
            found = sorted(path.rglob("*")) if path.is_dir() else [path]
            yield from ((each, [""]) for each in found if each.suffix in (".c", ".cpp"))
        return
    first, end = map(int, options.operands)
    for start in range(first, end, CSMITH_BATCH):
        seeds = range(start, min(start + CSMITH_BATCH, end))
        source = pathlib.Path(folder, f"csmith-{seeds.start}-{seeds.stop}.c")
        if not source.exists():
            source.write_text("".join(csmith_programs(seeds, folder)))
        yield source, list(map(str, seeds))


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("kind", choices=["files", "csmith"])
    parser.add_argument("operands", nargs="+")
    parser.add_argument("--modes", default="plain,O2", help=f"some of {','.join(MODES)}")
    parser.add_argument("--seconds", type=float, default=10, help="for a run after llc")
    parser.add_argument("--keep", metavar="FOLDER", help="keeps the IR and llc's outcomes")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        campaign = Campaign(options, options.keep or scratch)
        for source, cases in sources(options, campaign.folder):
            campaign.test(source, cases)
    for (mode, verdict), count in sorted(campaign.counts.items()):
        print(f"{mode}: {count} {verdict}")
    verdicts = {verdict for _, verdict in campaign.counts}
    sys.exit("WRONG" in verdicts or "right" not in verdicts)


if __name__ == "__main__":
    main()
