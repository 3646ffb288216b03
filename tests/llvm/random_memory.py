#!/usr/bin/env python3
"""Writes an LLVM IR program that puns, copies and aliases memory, and prints checksums.

    random_memory.py SEED [FUNCTIONS]

Its accesses overlap in ways that a C compiler's output seldom does. Every byte is initialised.
"""

import random
import sys

SIZE = 32  # of every object, in bytes
SIZES = {
    "i8": 1, "i16": 2, "i24": 3, "i32": 4, "i64": 8, "i128": 16, "float": 4, "double": 8, "ptr": 8,
    "<2 x float>": 8, "<4 x i32>": 16, "{ i32, float }": 8, "[2 x i64]": 16,
}  # fmt: skip
FIELDS = {"{ i32, float }": ["i32", "float"], "[2 x i64]": ["i64", "i64"]}

PRELUDE = f"""target datalayout = "e-m:e-i64:64-i128:128-n8:16:32:64-S128"
@one = internal global [{SIZE} x i8] zeroinitializer
@two = global [{SIZE} x i8] zeroinitializer
@own = internal global [{SIZE} x i8] zeroinitializer
@fixed = constant [{SIZE} x i8] c"{"0123456789abcdef" * 2}"
@held = global ptr @two
@format = constant [6 x i8] c"%llx\\0A\\00"
declare i32 @printf(ptr, ...)
declare ptr @calloc(i64, i64)
declare void @free(ptr)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
define internal i64 @peek(ptr %p) noinline {{
  %v = load i64, ptr %p, align 1
  ret i64 %v
}}
define internal void @poke(ptr %p, i64 %v) noinline {{
  store i64 %v, ptr %p, align 1
  ret void
}}
define internal void @poke_own(i64 %v) noinline {{
  store i64 %v, ptr getelementptr (i8, ptr @own, i64 8), align 1
  ret void
}}
define internal void @poke_held(i64 %v) noinline {{
  %p = load ptr, ptr @held
  store i64 %v, ptr %p, align 1
  ret void
}}"""


