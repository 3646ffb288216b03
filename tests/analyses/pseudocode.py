#!/usr/bin/env python3
"""Usage: pseudocode.py FUNCTIONS

The text of `sluice analyze structure` means what the function does. Random C functions are made of
calls that log themselves; the text for each is turned back into C, and both must log the same.
"""

import os
import random
import re
import subprocess
import sys
import tempfile

SLUICE = os.environ.get("SLUICE", "sluice")
DRIVER = """
#include <setjmp.h>
#include <stdio.h>
static unsigned state, steps; static jmp_buf stop;
void s(int id) { printf("%d ", id); if (++steps > 60) longjmp(stop, 1); }
int c(int id) { s(id); state = state * 1103515245 + 12345; return state >> 16 & 3; }
static void try(void (*f)(void)) {
  for (volatile int i = 0; i < 30; i++) { state = i; steps = 0; if (!setjmp(stop)) f(); puts(""); }
}
"""


class Writer:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.calls = 0
        self.labels = ["a", "b"] if seed % 3 == 0 else []

    def call(self, name):
        self.calls += 1
        return f"{name}({self.calls})"

    def condition(self, depth=2):
        if not depth or self.rng.random() < 0.5:
            return self.call("c") + self.rng.choice(["", " > 1", " == 2"])
        pair = self.rng.choice([" && ", " || "]).join(self.condition(depth - 1) for _ in "ab")
        return f"({pair})"

    def statement(self, depth, jumps):
        def body(*more):
            return self.block(depth - 1, [*jumps, *more])

        kind = self.rng.randrange(9) if depth else 0
        if kind == 1:
            return f"if ({self.condition()}) {body()}"
        if kind == 2:
            return f"if ({self.condition()}) {body()} else {self.statement(depth - 1, jumps)}"
        if kind == 3:
            return f"while ({self.condition()}) {body('break', 'continue')}"
        if kind == 4:
            return f"do {body('break', 'continue')} while ({self.condition()});"
        if kind == 5:
            return f"for (; {self.condition()}; {self.call('s')}) {body('break', 'continue')}"
        if kind == 6:
            cases = self.rng.sample(["case 0", "case 1", "case 2", "default"], 3)
            ends = ["", "{} break;", "{}", "break;"]
            arms = " ".join(f"{c}: {self.rng.choice(ends).format(body('break'))}" for c in cases)
            return f"switch ({self.call('c')}) {{ {arms} ; }}"
        if kind == 7:
            return f"if ({self.condition()}) {self.rng.choice(jumps)};"
        return self.call("s") + ";"

    def block(self, depth, jumps):
        count = self.rng.randint(1, 2)
        return "{ " + " ".join(self.statement(depth, jumps) for _ in range(count)) + " }"

    def function(self):
        jumps = ["return", *(f"goto {label}" for label in self.labels)]
        parts = [f"{label}: {self.block(2, jumps)}" for label in self.labels]
        return " ".join([self.block(3, jumps), *parts])


def translate(lines):
    """C for the lines of one function."""
    result, open_constructs, switches = ["int next;"], [], []
    for number, line in enumerate(lines):
        line = re.sub(r"  //.*|^%\d+:$|\bi32 |noundef |call (void )?|@", "", line.strip())
        line = re.sub(r"^(%\d+) =", r"int \1 =", re.sub(r"(case|next =) %", r"\1 ", line))
        line = re.sub(r"icmp .*", "0", line).replace("%", "v")  # of a test that decides nothing
        label, line = re.match(r"(?:(L\d+): )?(.*)", line).groups()
        line = re.sub(r"^((?:} else )?if|while|switch) (.*) {$", r"\1 (\2) {", line)
        line = re.sub(r"^} while (.*)", r"} while (\1)", line.replace("true", "1"))
        line = line.replace("ret void", "return")
        line = re.sub(r"^(break|continue) (L\d+)", r"goto \1_\2", line)
        if case := re.match(r"(goto )?case (\d+)", line):
            target = f"case_{switches[-1]}_{case[2]}"
            line = f"goto {target}" if case[1] else f"{line} {target}:"
        if line.endswith("{") and not line.startswith("}"):
            open_constructs.append((label, line.startswith("switch")))
            switches += [number] * line.startswith("switch")
        elif line.startswith("}") and not line.endswith("{"):
            label, is_switch = open_constructs.pop()
            switches = switches[: len(switches) - is_switch]
            line = f"continue_{label}:; {line}; break_{label}:" if label else line
        result.append(line + ";")
    return "\n".join(result)


def run(*argv, text=None):
    return subprocess.run(argv, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def program(bodies):
    functions = "".join(f"void f{i}(void) {{ {body} }}\n" for i, body in bodies.items())
    return "void s(int); int c(int);\n" + functions


def log_of(bodies, folder):
    calls = "".join(f'puts("f{i}"); try(f{i});' for i in bodies)
    text = DRIVER + program(bodies) + f"int main(void) {{ {calls} }}"
    run("clang-19", "-w", "-xc", "-", "-o", f"{folder}/program", text=text)
    return run(f"{folder}/program").split("f")


def main():
    written = {seed: Writer(seed).function() for seed in range(int(sys.argv[1]))}
    module = run("clang-19", "-w", "-S", "-emit-llvm", "-xc", "-", "-o-", text=program(written))
    texts = run(SLUICE, "analyze", "structure", "--all", text=module).strip().split("\n\n")
    translated = {seed: translate(text.splitlines()[1:]) for seed, text in enumerate(texts)}
    with tempfile.TemporaryDirectory() as folder:
        logs = zip(log_of(written, folder), log_of(translated, folder), strict=True)
        for wanted, got in logs:
            assert wanted == got, f"f{wanted.split()[0]} differs"
    print(len(written), "functions agree")


if __name__ == "__main__":
    main()
