#!/usr/bin/env bash
# make-reducible and treeify on LLVM IR, against LLVM's verifier and JIT.
# Usage: structure_llvm.sh [SEED [FUNCTIONS]]
source "$(dirname "$0")/lib.sh"
need python3 jq clang++-19 opt-19 lli-19

python3 "$ROOT/tests/tools/random_gotos.py" "${1:-1}" "${2:-25}" >"$TMP/gotos.cpp"
clang++-19 -S -emit-llvm -O0 -Xclang -disable-O0-optnone -g -w "$TMP/gotos.cpp" -o "$TMP/slots.ll"
opt-19 -S -passes=mem2reg,simplifycfg "$TMP/slots.ll" -o "$TMP/phis.ll"
lli-19 -O0 "$TMP/phis.ll" >"$TMP/wanted"

irreducible_loops() {
  opt-19 -passes='print<cycles>' -disable-output "$1" 2>&1 | grep -c 'entries([^)]* [^)]*)' || true
}
(($(irreducible_loops "$TMP/phis.ll") > 0)) || fail "the sample has no irreducible loop"

for pass in make-reducible treeify; do
  sluice opt --verify-each --passes $pass "$TMP/phis.ll" -o "$TMP/$pass.ll"
  expect_equal "$(irreducible_loops "$TMP/$pass.ll")" 0
  lli-19 -O0 "$TMP/$pass.ll" >"$TMP/got"
  expect_same "$TMP/wanted" "$TMP/got"
done

# In the tree, all predecessors but one are in the loop that the block heads.
sluice analyze dom --sets --json "$TMP/treeify.ll" >"$TMP/dom.json"
sluice analyze cfg --json "$TMP/treeify.ll" >"$TMP/cfg.json"
expect_output 1 jq -s '[.[].functions] | transpose | map(
    (.[0].blocks | map({(.name): .dominators}) | add) as $dominators | .[1].blocks[] | .name as $block
    | [.preds | unique[] | select($dominators[.] | index($block) | not)] | length) | max' \
  "$TMP/dom.json" "$TMP/cfg.json"
