#!/usr/bin/env python3
"""Prints a C++ program of functions with random gotos, switches and exceptions.

usage: random_gotos.py SEED FUNCTIONS
"""

import random
import sys

PRELUDE = """
extern "C" int printf(const char *, ...);
__attribute__((noinline)) static unsigned risky(unsigned x) { if (x % 5 == 0) throw x; return x / 3; }
"""


def block(rng, number, count):
    def variable():
        return rng.choice("abcw")

    def jump():
        return f"goto b{rng.randrange(count + 1)};"

    work = rng.choice([
        f"{variable()} = {variable()} * 3 + {variable()} + {number};",
        f"{{ auto t = a; a = b; b = t; }} d = d / 2 + {variable()} % 9;",
        f"try {{ {variable()} += risky({variable()}); }} catch (unsigned e) {{ c += e; }}",
    ])
    ending = rng.choice([
        f"if ({variable()} & {1 << rng.randrange(3)}) {jump()}",
        f"if ({variable()} & 1) {jump()}",
        f"switch ({variable()} % 5) {{ case 0: case 3: {jump()} case 1: {jump()} }}",
    ])
    return f"b{number}: {work} if (--fuel > 0) {{ {ending} }}"


def main():
    rng = random.Random(int(sys.argv[1]))
    functions = range(int(sys.argv[2]))
    print(PRELUDE)
    for function in functions:
        count = rng.randint(2, 5)
        print(f"void f{function}(unsigned a) {{")
        print("unsigned b = 1, c = a * a; unsigned long w = 7; double d = 0; int fuel = 40;")
        print("\n".join(block(rng, number, count) for number in range(count)))
        print(f'b{count}: printf("%u %u %u %lu %g\\n", a, b, c, w, d); }}')
    calls = " ".join(f"f{function}(i);" for function in functions)
    print(f"int main() {{ for (unsigned i = 0; i < 12; i++) {{ {calls} }} }}")


main()
