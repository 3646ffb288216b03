"""A front end's whole job through the builder, beside the same calls of LLVM's C API.

Needs Debian's llvm-19-dev. Both get the same instructions, without names; LLVM runs default<O2>
with its target's cost model, and no verifier.
"""

import argparse
import os

import harness


def build_peer():
    config = harness.find_peer("LLVM_CONFIG", "llvm-config-19")
    if not config:
        return None
    peer = harness.BUILD / "builder_speed_llvm"
    flags = harness.output([config, "--cflags", "--ldflags", "--libs"]).split()
    source = harness.ROOT / "bench/builder_speed.c"
    harness.output(["cc", "-O2", "-DWITH_LLVM", source, *flags, "-o", peer])
    return peer


def stages(program, size, threads, runs):
    """The least seconds to build, to optimise and to write, and their sum."""
    def laps(count):
        return list(map(float, harness.output([program, size, threads, count]).split()[:-1]))

    times = [min(column) for column in zip(*(laps(3) for _ in range(runs)))]
    times[0] = min(laps(1)[0] for _ in range(5))
    return [*times, sum(times)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--instructions", type=int, default=1_000_000)
    size = parser.parse_known_args()[0].instructions
    peer = build_peer()
    if not peer:
        return harness.skip("builder, beside LLVM's C API", "needs llvm-19-dev")
    ours, cores = harness.BUILD / "builder_speed", len(os.sched_getaffinity(0))
    alone, llvm = stages(ours, size, 1, 3), stages(peer, size, 1, 1)
    rows = [["Sluice", *alone], [f"Sluice, {cores} threads", *stages(ours, size, cores, 3)]]
    header = ["", "build", "optimise", "write", "all"]
    harness.table(f"Seconds for {size:,} instructions", header, [*rows, ["LLVM's C API", *llvm]])
    harness.at_least("builder: times as fast as LLVM's C API", llvm[0] / alone[0], 3)
    harness.at_least("builder, -O2 and writing: times as fast", llvm[-1] / alone[-1], 10)


if __name__ == "__main__":
    main()
    harness.finish()
