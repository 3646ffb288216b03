#!/usr/bin/env bash
# C programs print the same after our back end as after LLVM's, from optimised IR and from plain.
source "$(dirname "$0")/lib.sh"
need clang-19 clang-14 llc-19 llc-14 wasm-ld-19 wasm-validate node csmith
campaign() { python3 "$ROOT/tests/wasm/campaign.py" "$@"; }

programs=$ROOT/tests/wasm/programs
expect_output $'O2: 4 right\nclang-O2: 4 right' campaign files "$programs" --modes O2,clang-O2
# The linker drops the used section of symbols.c from an object of llc 14, so that has no reference.
expect_output 'clang14-O0: 3 right' \
  campaign files "$programs"/{bytes,control,floats}.c --modes clang14-O0
expect_output $'O2: 2 right\nplain: 2 right' campaign csmith 1 3
