#!/usr/bin/env bash
# The rules fire, and the optimiser then does what was proved of them.
# shellcheck source=tests/rules/lib.sh
source "$(dirname "$0")/../rules/lib.sh"
python3 "$ROOT/tests/rules/apply.py" "$SLUICE_BUILD/compile_rules" "${RULES[@]}"

expect_equal "$(sluice passes --rules | wc -l)" "$(cat "${RULES[@]}" | grep -c '^[a-z-]*:')"
expect_output 'sub-self:            sub(x, x) => 0' sluice passes --rules sub-self
expect_error 'unknown rule `sub-other`' sluice passes --rules sub-other
