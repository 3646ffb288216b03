"""Proves with Z3 that each rule's result can stand for its pattern wherever its condition holds.

Usage: prove.py COMPILE_RULES FILE...
"""

import collections
import sys

import query

WIDTHS = [1, 8, 32, 64], [32, 64]
SMALL_WIDTHS = [2, 3, 4, 5], [6, 10]
WORK, WORK_WHEN_SMALL = 150_000, 50_000_000


def describe(widths):
    own = [width for number, width in widths.items() if number > query.WORD]
    return "/".join(map(str, own or [1]))


def attempt(rules, widths, work):
    """Returns each case with its answer."""
    cases = [(rule, typing) for rule in rules for typing in query.typings(rule, *widths)]
    return list(zip(cases, query.solve([query.refutation(*case) for case in cases], work)))


def report_counterexample(rule, widths):
    values, = query.solutions([query.refutation(rule, widths)], WORK_WHEN_SMALL)
    facts = [name if value == "true" else f"{name} = {value}"
             for name, value in values.items() if value != "false"]
    print(f"{rule['name']}: `{rule['text']}` is wrong at width {describe(widths)}; "
          f"counterexample: {', '.join(facts)}")


def main(compiler, *files):
    rules = query.load(compiler, files)
    results = attempt(rules, WIDTHS, WORK)
    unfinished, hard = collections.defaultdict(dict), {}
    for (rule, widths), answer in results:
        if answer == "unknown":
            unfinished[rule["name"]][describe(widths)] = None
            hard[id(rule)] = rule
    small = attempt(hard.values(), SMALL_WIDTHS, WORK_WHEN_SMALL)

    wrong = {case[0]["name"]: case for case, answer in reversed(results + small) if answer == "sat"}
    tried = {id(rule) for (rule, _), _ in results}
    tried -= hard.keys() - {id(rule) for (rule, _), _ in small}
    unproved = {rule["name"] for rule in rules if id(rule) not in tried}
    unproved |= {rule["name"] for (rule, _), answer in small if answer == "unknown"}
    for name, widths in unfinished.items():
        if name not in wrong and name not in unproved:
            print(f"{name}: the solver cannot finish at width {', '.join(widths)}; "
                  "it holds for all inputs at small widths")
    for case in wrong.values():
        report_counterexample(*case)
    for name in sorted(unproved):
        print(f"{name}: no width gives a proof")
    answers = collections.Counter(answer for _, answer in results)
    print(f"{len({rule['name'] for rule in rules})} rules, {len(rules)} with their lists expanded: "
          f"{answers['unsat']} cases proved, {answers['unknown']} unfinished, "
          f"{len(wrong)} rules wrong")
    return bool(wrong or unproved)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
