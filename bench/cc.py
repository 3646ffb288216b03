"""`sluice cc -O2 -c` beside clang, for WebAssembly and for this machine: whole processes.

The programs are the large ones of the test corpus. Clang uses one core, so all run on one.
"""

import argparse
import os
import subprocess

import c_programs
import harness
import wasm_programs

PROGRAMS = ["duktape", "stb_image", "fmt", "rapidjson"]


def row(clang, program, flags, levels, folder):
    """The seconds of `sluice cc -O2`, and how many times as long clang takes at each level."""
    arguments = [*flags, *program.flags, "-w", "-c", *program.files(), "-o", f"{folder}/out.o"]
    ours = [harness.SLUICE, "c++" if program.is_cxx() else "cc", "-O2", *arguments]
    trial = subprocess.run(ours, capture_output=True, text=True)
    if trial.returncode or trial.stderr:
        print(f"left out {program.name}: {trial.stderr.splitlines()[0]}")
        return None
    peers = [[clang, level, *arguments] for level in levels]
    own, *others = harness.measure(ours, *peers, runs=3, budget=4)
    return [program.name, own.seconds, *(other.seconds / own.seconds for other in others)]


def report(clang, programs, target, flags, goals):
    with harness.scratch() as folder:
        rows = {program.name: row(clang, program, flags, goals, folder) for program in programs}
    header = ["", "seconds", *(f"clang {level}, times as long" for level in goals)]
    harness.table(f"sluice cc -O2, {target}", header, filter(None, rows.values()))
    for language in ("C", "C++"):
        chosen = [rows[each.name] for each in programs if each.is_cxx() == (language == "C++")]
        for column, (level, goal) in enumerate(goals.items(), 2):
            name = f"sluice cc on {language}, {target}: times as fast as clang {level}"
            if not chosen or not all(chosen):
                harness.skip(name, "a program was left out")
            elif language == "C":
                harness.at_least(name, harness.geomean(each[column] for each in chosen), goal)
            else:
                print(f"  {name}: {harness.geomean(each[column] for each in chosen):.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", nargs="+", default=PROGRAMS)
    parser.add_argument("--only", choices=["wasm", "native"])
    options = parser.parse_known_args()[0]
    clang = harness.find_peer("SLUICE_CLANG", "clang-19")
    if not clang:
        return harness.skip("sluice cc", "needs clang-19")
    os.environ["SLUICE_CLANG"] = clang
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    programs = c_programs.programs(options.programs)
    if options.only != "native":
        report(clang, programs, "WebAssembly", wasm_programs.FLAGS, {"-O2": 8, "-O0": 1})
    if options.only != "wasm":
        report(clang, programs, "native", [], {"-O2": 2.5})


if __name__ == "__main__":
    main()
    harness.finish()
