#!/usr/bin/env bash
# Real programs, made again through the public builder, verify and print the same.
source "$(dirname "$0")/lib.sh"
need clang-19 clang-14 opt-19 python3
llvm=$ROOT/tests/llvm
cd "$TMP"
VARIANTS="frontend-debug O0-llvm14" "$llvm/make-corpus" . corners
VARIANTS=frontend-debug "$llvm/make-corpus" . uthash
"$llvm/campaign.py" files ./*.ll --with "rebuilt --optimize"

# After the optimiser there are phis, and in a new module the globals are made again too.
sluice opt uthash.frontend-debug.ll -o optimised.ll
expect_status 0 "$SLUICE_BUILD/rebuild_llvm" --fresh optimised.ll
grep -qE 'rebuilt ([1-9][0-9]*) of \1 functions' stderr || fail "some were left out: $(<stderr)"
"$llvm/campaign.py" files optimised.ll --with "rebuilt --fresh"
