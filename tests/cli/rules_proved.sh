#!/usr/bin/env bash
# Z3 proves each rule of the table that the optimiser is built from.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"
need python3 z3
[[ -z ${SLUICE_SANITIZE:-} ]] || skip "the proofs do not depend on the build"
cd "$ROOT/src/pass/value/rules"
mapfile -t others < <(find . -name '*.rules' -not -name words.rules | sort)
python3 "$ROOT/tests/rules/prove.py" "$SLUICE_BUILD/compile_rules" words.rules "${others[@]}"
