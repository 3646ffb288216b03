#!/usr/bin/env python3
"""Usage: llvm_printers.py FILE.ll...

Holds `sluice analyze dom|postdom|loops` against LLVM's own printers, on every function.
docs/analyses.md lists the differences of definition that are allowed for here. Each file goes to
the first of opt-19, opt-14 and $OPT_NEWER that can read it.
"""

import collections
import dataclasses
import json
import os
import pathlib
import re
import shutil
import subprocess
import sys

SLUICE = os.environ.get("SLUICE", "sluice")
PRINTERS = "function(instnamer,print<domtree>,print<domfrontier>,print<postdomtree>,print<loops>)"
NAME = re.compile(r'%(?:"([^"]*)"|([-\w.$]+))')


@dataclasses.dataclass
class Printed:
    idom: dict = dataclasses.field(default_factory=dict)
    ipdom: dict = dataclasses.field(default_factory=dict)
    frontier: dict = dataclasses.field(default_factory=dict)
    loops: dict = dataclasses.field(default_factory=dict)


def names_in(text):
    return [quoted or plain for quoted, plain in NAME.findall(text)]


def marked(mark, text):
    return {names_in(part)[0] for part in re.split(",(?=%)", text) if mark in part}


def run_printers(path):
    """Returns the module with every block named, and what the printers say about that.

    LLVM takes quadratic time to print numbered blocks.
    """
    text = re.sub(rb"\boptnone\b", b"", path.read_bytes())  # or opt would skip the function
    for opt in filter(shutil.which, ["opt-19", "opt-14", os.environ.get("OPT_NEWER", "opt")]):
        command = [opt, "-S", f"-passes={PRINTERS}"]
        done = subprocess.run(command, input=text, capture_output=True, check=False)
        if not done.returncode:
            return done.stdout, done.stderr.decode()
    sys.exit(f"{path}: no opt reads it")


def parse(output):
    functions = []
    for line in map(str.strip, output.splitlines()):
        if line.startswith("DominatorTree for function"):
            functions.append(Printed())
            tree, path = functions[-1].idom, [None]
        elif line.startswith("PostDominatorTree for function"):
            tree = functions[-1].ipdom
        elif level := re.match(r"\[(\d+)\]", line):
            path[int(level[1]) :] = names_in(line) or [None]
            tree[path[-1]] = path[-2]
        elif line.startswith("DomFrontier for BB"):
            block, *members = names_in(line)
            functions[-1].frontier[block] = set(members)
        elif loop := re.match(r"(?:Parallel )?Loop at depth (\d+) containing: (.*)", line):
            blocks = names_in(loop[2])
            functions[-1].loops[blocks[0]] = set(blocks), marked("<latch>", loop[2]), int(loop[1])
    return functions


def analyze(kind, module):
    command = [SLUICE, "analyze", kind, "--json"] + ["--sets"] * (kind == "loops")
    done = subprocess.run(command, input=module, check=True, stdout=subprocess.PIPE)
    return json.loads(done.stdout)["functions"]


def dominators_agree(ours, theirs, _):
    return all(
        block["idom"] == theirs.idom.get(block["name"])
        and set(block["frontier"]) == theirs.frontier.get(block["name"], set())
        for block in ours["blocks"]
    )


def post_dominators_agree(ours, theirs, counts):
    reachable = [block for block in ours["blocks"] if block["name"] in theirs.idom]
    if all(block["ipdom"] == theirs.ipdom[block["name"]] for block in reachable):
        return True
    # The choice of a block in an endless loop can only matter inside that loop, and before it.
    counts["tie an endless loop at another block"] += 1
    return any(theirs.ipdom[name] is not None for name in ours["tied"])


def loops_agree(ours, theirs, counts):
    blocks = {loop["header"]: set(loop["blocks"]) for loop in ours["loops"]}
    natural = {
        loop["header"]: (blocks[loop["header"]], set(loop["latches"]), loop["depth"])
        for loop in ours["loops"]
        if not loop["irreducible"]
    }
    if ours["reducible"]:
        return natural == theirs.loops
    counts["are irreducible"] += 1
    return natural.keys() <= theirs.loops.keys() and all(
        natural[header][:2] == loop[:2] if header in natural else loop[0] < blocks[header]
        for header, loop in theirs.loops.items()
    )


def main():
    counts = collections.Counter()
    checks = {"dom": dominators_agree, "postdom": post_dominators_agree, "loops": loops_agree}
    for path in map(pathlib.Path, sys.argv[1:]):
        module, output = run_printers(path)
        printed = parse(output)
        counts["functions"] += len(printed)
        for kind, agree in checks.items():
            for ours, theirs in zip(analyze(kind, module), printed, strict=True):
                if not agree(ours, theirs, counts):
                    print(f"{path}: {kind} of {ours['name']} differs", flush=True)
                    counts["differ"] += 1
    print(", ".join(f"{count} {what}" for what, count in counts.items()))
    sys.exit(counts["differ"] > 0 or not counts["functions"])


if __name__ == "__main__":
    main()
