#!/usr/bin/env bash
# Z3 proves each rule of the table that the optimiser is built from.
# shellcheck source=tests/rules/lib.sh
source "$(dirname "$0")/../rules/lib.sh"
[[ -z ${SLUICE_SANITIZE:-} ]] || skip "the proofs do not depend on the build"
prove "${RULES[@]}"
