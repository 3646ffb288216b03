#!/usr/bin/env bash
# Usage: llvm_memory.sh [COUNT [FIRST-SEED]]
# Random programs that pun, copy and alias memory print the same after the memory passes.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"
need python3 lli-19

count=${1:-4} first=${2:-1}
memory=infer-globals,forward-copies,forward-loads,dead-stores,licm,hoist-loads,pre-loads,sink-stores
interpret() { lli-19 -O0 --jit-kind=mcjit "$1"; }

for ((seed = first; seed < first + count; seed++)); do
  python3 "$(dirname "$0")/../llvm/random_memory.py" "$seed" >"$TMP/before.ll"
  interpret "$TMP/before.ll" >"$TMP/expected"
  for how in --passes=sroa "--passes=mem2reg,infer-effects,$memory" -O2; do
    "$SLUICE" opt --verify-each "$how" "$TMP/before.ll" -o "$TMP/after.ll" || fail "seed $seed"
    interpret "$TMP/after.ll" | cmp - "$TMP/expected" || fail "seed $seed differs with $how"
  done
done
