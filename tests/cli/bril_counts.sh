#!/usr/bin/env bash
# Usage: bril_counts.sh [PROGRAM...]
# The programs of bench/programs print what they should after each level, and execute no more
# instructions than bench/programs/bounds.txt allows. With UPDATE=true it prints that table afresh.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"
folder=$ROOT/bench/programs

# executed PROGRAM LEVEL
executed() {
  local arguments
  read -ra arguments <<<"$(sed -n 's/^#.*ARGS://p' "$folder/$1.bril")"
  sluice opt "$2" "$folder/$1.bril" >"$TMP/optimised.bril"
  expect_status 0 sluice run -p "$TMP/optimised.bril" "${arguments[@]}"
  expect_same "$TMP/stdout" "$folder/$1.out"
  count=$(awk '{ print $NF }' "$TMP/stderr")
}

(($#)) || set -- "$folder"/*.bril
for program; do
  program=$(basename "$program" .bril)
  read -ra row < <(grep "^$program " "$folder/bounds.txt") || fail "$program has no bounds"
  for level in 1 2; do
    executed "$program" "-O$level"
    [[ ${UPDATE:-} != true ]] || row[level]=$((count + count / 200))
    ((count <= row[level])) ||
      fail "$program executes $count instructions after -O$level, and its bound is ${row[level]}"
  done
  [[ ${UPDATE:-} != true ]] || printf '%-16s %9s %9s\n' "${row[@]}"
done
