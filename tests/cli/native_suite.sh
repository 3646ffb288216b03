#!/usr/bin/env bash
# Benchmarks of the public Bril suite as native code. docs/targets.md says how to run them all.
source "$(dirname "$0")/lib.sh"
need python3 clang-19
need_suite

python3 "$ROOT/tests/engines/native.py" -O2 "$SUITE"/benchmarks/{float,mixed}/*.bril
