#!/usr/bin/env python3
"""Usage: llvm_dataflow.py COUNT [SEED]

Holds `sluice analyze live|reaching|available|busy` against the definitions, on random LLVM
functions with phis, invokes and stack slots. As in definitions.py, the answers come from following
paths one fact at a time.
"""

import dataclasses
import itertools
import json
import random
import subprocess
import sys

from definitions import SLUICE, Boundaries, closure

PARAMETERS = ["a", "b", "p"]
SLOTS = ["s", "t", "u"]
PREAMBLE = """declare i32 @may_throw(i32)
declare void @keep(ptr)
declare void @llvm.lifetime.start.p0(i64, ptr)
declare i32 @personality(...)
"""


@dataclasses.dataclass
class Inst:
    text: str
    dest: str = None
    uses: tuple = ()
    expression: str = None
    slot: str = None
    access: str = None  # what it does to the slot: alloca, load, store, mark or escape
    incoming: dict = None  # a phi's operand for each predecessor


class Function(Boundaries):
    def __init__(self, rng):
        self.rng, self.names = rng, (f"v{number}" for number in itertools.count())
        self.choose_edges()
        self.reachable = self.reached_from(0)
        self.blocks, self.at_end = {}, {}
        for block in sorted(self.numbers, key=lambda block: len(self.dominators(block))):
            self.fill(block)
        for block in self.numbers:
            self.finish_phis(block)
        insts = [inst for block in self.blocks.values() for inst in block]
        self.escaped = {inst.slot for inst in insts if inst.access == "escape"}
        self.variables = {inst.dest for inst in insts if inst.dest} | {*PARAMETERS}
        self.operands = {inst.expression: inst.uses for inst in insts if inst.expression}

    def choose_edges(self):
        rng = self.rng
        self.numbers = range(rng.randint(2, 9))
        self.pads = {block for block in self.numbers[2:] if rng.random() < 0.2}
        plain = [block for block in self.numbers[1:] if block not in self.pads]
        self.succs, self.invokes = {}, set()
        for block in self.numbers:
            first = block + 1 if block + 1 in plain and rng.random() < 0.7 else rng.choice(plain)
            count = rng.choice([0, 1, 2, 2, 2, 3] if block else [1, 2])
            self.succs[block] = [first, rng.choice(plain), rng.choice(plain)][:count]
            if count == 2 and self.pads and rng.random() < 0.5:
                self.succs[block][1] = rng.choice(sorted(self.pads))
                self.invokes.add(block)
        self.preds = {
            block: [pred for pred in self.numbers for to in self.succs[pred] if to == block]
            for block in self.numbers
        }

    def reached_from(self, start, without=None):
        return closure({start} - {without}, lambda block: set(self.succs[block]) - {without})

    def dominators(self, block):
        """Other than itself."""
        others = self.reachable - {block} if block in self.reachable else set()
        return [other for other in sorted(others) if block not in self.reached_from(0, other)]

    def result_along(self, pred, block):
        is_normal = pred in self.invokes and block not in self.pads
        return [self.blocks[pred][-1].dest] if is_normal else []

    def fill(self, block):
        rng, preds, above = self.rng, self.preds[block], self.dominators(block)
        values = ["a", "b"] + [value for other in above for value in self.at_end[other]]
        if len(preds) == 1 and preds[0] in above:
            values += self.result_along(preds[0], block)
        insts = [Inst("phi", next(self.names)) for _ in range(rng.randrange(3) if preds else 0)]
        values += [phi.dest for phi in insts]
        if block in self.pads:
            insts.append(Inst("landingpad { ptr, i32 } cleanup", next(self.names)))
        if not block:
            insts += [Inst("alloca i32", slot, slot=slot, access="alloca") for slot in SLOTS]
        for _ in range(rng.randrange(5)):
            insts.append(self.statement(values))
            values += [insts[-1].dest] if insts[-1].dest else []
        self.blocks[block] = [*insts, self.terminator(block, rng.choice(values))]
        self.at_end[block] = values

    def statement(self, values):
        rng, dest = self.rng, next(self.names)
        value, slot = rng.choice(values), rng.choice(SLOTS)
        left = rng.choice(["a", value])
        expression = f"{rng.choice(['add', 'add', 'add nsw', 'sdiv'])} i32 %{left}, %b"
        access = lambda kind, text, **rest: Inst(text, slot=slot, access=kind, **rest)
        return rng.choice(
            10 * [Inst(expression, dest, (left, "b"), expression)]
            + 5 * [access("load", f"load i32, ptr %{slot}", dest=dest)]
            + 5 * [access("store", f"store i32 %{value}, ptr %{slot}", uses=(value,))]
            + 2 * [access("mark", f"call void @llvm.lifetime.start.p0(i64 4, ptr %{slot})")]
            + [access("escape", f"call void @keep(ptr %{slot})")]
            + [access("escape", f"store i8 0, ptr %{slot}")]
        )

    def terminator(self, block, value):
        to = [f"label %b{succ}" for succ in self.succs[block]]
        if block in self.invokes:
            text = f"invoke i32 @may_throw(i32 %{value}) to {to[0]} unwind {to[1]}"
            return Inst(text, next(self.names), (value,))
        if len(to) == 3:
            cases = f"i32 1, {to[1]} i32 2, {to[2]}"
            return Inst(f"switch i32 %{value}, {to[0]} [{cases}]", uses=(value,))
        if len(to) == 2:
            return Inst(f"br i1 %p, {to[0]}, {to[1]}", uses=("p",))
        return Inst(f"br {to[0]}") if to else Inst(f"ret i32 %{value}", uses=(value,))

    def finish_phis(self, block):
        preds = self.preds[block]
        for phi in (inst for inst in self.blocks[block] if inst.text == "phi"):
            phi.incoming = {
                pred: self.rng.choice(self.at_end[pred][-3:] + self.result_along(pred, block))
                for pred in preds
            }
            phi.text = "phi i32 " + ", ".join(f"[%{phi.incoming[n]}, %b{n}]" for n in preds)

    def text(self, name):
        lines = [f"define i32 @{name}(i32 %a, i32 %b, i1 %p) personality ptr @personality {{"]
        for block in self.numbers:
            lines.append(f"b{block}:")
            for inst in self.blocks[block]:
                lines.append(f"  %{inst.dest} = {inst.text}" if inst.dest else f"  {inst.text}")
        return "\n".join(lines + ["}\n"])

    def defined(self, inst):
        if inst.slot and inst.slot not in self.escaped and inst.access in ["alloca", "store"]:
            return inst.slot if inst.access == "store" else None
        return inst.dest

    def used(self, inst):
        reads = inst.access != "alloca" if inst.slot in self.escaped else inst.access == "load"
        return [*inst.uses, inst.slot] if reads else inst.uses

    def steps(self, block, index):
        """The instruction that runs next, if any, with each place that it leads to.

        A place is a block and an index; a block ends at its length. An invoke that unwinds leaves
        its block without reaching that end, and assigns nothing.
        """
        insts = self.blocks[block]
        if index == len(insts):
            return [(None, (to, 0)) for to in self.succs[block] if to not in self.pads]
        steps = [(insts[index], (block, index + 1))]
        if block in self.invokes and index + 1 == len(insts):
            steps.append((None, (self.succs[block][1], 0)))
        return steps

    def walk(self, block, index, value, effect):
        """All (block, index, value) on paths from there; `effect` ends a path by giving None."""

        def successors(state):
            for inst, place in self.steps(*state[:2]):
                after = effect(state[0], inst, state[2]) if inst else state[2]
                if after is not None:
                    yield (*place, after)

        return closure([(block, index, value)], successors)

    def walks_from(self, block, side, index, effect):
        """For a backward problem, the end of a block is the start of all its edges."""
        if side == "in":
            return self.walk(block, index, True, effect)
        starts = [(block, index)] + [(to, 0) for to in self.succs[block] if to in self.pads]
        return set().union(*(self.walk(*start, True, effect) for start in starts))

    def phis_read(self, name, pred, succs):
        phis = [inst for succ in succs for inst in self.blocks[succ] if inst.incoming]
        return any(phi.incoming[pred] == name for phi in phis)

    def reads(self, name, block, index):
        insts, succs = self.blocks[block], self.succs[block]
        if index == len(insts):
            return self.phis_read(name, block, succs)
        pads = succs[1:] if index + 1 == len(insts) and block in self.invokes else []
        return name in self.used(insts[index]) or self.phis_read(name, block, pads)

    def live(self):
        for name in self.variables:
            still_held = lambda _, inst, held: None if self.defined(inst) == name else held
            for block, side, index in self.boundaries():
                states = self.walks_from(block, side, index, still_held)
                if any(self.reads(name, at, step) for at, step, _ in states):
                    yield block, side, name

    def reaching(self):
        for name in self.variables:
            latest = lambda block, inst, was: f"b{block}" if self.defined(inst) == name else was
            states = self.walk(0, 0, "ENTRY" if name in PARAMETERS else "", latest)
            for block, side, places in self.values_at_boundaries(states):
                yield from ((block, side, f"{name}@{place}") for place in places if place)

    def available(self):
        for text, operands in self.operands.items():

            def computed(_, inst, was):
                return (was or inst.expression == text) and inst.dest not in operands

            for block, side, values in self.values_at_boundaries(self.walk(0, 0, False, computed)):
                if values == {True}:
                    yield block, side, text

    def busy(self):
        """The value on a path is whether the operands are still those of its start."""
        exits = {block for block in self.numbers if not self.succs[block]}
        stops = exits | {block for block in self.numbers if not self.reached_from(block) & exits}
        for text, operands in self.operands.items():

            def unchanged(_, inst, same):
                return None if inst.expression == text else same and inst.dest not in operands

            for block, side, index in self.boundaries():
                states = self.walks_from(block, side, index, unchanged)
                ends = {at for at, step, _ in states if step == len(self.blocks[at])}
                if all(same for _, _, same in states) and not ends & stops:
                    yield block, side, text


def main():
    count, seed = int(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 1
    functions = [Function(random.Random(seed + index)) for index in range(count)]
    module = PREAMBLE + "".join(function.text(f"f{n}") for n, function in enumerate(functions))
    for kind in ["live", "reaching", "available", "busy"]:
        command = [SLUICE, "analyze", kind, "--json"]
        done = subprocess.run(command, input=module, text=True, check=True, stdout=subprocess.PIPE)
        for function, answer in zip(functions, json.loads(done.stdout)["functions"], strict=True):
            places = itertools.product(function.numbers, ["in", "out"])
            given = {(n, side, fact) for n, side in places for fact in answer["blocks"][n][side]}
            wanted = set(getattr(function, kind)())
            if given != wanted:
                sys.exit(
                    f"{kind} is wrong on\n{function.text('main')}"
                    f"missing: {sorted(wanted - given)}\nextra: {sorted(given - wanted)}"
                )
    print(f"{count} functions agree")


if __name__ == "__main__":
    main()
