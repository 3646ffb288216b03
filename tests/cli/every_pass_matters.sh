#!/usr/bin/env bash
# For each pass of a level, some file of tests/filecheck fails when the pass is skipped. The file
# names the pass on a `RUN:` line, or on a `NEEDS:` line if it only runs a level.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"
[[ -z ${SLUICE_SANITIZE:-} ]] || skip "the sanitizers would see nothing new"
cd "$ROOT/tests/filecheck"
declare -A passes_alone=()

has_witness() {
  local file status
  while read -r file; do
    status=0
    SKIPPED_PASS=$1 ./run.sh "$file" &>/dev/null || status=$?
    [[ $status != 77 ]] || skip "$file cannot run here"
    [[ $status != 0 ]] || continue
    # A file that fails anyway shows nothing.
    if [[ ${passes_alone[$file]:-} ]] || ./run.sh "$file" &>/dev/null; then
      passes_alone[$file]=true
      return 0
    fi
  done < <(grep -lE "(RUN|NEEDS):.*[ ,=]$1([ ,]|$)" ./*/*)
  return 1
}

missing=()
for pass in $(sluice passes | awk '$2 ~ /^-O/ { print $1 }'); do
  [[ $pass != ssa && $pass != from-ssa ]] || continue # the manager runs these whatever is skipped
  has_witness "$pass" || missing+=("$pass")
done
((${#missing[@]} == 0)) || fail "no test fails without: ${missing[*]}"
