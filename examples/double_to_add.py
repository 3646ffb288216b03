#!/usr/bin/env python3
"""A Bril pass outside Sluice: `mul x two` becomes `add x x`.

    sluice opt prog.bril --passes ssa --keep-ssa --to json | ./double_to_add.py | sluice opt -O1

It asks for SSA form, where a variable has one definition, so it needs no dataflow analysis.
"""
import json
import sys


def double_to_add(function):
    instrs = function.get("instrs", [])
    twos = {i["dest"] for i in instrs if i.get("op") == "const" and i["value"] == 2}
    for instr in instrs:
        if instr.get("op") == "mul":
            left, right = instr["args"]
            if left in twos:
                instr.update(op="add", args=[right, right])
            elif right in twos:
                instr.update(op="add", args=[left, left])


program = json.load(sys.stdin)
for each in program["functions"]:
    double_to_add(each)
json.dump(program, sys.stdout)
