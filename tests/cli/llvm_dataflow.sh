#!/usr/bin/env bash
# The dataflow analyses of LLVM IR agree with their definitions.
source "$(dirname "$0")/lib.sh"
need python3

"$ROOT/tests/analyses/llvm_dataflow.py" 300
