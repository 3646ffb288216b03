#!/usr/bin/env bash
# Integer operations and intrinsics of any width, and vectors of them, mean what LLVM defines.
source "$(dirname "$0")/lib.sh"
need clang-19 wasm-ld-19 wasm-validate node
python3 "$ROOT/tests/wasm/operations.py" 1 250
