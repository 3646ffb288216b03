"""The C and C++ programs on which generated code is timed.

Those of the test corpus are always there. $SLUICE_PROGRAMS names a JSON file that lists more:

    [{"name": "sort", "folder": "sort", "sources": ["*.c"], "flags": ["-DN=9"],
      "arguments": ["input.txt"], "stdin": "keys.txt"}]

`folder` is relative to that file, and the rest to the folder, where the program also runs.
"""

import dataclasses
import hashlib
import json
import os
import pathlib
import subprocess

import harness

CACHE = pathlib.Path(os.environ.get("SLUICE_CORPUS", harness.BUILD / "corpus"), "cache")
# What clang hands to its own optimiser.
FRONT_END = ["-w", "-O2", "-Xclang", "-disable-llvm-passes", "-S", "-emit-llvm"]
CORPUS = {
    "duktape.c": [],
    "stb_image.c": [],
    "uthash.c": [],
    "xxhash.c": [],
    "json.cpp": [],
    "fmt.cpp": ["-std=c++17"],
    "rapidjson.cpp": ["-fdelayed-template-parsing"],
    "tinyobj.cpp": [],
    "toml.cpp": ["-std=c++17"],
}
# The tests run these at scale 1, where starting the process would be much of the time.
SCALES = {"xxhash.c": 15, "fmt.cpp": 12, "rapidjson.cpp": 10, "tinyobj.cpp": 3, "toml.cpp": 10}


@dataclasses.dataclass
class Program:
    name: str
    folder: pathlib.Path
    sources: list
    flags: list = ()
    arguments: list = ()
    stdin: str = os.devnull

    def files(self):
        return [path for pattern in self.sources for path in sorted(self.folder.glob(pattern))]

    def is_cxx(self):
        return any(path.suffix != ".c" for path in self.files())

    def command(self, executable):
        return harness.Command([executable, *self.arguments], self.folder / self.stdin, self.folder)


def programs(names=(), listing=None):
    """All of them, or those named. `listing` takes the place of $SLUICE_PROGRAMS."""
    folder = harness.ROOT / "tests/llvm/programs"
    found = [
        Program(file.split(".")[0], folder, [file], flags, [str(SCALES.get(file, 1))])
        for file, flags in CORPUS.items()
    ]
    if listing := listing or os.environ.get("SLUICE_PROGRAMS"):
        listing = pathlib.Path(listing).resolve()
        for fields in json.loads(listing.read_text()):
            found.append(Program(**{**fields, "folder": listing.parent / fields["folder"]}))
    return [program for program in found if not names or program.name in names]


def made_by(argv, source, suffix, cwd=None):
    """The path of what `ARGV SOURCE -o OUT` writes, which is kept for a source of this content."""
    command = repr(list(map(str, argv))).replace(str(harness.ROOT), "")  # checkouts share the cache
    key = hashlib.sha256(command.encode() + source.read_bytes()).hexdigest()
    path = CACHE / f"{source.name.split('.')[0]}.{key[:16]}{suffix}"
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        partial = path.with_name(f"{os.getpid()}.{path.name}")
        subprocess.run([*argv, source, "-o", partial], check=True, cwd=cwd)
        partial.rename(path)
    return path


def front_end(clang, program, flags=()):
    """The program's modules, unoptimised."""
    argv = [clang, *FRONT_END, *program.flags, *flags]
    return [made_by(argv, source, ".ll", program.folder) for source in program.files()]
