"""What the passes of this folder share."""

JUMPS = {"jmp", "br", "ret"}
PURE = set("const id add sub mul eq lt gt le ge not and or ptradd "
           "fadd fsub fmul fdiv feq flt fgt fle fge".split())


def basic_blocks(instrs):
    blocks = [[]]
    for instr in instrs:
        if "label" in instr and blocks[-1]:
            blocks.append([])
        blocks[-1].append(instr)
        if instr.get("op") in JUMPS:
            blocks.append([])
    return [block for block in blocks if block]


class Cfg:
    """Blocks by index. Block 0 is an empty entry, and each has a label."""

    def __init__(self, function):
        self.function = function
        self.blocks = [[]] + basic_blocks(function["instrs"])
        taken = {instr.get("label") for instr in function["instrs"]}
        names = (f"_{n}" for n in range(10 ** 9) if f"_{n}" not in taken)
        for block in self.blocks:
            if not block or "label" not in block[0]:
                block.insert(0, {"label": next(names)})
        self.index = {block[0]["label"]: at for at, block in enumerate(self.blocks)}
        self.succs = [self._successors(at) for at in range(len(self.blocks))]
        self.preds = [[] for _ in self.blocks]
        for at, succs in enumerate(self.succs):
            for succ in succs:
                self.preds[succ].append(at)

    def _successors(self, at):
        last = self.blocks[at][-1]
        if last.get("op") in JUMPS:
            return [self.index[label] for label in last.get("labels", [])]
        return [at + 1] if at + 1 < len(self.blocks) else []

    def save(self):
        self.function["instrs"] = [instr for block in self.blocks for instr in block]

    def live_out(self, most_sweeps=None):
        """The variables that are live at the end of each block, and at its start."""
        ins, outs = [set() for _ in self.blocks], [set() for _ in self.blocks]
        sweeps, changed = 0, True
        while changed and sweeps != most_sweeps:
            sweeps, changed = sweeps + 1, False
            for at in reversed(range(len(self.blocks))):
                outs[at] = set().union(*(ins[succ] for succ in self.succs[at]))
                live = set(outs[at])
                for instr in reversed(self.blocks[at]):
                    live.discard(instr.get("dest"))
                    live.update(instr.get("args", []))
                changed |= live != ins[at]
                ins[at] = live
        return outs, ins

    def dominators(self):
        """For the reachable blocks."""
        found, work = {0: {0}}, [0]
        while work:
            at = work.pop()
            for succ in self.succs[at]:
                new = (found[at] & found.get(succ, found[at])) | {succ}
                if new != found.get(succ):
                    found[succ] = new
                    work.append(succ)
        return found


def copy_of(instr, source):
    return {"op": "id", "dest": instr["dest"], "type": instr["type"], "args": [source]}


def constant(instr, value):
    return {"op": "const", "dest": instr["dest"], "type": instr["type"], "value": value}


def become(instr, other):
    instr.clear()
    instr.update(other)
