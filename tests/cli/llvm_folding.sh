#!/usr/bin/env bash
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"
need opt-19 python3
python3 -B "$ROOT/tests/llvm/folding.py"
