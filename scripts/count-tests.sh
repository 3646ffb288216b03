#!/usr/bin/env bash
# Usage: count-tests.sh CTEST-LOG...
awk '/^ *[0-9]+\/[0-9]+ Test +#/ { if (/ Passed /) passed++; else if (/Skipped/) skipped++; else failed++ }
     END { printf "tests: %d passed, %d failed, %d skipped\n", passed, failed, skipped }' "$@"
