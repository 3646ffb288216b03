#!/usr/bin/env bash
# Dominators, frontiers, post-dominators and loops agree with LLVM's own printers.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"
need clang-19 opt-19 python3

VARIANTS="O0 O2 cross-x86_64-pc-windows-msvc" \
  "$ROOT/tests/llvm/make-corpus" "$TMP" corners unwinding uthash
"$ROOT/tests/analyses/llvm_printers.py" "$TMP"/*.ll
