"""How fast `compile -O2` makes a WebAssembly object, beside LLVM 19's `opt -O2` and `llc -O2`.

LLVM's two tools hand bitcode to each other. Huge functions go to each back end unoptimised.
"""

import pathlib
import subprocess
import time

import c_programs
import harness
import wasm_programs

LARGE = ["duktape", "stb_image", "json"]
BLOCKS = 100_000
PATIENCE = 10  # seconds, for llc on a huge function


def compile_command(module, *options):
    return [harness.SLUICE, "compile", module, *options, "--target", "wasm", "-o", "/dev/null"]


def compare(tools, name, module, folder):
    bitcode = pathlib.Path(folder, "optimised.bc")
    opt = [tools["opt"], "-O2", module, "-o", bitcode]
    llc = [tools["llc"], "-O2", "-filetype=obj", bitcode, "-o", "/dev/null"]
    peers = harness.measure(opt, llc, runs=2, budget=2)
    one, two = harness.measure(*(compile_command(module, "-O2", f"-j{n}") for n in (1, 2)))
    seconds, peak = sum(each.seconds for each in peers), max(each.peak_bytes for each in peers)
    return [
        name,
        seconds * 1e3,
        one.seconds * 1e3,
        seconds / one.seconds,
        seconds / two.seconds,
        one.peak_bytes / peak,
    ]


def real_programs(tools, folder):
    modules = {
        each.name: wasm_programs.front_end(tools, each) for each in c_programs.programs(LARGE)
    }
    rows = [compare(tools, name, found[0], folder) for name, found in modules.items() if found]
    mean = ["geometric mean", "", "", *map(harness.geomean, list(zip(*rows))[3:])]
    header = ["", "LLVM ms", "our ms", "times as fast", "on 2 threads", "memory, to LLVM's"]
    harness.table("From clang's IR to an optimised object", header, [*rows, mean])
    harness.at_least("compile -O2 to Wasm, times as fast as LLVM", mean[3], 30)
    harness.at_least("compile -O2 to Wasm on 2 threads, times as fast", mean[4], 45)
    harness.at_most("compile -O2 to Wasm, memory to LLVM's", mean[5], 0.25)


def step(block, ending):
    return f"b{block}:\n  %v{block} = call i32 @next(i32 {block})\n  {ending}\n"


def irreducible(count):
    """Each block goes on to the next, or to one far away."""
    yield "  %c = icmp eq i32 %x, 0\n" f"  br i1 %c, label %b0, label %b{count // 2}\n"
    for i in range(count):
        onward = f"label %b{i + 1}, label %b{(i * 7919 + 13) % count}"
        yield step(i, f"%c{i} = icmp eq i32 %v{i}, 0\n  br i1 %c{i}, {onward}")
    yield f"b{count}:\n  ret i32 0\n"


def switch(count):
    """An interpreter's loop, in which each case gives the next."""
    cases = " ".join(f"i32 {i}, label %b{i}\n" for i in range(count))
    sources = "".join(f", [%v{i}, %b{i}]" for i in range(count))
    yield f"  br label %top\ntop:\n  %op = phi i32 [%x, %entry]{sources}\n"
    yield f"  switch i32 %op, label %done [{cases}]\n"
    yield from (step(i, "br label %top") for i in range(count))
    yield "done:\n  ret i32 %op\n"


def shape_file(folder, shape, count):
    path = pathlib.Path(folder, f"{shape.__name__}-{count}.ll")
    path.write_text(
        'target datalayout = "e-m:e-p:32:32-i64:64-n32:64-S128"\n'
        'target triple = "wasm32-unknown-wasi"\ndeclare i32 @next(i32)\n'
        f"define i32 @f(i32 %x) {{\nentry:\n{''.join(shape(count))}}}\n"
    )
    return path


def llc_milliseconds(tools, module):
    start = time.perf_counter()
    try:
        argv = [tools["llc"], "-O2", "-filetype=obj", module, "-o", "/dev/null"]
        done = subprocess.run(argv, timeout=PATIENCE, capture_output=True)
    except subprocess.TimeoutExpired:
        return f"over {PATIENCE * 1000:,}"
    return "crashes" if done.returncode else (time.perf_counter() - start) * 1e3


def huge_functions(tools, folder):
    rows = []
    for shape in (irreducible, switch):
        small, large = (shape_file(folder, shape, count) for count in (BLOCKS // 10, BLOCKS))
        commands = [compile_command(small), compile_command(large), compile_command(large, "-O2")]
        times = [each.seconds * 1e3 for each in harness.measure(*commands, runs=3)]
        rows.append(
            [shape.__name__, *times, *(llc_milliseconds(tools, each) for each in (small, large))]
        )
        harness.at_most(
            f"{shape.__name__} to Wasm, time for 10 times the blocks", times[1] / times[0], 15
        )
    header = ["ms", "10,000 blocks", "100,000", "with -O2", "llc, 10,000", "llc, 100,000"]
    harness.table("One huge function", header, rows)


def main():
    if not (tools := wasm_programs.find_tools()):
        harness.skip("compile to Wasm", "needs LLVM 19 with its WASI libraries, wabt and Node.js")
        return
    with harness.scratch() as folder:
        real_programs(tools, folder)
        huge_functions(tools, folder)


if __name__ == "__main__":
    main()
    harness.finish()
