"""Passes that look at one basic block at a time. Each takes the name of a mistake to make."""

import math
import operator

from bril_cfg import PURE, basic_blocks, become, constant, copy_of

COMMUTING = {"add", "mul", "eq", "and", "or", "fadd", "fmul", "feq"}


def number_values(function, mistake):
    table = {}
    for block in basic_blocks(function["instrs"]):
        if mistake != "lvn-across-labels":
            table = {}
        for instr in block:
            op, args, dest = instr.get("op"), instr.get("args", []), instr.get("dest")
            if op in COMMUTING or (mistake, op) in {("lvn-commutes-sub", "sub"),
                                                    ("lvn-commutes-lt", "lt")}:
                args = sorted(args)
            literal = (str(instr.get("type")), repr(instr.get("value")))
            if mistake == "lvn-merges-zeros":
                literal = (str(instr.get("type")), instr.get("value"))
            key = (op, tuple(args), literal, tuple(instr.get("funcs", [])))
            is_value = dest and (op in PURE or op == "load" or (mistake, op) in {
                ("lvn-merges-calls", "call"), ("lvn-merges-allocs", "alloc")})
            if is_value and key in table:
                become(instr, copy_of(instr, table[key]))
            writes = op == "store" or (op == "call" and mistake != "load-across-call")
            for old, holder in list(table.items()):
                aliases = mistake != "load-ignores-aliases" or op != "store" or old[1] == (args[0],)
                if ((holder == dest and mistake != "lvn-overwritten-holder")
                        or (dest in old[1] and mistake != "lvn-overwritten-operand")
                        or (writes and old[0] == "load" and aliases)):
                    del table[old]
            if is_value and (dest not in args or mistake == "lvn-own-operand"):
                table[key] = dest


def propagate_copies(function, mistake):
    for block in basic_blocks(function["instrs"]):
        sources = {}
        for instr in block:
            if "args" in instr:
                instr["args"] = [sources.get(arg, arg) for arg in instr["args"]]
            dest = instr.get("dest")
            sources = {copy: source for copy, source in sources.items()
                       if copy != dest and (source != dest or mistake == "copy-outlives-source")}
            if instr.get("op") == "id" and instr["args"] != [dest]:
                sources[dest] = instr["args"][0]


def evaluate(op, args, mistake=None):
    """None if it cannot be folded."""
    if op == "id":
        return args[0]
    if op == "not":
        return not args[0]
    if op == "div":
        a, b = args
        if not b and mistake != "fold-divides-by-zero":
            return None
        quotient = abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)
        value = {"fold-rounds-down": a // b, "fold-by-floats": int(a / b)}.get(mistake, quotient)
    elif op in ("and", "or"):
        return all(args) if op == "and" else any(args)
    elif op in PURE and hasattr(operator, op.lstrip("f")):
        value = getattr(operator, op.lstrip("f"))(*(map(float, args) if op[0] == "f" else args))
    else:
        return None
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, bool) or mistake == "fold-never-wraps":
        return value
    return (value + 2 ** 63) % 2 ** 64 - 2 ** 63


def fold_instruction(instr, known, mistake):
    """Also brings `known` up to date."""
    args = [known.get(arg) for arg in instr.get("args", [])]
    value = instr.get("value")
    if "dest" in instr and args and None not in args:
        value = evaluate(instr["op"], args, mistake)
    known.pop(instr.get("dest"), None)
    if value is not None:
        known[instr["dest"]] = value
    return value


def simplify(instr, known, made_by, mistake):
    op, args = instr["op"], instr["args"]
    left, right = (known.get(arg) for arg in args)
    inner = made_by.get(args[0], {})
    if (op, right) in {("add", 0), ("sub", 0), ("mul", 1), ("div", 1), ("fmul", 1)}:
        return copy_of(instr, args[0])
    if (mistake, op, right) == ("float-plus-zero", "fadd", 0):
        return copy_of(instr, args[0])
    if (op, left) == ("add", 0) or (mistake, op, left) == ("zero-minus-x", "sub", 0):
        return copy_of(instr, args[1])
    if (op, right) == ("mul", 0) or (mistake, op, right) == ("float-times-zero", "fmul", 0):
        return constant(instr, 0)
    if args[0] == args[1] and (op == "eq" or (mistake, op) == ("nan-equals-itself", "feq")):
        return constant(instr, True)
    undoes = (inner.get("op"), op) if inner.get("args", [0])[-1] == args[1] else None
    if undoes == ("add", "sub") or (mistake, undoes) in {("cancels-product", ("mul", "div")),
                                                         ("cancels-floats", ("fadd", "fsub"))}:
        return copy_of(instr, inner["args"][0])
    if (mistake, inner.get("op"), op) == ("ignores-overflow", "add", "gt"):
        if inner["args"][0] == args[1] and known.get(inner["args"][1], 0) > 0:
            return constant(instr, True)
    return None


def fold_constants(function, mistake):
    for block in basic_blocks(function["instrs"]):
        known, made_by = {}, {}
        for instr in block:
            dest = instr.get("dest")
            if dest and len(instr.get("args", [])) == 2 and instr["op"] != "call":
                become(instr, dict(simplify(instr, known, made_by, mistake) or instr))
            value = fold_instruction(instr, known, mistake)
            if value is not None:
                become(instr, constant(instr, value))
            made_by[dest] = instr
            made_by = {name: maker for name, maker in made_by.items()
                       if dest not in maker.get("args", [])}


def forward_stores(function, mistake):
    for block in basic_blocks(function["instrs"]):
        pointer = value = None
        for instr in block:
            op, dest = instr.get("op"), instr.get("dest")
            if op == "store":
                pointer, value = instr["args"]
            elif op == "load" and instr["args"] == [pointer]:
                become(instr, copy_of(instr, value))
            if op == "call" or (dest and dest == pointer):
                pointer = None
            if dest and dest == value and mistake != "forwards-old-value":
                pointer = None


def remove_dead_stores(function, mistake):
    dead = set()
    for block in basic_blocks(function["instrs"]):
        unread = {}
        for instr in block:
            op, args = instr.get("op"), instr.get("args", [])
            if op == "load" and mistake == "store-ignores-aliases":
                unread.pop(args[0], None)
            elif op == "load" or (op == "call" and mistake != "store-across-call"):
                unread = {}
            elif op == "store":
                dead.add(id(unread.get(args[0])))
                unread[args[0]] = instr
            if mistake != "store-pointer-moved":
                unread.pop(instr.get("dest"), None)
    function["instrs"] = [instr for instr in function["instrs"] if id(instr) not in dead]