class Function:
    def __init__(self, chance, index):
        self.chance = chance
        self.index = index
        self.count = 0
        self.block = "entry"
        self.slots = [f"%slot{i}" for i in range(chance.randint(1, 3))]
        others = chance.sample(["%p", "%q", "%heap", "@one", "@two"], chance.randint(0, 3))
        self.objects = self.slots + others
        self.types = chance.sample(sorted(SIZES), chance.randint(1, 3))
        self.is_wild = chance.random() < 0.5  # or its slots can be split
        self.counters = []

    def fresh(self):
        self.count += 1
        return f"v{self.count}"

    def value(self, text):
        name = self.fresh()
        print(f"  %{name} = {text}")
        return f"%{name}"

    def start(self, block):
        print(f"{block}:")
        self.block = block

    def state(self):
        return self.value("load i64, ptr %state")

    def mix(self, value):
        scaled = self.value(f"mul i64 {self.state()}, 6364136223846793005")
        print(f"  store i64 {self.value(f'add i64 {scaled}, {value}')}, ptr %state")

    def condition(self):
        shifted = self.value(f"lshr i64 {self.state()}, {self.chance.randrange(64)}")
        return self.value(f"trunc i64 {shifted} to i1")

    def address(self, size, base=None):
        base = base or self.chance.choice(self.objects)
        step = size if self.chance.random() < 0.9 else 1
        room = SIZE - size
        if self.is_wild and self.counters and 4 * size <= SIZE and self.chance.random() < 0.4:
            index = self.value(f"add nsw i32 {self.counters[-1]}, {self.chance.randrange(2)}")
            return self.value(f"getelementptr [{size} x i8], ptr {base}, i32 {index}")
        offset = self.chance.randrange(0, min(room, 16) + 1, step)
        if base[0] == "@" and self.chance.random() < 0.5:
            return f"getelementptr (i8, ptr {base}, i64 {offset})"
        return self.value(f"getelementptr i8, ptr {base}, i64 {offset}")

    def make(self, kind):
        if kind in FIELDS:
            whole = "poison"
            for i, field in enumerate(FIELDS[kind]):
                whole = self.value(f"insertvalue {kind} {whole}, {field} {self.make(field)}, {i}")
            return whole
        bits = f"i{8 * SIZES[kind]}"
        value = self.state() if self.chance.random() < 0.7 else self.chance.getrandbits(63)
        if bits == "i128":
            value = self.value(f"mul i128 {self.value(f'zext i64 {value} to i128')}, {3**70}")
        elif bits != "i64":
            value = self.value(f"trunc i64 {value} to {bits}")
        cast = "inttoptr" if kind == "ptr" else "bitcast"
        return value if kind == bits else self.value(f"{cast} {bits} {value} to {kind}")

    def observe(self, kind, value):
        if kind in FIELDS:
            for i, field in enumerate(FIELDS[kind]):
                self.observe(field, self.value(f"extractvalue {kind} {value}, {i}"))
            return
        bits = f"i{8 * SIZES[kind]}"
        if kind != bits:
            cast = "ptrtoint" if kind == "ptr" else "bitcast"
            value = self.value(f"{cast} {kind} {value} to {bits}")
        if bits == "i128":
            self.mix(self.value(f"trunc i128 {self.value(f'lshr i128 {value}, 64')} to i64"))
        cast = "trunc" if bits == "i128" else "zext"
        self.mix(value if bits == "i64" else self.value(f"{cast} {bits} {value} to i64"))

    def load(self):
        kind = self.chance.choice(self.types)
        address = self.address(SIZES[kind], self.chance.choice(["@fixed", "@own", *[None] * 8]))
        self.observe(kind, self.value(f"load {kind}, ptr {address}, align 1"))

    def store(self):
        kind = self.chance.choice(self.types)
        address = self.address(SIZES[kind], "@own" if self.chance.random() < 0.1 else None)
        print(f"  store {kind} {self.make(kind)}, ptr {address}, align 1")

    def move(self):
        kind = self.chance.choice(self.types)
        source = self.address(SIZES[kind])
        value = self.value(f"load {kind}, ptr {source}, align 1")
        self.observe(kind, value)
        target = self.chance.choice([source, self.address(SIZES[kind])])
        stored = self.chance.choice([value, self.make(kind)])
        print(f"  store {kind} {stored}, ptr {target}, align 1")

    def transfer(self):
        size = self.chance.choice([3, 4, 8, 8, 16, 16, SIZE])
        target = self.address(size)
        if self.chance.random() < 0.3:
            byte = self.chance.choice([0, 7, -1])
            print(f"  call void @llvm.memset.p0.i64(ptr {target}, i8 {byte}, i64 {size}, i1 0)")
        else:
            self.copy("memmove", target, self.address(size), size)

    def copy(self, name, target, source, size):
        print(f"  call void @llvm.{name}.p0.p0.i64(ptr {target}, ptr {source}, i64 {size}, i1 0)")

    def call(self):
        choice = self.chance.randrange(6)
        if choice == 0:
            self.mix(self.value(f"call i64 @peek(ptr {self.address(8)})"))
        elif choice == 1:
            print(f"  call void @poke(ptr {self.address(8)}, i64 {self.state()})")
        elif choice == 2:
            print(f"  store ptr {self.address(8)}, ptr @held")
        elif choice == 3:
            print(f"  call void @poke_own(i64 {self.state()})")
        elif choice == 4:
            one, other = self.chance.choices(self.objects, k=2)
            self.objects.append(self.value(f"select i1 {self.condition()}, ptr {one}, ptr {other}"))
        else:
            print(f"  call void @poke_held(i64 {self.state()})")

    def branch(self, depth):
        yes, no, join = self.fresh(), self.fresh(), self.fresh()
        print(f"  br i1 {self.condition()}, label %{yes}, label %{no}")
        incoming = []
        for arm in (yes, no):
            self.start(arm)
            self.statements(self.chance.randrange(3), depth + 1)
            incoming.append(f"[ {self.chance.choice(self.objects)}, %{self.block} ]")
            print(f"  br label %{join}")
        self.start(join)
        if self.is_wild:
            self.objects.append(self.value(f"phi ptr {', '.join(incoming)}"))

    def loop(self, depth):
        header, latch, done, following = (self.fresh() for _ in range(4))
        before, one, other = self.block, *self.chance.choices(self.objects, k=2)
        print(f"  br label %{header}")
        self.start(header)
        self.counters.append(self.value(f"phi i32 [ 0, %{before} ], [ %{following}, %{latch} ]"))
        if self.is_wild:
            self.objects.append(self.value(f"phi ptr [ {one}, %{before} ], [ {other}, %{latch} ]"))
        self.statements(self.chance.randint(1, 4), depth + 1)
        if self.is_wild:
            self.objects.pop()
        print(f"  br label %{latch}")
        self.start(latch)
        print(f"  %{following} = add nsw i32 {self.counters.pop()}, 1")
        more = self.value(f"icmp slt i32 %{following}, %rounds")
        print(f"  br i1 {more}, label %{header}, label %{done}")
        self.start(done)

    def statements(self, count, depth):
        simple = [self.load, self.load, self.store, self.store, self.move, self.transfer]
        visible = len(self.objects)
        for _ in range(count):
            if depth < 3 and self.chance.random() < 0.25:
                self.chance.choice([self.branch, self.loop])(depth)
            else:
                self.chance.choice(simple + [self.call] * self.is_wild)()
        del self.objects[visible:]

    def write(self):
        parameters = "ptr %p, ptr %q, i64 %x, i32 %rounds"
        print(f"define internal i64 @f{self.index}({parameters}) noinline {{")
        print("entry:\n  %state = alloca i64\n  store i64 %x, ptr %state")
        for slot in self.slots:
            kind = self.chance.choice([f"[{SIZE} x i8]", "{ ptr, [2 x double], ptr }"])
            print(f"  {slot} = alloca {kind}")
            self.copy("memcpy", slot, self.chance.choice(["@fixed", "%p"]), SIZE)
        print(f"  %heap = call ptr @calloc(i64 1, i64 {SIZE})")
        self.statements(self.chance.randint(4, 16), 0)
        print("  call void @free(ptr %heap)")
        print(f"  store ptr @two, ptr @held\n  ret i64 {self.state()}\n}}")


def write_main(chance, count):
    main = Function(chance, "main")
    print("define i32 @main() {\n  %state = alloca i64\n  store i64 1, ptr %state")
    for slot in ("%a", "%b"):
        print(f"  {slot} = alloca [{SIZE} x i8]")
        main.copy("memcpy", slot, "@fixed", SIZE)
    objects = ["%a", "%b", "@one", "@two"]
    for index in range(count):
        for rounds in (1, 3):
            p, q = chance.choices(objects, k=2)
            arguments = f"ptr {p}, ptr {q}, i64 {main.state()}, i32 {rounds}"
            main.mix(main.value(f"call i64 @f{index}({arguments})"))
        for name in objects:
            main.mix(main.value(f"call i64 @peek(ptr {main.address(8, name)})"))
        main.value(f"call i32 (ptr, ...) @printf(ptr @format, i64 {main.state()})")
    print("  ret i32 0\n}")


def write_program(seed, count=50):
    chance = random.Random(seed)
    print(PRELUDE)
    for index in range(count):
        Function(chance, index).write()
    write_main(chance, count)


if __name__ == "__main__":
    write_program(*map(int, sys.argv[1:]))
