#!/usr/bin/env python3
"""Usage: llvm_source.py FILE.ll...

Holds `sluice analyze calls` against LLVM's print-callgraph, and the files and lines of functions
and blocks against the metadata, which is read here afresh. $OPT names a newer opt.
"""

import collections
import json
import os
import re
import subprocess
import sys

SLUICE = os.environ.get("SLUICE", "sluice")
OPT = os.environ.get("OPT", "opt-19")
NODE = re.compile(r"Call graph node for function: '(.*)'<<")
CALL = re.compile(r"  CS<.*> calls (?:function '(.*)'|external node)")
METADATA = re.compile(r"^!(\d+) = (?:distinct )?!DI(?:Location|Subprogram|Lexical|File)(.*)", re.M)
BODY = re.compile(r"^define [^\n]*?(?:!dbg !(\d+) )?(?:![\w.]+ !\d+ )*\{\n(.*?)^\}", re.M | re.S)


def analyze(kind, path):
    argv = [SLUICE, "analyze", kind, "--json", path]
    return json.loads(subprocess.run(argv, capture_output=True, check=True).stdout)["functions"]


def llvm_calls(path):
    """For each function, the names of its callees, with None for each call of something else."""
    argv = [OPT, "-passes=print-callgraph,print-callgraph-sccs", "-disable-output", path]
    printed = subprocess.run(argv, capture_output=True, text=True, check=True).stderr
    calls, current = {}, []
    for line in printed.splitlines():
        if node := NODE.match(line):
            current = calls[node[1]] = []
        elif call := CALL.match(line):
            current.append(call[1])
    cycles = re.findall(r"^SCC #\d+: (.*, .*|.* \(Has self-loop\)\.)$", printed, re.M)
    recursive = {name for cycle in cycles for name in re.split(r", | \(Has.*", cycle)}
    return calls, recursive


def differences_in_calls(path, text, counts):
    theirs, recursive = llvm_calls(path)
    # LLVM takes a call of an alias, or of assembly, for one of something unknown.
    aliases = dict(re.findall(r"^@(\w+) = [\w ]*\balias .*, ptr @(\w+)$", text, re.M))
    ours = analyze("calls", path)
    bodies = {f["name"]: body for f, (_, body) in zip(ours, BODY.findall(text), strict=True)}
    callers = collections.defaultdict(set)
    for name, body in bodies.items():
        for alias in filter(aliases.get, re.findall(r"@(\w+)\(", body)):
            theirs[name][theirs[name].index(None)] = aliases[alias]
        for callee in theirs[name]:
            callers[callee].add(name)
    for function in ours:
        name = function["name"]
        named = {c for c in theirs[name] if c and not c.startswith("llvm.")}
        unknown = theirs[name].count(None)
        counts["call edges"] += len(named)
        if (
            set(function["callees"]) != named
            or set(function["callers"]) != callers[name]
            or function["recursive"] != (name in recursive)
            or (" asm " not in bodies[name] and function["indirect_calls"] != unknown)
        ):
            yield f"the calls of {name}"


def field(node, name):
    found = re.search(rf'\b{name}: (?:!?(\d+)|"([^"]*)")', node)
    return found and (found[1] or found[2])


def place(nodes, number):
    node = nodes[number]
    owner = node if field(node, "file") else nodes[field(node, "scope")]
    return field(nodes[field(owner, "file")], "filename"), int(field(node, "line") or 0)


def differences_in_lines(path, text, counts):
    nodes = dict(METADATA.findall(text))
    for function, (subprogram, body) in zip(analyze("cfg", path), BODY.findall(text), strict=True):
        if not subprogram or not place(nodes, subprogram)[1]:
            continue
        if (function["file"], function["line"]) != place(nodes, subprogram):
            yield f"the line of {function['name']}"
        for block, code in zip(function["blocks"], body.split("\n\n"), strict=True):
            numbers = re.findall(r"^(?!.*@llvm\.dbg\.).*!dbg !(\d+)", code, re.M)
            places = (place(nodes, number) for number in numbers)
            counts["lines of blocks"] += 1
            if (block["file"], block["line"]) != next((p for p in places if p[1]), (None, None)):
                yield f"the line of {block['name']} in {function['name']}"


def main():
    counts = collections.Counter()
    for path in sys.argv[1:]:
        with open(path) as file:
            text = file.read()
        counts["functions"] += text.count("\ndefine ")
        for check in differences_in_calls, differences_in_lines:
            for difference in check(path, text, counts):
                print(f"{path}: {difference}")
                counts["differ"] += 1
    print(", ".join(f"{count} {what}" for what, count in counts.items()))
    sys.exit(counts["differ"] > 0 or not counts["call edges"])


if __name__ == "__main__":
    main()
