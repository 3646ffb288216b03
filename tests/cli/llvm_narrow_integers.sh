#!/usr/bin/env bash
# Usage: llvm_narrow_integers.sh [COUNT [SEED]]
# Algebra, ranges and the loop passes are right on all inputs of random functions of a few bits.
source "$(dirname "$0")/lib.sh"
need python3 lli-19

"$ROOT/tests/llvm/narrow_integers.py" "${1:-200}" "${2:-1}" >"$TMP/program.ll"
expected=$(lli-19 -O0 "$TMP/program.ll")
loops=mem2reg,gvn,thread-jumps,rotate-loops,gvn,unroll,unswitch,indvars,pre,sink,alternate,gvn,adce
for choice in -O2 --passes="$loops"; do
  sluice opt "$choice" --verify-each "$TMP/program.ll" -o "$TMP/optimised.ll"
  expect_output "$expected" lli-19 -O0 "$TMP/optimised.ll"
done
