"""Checks the matcher against the proofs. Z3 finds constants for which a rule should apply, sluice
optimises a function of that shape, and Z3 then proves that the output can stand for the input.
Each rule that LLVM IR can express without help from the ranges must fire.

Usage: apply.py COMPILE_RULES FILE...
"""

import itertools
import re
import subprocess
import sys

import query
import semantics
from semantics import number

WORK = 300_000
BRIL_WORDS = {"div", "ptradd", "char2int", "int2char"}
ANALYSES = {"zeros", "ones", "low", "high", "ulow", "uhigh", "proves"}
INTRINSICS = {"smin", "smax", "umin", "umax", "abs", "fshl", "fshr", "bswap", "ctpop", "ctlz",
              "cttz", "uadd_sat", "usub_sat"}
PREDICATES = {"eq", "ne", *(sign + order for sign in "su" for order in ("lt", "le", "gt", "ge"))}
PROMISES = {"nsw": semantics.NSW, "nuw": semantics.NUW, "exact": semantics.EXACT,
            "disjoint": semantics.EXACT, "nneg": semantics.EXACT}


class Wish(query.Query):
    """Every instruction will have one use, and late-algebra will run."""

    def answer(self, node):
        if node["word"] in ("once", "single", "native", "late", "saved"):
            return number(1, self.widths[node["type"]])
        return super().answer(node)


def is_within_reach(rule):
    every = [node for part in ("pattern", "condition") for node in query.nodes(rule[part])]
    return all(node["type_kind"] == "integer" and node.get("word") not in BRIL_WORDS | ANALYSES
               for node in every)


def wish(rule, widths, fussiness):
    """Special constants would let another rule come first."""
    wanted = Wish(widths)
    wanted.assume(f"(not {wanted.evaluate(rule['pattern']).poison})")
    wanted.assume_holds(rule["condition"])
    wanted.assume_holds(rule["profit"])
    wanted.assume_computable(rule["result"])
    constants = [x for name, x in wanted.variables.items() if name.isupper() and x.width > 1]
    for x in constants:
        less = f"(bvsub {x.term} {number(1, x.width)})"
        wishes = [f"(distinct {x.term} {' '.join(number(n, x.width) for n in (0, 1, -1))})",
                  f"(distinct (bvand {x.term} {less}) {number(0, x.width)})",
                  f"(bvult {x.term} {number(7, x.width)})"]
        for test in wishes[:fussiness]:
            wanted.assume(test)
    for x, y in itertools.combinations(constants, 2):
        if fussiness == 3 and x.width == y.width:
            wanted.assume(f"(bvugt {x.term} {y.term})")
    return wanted


def sameness(widths):
    return -len({width for number, width in widths.items() if number > query.WORD})


def instances(rules, fussiness, choice):
    """For each rule that has one: the widths, and a value for each constant."""
    cases = [(rule, widths) for rule in rules
             for widths in sorted(query.typings(rule, choice, []), key=sameness)[:1]]
    answers = query.solutions([wish(*case, fussiness) for case in cases], WORK)
    return [(*case, values) for case, values in zip(cases, answers) if values is not None]


def function_text(name, rule, widths, values):
    lines, names, parameters = [], {}, []

    def emit(node):
        kind, variable = f"i{widths[node['type']]}", node.get("variable")
        if node["kind"] == "number":
            return f"{kind} {node['number'] % (1 << widths[node['type']])}"
        if node["kind"] == "constant":
            return f"{kind} {int('0' + values[variable][1:], 0)}"
        if node["kind"] == "value":
            if variable not in names:
                names[variable] = f"{kind} %{variable}"
                parameters.append(names[variable])
            return names[variable]
        word, operands = node["word"], [emit(operand) for operand in node["operands"]]
        flags = [text for text in ("nuw", "nsw", "exact")
                 if (node["promises"] | node["optional_promises"]) & PROMISES[text]]
        head = " ".join([f"icmp {word}" if word in PREDICATES else word, *flags])
        if word in INTRINSICS:
            text = f"call {kind} @llvm.{word.replace('_', '.')}.{kind}({', '.join(operands)})"
        elif word in semantics.CASTS:
            text = f"{head} {operands[0]} to {kind}"
        elif word == "select":
            text = f"select {', '.join(operands)}"
        else:
            text = f"{head} {operands[0]}, {operands[1].split()[1]}"
        lines.append(f"  %v{len(lines)} = {text}")
        names[variable] = f"{kind} %v{len(lines) - 1}"
        return names[variable]

    result = emit(rule["pattern"])
    head = f"define {result.split()[0]} @{name}({', '.join(parameters)}) {{"
    return "\n".join([head, *lines, f"  ret {result}", "}"])


