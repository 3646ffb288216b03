#!/usr/bin/env python3
"""Usage: definitions.py COUNT [SEED]

Holds `sluice analyze` against the definitions, on random Bril functions. The dataflow answers come
from following paths one fact at a time, with a stack for speculation: no equation is solved.
"""

import dataclasses
import json
import os
import random
import subprocess
import sys

SLUICE = os.environ.get("SLUICE", "sluice")
VARIABLES = ["a", "b", "c", "d"]
PARAMETERS = ["a", "b"]
DEEPEST = 2


@dataclasses.dataclass
class Inst:
    text: str
    op: str = ""
    dest: str = None
    uses: tuple = ()
    expression: str = None
    targets: tuple = ()


def random_statement(rng):
    dest, left, right = (rng.choice(VARIABLES) for _ in range(3))
    param = rng.choice(PARAMETERS)
    expression = f"{rng.choice(['add', 'add', 'div'])} {left} {param}"
    return rng.choice(
        3 * [Inst(f"{dest}: int = {expression}", "", dest, expression.split()[1:], expression)]
        + 2 * [Inst(f"t: int = {expression}", "", "t", expression.split()[1:], expression)]
        + [Inst(f"{dest}: int = const 1", dest=dest), Inst(f"print {left}", uses=[left])]
        + [Inst(f"set {param} {right}", dest=f"shadow {param}", uses=[right])]
        + [Inst(f"{param}: int = get", dest=param, uses=[f"shadow {param}"])]
    )


def random_blocks(rng):
    """Lists of instructions. Each block is always entered at the same depth of speculation."""
    count, deepest = rng.randint(1, 9), rng.choice([0, DEEPEST])
    depths = [0] + [rng.randint(0, deepest) for _ in range(count - 1)]
    blocks = []
    for index, depth in enumerate(depths):
        at_depth = lambda wanted: [block for block in range(count) if depths[block] == wanted]
        first = index + 1 if index + 1 < count and rng.random() < 0.7 else rng.randrange(count)
        second, final = rng.choice(at_depth(depths[first])), depths[first]
        choice = rng.random()
        if first == index + 1 and final and at_depth(final - 1) and choice < 0.7:
            second = rng.choice(at_depth(final - 1))
            last = Inst(f"guard p .b{second}", "guard", uses=["p"], targets=(first, second))
        elif choice < 0.1 or (index + 1 == count and choice < 0.8):
            last, final = Inst("ret"), 0
        elif choice < 0.75:
            last = Inst(f"br p .b{first} .b{second}", uses=["p"], targets=(first, second))
        else:
            last = Inst(f"jmp .b{first}", targets=(first,))
        steps = ["speculate"] * (final - depth) + ["commit"] * (depth - final)
        if deepest and final < deepest and rng.random() < 0.2:
            steps += ["speculate", "commit"]
        body = [Inst(step, step) for step in steps]
        for _ in range(rng.randrange(4)):
            body.insert(rng.randint(0, len(body)), random_statement(rng))
        blocks.append(body + [last])
    return blocks, depths


def closure(starts, successors):
    seen, pending = set(starts), list(starts)
    while pending:
        for state in successors(pending.pop()):
            if state not in seen:
                seen.add(state)
                pending.append(state)
    return seen


class Boundaries:
    """For a function with `blocks`, of which some are `reachable`."""

    def boundaries(self):
        for block in self.reachable:
            yield block, "in", 0
            yield block, "out", len(self.blocks[block])

    def values_at_boundaries(self, states):
        for block, side, index in self.boundaries():
            yield block, side, {state[2] for state in states if state[:2] == (block, index)}


