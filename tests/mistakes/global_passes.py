"""Passes that look at a whole function. Each takes the name of a mistake to make."""

from collections import Counter

from bril_cfg import JUMPS, PURE, Cfg, become, constant, copy_of
from local_passes import fold_instruction


def remove_dead_code(function, mistake):
    cfg = Cfg(function)
    outs, _ = cfg.live_out(1 if mistake == "liveness-one-sweep" else None)
    removable = PURE | {"call"} if mistake == "dce-removes-calls" else PURE
    for block, live in zip(cfg.blocks, outs):
        for at, instr in reversed(list(enumerate(block))):
            if instr.get("op") in removable and "dest" in instr and instr["dest"] not in live:
                del block[at]
                continue
            live.discard(instr.get("dest"))
            live.update(instr.get("args", []))
            if mistake == "liveness-kills-last":
                live.discard(instr.get("dest"))
    cfg.save()


def propagate_constants(function, mistake):
    cfg = Cfg(function)
    ins, work = {0: {}}, [0]
    while work:
        at = work.pop()
        known = dict(ins[at])
        for instr in cfg.blocks[at]:
            fold_instruction(instr, known, mistake)
        for succ in cfg.succs[at]:
            old = ins.get(succ, known)
            new = {name: was for name, was in old.items() if repr(known.get(name)) == repr(was)
                   or (mistake == "join-trusts-one-side" and name not in known)}
            if mistake == "ignores-back-edges" and succ <= at and succ in ins:
                continue
            is_restless = mistake == "never-settles" and succ <= at
            if succ not in ins or len(new) < len(old) or is_restless:
                ins[succ] = new
                work.append(succ)
    for at, known in ins.items():
        for instr in cfg.blocks[at]:
            value = fold_instruction(instr, known, mistake)
            if value is not None:
                become(instr, constant(instr, value))
    cfg.save()


def natural_loops(cfg, dominators):
    """Only those that are entered from the block before their header alone."""
    for header in dominators:
        body = {header}
        work = [pred for pred in cfg.preds[header] if header in dominators.get(pred, ())]
        has_latch = bool(work)
        while work:
            at = work.pop()
            if at not in body and at in dominators:
                body.add(at)
                work += cfg.preds[at]
        entries = [pred for pred in cfg.preds[header] if pred not in body]
        is_entered_from_above = has_latch and entries == [header - 1]
        if is_entered_from_above and cfg.blocks[header - 1][-1].get("op") not in JUMPS:
            yield header, body


def hoist_invariants(function, mistake):
    cfg = Cfg(function)
    for header, body in natural_loops(cfg, cfg.dominators()):
        outs, ins = cfg.live_out()
        instrs = [(at, instr) for at in sorted(body) for instr in cfg.blocks[at]]
        assigned = Counter(instr.get("dest") for _, instr in instrs)
        is_set = {param["name"] for param in function.get("args", [])}
        for at in cfg.dominators()[header] - {header}:
            is_set.update(instr.get("dest") for instr in cfg.blocks[at])
        live = ins[header]
        if mistake == "licm-loop-may-not-run":  # only uses within the loop are looked for
            exits = [s for at in body for s in cfg.succs[at] if s not in body]
            live = live - set().union(*(ins[s] for s in exits))
        movable = PURE | {{"licm-hoists-division": "div", "licm-hoists-load": "load"}.get(mistake)}
        for at, instr in instrs:
            dest = instr.get("dest")
            if (dest and instr["op"] in movable and dest not in live
                    and (assigned[dest] == 1 or mistake == "licm-second-assignment")
                    and all(arg in is_set and not assigned[arg] for arg in instr.get("args", []))):
                cfg.blocks[at] = [other for other in cfg.blocks[at] if other is not instr]
                cfg.blocks[header - 1].append(instr)
                assigned[dest] -= 1
                is_set.add(dest)
    cfg.save()


def parallel_copy(moves, one_by_one):
    """`moves` pairs what has a dest and a type with its source."""
    if one_by_one:
        return [copy_of(dest, source) for dest, source in moves]
    aside = [{"dest": dest["dest"] + ".aside", "type": dest["type"]} for dest, _ in moves]
    return ([copy_of(spare, source) for spare, (_, source) in zip(aside, moves)]
            + [copy_of(dest, spare["dest"]) for spare, (dest, _) in zip(aside, moves)])


def remove_tail_calls(function, mistake):
    old, new = function["instrs"], [{"label": "again"}]
    params = [{"dest": param["name"], "type": param["type"]} for param in function.get("args", [])]
    for instr, after in zip(old, old[1:] + [{}]):
        if (instr.get("funcs") == [function["name"]] and after.get("op") == "ret"
                and after.get("args") == [instr.get("dest")]):
            new += parallel_copy(list(zip(params, instr.get("args", []))),
                                 mistake == "tail-call-clobbers")
            new.append({"op": "jmp", "labels": ["again"]})
        else:
            new.append(instr)
    function["instrs"] = new


def leave_ssa(function, mistake):
    """With the mistake, `set` assigns the variable itself, which loses swaps and copies."""
    types = {each["dest"]: each["type"] for each in function["instrs"] if each.get("op") == "get"}
    shadow = "" if mistake == "ssa-swap" else ".shadow"
    for instr in function["instrs"]:
        if instr.get("op") == "get":
            become(instr, copy_of(instr, instr["dest"] + shadow))
        elif instr.get("op") == "set" and instr["args"][0] in types:
            name, source = instr["args"]
            become(instr, copy_of({"dest": name + shadow, "type": types[name]}, source))
