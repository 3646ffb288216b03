"""optimise.py NAME...: small passes on Bril JSON, such as students write, to try `sluice test` on.

A NAME is a pass, or a mistake, which stands for the pass that makes it. With none, lists these.
"""

import json
import sys

import global_passes
import local_passes

PASSES = {
    "lvn": (local_passes.number_values, """
        lvn-overwritten-holder lvn-overwritten-operand lvn-own-operand lvn-commutes-sub
        lvn-commutes-lt lvn-across-labels lvn-merges-calls lvn-merges-allocs lvn-merges-zeros
        load-ignores-aliases load-across-call"""),
    "copies": (local_passes.propagate_copies, "copy-outlives-source"),
    "fold": (local_passes.fold_constants, """
        fold-rounds-down fold-by-floats fold-never-wraps fold-divides-by-zero zero-minus-x
        float-plus-zero float-times-zero nan-equals-itself cancels-product cancels-floats
        ignores-overflow"""),
    "forward": (local_passes.forward_stores, "forwards-old-value"),
    "stores": (local_passes.remove_dead_stores,
               "store-ignores-aliases store-across-call store-pointer-moved"),
    "dce": (global_passes.remove_dead_code,
            "dce-removes-calls liveness-one-sweep liveness-kills-last"),
    "constants": (global_passes.propagate_constants,
                  "join-trusts-one-side ignores-back-edges never-settles"),
    "licm": (global_passes.hoist_invariants, """
        licm-loop-may-not-run licm-hoists-division licm-hoists-load licm-second-assignment"""),
    "tail-calls": (global_passes.remove_tail_calls, "tail-call-clobbers"),
    "from-ssa": (global_passes.leave_ssa, "ssa-swap"),
}


def optimise(program, names):
    for name in names:
        [run] = [run for key, (run, mistakes) in PASSES.items() if name in [key, *mistakes.split()]]
        for function in program["functions"]:
            run(function, name)
    return program


if __name__ == "__main__":
    if len(sys.argv) > 1:
        print(json.dumps(optimise(json.load(sys.stdin), sys.argv[1:])))
    else:
        for key, (_, mistakes) in PASSES.items():
            print(key, *mistakes.split())
