#!/usr/bin/env python3
"""Writes a C program of counted loops that prints checksums.

    random_loops.py SEED [FUNCTIONS]

The loops differ in the type, step and test of their variable, and run up to and across the ends
of its range. Each call is simulated here first, so that it ends and nothing in it is undefined.
"""

import random
import sys
from operator import ge, gt, le, lt, ne

TYPES = {
    "signed char": (8, True), "unsigned char": (8, False), "short": (16, True),
    "unsigned short": (16, False), "int": (32, True), "unsigned": (32, False),
    "long long": (64, True), "unsigned long long": (64, False),
}  # fmt: skip
TESTS = {"<": lt, "<=": le, ">": gt, ">=": ge, "!=": ne}
REACH = 300  # the most iterations of a loop, and the largest value of a variable that indexes

PRELUDE = """int printf(const char *, ...);
void *memset(void *, int, unsigned long), *memcpy(void *, const void *, unsigned long);
typedef unsigned long long word;
typedef struct { int x; short y, z; } Point;
static word one[4096], two[4096];
static Point points[2048];
static word check(word h) {
  for (int i = 0; i < 4096; i += 1) h = h * 31 + (one[i] ^ two[i] * 7);
  for (int i = 0; i < 2048; i += 1) h = h * 31 + points[i].x + points[i].y * 3 + points[i].z;
  return h;
}
static void scramble(word h) {
  for (int i = 0; i < 4096; i += 1) one[i] = h = h * 5 + 1, two[i] = h >> 7;
  memcpy(points, two, sizeof points);
}
"""

# In these, I is the loop's variable, and S its start.
COMPUTING = [
    "sum += I;", "sum -= (word)I * 3 + k;", "small += I;", "count++;", "count += k;",
    "last = (word)I * I;", "sum += (word)I * (I + k);",
    "h += (unsigned)I + k == 7;", "h ^= ((unsigned)h | k) | 8;",
    "h = h * 33 + (word)I;", "h ^= (long long)I >> 3;",
    "h += previous; previous = k;", "if (I == S) h += 5; else h *= 3;", "if (I > S) h += 7;",
    "if (k & 1) h += I; else h ^= 9;", "if (k > 2 && h % 3) h += 11;", "if (k == 3) break;",
    "h += (I < S) | (I < 3);",
    "if (h % 61 == 1) break;", "if (h & 4) h++; else h += I;",
    "for (int j = 0; j < 3; j++) h = h * 7 + j;", "for (unsigned j = 0; j < k; j++) count += j;",
]  # fmt: skip
INDEXING = [
    "a[I] = 0;", "a[I] = -1;", "a[I] = k;", "b[I] = a[I];", "a[I] = a[I + 1];", "a[I + 1] = a[I];",
    "a[2 * I] = 0, a[2 * I + 1] = 0;", "a[300 - I] = 0;", "h += a[I];", "a[I] += b[I + 3];",
    "a[I + 1] += a[I] + a[I + 2];", "b[I] = a[I] + a[I + 1];", "a[I] ^= a[I + 1] * 3;",
    "b[I] = a[300 - I];", "q[I].x = 0, q[I].y = 0, q[I].z = 0;", "q[I].x = 0, q[I].y = 0;",
    "memset(q + I, k, sizeof *q);", "memcpy(q + I, two + 400 + I, sizeof *q);", "*out++ = 0;",
    "*--out = a[I];", "((char *)one + 999)[I] = ((char *)points + 999)[I];",
    "for (int j = 0; j < 4; j++) a[I * 4 + j] = 0;",
    "for (int j = I; j < 5 && j > -9; j++) h += b[j];",
    "for (int j = 0; j < (int)k; j++) h += a[I * 2 + j];",
]  # fmt: skip
PRAGMAS = ["unroll", "unroll 2", "unroll 3", "unroll 8", "nounroll"]