def tree_of(function):
    """What it returns, in the form of a rule's trees. A type's number is its width."""
    trees = {}

    def operand(width, text):
        leaf = {"type": int(width), "type_kind": "integer", "computed": False, "operands": []}
        if text.startswith("%"):
            return trees.get(text) or {**leaf, "kind": "value", "variable": text[1:]}
        return {**leaf, "kind": "number", "number": int({"true": 1, "false": 0}.get(text, text))}

    for line in function.splitlines()[1:-1]:
        typed = re.findall(r"\bi(\d+) (%[\w.]+|-?\d+|true|false)(?:, (%[\w.]+|-?\d+|true|false))?",
                           line)
        operands = [operand(width, text) for width, *texts in typed for text in texts if text]
        name, *words = line.split()
        if name == "ret":
            return operands[0]
        called = re.search(r"@llvm\.([a-z.]+)\.i\d", line)
        word = called[1].replace(".", "_") if called else words[1 + (words[1] == "icmp")]
        width = (1 if word in PREDICATES else int(words[-1][1:]) if word in semantics.CASTS
                 else operands[word == "select"]["type"])
        trees[name] = {"kind": "operation", "word": word, "type": width, "type_kind": "integer",
                       "computed": False, "operands": operands, "optional_promises": 0,
                       "promises": sum(PROMISES.get(text, 0) for text in words)}


def declarations(module):
    types_only = re.sub(r"(i\d+) [%\d]\w*", r"\1", module)
    calls = set(re.findall(r"call (\w+) (@[\w.]+)\((.*)\)", types_only))
    return "".join(f"\ndeclare {kind} {name}({types})" for kind, name, types in sorted(calls))


def optimise(inputs):
    """Returns the functions, and the names of the rules that fired."""
    module = "\n".join(inputs)
    module += declarations(module) + '\n!llvm.ident = !{!0}\n!0 = !{!"clang version 19"}\n'
    command = "sluice opt --from llvm --only --passes late-algebra --remarks --verify-each"
    done = subprocess.run(command.split(), input=module, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-2000:]
    outputs = re.findall(r"^define.*?^}", done.stdout, re.M | re.S)
    assert len(outputs) == len(inputs)
    return outputs, set(re.findall(r"by the rule ([\w-]+)", done.stderr))


def main(compiler, *files):
    lines = itertools.groupby(query.load(compiler, files), key=lambda rule: rule["name"])
    groups = [list(filter(is_within_reach, group)) for _, group in lines]
    rules = [rule for group in groups for rule in group[:1] + group[1:][-1:]]
    inputs, outputs, fired = [], [], set()
    for fussiness, choice in itertools.product([3, 2, 1, 0], [[8, 16, 32], [32, 64]]):
        cases = instances([rule for rule in rules if rule["name"] not in fired], fussiness, choice)
        functions = [function_text(f"f{i}", *case) for i, case in enumerate(cases)]
        optimised, names = optimise(functions)
        inputs += functions
        outputs += optimised
        fired |= names

    widths = {width: width for width in (1, 8, 16, 32, 64)}
    pairs = [{"pattern": tree_of(before), "result": tree_of(after), "condition": None}
             for before, after in zip(inputs, outputs)]
    answers = query.solve([query.refutation(pair, widths) for pair in pairs], WORK)
    for before, after, answer in zip(inputs, outputs, answers):
        if answer == "sat":
            print(f"wrong:\n{before}\nbecame\n{after}")
    idle = sorted({rule["name"] for rule in rules} - fired)
    if idle:
        print("these did not fire:", *idle)
    print(f"{len(fired)} rules fired in {len(inputs)} functions, of which "
          f"{answers.count('unsat')} are proved right and {answers.count('sat')} wrong")
    return bool(idle or "sat" in answers)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
