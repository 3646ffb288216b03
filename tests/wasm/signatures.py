"""Has objects of Sluice's and of clang's call each other, on random C signatures.

    signatures.py SEED COUNT

The caller passes known values, directly or through a pointer. The callee checks each, and returns
another. Each side is compiled by either compiler in turn.
"""

import pathlib
import random
import sys
import tempfile

import toolchain

PROMOTED = ["int", "unsigned", "long long", "double", "long double", "__int128", "char *"]
SCALARS = PROMOTED + ["_Bool", "signed char", "unsigned char", "short", "unsigned short", "float"]
SCALARS += ["_BitInt(7)", "unsigned _BitInt(19)", "_BitInt(40)", "_BitInt(100)"]
PRELUDE = """
#include <stdarg.h>
int printf(const char *, ...);
#define CHECK(test) ((test) ? 0 : printf("%s: %s\\n", __func__, #test))
"""


class Generator:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.header, self.callees, self.callers = [PRELUDE], [], []
        self.leaves = {name: [("", name)] for name in SCALARS}  # each type's paths to its scalars

    def define(self, text, leaves):
        name = f"T{len(self.leaves)}"
        self.header.append(f"typedef {text.replace('NAME', name)};")
        self.leaves[name] = leaves
        return name

    def type(self, depth=2):
        kind = self.chance.choice(
            ["scalar"] * 5 + ["struct", "struct", "union", "vector"] * bool(depth)
        )
        if kind == "scalar":
            return self.chance.choice(SCALARS)
        if kind == "vector":
            lane = self.chance.choice(
                ["signed char", "short", "int", "long long", "float", "double"]
            )
            count = self.chance.choice([1, 2, 4])
            text = f"{lane} NAME __attribute__((vector_size({count} * sizeof({lane}))))"
            return self.define(text, [(f"[{i}]", lane) for i in range(count)])
        fields, leaves = [], []
        for index in range(self.chance.choice([0, 1, 1, 2, 3, 5])):
            field, length = self.type(depth - 1), self.chance.choice([0, 0, 0, 1, 3])
            fields.append(f"{field} f{index}{f'[{length}]' if length else ''};")
            places = [f".f{index}[{i}]" for i in range(length)] or [f".f{index}"]
            if kind == "struct" or not index:
                leaves += [
                    (place + path, leaf) for place in places for path, leaf in self.leaves[field]
                ]
        attribute = self.chance.choice(
            ["", "", "", "__attribute__((packed))", "__attribute__((aligned(32)))"]
        )
        return self.define(f"{kind} {attribute} {{ {' '.join(fields)} }} NAME", leaves)

    def value(self, name, kind):
        """Statements that give the variable a value, and statements that check it."""
        sets, checks = [], []
        for path, leaf in self.leaves[kind]:
            number = f"{self.chance.getrandbits(63) - 2**62}LL"
            number = f"(long){number}" if leaf == "char *" else f"{number} * (__int128)99999"
            number = f"({leaf})({number})"
            sets.append(f"{name}{path} = {number};")
            checks.append(f"CHECK({name}{path} == {number});")
        return " ".join(sets), " ".join(checks)

    def suits_va_arg(self, kind):
        """Clang 19 passes a vector, a lone __int128 or an aligned empty struct in one place, and
        looks for it in another."""
        if not self.leaves[kind]:
            return False
        paths, leaves = zip(*self.leaves[kind])
        is_promoted = kind in PROMOTED or kind not in SCALARS
        return is_promoted and "[" not in "".join(paths) and leaves != ("__int128",)

    def add_function(self, name):
        fixed = [self.type() for _ in range(self.chance.randrange(6))] + ["int"]
        extra = [self.type() for _ in range(self.chance.choice([0, 0, 2, 5]))]
        extra = list(filter(self.suits_va_arg, extra))
        result = self.type()
        parameters = ", ".join(
            [f"{kind} a{i}" for i, kind in enumerate(fixed)] + ["..."] * bool(extra)
        )
        signature = f"{result} {name}({parameters})"
        callee = [f"va_list list; va_start(list, a{len(fixed) - 1});"] * bool(extra)
        caller, afterwards = [], []
        for i, kind in enumerate(fixed + extra):
            sets, checks = self.value(f"a{i}", kind)
            if i >= len(fixed):
                callee.append(f"{kind} a{i} = va_arg(list, {kind});")
            callee += [
                checks,
                self.value(f"(*({kind} volatile *)&a{i})", kind)[0],
            ]  # only its own copy
            caller.append(f"{kind} a{i}; {sets}")
            afterwards.append(checks)
        sets, checks = self.value("r", result)
        target = self.chance.choice([name, f"((__typeof__({name}) *volatile){{{name}}})"])
        arguments = ", ".join(f"a{i}" for i in range(len(fixed + extra)))
        self.header.append(f"{signature};")
        self.callees += [f"{signature} {{", *callee, f"{result} r; {sets} return r; }}"]
        self.callers += [
            f"void call_{name}(void) {{",
            *caller,
            f"{result} r = {target}({arguments});",
            checks,
            *afterwards,
            "}",
        ]


def main(seed, count):
    generator, node = Generator(seed), toolchain.Node()
    for i in range(count):
        generator.add_function(f"f{i}")
    calls = " ".join(f"call_f{i}();" for i in range(count))
    sides = {
        "callees": generator.callees,
        "callers": [*generator.callers, f"int main(void) {{ {calls} }}"],
    }
    clang = ["clang-19", toolchain.TARGET, "-w"]
    with tempfile.TemporaryDirectory() as folder:
        path = pathlib.Path(folder).joinpath
        for side, lines in sides.items():
            path(f"{side}.c").write_text("\n".join(generator.header + lines))
            toolchain.call(
                *clang,
                "-O2",
                "-Xclang",
                "-disable-llvm-passes",
                "-S",
                "-emit-llvm",
                path(f"{side}.c"),
                "-o",
                path(f"{side}.ll"),
            )
            # At -O0, LLVM 19 passes an i40 as an i32 through a pointer.
            toolchain.call(
                *clang,
                "-O1",
                "-Xclang",
                "-disable-llvm-passes",
                "-c",
                path(f"{side}.ll"),
                "-o",
                path(f"{side}.o"),
            )
        for ours, theirs in [("callees", "callers"), ("callers", "callees")]:
            for options in [[], ["-O2"]]:
                made = toolchain.by_sluice(path(f"{ours}.ll"), path("ours.o"), *options)
                ending, output = node.run(
                    toolchain.link(
                        [made, path(f"{theirs}.o")], path("a.wasm"), libraries=["--fatal-warnings"]
                    )
                )
                if output or ending != "0":
                    sys.exit(f"with our {ours} {options}: {ending}\n{output[:2000]}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
