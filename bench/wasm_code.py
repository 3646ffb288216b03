"""The WebAssembly that `compile -O2` makes: its run time on V8 and its size, beside clang -O2's.

Both get the modules of clang's front end. V8 compiles everything with its optimising tier before
the clock starts. The size is that of the objects' code, without the libraries'.
Not every program runs under WASI, so $SLUICE_WASM_PROGRAMS may name a list of its own.
"""

import argparse
import json
import os
import pathlib

import c_programs
import harness
import wasm_programs

NODE = ["node", "--no-warnings", "--no-liftoff", "--no-wasm-lazy-compilation"]
NODE += ["--no-turbo-fast-api-calls"]  # with them, Node's WASI aborts once memory has grown


def by_sluice(module, folder, options):
    path = pathlib.Path(folder, module.name).with_suffix(".o")
    harness.output([harness.SLUICE, "compile", *options, module, "--target", "wasm", "-o", path])
    return path


def seconds_on_v8(program, executables, turns):
    script = harness.ROOT / "bench/wasi/time.mjs"
    argv = [*NODE, script, turns, program.folder / program.stdin, json.dumps(program.arguments)]
    results = json.loads(harness.output([*argv, *executables], cwd=program.folder))
    outputs = [pathlib.Path(f"{path}.out").read_bytes() for path in executables]
    if len(set(outputs)) != 1 or len({result["status"] for result in results}) != 1:
        raise RuntimeError(f"{program.name} does something else when we compile it")
    return [result["seconds"] for result in results]


def compare(tools, program, folder, options):
    """A row of the table, or None if clang cannot build the program for WASI."""
    if not (modules := wasm_programs.front_end(tools, program)):
        return None
    clang = [tools["clang"], wasm_programs.TARGET, "-O2", "-c"]
    theirs = [c_programs.made_by(clang, module, ".o") for module in modules]
    paths = [pathlib.Path(folder, f"{program.name}.{name}.wasm") for name in ("ours", "clang")]
    if not wasm_programs.link(tools, theirs, paths[1]):
        return None
    ours = [by_sluice(module, folder, options.sluice.split()) for module in modules]
    if not wasm_programs.link(tools, ours, paths[0]):
        raise RuntimeError(f"our objects of {program.name} do not link")
    harness.output(["wasm-validate", paths[0]])
    times = seconds_on_v8(program, paths, options.runs)
    size = wasm_programs.code_bytes(ours)
    return [
        program.name,
        times[0] * 1e3,
        size,
        times[0] / times[1],
        size / wasm_programs.code_bytes(theirs),
    ]


def report(rows):
    mean = ["geometric mean", "", "", *map(harness.geomean, list(zip(*rows))[3:])]
    header = ["", "ms", "bytes", "time, to clang's", "code, to clang's"]
    harness.table("Programs compiled to WebAssembly at -O2, on V8", header, [*rows, mean])
    harness.at_least("Wasm code: programs measured", len(rows), 30)
    harness.at_most("Wasm code: run time, to clang -O2's", mean[3], 1.03)
    harness.at_most("Wasm code: worst run time", max(row[3] for row in rows), 1.35)
    harness.at_most("Wasm code: size, to clang -O2's", mean[4], 1.0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="default: all programs")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--sluice", default="-O2", help="the options for sluice compile")
    parser.add_argument("--keep", metavar="FOLDER", help="for our objects and the executables")
    options = parser.parse_args()
    if not (tools := wasm_programs.find_tools()):
        harness.skip("Wasm code", "needs LLVM 19 with its WASI libraries, wabt and Node.js")
        return
    with harness.scratch() as folder:
        programs = c_programs.programs(options.names, os.environ.get("SLUICE_WASM_PROGRAMS"))
        rows = {
            each.name: compare(tools, each, options.keep or folder, options) for each in programs
        }
    if left_out := [name for name, row in rows.items() if not row]:
        print(f"clang cannot build these for WASI: {', '.join(left_out)}")
    report([row for row in rows.values() if row])


if __name__ == "__main__":
    main()
    harness.finish()
