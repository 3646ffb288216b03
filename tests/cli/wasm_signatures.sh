#!/usr/bin/env bash
# Our objects and clang's call each other, on random signatures.
source "$(dirname "$0")/lib.sh"
need clang-19 wasm-ld-19 wasm-validate node
python3 "$ROOT/tests/wasm/signatures.py" 1 20
