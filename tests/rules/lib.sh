# Sourced by the tests of the rules. Sets RULES to their files, in the order that the build uses.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../cli/lib.sh"
need python3 z3
folder=$ROOT/src/pass/value/rules
mapfile -t RULES < <(find "$folder" -name '*.rules' -not -name words.rules | sort)
RULES=("$folder/words.rules" "${RULES[@]}")

prove() { python3 "$ROOT/tests/rules/prove.py" "$SLUICE_BUILD/compile_rules" "$@"; }
