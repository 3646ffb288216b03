"""What each pass of -O2 adds on LLVM IR: the machine instructions that programs execute without it.

Valgrind counts them after `llc -O2`, so nothing is timed. A count is kept for as long as the
program's code stays the same, and leaving a pass out changes only some programs.
"""

import argparse
import hashlib
import pathlib
import re
import subprocess

import c_programs
import harness
import llvm_code

# Those of the corpus that the back end is quick with. Others may be named.
USUAL_PROGRAMS = ["uthash", "xxhash"]


def count_instructions(tools, program, modules, folder):
    """The instructions that it executes, and its bytes of code."""
    digest = hashlib.sha256(repr(program).encode())
    for module in modules:
        digest.update(module.read_bytes())
    record = c_programs.CACHE / f"{program.name}.{digest.hexdigest()[:16]}.count"
    if not record.exists():
        executable, log = pathlib.Path(folder, program.name), pathlib.Path(folder, "log")
        size = llvm_code.build(tools, modules, executable)
        command = program.command(executable)
        counter = ["--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=/dev/null"]
        command.argv = [tools["valgrind"], *counter, f"--log-file={log}", *command.argv]
        llvm_code.printed(command)
        executed = re.search(r"I +refs: +([\d,]+)", log.read_text())[1].replace(",", "")
        record.write_text(f"{executed} {size}")
    return tuple(map(int, record.read_text().split()))


def measure(tools, program, folder, options=()):
    sources = c_programs.front_end(tools["clang"], program)
    modules = [llvm_code.by_sluice(source, folder, options) for source in sources]
    return count_instructions(tools, program, modules, folder)


def row_without(name, programs, full, without):
    rises = [after[0] / before[0] for after, before in zip(without, full)]
    size = harness.geomean(after[1] / before[1] for after, before in zip(without, full))
    most, where = max(zip(rises, (program.name for program in programs)))
    shares = [f"{ratio - 1:+.1%}" for ratio in (harness.geomean(rises), most, size)]
    return [name, shares[0], shares[1], where if most >= 1.0005 else "", shares[2]]


def find_tools():
    tools = {name: harness.find_peer(each, f"{name}-19") for name, each in llvm_code.TOOLS.items()}
    return {**tools, "valgrind": harness.find_peer("VALGRIND", "valgrind")}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=USUAL_PROGRAMS)
    parser.add_argument("--pass", action="append", dest="passes", help="default: all")
    options = parser.parse_args()
    tools = find_tools()
    if not all(tools.values()):
        harness.skip("LLVM -O2 passes", "needs llvm-19, clang-19 and valgrind")
        return
    programs = c_programs.programs(options.names)
    sources = [each for p in programs for each in c_programs.front_end(tools["clang"], p)]
    rows = []
    with harness.scratch() as folder:
        full = [measure(tools, program, folder) for program in programs]
        for name in options.passes or harness.passes_that_run(sources):
            try:
                without = [measure(tools, each, folder, ["--skip", name]) for each in programs]
            except subprocess.CalledProcessError:
                rows.append([name, "", "", "a program cannot be built", ""])
                continue
            rows.append(row_without(name, programs, full, without))
    title = "LLVM -O2 without one pass: change in executed instructions, and in size"
    harness.table(title, ["pass", "executed", "at most", "in", "size"], rows)


if __name__ == "__main__":
    main()
    harness.finish()
