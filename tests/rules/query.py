"""Turns a rule, as `compile_rules --json` writes it, into questions for the solver."""

import itertools
import json
import re
import subprocess

import semantics
from semantics import Value, any_of, number

BOOL, WORD = 0, 1  # the two types that every rule has


def load(compiler, files):
    text = subprocess.run([compiler, "--json", *files], check=True, stdout=subprocess.PIPE).stdout
    return [json.loads(line) for line in text.splitlines()]


def nodes(tree):
    if tree:
        yield tree
        for operand in tree["operands"]:
            yield from nodes(operand)


def is_well_typed(node, widths, may_do_nothing):
    word = node.get("word")
    if word == "bswap":
        return widths[node["type"]] % 16 == 0
    if word not in semantics.CASTS:
        return True
    growth = (widths[node["type"]] - widths[node["operands"][0]["type"]]) * semantics.CASTS[word]
    return growth > 0 or (growth == 0 and may_do_nothing)


def typings(rule, integer_widths, float_widths):
    """Each way to give the rule's types these widths, in which it can apply."""
    choices = {BOOL: [1], WORD: [64]}
    for node in nodes(rule["pattern"]):
        by_kind = {"integer": integer_widths, "float": float_widths}
        choices.setdefault(node["type"], by_kind.get(node["type_kind"], [64]))
    for chosen in itertools.product(*choices.values()):
        widths = dict(zip(choices, chosen))
        if (all(is_well_typed(node, widths, False) for node in nodes(rule["pattern"]))
                and all(is_well_typed(node, widths, True) for node in nodes(rule["result"])
                        if not node["computed"])):
            yield widths


class Query:
    """Declarations and assumptions, which grow as trees are evaluated."""

    def __init__(self, widths):
        self.widths = widths
        self.lines = []
        self.declared = {}  # name: sort
        self.variables = {}
        self.undefined = []  # the conditions for each, of the trees so far
        self.stops = []

    def declare(self, name, sort):
        if name not in self.declared:
            self.declared[name] = sort
            self.lines.append(f"(declare-const {name} {sort})")
        return name

    def define(self, term, sort):
        if " " not in term:
            return term
        self.lines.append(f"(define-fun t{len(self.lines)} () {sort} {term})")
        return f"t{len(self.lines) - 1}"

    def assume(self, test):
        self.lines.append(f"(assert {test})")

    def variable(self, node):
        name, width = node["variable"], self.widths[node["type"]]
        if name not in self.variables:
            is_float = node["type_kind"] == "float"
            poison = self.declare(f"{name}-is-poison", "Bool") if name.islower() else "false"
            self.variables[name] = Value(self.declare(name, semantics.sort(width, is_float)), width,
                                         poison, is_float)
            if node["type_kind"] == "char":
                self.assume(semantics.is_character(name))
        return self.variables[name]

    def answer(self, node):
        """The analysis may give any answer that is true of the value, or any at all for poison."""
        word, width = node["word"], self.widths[node["type"]]
        if word == "width":
            return number(self.widths[node["operands"][0]["type"]], width)
        about = self.evaluate(node["operands"][0])
        label = node["operands"][0].get("variable", len(self.lines))
        answer, x = self.declare(f"{word}-of-{label}", semantics.sort(width)), about.term
        truth = {"zeros": f"(= (bvand {x} {answer}) {number(0, width)})",
                 "ones": f"(= (bvand {x} {answer}) {answer})",
                 "low": f"(bvsle {answer} {x})", "high": f"(bvsge {answer} {x})",
                 "ulow": f"(bvule {answer} {x})", "uhigh": f"(bvuge {answer} {x})",
                 "proves": f"(bvule {answer} {x})"}[word]
        self.assume(any_of([about.poison, truth]))
        return answer

    def operation(self, node):
        """Returns its term, and the conditions that make it poison."""
        width = self.widths[node["type"]]
        operands = [self.evaluate(operand) for operand in node["operands"]]
        if node["word"] == "select":
            test, yes, no = operands
            return (f"(ite (= {test.term} #b1) {yes.term} {no.term})",
                    [test.poison, f"(ite (= {test.term} #b1) {yes.poison} {no.poison})"])
        if not is_well_typed(node, self.widths, True):
            return number(0, width), ["true"]
        outcome = semantics.operate(node["word"], width, operands)
        poison = outcome.poison + [operand.poison for operand in operands]
        for flag, broken in outcome.broken.items():
            if node["promises"] & flag:
                poison.append(broken)
            elif node["optional_promises"] & flag:
                poison.append(f"(and {self.declare(f'has-flag-{flag}', 'Bool')} {broken})")
        if node["computed"]:  # a rule does not apply if it cannot work out its constants
            return outcome.term, poison + [outcome.undefined, outcome.stops]
        self.undefined.append(outcome.undefined)
        self.stops.append(outcome.stops)
        return outcome.term, poison

    def evaluate(self, node):
        width, is_float = self.widths[node["type"]], node["type_kind"] == "float"
        if node["kind"] in ("value", "constant"):
            return self.variable(node)
        if node["kind"] == "number":
            return Value(number(node["number"], width), width)
        if node["kind"] == "float":
            return Value(semantics.float_of_bits(node["number"], width), width, is_float=True)
        if node["kind"] == "query":
            return Value(self.answer(node), width)
        term, poison = self.operation(node)
        if "variable" in node:  # the instruction may make more promises than the pattern asks for
            poison.append(self.declare(f"{node['variable']}-breaks-a-promise", "Bool"))
        value = Value(self.define(term, semantics.sort(width, is_float)), width,
                      self.define(any_of(poison), "Bool"), is_float)
        if "variable" in node:
            self.variables[node["variable"]] = value
        return value

    def take_effects(self):
        effects = self.undefined, self.stops
        self.undefined, self.stops = [], []
        return effects

    def assume_computable(self, tree):
        if tree["computed"]:
            self.assume(f"(not {self.evaluate(tree).poison})")
        else:
            for operand in tree["operands"]:
                self.assume_computable(operand)

    def assume_holds(self, condition):
        if condition:
            holds = self.evaluate(condition)
            self.assume(f"(and (not {holds.poison}) (= {holds.term} #b1))")


