#!/usr/bin/env python3
"""short_loops.py N: checks that no level adds over 10% to runs in which bets on loops do not pay.

Each program enters a tightly written loop many times. `main` takes the number of its iterations,
and a flag that turns on an arm inside it. Every Nth program is tried.
"""

import functools
import itertools
import subprocess
import sys

CHAIN = " ".join(["t: int = mul a b;", *["t: int = mul t t; t: int = add t a;"] * 6])
CONSTANTS = " ".join(f"k: int = const {k}; s: int = mul s k;" for k in range(101, 113))
ADDRESS = "t: int = mul i z; t: int = add t z; t: int = add t i; q: ptr<int> = ptradd p t;"
BODIES = {
    "tiny": "s: int = mul s i;",
    "invariant": f"{CHAIN} s: int = add s t;",
    "constants": CONSTANTS,
    "address": f"{ADDRESS} t: int = load q; s: int = add s t;",
    "polynomial": "t: int = mul i a; t: int = add t b; t: int = mul t b; t: int = add t a;"
    " t: int = mul t a; s: int = mul s t;",
    "sum": "t: int = add i a; t: int = add t s; t: int = add t b; s: int = mul t t;",
    "cell": "t: int = load p; t: int = mul t i; store p t;",
    "division": "t: int = div a b; s: int = mul s t;",
    "swap": "t: int = id a; a: int = add a b; b: int = id t; s: int = add s a;",
}
ARMS = {
    "always": "{}",
    "flag": "br on .arm .next; .arm: {} .next:",
    "late": "c: bool = gt i m; br c .arm .next; .arm: {} .next:",
    "nested": "c: bool = gt i m; br c .test .next; .test: br on .arm .next; .arm: {} .next:",
}
STEP = "i: int = add i one;"
LOOPS = {
    "while": f".loop: c: bool = lt i e; br c .body .end; .body: {{}} {STEP} jmp .loop; .end:",
    "do": f".loop: {{}} {STEP} c: bool = lt i e; br c .loop .end; .end:",
    "guarded": f"c: bool = lt i e; br c .loop .end; .loop: {{}} {STEP} c: bool = lt i e;"
    " br c .loop .end; .end:",
}
RUNS = [(0, "false"), (1, "false"), (1, "true"), (2, "true"), (4, "false"), (9, "true")]
# m and z are always 4 and 0, which the optimiser cannot know.
MAIN = """
@main(n: int, on: bool, m: int, z: int, b: int) {{
  one: int = const 1; rows: int = const 200; j: int = const 0; s: int = const 1; a: int = id b;
  size: int = add n b; p: ptr<int> = alloc size; i: int = const 0;
.fill:
  q: ptr<int> = ptradd p i; store q b; i: int = add i one; c: bool = lt i size; br c .fill .row;
.row:
  {}
  j: int = add j one; c: bool = lt j rows; br c .row .done;
.done:
  t: int = load p; print s t; free p;
}}"""
PARAMETERS = "e: int, on: bool, m: int, z: int, a: int, b: int, s: int, p: ptr<int>"


def inner(loop):
    """The loop stands in another, and its operands change from one entry to the next."""
    return MAIN.format(f"i: int = mul j z; e: int = add i n; a: int = add a j; {loop}")


def called(loop):
    function = f"@f({PARAMETERS}): int {{ one: int = const 1; i: int = const 0; {loop} ret s; }}"
    return function + MAIN.format("s: int = call @f n on m z j b s p;")


def program(place, loop, arm, body):
    return place(LOOPS[loop].format(ARMS[arm].format(BODIES[body])))


@functools.cache
def executed(text, n, on):
    argv = ["sluice", "run", "-p", "-", str(n), on, "4", "0", "3"]
    done = subprocess.run(argv, input=text, capture_output=True, text=True, check=True)
    return done.stdout, int(done.stderr.split()[-1])


def worst_ratio(text, level):
    argv = ["sluice", "opt", level]
    optimised = subprocess.run(argv, input=text, capture_output=True, text=True, check=True).stdout
    ratios = []
    for run in RUNS:
        (wanted, before), (printed, after) = executed(text, *run), executed(optimised, *run)
        assert printed == wanted, text
        ratios.append((after / before, *run))
    return max(ratios)


def main():
    choices = list(itertools.product([inner, called], LOOPS, ARMS, BODIES))
    failures = 0
    for choice in choices[:: int(sys.argv[1])]:
        for level in ["-O1", "-O2"]:
            ratio, n, on = worst_ratio(program(*choice), level)
            if ratio > 1.1:
                print(f"{choice[0].__name__} {choice[1:]} {level}: {ratio:.2f} times with {n} {on}")
                failures += 1
    return failures > 0


if __name__ == "__main__":
    sys.exit(main())