class Loop:
    def __init__(self, chance):
        self.chance = chance
        self.is_pointer = chance.random() < 0.15
        self.indexes = self.is_pointer or chance.random() < 0.5
        self.type = "int" if self.is_pointer else chance.choice([*TYPES, "int", "unsigned"])
        self.bits, self.is_signed = TYPES[self.type]
        self.least = -(self.is_signed << self.bits - 1)
        self.step = chance.choice([1, 1, 1, 1, 1, 2, 3, 4, 7]) * chance.choice([1, 1, -1])
        towards = ["<", "<", "<="] if self.step > 0 else [">", ">", ">="]
        self.test = chance.choice([*towards, "!="] * 4 + list(TESTS))
        self.shape = chance.choice(["for", "for", "do", "post"])
        self.lead = chance.choice([0, 0, 0, 1, 2]) if self.bits >= 32 else 0
        self.start = self.bound = self.distance = None
        start, bound = self.pick_range()
        fixed = chance.choice(["", "", "start", "start", "bound", "start bound", "distance"])
        self.start = start if "start" in fixed else None
        self.bound = bound if "bound" in fixed else None
        self.distance = bound - start if fixed == "distance" and abs(bound - start) < 99 else None

    def wrap(self, value):
        return (value - self.least) % (1 << self.bits) + self.least

    def add(self, value, amount):
        """As C does in this type; None where that is undefined."""
        if value is None:
            return None
        result = self.wrap(value + amount)
        overflows = self.is_signed and self.bits >= 32 and result != value + amount
        return None if overflows or (self.indexes and abs(result) > REACH) else result

    def pick_range(self):
        ends = [0] if self.indexes else [0, self.least, 1 << self.bits - 1]
        distance = self.step * self.chance.choice([0, 1, 2, 3, 4, 7, 8, 9, 16, 17, 33, 70, 255])
        distance += self.chance.choice([0, 0, 0, 1, -1, -5])
        start = self.chance.choice(ends) + self.chance.choice([0, 0, 1, -1, -2, 5])
        start -= self.chance.choice([0, 0, distance, distance // 2])
        start = self.wrap(start) if self.start is None else self.start
        distance = distance if self.distance is None else self.distance
        return start, self.wrap(start + distance) if self.bound is None else self.bound

    def ends(self, start, bound):
        if self.distance is not None and self.add(start, self.distance) != bound:
            return False
        value = self.add(start, self.step if self.shape == "do" else 0)
        if self.add(start, 0) is None or self.add(bound, 0) is None:
            return False
        for _ in range(REACH):
            tested, following = self.add(value, self.lead), self.add(value, self.step)
            if tested is None or (following is None and self.shape == "post"):
                return False
            if not TESTS[self.test](tested, bound):
                return True
            value = following
        return False

    def literal(self, value):
        return f"({self.type}){value % (1 << 64)}ULL"

    def source(self, body):
        start = "start" if self.start is None else self.literal(self.start)
        bound = "bound" if self.bound is None else self.literal(self.bound)
        kind, base, index = self.type, "", "i"
        if self.is_pointer:
            kind, base, index = "Element *", "a + ", "(i - a)"
        bound = f"({kind})(first + {self.distance})" if self.distance else f"{base}{bound}"
        body = " ".join(body).replace("a[I]", "*i") if self.is_pointer else " ".join(body)
        body = body.replace("I", index).replace("S", "(first - a)" if self.is_pointer else "first")
        step = f"i += {self.step}" if self.step > 0 else f"i -= {-self.step}"
        test = f"{self.test} {bound}"
        pragma = f"#pragma {self.chance.choice(PRAGMAS)}\n" if self.chance.random() < 0.1 else ""
        loop = {
            "for": f"for (; i + {self.lead} {test}; {step}) {{ {body} }}",
            "do": f"do {{ {body} {step}; }} while (i + {self.lead} {test});",
            "post": f"while (old = i, {step}, old + {self.lead} {test}) {{ {body} }}",
        }[self.shape].replace(" + 0 ", " ")
        result = self.chance.choice(["", f"h += (word){index};"])
        names = f"typedef {kind} T;\n  T first = {base}{start}, i = first, old;"
        return f"  {names}\n{pragma}  {loop}\n  {result}"


def write_function(chance, name):
    """Returns its calls."""
    loop = Loop(chance)
    body = chance.choices(INDEXING if loop.indexes else COMPUTING, k=chance.choice([1, 1, 2]))
    body += chance.choices(COMPUTING, k=chance.choice([0, 0, 1]))
    element = chance.choice(["unsigned char", "unsigned short", "unsigned", "word"])
    apart = chance.random() < 0.5
    print(f"#define Element {element}")
    print(f"__attribute__((noinline)) word {name}({loop.type} start, {loop.type} bound,")
    print(f"    unsigned k, Element *a, Element *{'restrict ' * apart}b) {{")
    print("  word h = k, sum = 1, last = 2, count = 3, previous = 4;\n  unsigned char small = 5;")
    print("  Point *q = points + 1024;\n  Element *out = b + 700;")
    print(loop.source(body))
    print("  return h + sum * 3 + last * 5 + count * 7 + small + (out - b);\n}\n#undef Element")
    ranges = {loop.pick_range() for _ in range(12)}
    return [
        f"{name}({loop.literal(start)}, {loop.literal(bound)}, {chance.randrange(6)}, "
        f"(void *)(one + 2048), (void *)({'two + 2048' if apart else 'one + 2049'}))"
        for start, bound in sorted(ranges)
        if loop.ends(start, bound)
    ]


def write_program(seed, count=60):
    chance = random.Random(seed)
    print(PRELUDE)
    calls = [write_function(chance, f"f{index}") for index in range(count)]
    print("int main(void) {")
    for index, each in enumerate(calls):
        print(f"  scramble({index});")
        for call in each:
            print(f'  printf("f{index} %llx\\n", check({call}));')
    print("}")


if __name__ == "__main__":
    write_program(*map(int, sys.argv[1:]))
