#!/usr/bin/env bash
# A seeded sample of the campaigns on random programs.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"
need csmith clang-19 lli-19 clang-14 lli-14 python3

"$ROOT/tests/llvm/campaign.py" csmith 1 12 --then-opt
"$ROOT/tests/llvm/campaign.py" stress 1 12
"$ROOT/tests/llvm/campaign.py" promises 2 3 --with=-O2
"$ROOT/tests/llvm/campaign.py" exceptions 1 2 --with=-O2
