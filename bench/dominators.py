"""Dominators through the public API, beside LLVM's DominatorTree and Boost's Lengauer-Tarjan.

Needs Debian's llvm-19-dev and libboost-graph-dev. The corpus is as for llvm.py.
"""

import pathlib
import resource

import harness

PROGRAMS = ["duktape", "stb_image", "json"]
VARIANTS = ["O0", "O2"]
# Larger graphs take the peers minutes: each is quadratic on some shape.
SIZES = [1_000, 20_000]
HEADER = ["", "nodes", "ns a node", "of it, handing over", "LLVM", "Boost", "to LLVM", "to Boost"]


def build_driver():
    config = harness.find_peer("LLVM_CONFIG", "llvm-config-19")
    compiler = harness.find_peer("CXX", "c++")
    if not config or not compiler or not pathlib.Path("/usr/include/boost/graph").exists():
        return None
    source, library = harness.ROOT / "bench/dominators.cpp", harness.BUILD / "libsluice.a"
    driver = harness.BUILD / "dominators_beside_peers"
    changed = max(source.stat().st_mtime, library.stat().st_mtime)
    if not driver.exists() or driver.stat().st_mtime < changed:
        include, *link = harness.output([config, "--includedir", "--ldflags", "--libs"]).split()
        command = [compiler, "-std=c++17", "-O2", "-DNDEBUG", "-isystem", include]
        command += ["-I", harness.ROOT / "include", source, library, *link]
        harness.output([*command, "-lyajl", "-ldeflate", "-lresolv", "-pthread", "-o", driver])
    return driver


def row(name, printed):
    nodes, *times = printed.split()
    ours, handing, llvm, boost = map(float, times)
    return [name, int(nodes), ours, handing, llvm, boost, llvm / ours, boost / ours]


def report(title, rows):
    harness.table(f"Dominators on {title}", HEADER, rows)
    for peer, column, goal in [("LLVM", -2, 5), ("Boost", -1, 3)]:
        ratios = [each[column] for each in rows]
        name = f"dominators, {title}: times as fast as {peer}"
        harness.at_least(name, harness.geomean(ratios), goal)
        harness.at_least(f"{name}, worst case", min(ratios), 1)


def on_corpus(driver):
    paths = harness.corpus(PROGRAMS, VARIANTS)
    rows = [row(path.stem, harness.output([driver, path])) for path in paths]
    if not rows:
        return harness.skip("dominators, the LLVM corpus", "needs the corpus's libraries")
    report("the LLVM corpus", rows)


def on_shapes(driver):
    generator = harness.BUILD / "print_shape"
    rows = [
        row(shape, harness.output([driver], input=harness.output([generator, shape, size])))
        for shape in harness.output([generator]).split()
        for size in SIZES
    ]
    report("the hard shapes", rows)


def main():
    driver = build_driver()
    if not driver:
        return harness.skip("dominators", "needs llvm-19-dev and libboost-graph-dev")
    most = resource.getrlimit(resource.RLIMIT_STACK)[1]
    resource.setrlimit(resource.RLIMIT_STACK, (most, most))  # Boost recurses
    on_corpus(driver)
    on_shapes(driver)


if __name__ == "__main__":
    main()
    harness.finish()
