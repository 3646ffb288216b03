"""Pictures: SVG beside Graphviz, the viewer's page, and the layout on every shape.

The corpus is compiled once into $SLUICE_CORPUS (default: corpus/ in the build folder).
`dot` is given the blocks without their instructions, while our SVG has them all.
"""

import json
import pathlib

import harness

FUNCTION = "duk__js_execute_bytecode_inner"


def measure_svg(program, folder):
    name = "SVG of the largest function, times as fast as dot"
    dot = harness.find_peer("DOT", "dot")
    if not dot:
        harness.skip(name, "Graphviz is not installed")
        return
    chosen = [program, "--function", FUNCTION]
    report = json.loads(harness.output([harness.SLUICE, "analyze", "cfg", *chosen, "--json"]))
    blocks = report["functions"][0]["blocks"]
    edges = [f'"{block["name"]}" -> "{succ}"' for block in blocks for succ in block["succs"]]
    (folder / "bare.dot").write_text("digraph { node [shape=box]\n" + "\n".join(edges) + "\n}\n")
    [ours] = harness.measure([harness.SLUICE, "graph", "cfg", *chosen, "-o", folder / "ours.svg"])
    [theirs] = harness.measure([dot, "-Tsvg", folder / "bare.dot"], runs=1)
    row = [FUNCTION, len(blocks), ours.seconds * 1e3, theirs.seconds * 1e3]
    harness.table("SVG, whole process", ["", "blocks", "ms", "dot, ms"], [row])
    harness.at_least(name, theirs.seconds / ours.seconds, 50)


def measure_page(program, folder):
    page = folder / "page.html"
    [written] = harness.measure([harness.SLUICE, "view", "-O2", program, "-o", page], runs=3)
    harness.at_most("page of duktape at -O2, seconds to write", written.seconds, 1)
    harness.at_most("page of duktape at -O2, MB", page.stat().st_size / 1e6, 10)
    has_browser = harness.find_peer("CHROMIUM", "chromium")
    if not has_browser or not (harness.ROOT / "node_modules/playwright-core").exists():
        harness.skip("page of duktape in a browser", "needs chromium and `npm ci`")
        return
    times = json.loads(harness.output(["node", harness.ROOT / "bench/view.js", page, FUNCTION]))
    harness.table("The page in Chromium, without a GPU", ["", "ms"], times["actions"].items())
    rows = [[f"zoom {zoom}", *frames] for zoom, frames in times["frames"].items()]
    harness.table(f"Panning {FUNCTION}, ms a frame", ["", "median", "95th percentile"], rows)
    harness.at_most("page of duktape, seconds to open", times["actions"]["open"] / 1e3, 1)
    for action in ("an instruction's history", "a search of all steps"):
        harness.at_most(f"{action}, ms", times["actions"][action], 100)
    harness.at_most("panning, median ms a frame at the worst zoom", max(row[1] for row in rows), 17)


def measure_shapes(folder):
    rows = []
    for shape in harness.shapes():
        paths = [harness.shape_file(folder, shape, blocks) for blocks in (10_000, 100_000)]
        draw = [harness.SLUICE, "graph", "cfg", "-o", folder / "shape.svg"]
        small, large = harness.measure(*([*draw, path] for path in paths), runs=2)
        rows.append([shape, small.seconds * 1e3, large.seconds * 1e3, large.seconds / small.seconds])
    harness.table("SVG of each shape, ms", ["", "10,000 blocks", "100,000", "ratio"], rows)
    harness.at_most("SVG, time for ten times the blocks", max(row[-1] for row in rows), 15)


def main():
    with harness.scratch() as name:
        folder = pathlib.Path(name)
        [program] = harness.corpus(["duktape"], ["O0"])
        measure_svg(program, folder)
        measure_page(program, folder)
        measure_shapes(folder)
    harness.finish()


if __name__ == "__main__":
    main()