def refutation(rule, widths):
    """A query that has a solution just if the result cannot stand for the pattern."""
    query = Query(widths)
    before = query.evaluate(rule["pattern"])
    undefined, stops = query.take_effects()
    stopped = stops.pop() if rule["pattern"]["word"] != "select" else "false"
    query.assume(f"(not {any_of(undefined + stops)})")  # its operands were computed
    query.assume_holds(rule["condition"])
    query.assume_computable(rule["result"])
    query.take_effects()
    after = query.evaluate(rule["result"])
    undefined, stops = query.take_effects()
    differs = any_of([after.poison, f"(distinct {before.term} {after.term})"])
    query.assume(any_of([*undefined, f"(distinct {stopped} {any_of(stops)})",
                         f"(and (not {stopped}) (not {before.poison}) {differs})"]))
    return query


def script(query, work):
    """The limit counts the solver's steps, so the answer is the same on every machine."""
    has_floats = any("Floating" in sort for sort in query.declared.values())
    tactic = "qffp" if has_floats else "(then simplify (using-params smt :relevancy 0))"
    return "\n".join(["(push)", *query.lines, f"(set-option :rlimit {work})",
                      f"(check-sat-using {tactic})", "(set-option :rlimit 0)"])


def run_z3(text):
    return subprocess.run(["z3", "-in"], input=text, stdout=subprocess.PIPE, text=True).stdout


def solve(queries, work):
    """For each: sat, unsat or unknown."""
    answers = run_z3("".join(script(query, work) + "(pop)\n" for query in queries)).splitlines()
    strange = [line for line in answers if line not in ("sat", "unsat", "unknown")]
    assert not strange and len(answers) == len(queries), strange[:3]
    return answers


def solutions(queries, work):
    """For each: a value for all that it declares, or None."""
    asking = [f"{script(query, work)}(get-value ({' '.join(query.declared)} true))"
              '(pop)(echo "next")\n' for query in queries]
    pair = r"\(([\w-]+) (#\w+|true|false|\([^()]*\))\)"
    return [dict(re.findall(pair, answer)[:-1]) if answer.split()[0] == "sat" else None
            for answer in run_z3("".join(asking)).split("next\n")[:-1]]
