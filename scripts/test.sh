#!/usr/bin/env bash
# Usage: test.sh BUILD [CTEST-OPTION...]
# Runs a build's tests, says why any was skipped, and ends with a count.
set -uo pipefail
build=$1
shift

ctest --test-dir "$build" --output-on-failure --no-tests=error "$@" | tee "$build/tests.log"
status=$?
grep -ah '^skipped: ' "$build/Testing/Temporary/LastTest.log" | sort -u
"$(dirname "$0")/count-tests.sh" "$build/tests.log"
exit $status
