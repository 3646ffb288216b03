#!/usr/bin/env python3
"""Usage: narrow_integers.py COUNT [SEED]

Prints an LLVM program of COUNT random functions on integers of one to five bits, whose main prints
a digest of each over all its inputs. At those widths every sum wraps and every comparison meets its
extremes, which no C program's do. Nothing in it is poison or undefined.
"""

import itertools
import random
import sys

PREDICATES = ["eq", "ne", "slt", "sle", "sgt", "sge", "slt", "sgt", "ult", "ule", "ugt", "uge"]
OPERATIONS = ["add", "add", "sub", "sub", "mul", "and", "or", "xor"]
VARIABLES = ["x", "y", "z"]
MOST_ROUNDS = 40


class Function:
    def __init__(self, rng):
        self.rng, self.numbers, self.lines = rng, itertools.count(), []
        self.width = rng.choice([1, 2, 3, 3, 4, 4, 5])
        self.type = f"i{self.width}"

    def emit(self, text):
        name = f"%v{next(self.numbers)}"
        self.lines.append(f"  {name} = {text}")
        return name

    def constant(self):
        half = 1 << (self.width - 1)
        return self.rng.choice([0, -1, min(1, half - 1), -half, half - 1, half // 2, -(half // 2)])

    def load(self, variable=None):
        return self.emit(f"load {self.type}, ptr %{variable or self.rng.choice(VARIABLES)}")

    def store(self, value, variable):
        self.lines.append(f"  store {self.type} {value}, ptr %{variable}")

    def operate(self, operations, left, right):
        return self.emit(f"{self.rng.choice(operations)} {self.type} {left}, {right}")

    def operand(self):
        rng, choice = self.rng, self.rng.random()
        if choice < 0.5:
            return self.load()
        if choice < 0.8:
            return self.operate(["add", "sub"], self.load(), self.constant())
        if choice < 0.9:
            return self.operate(OPERATIONS, self.operand(), self.bound())
        wide = self.emit(f"{rng.choice(['zext', 'sext'])} {self.type} {self.operand()} to i7")
        return self.emit(f"trunc i7 {wide} to {self.type}")

    def bound(self):
        return self.constant() if self.rng.random() < 0.5 else self.operand()

    def compare(self, predicate, left, right):
        return self.emit(f"icmp {predicate} {self.type} {left}, {right}")

    def condition(self):
        test = self.compare(self.rng.choice(PREDICATES), self.operand(), self.bound())
        if self.rng.random() < 0.8:
            return test
        other = self.rng.choice([self.condition(), "true"])
        return self.emit(f"{self.rng.choice(['and', 'or', 'xor'])} i1 {test}, {other}")

    def mix(self, value):
        scaled = self.emit(f"mul i32 {self.emit('load i32, ptr %digest')}, 31")
        self.lines.append(f"  store i32 {self.emit(f'add i32 {scaled}, {value}')}, ptr %digest")

    def branch(self, test, if_true, if_false):
        self.lines.append(f"  br i1 {test}, label %b{if_true}, label %b{if_false}")

    def choice(self, depth):
        then, otherwise, end = (next(self.numbers) for _ in range(3))
        self.branch(self.condition(), then, otherwise)
        for label in then, otherwise:
            self.lines.append(f"b{label}:")
            self.mix(label)
            self.statements(depth - 1)
            self.lines.append(f"  br label %b{end}")
        self.lines.append(f"b{end}:")

    def loop(self, depth):
        """A guarded loop that tests at the bottom, and gives up when the fuel runs out."""
        top, body, end = (next(self.numbers) for _ in range(3))
        counter, predicate = self.rng.choice(VARIABLES), self.rng.choice(PREDICATES)
        bound = self.bound()
        guard = predicate if self.rng.random() < 0.8 else self.rng.choice(PREDICATES)
        self.branch(self.compare(guard, self.load(counter), bound), top, end)
        self.lines.append(f"b{top}:")
        fuel = self.emit(f"sub i32 {self.emit('load i32, ptr %fuel')}, 1")
        self.lines.append(f"  store i32 {fuel}, ptr %fuel")
        self.branch(self.emit(f"icmp sgt i32 {fuel}, 0"), body, end)
        self.lines.append(f"b{body}:")
        self.statements(depth - 1)
        step = self.rng.choice([-1, min(1, self.width - 1), self.constant()])
        self.store(self.operate(["add"], self.load(counter), step), counter)
        self.branch(self.compare(predicate, self.load(counter), bound), top, end)
        self.lines.append(f"b{end}:")

    def statements(self, depth):
        for _ in range(self.rng.randint(1, 2)):
            choice = self.rng.random() if depth else self.rng.uniform(0.7, 1)
            if choice < 0.4:
                self.choice(depth)
            elif choice < 0.7:
                self.loop(depth)
            elif choice < 0.75:
                self.store(self.operand(), self.rng.choice(VARIABLES))
            else:
                self.mix(self.emit(f"zext i1 {self.condition()} to i32"))

    def text(self, name):
        self.lines = [f"define i32 @{name}(i32 %input) noinline {{"]
        for slot, start in [("digest", 0), ("fuel", MOST_ROUNDS)]:
            self.lines += [f"  %{slot} = alloca i32", f"  store i32 {start}, ptr %{slot}"]
        for variable, shift in [("x", 0), ("y", self.width)]:
            self.lines.append(f"  %{variable} = alloca {self.type}")
            part = self.emit(f"lshr i32 %input, {shift}")
            self.store(self.emit(f"trunc i32 {part} to {self.type}"), variable)
        self.lines.append(f"  %z = alloca {self.type}")
        self.store(self.constant(), "z")
        self.statements(3)
        self.mix(self.emit(f"zext {self.type} {self.load()} to i32"))
        self.lines.append(f"  ret i32 {self.emit('load i32, ptr %digest')}\n}}")
        return "\n".join(self.lines)


DRIVER = r"""@format = constant [7 x i8] c"%d %x\0A\00"
declare i32 @printf(ptr, ...)
define void @try(i32 %number, ptr %function, i32 %inputs) noinline {
entry:
  br label %again
again:
  %input = phi i32 [0, %entry], [%next, %again]
  %digest = phi i32 [0, %entry], [%sum, %again]
  %result = call i32 %function(i32 %input)
  %scaled = mul i32 %digest, 1000003
  %sum = add i32 %scaled, %result
  %next = add i32 %input, 1
  %more = icmp ult i32 %next, %inputs
  br i1 %more, label %again, label %done
done:
  call i32 (ptr, ...) @printf(ptr @format, i32 %number, i32 %sum)
  ret void
}
define i32 @main() {"""


def main():
    count, seed = int(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 1
    functions = {number: Function(random.Random(number)) for number in range(seed, seed + count)}
    for number, function in functions.items():
        print(function.text(f"f{number}"))
    print(DRIVER)
    for number, function in functions.items():
        print(f"  call void @try(i32 {number}, ptr @f{number}, i32 {1 << 2 * function.width})")
    print("  ret i32 0\n}")


if __name__ == "__main__":
    main()
