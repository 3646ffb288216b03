#!/usr/bin/env python3
"""Compares constant folding with LLVM's, on edge values at many widths.

Sluice must give LLVM's value, or leave the instruction. It may give poison only where a flag is
broken, and anything where LLVM gives poison.
"""

import itertools
import re
import sys

from campaign import SLUICE, run, tool

WIDTHS = [1, 2, 7, 8, 31, 32, 33, 63, 64, 65, 127, 128, 129]
WRAPPING = {
    "add": lambda a, b: a + b,
    "sub": lambda a, b: a - b,
    "mul": lambda a, b: a * b,
    "shl": lambda a, b: a << b,
}
OTHERS = ["and", "or", "xor", "sdiv", "udiv", "srem", "urem", "lshr", "ashr"]
PREDICATES = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]
FLOATS = ["0.0", "-0.0", "1.0", "-2.5", "255.5", "0x43E0000000000000", "0x36A0000000000000",
          "0x47EFFFFFE0000000", "0x7FF0000000000000", "0x7FF8000000000000"]
ORDERS = ["oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "ule", "une"]


def signed(value, width):
    return value - (value >> (width - 1) << width)


def edges(width):
    top = 1 << width
    return sorted({value % top for value in (0, 1, 3, width - 1, top // 2 - 1, top // 2, -1)})


def integer_cases(width):
    """Yields the result's type, the instruction, and whether it breaks a flag."""
    name = f"i{width}"
    for a, b in itertools.product(edges(width), repeat=2):
        operands = f"{name} {a}, {b}"
        for op, exactly in WRAPPING.items():
            right = min(b, width) if op == "shl" else b
            as_signed = exactly(signed(a, width), right if op == "shl" else signed(b, width))
            yield name, f"{op} {operands}", False
            yield name, f"{op} nuw {operands}", exactly(a, right) >> width != 0
            yield name, f"{op} nsw {operands}", as_signed >> (width - 1) not in (0, -1)
        yield from ((name, f"{op} {operands}", False) for op in OTHERS)
        yield name, f"udiv exact {operands}", b and a % b
        yield name, f"sdiv exact {operands}", b and signed(a, width) % signed(b, width)
        yield name, f"ashr exact {operands}", a % (1 << min(b, width))
        yield name, f"lshr exact {operands}", a % (1 << min(b, width))
        yield name, f"or disjoint {operands}", a & b
        yield from (("i1", f"icmp {predicate} {operands}", False) for predicate in PREDICATES)
    for a, other in itertools.product(edges(width), WIDTHS):
        for op in ["trunc"] if other < width else ["zext", "sext"] if other > width else []:
            yield f"i{other}", f"{op} {name} {a} to i{other}", False
        if other < width:
            cut = f"{name} {a} to i{other}"
            yield f"i{other}", f"trunc nuw {cut}", a >> other != 0
            yield f"i{other}", f"trunc nsw {cut}", signed(a, width) >> (other - 1) not in (0, -1)
    for real, sign in itertools.product(["float", "double"], "su"):
        yield from ((real, f"{sign}itofp {name} {a} to {real}", False) for a in edges(width))
        yield from ((name, f"fpto{sign}i {real} {x} to {name}", False) for x in FLOATS)


def float_cases():
    for real, a, b in itertools.product(["float", "double"], FLOATS, FLOATS):
        for op in ["fadd", "fsub", "fmul", "fdiv", "frem"]:
            yield real, f"{op} {real} {a}, {b}", False
        yield from (("i1", f"fcmp {order} {real} {a}, {b}", False) for order in ORDERS)


def results(*argv, text):
    found = re.findall(r"^  ret \S+ (\S+)", run(*argv, input=text).stdout.decode(), re.MULTILINE)
    return [re.sub(r"^0x[7F]FF8.*", "NaN", value) for value in found]


def main():
    cases = [*itertools.chain(*map(integer_cases, WIDTHS)), *float_cases()]
    text = "".join(
        f"define {result} @f{index}() {{\n  %r = {instruction}\n  ret {result} %r\n}}\n"
        for index, (result, instruction, _) in enumerate(cases)
    ).encode()
    ours = results(SLUICE, "opt", "-O1", text=text)
    theirs = results(tool("opt", 19), "-S", "-passes=instsimplify", text=text)
    wrong = [
        f"{instruction} is {expected}, not {value}"
        for (_, instruction, broken), value, expected in zip(cases, ours, theirs, strict=True)
        if value not in (expected, "%r", "poison" if broken else None) and expected != "poison"
    ]
    wrong += [
        f"{instruction} breaks its flag, and is not {value}"
        for (_, instruction, broken), value in zip(cases, ours, strict=True)
        if broken and value not in ("%r", "poison")
    ]
    # Only a broken flag, or no defined value, is a reason to leave an integer of up to 128 bits.
    wrong += [
        f"{instruction} is left, and not {expected}"
        for (_, instruction, broken), value, expected in zip(cases, ours, theirs, strict=True)
        if value == "%r" and not broken and expected != "poison"
        and not re.search("i129|float|double|s(div|rem).* i1 1, 1", instruction)
    ]
    folded = len(cases) - ours.count("%r")
    print(*wrong[:20], f"{folded} of {len(cases)} folded, {len(wrong)} wrongly", sep="\n")
    return 1 if wrong or folded < len(cases) * 2 // 3 else 0


if __name__ == "__main__":
    sys.exit(main())
