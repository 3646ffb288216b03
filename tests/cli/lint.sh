#!/usr/bin/env bash
# `lint` gives exactly the findings that the samples ask for, and finds what clang finds.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"
need jq python3 clang-19
cd "$ROOT/tests/lint/programs"

asked() { awk '/(#|\/\/) ! / { sub(/.* ! /, ""); for (i = 1; i <= NF; i++) print NR, $i }' "$1" | sort; }
found() { sluice lint --json "$@" | jq -r '.findings[] | "\(.line) \(.kind)"' | sort; }

expect_same <(asked findings.bril) <(found findings.bril)
clang-19 -w -g -S -emit-llvm findings.c -o "$TMP/plain.ll"
clang-19 -w -g -S -emit-llvm -O2 -Xclang -disable-llvm-passes findings.c -o "$TMP/lifetimes.ll"
expect_same <(asked findings.c) <(found "$TMP/plain.ll")
expect_same <(asked findings.c) <(found "$TMP/lifetimes.ll")
expect_same <(asked findings.c) <(found "$TMP/plain.ll" "$TMP/lifetimes.ll")

expect_status 0 sluice lint findings.bril --function unset
expect_contains "$TMP/stderr" "findings.bril:17:3: warning: 'x' may be used before it is assigned"
expect_contains "$TMP/stderr" "note: 'x' is unset on the path #0 -> .join"
expect_error "on the path where 'c' is zero at line 19" sluice lint --werror "$TMP/plain.ll"
expect_error "on the path where 'p' is non-null at" sluice lint --werror "$TMP/plain.ll" -f negated
expect_error "'p' is always non-null here" sluice lint --werror "$TMP/plain.ll" -f tested_again
echo 'int get(); int f() { int x; try { x = get(); } catch (int) {} return x; }' |
  clang-19 -xc++ -g -S -emit-llvm - -o "$TMP/caught.ll"
expect_error "where line 1 throws, a handler catches that" sluice lint --werror "$TMP/caught.ll"
echo 'int inlined(void) { return 0; } int main(void) { return inlined(); }' |
  clang-19 -xc -O2 -S -emit-llvm - -o "$TMP/optimised.ll"
expect_status 0 sluice lint --werror "$TMP/optimised.ll"
expect_contains "$TMP/stderr" 'note: this code has been optimised'
expect_status 0 sluice lint --werror findings.bril --function guarded
expect_status 0 sluice lint --werror findings.bril -f 'p?ng' --ignore never-exits,unused-function
expect_error 'choose unset-variable' sluice lint --ignore nothing findings.bril

if [[ -e /usr/include/stb/stb_image.h ]]; then
  ../uninitialized.py 1 "$ROOT/tests/llvm/programs/stb_image.c"
else
  left_out "mutants of real code: libstb-dev is not installed"
fi
