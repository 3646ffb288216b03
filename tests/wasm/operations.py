"""Holds integer operations and intrinsics, at all kinds of widths, against their definitions.

    operations.py SEED COUNT

Each case is a function in LLVM IR. Its operands come with rubbish in their registers' spare bits,
as constants, or as the lanes of vectors.
"""

import pathlib
import random
import sys
import tempfile

import toolchain

WIDTHS = [
    1,
    2,
    5,
    7,
    8,
    8,
    13,
    16,
    16,
    24,
    31,
    32,
    32,
    33,
    40,
    48,
    56,
    63,
    64,
    64,
    65,
    96,
    127,
    128,
    128,
    129,
    200,
    256,
]


def signed(number, width):
    return number - (number >> (width - 1) << width)


def truncated(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def clamp(number, width, is_signed):
    low = -(1 << (width - 1)) if is_signed else 0
    return min(max(number, low), low + (1 << width) - 1)


def reverse(number, width, unit):
    pieces = [number >> at & ((1 << unit) - 1) for at in range(0, width, unit)]
    return sum(piece << unit * i for i, piece in enumerate(reversed(pieces)))


# Each takes the width and the unsigned operands, and gives None where the result is undefined.
INSTRUCTIONS = {
    "add": lambda w, a, b: a + b,
    "sub": lambda w, a, b: a - b,
    "mul": lambda w, a, b: a * b,
    "and": lambda w, a, b: a & b,
    "or": lambda w, a, b: a | b,
    "xor": lambda w, a, b: a ^ b,
    "shl": lambda w, a, b: a << b if b < w else None,
    "lshr": lambda w, a, b: a >> b if b < w else None,
    "ashr": lambda w, a, b: signed(a, w) >> b if b < w else None,
    "udiv": lambda w, a, b: a // b if b and w <= 128 else None,
    "urem": lambda w, a, b: a % b if b and w <= 128 else None,
    "sdiv": lambda w, a, b: truncated(signed(a, w), signed(b, w)) if can_divide(w, a, b) else None,
    "srem": lambda w, a, b: a - b * truncated(signed(a, w), signed(b, w))
    if can_divide(w, a, b)
    else None,
}
ARITHMETIC = {"add": int.__add__, "sub": int.__sub__, "mul": int.__mul__}
ORDERS = {"lt": int.__lt__, "le": int.__le__, "gt": int.__gt__, "ge": int.__ge__}
PREDICATES = {"eq": lambda w, a, b: a == b, "ne": lambda w, a, b: a != b}
INTRINSICS = {
    "abs": lambda w, a: abs(signed(a, w)),
    "ctpop": lambda w, a: a.bit_count(),
    "ctlz": lambda w, a: w - a.bit_length(),
    "cttz": lambda w, a: (a & -a).bit_length() - 1 if a else w,
    "bswap": lambda w, a: reverse(a, w, 8) if w % 16 == 0 else None,
    "bitreverse": lambda w, a: reverse(a, w, 1),
    "fshl": lambda w, a, b, c: (a << w | b) << c % w >> w if w <= 128 or w == 256 else None,
    "fshr": lambda w, a, b, c: (a << w | b) >> c % w if w <= 128 or w == 256 else None,
}
OVERFLOWS = {}


def can_divide(width, a, b):
    return b and width <= 128 and (signed(a, width), signed(b, width)) != (-(1 << (width - 1)), -1)


def add_signed_or_unsigned(letter):
    def read(width, *numbers):
        return [signed(each, width) if letter == "s" else each for each in numbers]

    for name, holds in ORDERS.items():
        PREDICATES[letter + name] = lambda w, a, b, holds=holds: holds(*read(w, a, b))
    INTRINSICS[letter + "min"] = lambda w, a, b: min(read(w, a, b))
    INTRINSICS[letter + "max"] = lambda w, a, b: max(read(w, a, b))
    INTRINSICS[letter + "shl.sat"] = (
        lambda w, a, b: clamp(read(w, a)[0] << b, w, letter == "s") if b < w else None
    )
    for name, exact in ARITHMETIC.items():

        def bounded(w, a, b, exact=exact):
            return clamp(exact(*read(w, a, b)), w, letter == "s")

        if name != "mul":
            INTRINSICS[f"{letter}{name}.sat"] = lambda w, a, b, bounded=bounded: bounded(w, a, b)
        OVERFLOWS[
            f"{letter}{name}.with.overflow"
        ] = lambda w, a, b, exact=exact, bounded=bounded: bounded(w, a, b) != exact(*read(w, a, b))


add_signed_or_unsigned("s")
add_signed_or_unsigned("u")


class Case:
    """Builds one function, which returns whether it computed the right value."""

    def __init__(self, chance, declarations):
        self.chance = chance
        self.declarations = declarations
        self.lanes = chance.choice([0, 0, 0, 0, 1, 2, 3, 4])
        self.lines = []

    def type(self, width):
        return f"<{self.lanes} x i{width}>" if self.lanes else f"i{width}"

    def emit(self, text):
        self.lines.append(f"  %v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}"

    def constant(self, width, numbers):
        words = [
            str(signed(each, width)) if width > 1 else ["false", "true"][each] for each in numbers
        ]
        return f"<{', '.join(f'i{width} {word}' for word in words)}>" if self.lanes else words[0]

    def through_memory(self, width, value):
        kind = self.type(width)
        self.lines.append(f"  store volatile {kind} {value}, ptr @cell, align 1")
        return self.emit(f"load volatile {kind}, ptr @cell, align 1")

    def number(self, width):
        top = 1 << (width - 1)
        choices = [
            0,
            1,
            -1,
            top,
            top - 1,
            self.chance.randrange(width),
            self.chance.randrange(width),
        ]
        choices += [self.chance.getrandbits(width), self.chance.getrandbits(width) >> width // 2]
        return self.chance.choice(choices) % (1 << width)

    def operand(self, width, depth):
        """An operand's text, and the value of each lane."""
        if depth and self.chance.random() < 0.5 and (made := self.operation(width, depth - 1)):
            return made
        numbers = [self.number(width) for _ in range(self.lanes or 1)]
        way = self.chance.randrange(3)
        if way == 0:
            return self.constant(width, numbers), numbers
        if way == 1:
            return self.through_memory(width, self.constant(width, numbers)), numbers
        wide = width + self.chance.choice([1, 3, 8, 30, 70])
        spoiled = [each | self.chance.getrandbits(wide - width) << width for each in numbers]
        value = self.through_memory(wide, self.constant(wide, spoiled))
        return self.emit(f"trunc {self.type(wide)} {value} to {self.type(width)}"), numbers

    def call(self, name, result, width, values):
        flag = ["i1"] * (name in ("abs", "ctlz", "cttz"))
        callee = f"{result} @llvm.{name}.{f'v{self.lanes}' if self.lanes else ''}i{width}"
        self.declarations.add(
            f"declare {callee}({', '.join([self.type(width)] * len(values) + flag)})"
        )
        arguments = [f"{self.type(width)} {value}" for value in values] + ["i1 false"] * len(flag)
        return self.emit(f"call {callee}({', '.join(arguments)})")

    def cast(self, width, depth):
        source = self.chance.choice([each for each in WIDTHS if each != width])
        value, numbers = self.operand(source, depth)
        name = "trunc" if source > width else self.chance.choice(["zext", "sext"])
        numbers = [
            (signed(each, source) if name == "sext" else each) % (1 << width) for each in numbers
        ]
        return self.emit(f"{name} {self.type(source)} {value} to {self.type(width)}"), numbers

    def select(self, width, depth):
        (test, bits), (a, first), (b, second) = (
            self.operand(each, depth) for each in (1, width, width)
        )
        value = self.emit(
            f"select {self.type(1)} {test}, {self.type(width)} {a}, {self.type(width)} {b}"
        )
        return value, [x if bit else y for bit, x, y in zip(bits, first, second)]

    def operation(self, width, depth):
        """As for operand, or None if what was chosen is undefined."""
        tables = [INSTRUCTIONS, INSTRUCTIONS, INTRINSICS, INTRINSICS, self.cast, self.select]
        table = self.chance.choice(tables + [PREDICATES, OVERFLOWS] * (6 * (width == 1)))
        if callable(table):
            return table(width, depth)
        name, meaning = self.chance.choice(list(table.items()))
        count = meaning.__code__.co_argcount - 1 - len(meaning.__defaults__ or ())
        source = self.chance.choice(WIDTHS) if table is PREDICATES or table is OVERFLOWS else width
        values, columns = zip(*(self.operand(source, depth) for _ in range(count)))
        numbers = [meaning(source, *lane) for lane in zip(*columns)]
        if None in numbers:
            return None
        if table is INTRINSICS:
            value = self.call(name, self.type(width), width, values)
        elif table is OVERFLOWS:
            pair = f"{{ {self.type(source)}, {self.type(1)} }}"
            value = self.emit(f"extractvalue {pair} {self.call(name, pair, source, values)}, 1")
        else:
            value = self.emit(
                f"{'icmp ' * (table is PREDICATES)}{name} {self.type(source)} {', '.join(values)}"
            )
        return value, [each % (1 << width) for each in numbers]

    def function(self, name):
        width = self.chance.choice(WIDTHS + [1] * 8)
        while not (made := self.operation(width, 2)):
            self.lines.clear()
        value, numbers = made
        if self.chance.random() < 0.3:
            value = self.through_memory(width, value)
        result = self.emit(f"icmp eq {self.type(width)} {value}, {self.constant(width, numbers)}")
        if self.lanes > 1:
            mask = self.emit(f"bitcast {self.type(1)} {result} to i{self.lanes}")
            result = self.emit(f"icmp eq i{self.lanes} {mask}, -1")
        elif self.lanes:
            result = self.emit(f"extractelement {self.type(1)} {result}, i32 0")
        return "\n".join(
            [f"define i1 @{name}() noinline {{", *self.lines, f"  ret i1 {result}", "}"]
        )


def module(functions, declarations, features):
    pointers = ", ".join(f"ptr @case{i}" for i in range(len(functions)))
    return "\n".join(
        [
            'target datalayout = "e-m:e-p:32:32-i64:64-n32:64-S128"',
            'target triple = "wasm32-unknown-wasi"',
            "@cell = global [256 x i8] zeroinitializer",
            f"@cases = constant [{len(functions) + 1} x ptr] [{pointers}, ptr null]",
            f'define void @features() "target-features"="{features}" {{\n  ret void\n}}',
            *sorted(declarations),
            *functions,
        ]
    )


DRIVER = """
int printf(const char *, ...);
extern int (*const cases[])(void);
int main(void) {
  for (int i = 0; cases[i]; i++)
    if (!(cases[i]() & 1)) printf("%d\\n", i);
}
"""


def main(seed, count):
    chance, declarations, node = random.Random(seed), set(), toolchain.Node()
    functions = [Case(chance, declarations).function(f"case{i}") for i in range(count)]
    with tempfile.TemporaryDirectory() as folder:
        path = pathlib.Path(folder).joinpath
        path("driver.c").write_text(DRIVER)
        toolchain.call("clang-19", toolchain.TARGET, "-c", path("driver.c"), "-o", path("driver.o"))
        for features, options in [("", []), ("+sign-ext", []), ("+sign-ext", ["-O2"])]:
            path("cases.ll").write_text(module(functions, declarations, features))
            toolchain.by_sluice(path("cases.ll"), path("cases.o"), *options)
            ending, wrong = node.run(
                toolchain.link([path("driver.o"), path("cases.o")], path("a.wasm"))
            )
            if wrong or ending != "0":
                shortest = min((functions[int(i)] for i in wrong.split()), key=len, default="")
                sys.exit(
                    f"{features} {options}: {ending}, with {len(wrong.split())} wrong\n{shortest}"
                )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
