#!/usr/bin/env python3
"""wide_shapes.py SHAPE bril|ll N: prints a program in which many variables meet many blocks.

Each has size N, and tempts a compiler into work of size N squared. `main` takes one number.
"""

import random
import sys


class Bril:
    def __init__(self):
        self.lines = []

    def text(self):
        return "\n".join(["@main(x: int) {", *self.lines, "}\n"])

    def operand(self, value, name):
        if isinstance(value, str):
            return value
        self.lines.append(f"{name}: int = const {value};")
        return name

    def assign(self, variable, value):
        operation = "id" if isinstance(value, str) else "const"
        self.lines.append(f"{variable}: int = {operation} {value};")

    def add(self, variable, a, b):
        self.lines.append(f"{variable}: int = add {a} {self.operand(b, 'k')};")

    def if_equal(self, a, b, then, otherwise):
        self.lines.append(f"c: bool = eq {a} {self.operand(b, 'k')}; br c .{then} .{otherwise};")

    def jump(self, label):
        self.lines.append(f"jmp .{label};")

    def label(self, name):
        self.lines.append(f".{name}:")

    def show(self, variable):
        self.lines.append(f"print {variable};")


class Llvm:
    """As a front end writes it, with each variable in a stack slot."""

    def __init__(self):
        self.lines, self.slots, self.is_open = [], {"x": None}, True

    def text(self):
        slots = (f"%{slot} = alloca i64" for slot in self.slots)
        head = ["declare void @show(i64)", "define void @main(i64 %argument) {"]
        body = ["store i64 %argument, ptr %x", *self.lines, "ret void"]
        return "\n".join([*head, *slots, *body, "}\n"])

    def compute(self, text):
        self.lines.append(f"%t.{len(self.lines)} = {text}")
        return f"%t.{len(self.lines) - 1}"

    def operand(self, value):
        return self.compute(f"load i64, ptr %{value}") if isinstance(value, str) else value

    def store(self, variable, operand):
        self.slots[variable] = None
        self.lines.append(f"store i64 {operand}, ptr %{variable}")

    def assign(self, variable, value):
        self.store(variable, self.operand(value))

    def add(self, variable, a, b):
        self.store(variable, self.compute(f"add i64 {self.operand(a)}, {self.operand(b)}"))

    def if_equal(self, a, b, then, otherwise):
        test = self.compute(f"icmp eq i64 {self.operand(a)}, {self.operand(b)}")
        self.lines.append(f"br i1 {test}, label %{then}, label %{otherwise}")
        self.is_open = False

    def jump(self, label):
        self.lines.append(f"br label %{label}")
        self.is_open = False

    def label(self, name):
        if self.is_open:
            self.jump(name)
        self.lines.append(f"{name}:")
        self.is_open = True

    def show(self, variable):
        self.lines.append(f"call void @show(i64 {self.operand(variable)})")


def start(code, n, value=0):
    for i in range(n):
        code.assign(f"v{i}", value)


def finish(code, n):
    code.label("out")
    for i in range(n):
        code.show(f"v{i}")


def exits(code, n):
    for i in range(n):
        code.add(f"v{i}", "x", i)
        code.if_equal(f"v{i}", n, "out", f"n{i}")
        code.label(f"n{i}")


def early_exits(code, n, value=0):
    start(code, n, value)
    exits(code, n)
    finish(code, n)


def copied_exits(code, n):
    early_exits(code, n, "x")


def loop_exits(code, n):
    start(code, n)
    code.label("top")
    exits(code, n)
    code.add("x", "x", 1)
    code.jump("top")
    finish(code, n)


def cases(code, n, selector, target):
    pick = random.Random(1).randrange
    for i in range(n):
        code.if_equal(selector, i + 1, f"h{i}", f"n{i}")
        code.label(f"h{i}")
        code.add(f"v{i}", f"v{pick(n)}", "x")
        code.jump(target)
        code.label(f"n{i}")


def dispatch(code, n):
    start(code, n)
    code.assign("s", 0)
    code.label("top")
    code.add("s", "s", 1)
    cases(code, n, "s", "top")
    finish(code, n)


def one_of_many(code, n):
    start(code, n)
    cases(code, n, "x", "out")
    finish(code, n)


def funnel(code, n):
    """The phis are small until an empty block before them is bypassed."""
    start(code, n)
    for i in range(n):
        code.add("s", "x", i)
        code.if_equal("s", n, "neck", f"n{i}")
        code.label(f"n{i}")
    start(code, n, 1)
    code.jump("out")
    code.label("neck")
    finish(code, n)


def deep_nest(code, n):
    start(code, n)
    for i in range(n):
        code.label(f"top{i}")
    for i in range(n):
        code.add(f"v{i}", f"v{i}", "x")
    for i in reversed(range(n)):
        code.if_equal(f"v{i}", 1, f"top{i}", f"n{i}")
        code.label(f"n{i}")
    finish(code, n)


def if_chain(code, n):
    code.assign("v0", 0)
    for i in range(n):
        code.if_equal("x", 3 * i, f"h{i}", f"n{i}")
        code.label(f"h{i}")
        code.add("v0", "v0", i)
        code.show("v0")
        code.label(f"n{i}")
    finish(code, 1)


def cells(code, n):
    """As early-exits, in memory."""
    code.lines.append(f"k: int = const {n}; base: ptr<int> = alloc k;")
    for i in range(n):
        code.lines.append(f"k: int = const {i}; p{i}: ptr<int> = ptradd base k; store p{i} x;")
    for i in range(n):
        code.add("s", "x", i)
        code.lines.append(f"store p{i} s;")
        code.if_equal("s", n, "out", f"n{i}")
        code.label(f"n{i}")
    code.label("out")
    code.lines += [*(f"s: int = load p{i}; print s;" for i in range(n)), "free base;"]


def speculation(code, n):
    for i in range(n):
        code.lines.append(
            f"v{i}: int = const {i}; speculate; c: bool = lt v{i} x; v{i}: int = add v{i} x;"
            f" guard c .f{i}; commit; .f{i}: x: int = add x v{i};"
        )
    code.show("x")


def nested_speculation(code, n):
    code.lines += [f"v{i}: int = const {i}; speculate; x: int = add x v{i};" for i in range(n)]
    code.lines += [f"c: bool = lt v{i} x; guard c .f{i}; commit; .f{i}:" for i in range(n)]
    code.show("x")


BOTH = [early_exits, copied_exits, loop_exits, dispatch, one_of_many, funnel, deep_nest, if_chain]
BRIL = [*BOTH, cells, speculation, nested_speculation]
SHAPES = {
    language: {shape.__name__.replace("_", "-"): shape for shape in shapes}
    for language, shapes in [("bril", BRIL), ("ll", BOTH)]
}


def program(shape, language, n):
    code = Bril() if language == "bril" else Llvm()
    SHAPES[language][shape](code, n)
    return code.text()


if __name__ == "__main__":
    sys.stdout.write(program(sys.argv[1], sys.argv[2], int(sys.argv[3])))
