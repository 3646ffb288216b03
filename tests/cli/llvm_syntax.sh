#!/usr/bin/env bash
# What the writer makes of each construct, in any spacing, is the same module to LLVM.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"
need opt-19 python3

as_llvm_prints() { "$opt" -S --preserve-ll-uselistorder=false <"$1" | sed 's/ *; preds = .*//'; }

for file in "$ROOT"/tests/llvm/syntax/*.ll; do
  case $file in
  *.llvm14.ll) opt=$(command -v opt-14 || true) ;;
  *.llvm22.ll) opt=$(command -v "${LLVM22_BIN:+$LLVM22_BIN/}opt-22" || true) ;;
  *) opt="opt-19" ;;
  esac
  sluice convert "$file" >"$TMP/same.ll"
  expect_same "$file" "$TMP/same.ll"
  sluice opt -O2 --verify-each "$file" -o "$TMP/optimised.ll"
  [[ $opt ]] || continue
  "$opt" -disable-output "$TMP/optimised.ll"
  "$SLUICE_BUILD/rewrite_llvm" --moved "$file" | "$opt" -disable-output
  as_llvm_prints "$file" >"$TMP/expected.ll"
  for seed in none 1 2 3 4; do
    if [[ $seed == none ]]; then cat; else "$ROOT/tests/llvm/respace.py" $seed; fi <"$file" >"$TMP/in.ll"
    "$SLUICE_BUILD/rewrite_llvm" "$TMP/in.ll" >"$TMP/out.ll"
    as_llvm_prints "$TMP/out.ll" >"$TMP/actual.ll"
    expect_same "$TMP/expected.ll" "$TMP/actual.ll"
  done
done

# Threads guess where bodies and nodes are, and text that only looks like one must not mislead them.
python3 - >"$TMP/decoys.ll" <<'END'
for i in range(8000):
    print(f'module asm "\ndefine void @decoy{i}() {{\n{"}" * (i % 2)}"')
    print(f'module asm "\n!{i} = !{{{"}" * (i % 2)}"\n!{i} = !{{ptr @kept{i}}}')
    print(f"define internal void @kept{i}() {{\n  ret void\n}}")
    print(f"define i32 @f{i}() {{\n  %x = add i32 {i}, 1 ; }}\n  ret i32 %x\n}}")
END
sluice opt -j1 "$TMP/decoys.ll" -o "$TMP/one"
sluice opt -j5 "$TMP/decoys.ll" -o "$TMP/many"
expect_same "$TMP/one" "$TMP/many"
expect_contains "$TMP/many" "ret i32 8000"
expect_equal "$(grep -c '^define internal' "$TMP/many")" 8000
