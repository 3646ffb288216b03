#!/usr/bin/env bash
# Usage: llvm_loops.sh [COUNT [FIRST-SEED]]
# Random counted loops print the same after the loop passes, and each of those has had work to do.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"
need python3 clang-19 lli-19

count=${1:-2} first=${2:-1}
interpret() { lli-19 -O0 --jit-kind=mcjit "$1"; }
# Without rotation the tests stay at the top, and without gvn in the form that the source gave them.
unrotated=mem2reg,simplify-cfg,licm,unswitch,indvars,unroll,widen-indvars,exit-tests,adce
plain=mem2reg,simplify-cfg,rotate-loops,fold-phis,simplify-cfg,licm,loop-idioms,batch-rounds,indvars
# At -O2, pre-loads comes first and leaves carry-loads little.
carried=mem2reg,simplify-cfg,rotate-loops,gvn,simplify-cfg,licm,carry-loads

for ((seed = first; seed < first + count; seed++)); do
  python3 "$ROOT/tests/llvm/random_loops.py" "$seed" >"$TMP/loops.c"
  clang-19 -w -O2 -fno-strict-aliasing -Xclang -disable-llvm-passes -S -emit-llvm "$TMP/loops.c" \
    -o "$TMP/before.ll"
  interpret "$TMP/before.ll" >"$TMP/expected"
  for how in -O2 --passes={"$unrotated","$plain","$carried"}; do
    sluice opt --verify-each --remarks "$how" "$TMP/before.ll" -o "$TMP/after.ll" \
      2>>"$TMP/remarks" || fail "seed $seed with $how: $(grep error: "$TMP/remarks")"
    interpret "$TMP/after.ll" | diff - "$TMP/expected" || fail "seed $seed differs with $how"
  done
done

for done in rotated unrolled peeled unswitched widened 'closed forms' 'made one memset' \
  'iterations for each test' 'one iteration before' 'now ends when'; do
  expect_contains "$TMP/remarks" "$done"
done