class Function(Boundaries):
    def __init__(self, rng):
        self.blocks, self.depths = random_blocks(rng)
        self.numbers = range(len(self.blocks))
        self.reachable = self.reached_from([0])
        self.exits = {block for block in self.reachable if not self.succs(block)}
        self.exiting = {n for n in self.reachable if self.reached_from([n]) & self.exits}
        insts = [inst for block in self.blocks for inst in block]
        self.speculates = any(inst.op for inst in insts)
        self.variables = {name for inst in insts for name in [inst.dest, *inst.uses] if name}
        self.variables |= {*PARAMETERS, "p"}
        self.expressions = {inst.expression for inst in insts} - {None}

    def text(self, name):
        lines = [f"@{name}(a: int, b: int, p: bool) {{"]
        for number, block in enumerate(self.blocks):
            lines += [f".b{number}:"] + [f"  {inst.text};" for inst in block]
        return "\n".join(lines + ["}\n"])

    def succs(self, block):
        return self.blocks[block][-1].targets

    def reached_from(self, starts, without=None):
        return closure(set(starts) - {without}, lambda block: set(self.succs(block)) - {without})

    def walk(self, starts, effect, restored=True):
        """The states (block, index, value, saved values) of all paths; a block ends at its length.

        `effect` gives the value after an instruction, or None to end the path.
        """

        def successors(state):
            block, index, value, saved = state
            if index < len(self.blocks[block]):
                inst = self.blocks[block][index]
                saved = {"speculate": (*saved, value), "commit": saved[:-1]}.get(inst.op, saved)
                value = effect(block, inst, value)
                return [] if value is None else [(block, index + 1, value, saved)]
            states = [(target, 0, value, saved) for target in self.succs(block)]
            if self.blocks[block][-1].op == "guard":
                states[1] = (states[1][0], 0, saved[-1] if restored else value, saved[:-1])
            return states

        return closure(starts, successors)

    def depth_at(self, block, index):
        ops = [inst.op for inst in self.blocks[block][:index]]
        return self.depths[block] + ops.count("speculate") - ops.count("commit")

    def live(self):
        for name in self.variables:
            still_held = lambda _, inst, held: held and inst.dest != name
            for block, side, index in self.boundaries():
                start = (block, index, True, (False,) * self.depth_at(block, index))
                for at, step, held, _ in self.walk([start], still_held, "shadow" not in name):
                    if held and any(name in inst.uses for inst in self.blocks[at][step : step + 1]):
                        yield block, side, name

    def reaching(self):
        for name in self.variables:
            latest = lambda block, inst, value: f"b{block}" if inst.dest == name else value
            start = (0, 0, "ENTRY" if name in [*PARAMETERS, "p"] else "", ())
            states = self.walk([start], latest, "shadow" not in name)
            for block, side, places in self.values_at_boundaries(states):
                yield from ((block, side, f"{name}@{place}") for place in places if place)

    def available(self):
        for text in self.expressions:
            operands = text.split()[1:]

            def computed(_, inst, was):
                return (was or inst.expression == text) and inst.dest not in operands

            states = self.walk([(0, 0, False, ())], computed)
            for block, side, values in self.values_at_boundaries(states):
                if values == {True}:
                    yield block, side, text

    def busy(self):
        """The value on a path is whether the operands are still those of its start."""
        for text in self.expressions:
            operands = text.split()[1:]

            def unchanged(_, inst, same):
                if same and inst.expression == text:
                    return None
                return same and inst.dest not in operands

            def fails(block, index, same, saved):
                stops = not self.succs(block) or block not in self.exiting
                return not (same or any(saved)) or (stops and index == len(self.blocks[block]))

            for block, side, index in self.boundaries():
                start = (block, index, True, (True,) * self.depth_at(block, index))
                if not any(fails(*state) for state in self.walk([start], unchanged)):
                    yield block, side, text

    def cfg(self, block):
        if block not in self.reachable:
            return {"succs": [], "preds": [], "reachable": False, "exits": False}
        return {
            "succs": [f"b{succ}" for succ in dict.fromkeys(self.succs(block))],
            "preds": [f"b{pred}" for pred in sorted(self.reachable) if block in self.succs(pred)],
            "reachable": True,
            "exits": block in self.exiting,
        }

    def dominators(self, block):
        above = [other for other in self.reachable if block not in self.reached_from([0], other)]
        return {f"b{other}" for other in above if block in self.reachable}

    def post_dominators(self, block, tied):
        ends = self.exits | {int(name[1:]) for name in tied}
        below = [other for other in self.reachable if not self.reached_from([block], other) & ends]
        return {f"b{other}" for other in below if block in self.reachable}


def ancestors(blocks, block, key):
    chain = [block["name"]]
    while parent := blocks[int(chain[-1][1:])][key]:
        chain.append(parent)
    return set(chain)


def agrees(kind, function, answer):
    blocks = answer["blocks"]
    if kind == "cfg":
        return blocks == [{"name": f"b{n}", **function.cfg(n)} for n in function.numbers]
    if kind == "dom":
        return all(set(blocks[n]["dominators"]) == function.dominators(n) for n in function.numbers)
    if kind == "postdom":
        return all(
            ancestors(blocks, blocks[n], "ipdom") == function.post_dominators(n, answer["tied"])
            for n in function.reachable
        )
    places = [(n, side) for n in function.numbers for side in ["in", "out"]]
    given = {(n, side, fact) for n, side in places for fact in blocks[n][side]}
    wanted = set(getattr(function, kind)())
    # A guard counts as changing whatever may have changed since its `speculate`.
    return given <= wanted if kind == "busy" and function.speculates else given == wanted


def main():
    count, seed = int(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 1
    functions = [Function(random.Random(seed + index)) for index in range(count)]
    program = "".join(function.text(f"f{index}") for index, function in enumerate(functions))
    for kind in ["cfg", "dom", "postdom", "live", "reaching", "available", "busy"]:
        command = [SLUICE, "analyze", kind, "--json", "--sets", "--shadows"]
        done = subprocess.run(command, input=program, text=True, check=True, stdout=subprocess.PIPE)
        answers = json.loads(done.stdout)["functions"]
        for function, answer in zip(functions, answers, strict=True):
            if not agrees(kind, function, answer):
                sys.exit(f"{kind} is wrong on\n{function.text('main')}{json.dumps(answer)}")
    print(f"{count} functions agree")


if __name__ == "__main__":
    main()
