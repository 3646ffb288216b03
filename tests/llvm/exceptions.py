"""Random C++ programs that throw, catch, rethrow and clean up, across calls that can be inlined.

Each function calls only earlier ones, and every step leaves a mark in a number that is printed.
All behaviour is defined, and nothing leaves a noexcept function or a destructor by an exception.
"""

import random

PRELUDE = r"""
extern "C" int printf(const char *, ...);
typedef unsigned U;
static U trail, total, cells[8];
static int live;
static void mark(U n) { trail = trail * 31 + n; }
struct Counted {
  U id;
  Counted(U n) : id(n) { live++; }
  Counted(const Counted &other) : id(other.id) { live++; }
  ~Counted() { live--; }
};
struct Base : Counted { using Counted::Counted; virtual U code() const { return id; } };
struct Derived : Base { using Base::Base; U code() const override { return id * 3; } };
struct Guard { U &seen; ~Guard() { mark(seen); seen += 7; } };
struct Fragile { Counted part; Fragile(U n) : part(n) { if (n % 5 == 0) throw Derived(n); } };
struct Owner { Fragile *held; ~Owner() { mark(held->part.id); delete held; } };
struct Record { U field[6]; };
template <class F> struct Finally { F run; ~Finally() { try { run(); } catch (...) { mark(9); } } };
template <class F> Finally(F) -> Finally<F>;
static U through(U (*f)(U, U &, Record), U a, U &out, Record r) { return f(a, out, r); }
"""

FUNCTIONS = [
    "static",
    "static",
    "inline",
    "",
    "static inline __attribute__((always_inline))",
    "static __attribute__((noinline))",
]
THROWN = ["U({})", "long({})", "Base({})", "Derived({})"]
# In the order in which they may follow a try block, each with what it tells of the exception.
HANDLERS = [
    ("U e", "e"),
    ("long &e", "U(e++)"),
    ("Derived e", "e.id"),
    ("const Base &e", "e.code()"),
    ("...", "5"),
]
PLACES = ["a", "b", "out", "total", "r.field[1]", "r.field[a % 6]", "cells[b % 8]"]


class Body:
    """Makes the statements of a function that may call those numbered below `number`."""

    def __init__(self, chance, number):
        self.chance, self.number = chance, number
        self.calls_left = 3

    def value(self):
        pick = self.chance.choice
        return f"({pick(PLACES)} {pick('+*^-')} {pick([*PLACES, '3u', '10u'])})"

    def test(self):
        return f"{self.value()} % {self.chance.randrange(2, 6)} == 0"

    def call(self):
        if not self.number or not self.calls_left:
            return f"b += Fragile({self.value()}).part.id;"
        self.calls_left -= 1
        callee = f"f{self.chance.randrange(max(self.number - 4, 0), self.number)}"
        start = self.chance.choice([f"{callee}(", f"{callee}(", f"through({callee}, "])
        first = self.chance.choice([self.value(), "4u"])
        return f"{{ U got = {start}{first}, {self.chance.choice(PLACES)}, r); b += got; }}"

    def attempt(self, depth, jumps):
        text = f"try {self.block(depth, jumps)}"
        for index in sorted(self.chance.sample(range(len(HANDLERS)), self.chance.randint(1, 3))):
            caught, told = HANDLERS[index]
            text += f" catch ({caught}) {{ a += {told}; {self.block(depth, [*jumps, 'throw'])} }}"
        return text

    def statement(self, depth, jumps):
        pick = self.chance.choice
        simple = [
            self.call,
            self.call,
            lambda: f"{{ U next = {self.value()}; {pick(PLACES)} = next; }}",
            lambda: f"mark({self.value()});",
            lambda: f"if ({self.test()}) throw {pick(THROWN).format(self.value())};",
            lambda: f"if ({self.test()}) {pick(jumps)};",
        ]
        nested = [
            lambda: self.attempt(depth - 1, jumps),
            lambda: self.attempt(depth - 1, jumps),
            lambda: f"if ({self.test()}) {self.block(depth - 1, jumps)}",
            lambda: f"for (U i = {pick(['2', 'a % 4'])}; i--;) "
            + self.block(depth - 1, [*jumps, "break", "continue"]),
            lambda: f"{{ Guard guard{{{pick(PLACES)}}}; {self.block(depth - 1, jumps)} }}",
            lambda: f"{{ Owner owner{{new Fragile({self.value()})}}; "
            f"{self.block(depth - 1, jumps)} }}",
            lambda: f"{{ Finally last{{[&] {self.block(0, ['return'])}}}; "
            f"{self.block(depth - 1, jumps)} }}",
        ]
        return pick(simple + (nested if depth else []))()

    def block(self, depth, jumps):
        """`jumps` are the statements that may leave it."""
        count = self.chance.randint(1, 3)
        return "{ " + " ".join(self.statement(depth, jumps) for _ in range(count)) + " }"


def function(chance, number):
    body, promise = Body(chance, number).block(chance.randrange(3), ["return a"]), ""
    if chance.randrange(3) == 0:
        body, promise = f"try {body} catch (...) {{ mark(b); }}", chance.choice(["noexcept", ""])
    head = f"{chance.choice(FUNCTIONS)} U f{number}(U a, U &out, Record r) {promise}"
    return f"{head} {{\n  U b = {number};\n  {body}\n  return a ^ b;\n}}"


def program(seed):
    chance = random.Random(seed)
    count = chance.randint(4, 9)
    attempts = "\n    ".join(
        f"try {{ mark(f{number}(i + one, out, r)); }} catch (U e) {{ mark(e); }} "
        "catch (Base &e) { mark(e.code()); } catch (...) { mark(1); }"
        for number in range(count - 3, count)
    )
    main = f"""int main(int one, char **) {{
  for (U i = 0, out = 1; i < 60; i++) {{
    Record r = {{{{i, out, 2, 3, total, 5}}}};
    {attempts}
    printf("%u %u %u %u %u %d\\n", trail, total, out, cells[i % 8], r.field[1], live);
  }}
}}"""
    return "\n".join([PRELUDE, *(function(chance, number) for number in range(count)), main])
