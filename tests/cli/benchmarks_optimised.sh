#!/usr/bin/env bash
# The public benchmarks print the same after each level and after each pass alone.
source "$(dirname "$0")/lib.sh"
need_suite

choices=(-O1 -O2)
# The sanitizers make a process slow to start, and the random programs try each pass under them.
if [[ -z ${SLUICE_SANITIZE:-} ]]; then
  for pass in $(sluice passes | awk '/^[a-z]/ { print $1 }'); do choices+=("--passes=$pass"); done
fi

count=0
for program in "$SUITE"/benchmarks/{core,float,mem,mixed}/*.bril; do
  read -ra arguments <<<"$(sed -n 's/\r//; s/^.*#.*ARGS://p' "$program")"
  expected=$(<"${program%.bril}.out")
  declare -A tried=() # many passes give the same text
  for choice in "${choices[@]}"; do
    if ! sluice opt "$choice" --verify-each "$program" >"$TMP/optimised.bril" 2>"$TMP/stderr"; then
      [[ $choice == --passes=treeify ]] || fail "$choice on $program: $(<"$TMP/stderr")"
      expect_contains "$TMP/stderr" budget
      continue
    fi
    IFS= read -r -d '' text <"$TMP/optimised.bril" || true
    [[ -z ${tried[$text]:-} ]] || continue
    tried[$text]=1
    [[ $(sluice run "$TMP/optimised.bril" "${arguments[@]}" || echo fault) == "$expected" ]] ||
      fail "$program behaves differently after $choice"
  done
  count=$((count + 1))
done
expect_equal "$count" 122
