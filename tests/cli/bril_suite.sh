#!/usr/bin/env bash
# The public Bril suite, through Sluice's own commands and under the names of the reference tools.
source "$(dirname "$0")/lib.sh"
need_suite
for tool in bril2json bril2txt brili brilck; do ln -s "$SLUICE" "$TMP/$tool"; done
PATH=$TMP:$PATH
shopt -s globstar

# Sets `args` to the words after `ARGS:` in a file.
read_args() {
  local pattern=$'ARGS:([^\r\n]*)'
  args=()
  if [[ $(<"$1") =~ $pattern ]]; then read -ra args <<<"${BASH_REMATCH[1]}"; fi
}

for file in "$SUITE"/test/parse/*.bril; do
  read_args "$file"
  bril2json "${args[@]}" <"$file" >"$TMP/got"
  expect_same "$TMP/got" "${file%.bril}.json"
  sluice convert "${file%.bril}.json" >"$TMP/got"
  expect_same "$TMP/got" "${file%.bril}.json"
done

for file in "$SUITE"/test/print/*.json; do
  bril2txt <"$file" >"$TMP/got"
  expect_same "$TMP/got" "${file%.json}.bril"
  sluice convert "$file" --to bril >"$TMP/got"
  expect_same "$TMP/got" "${file%.json}.bril"
done

for file in "$SUITE"/test/check/*.bril; do
  wanted=${file%.bril}.err status=0
  [[ ! -s $wanted ]] || status=1
  bril2json -p <"$file" >"$TMP/program.json"
  expect_status $status brilck <"$TMP/program.json"
  expect_same "$TMP/stderr" "$wanted"
  for input in "$file" "$TMP/program.json"; do
    expect_status $status sluice check "$input"
    expect_equal "$(sed -nE 's/^[^:]*:([0-9]+:[0-9]+): error:/\1:/p' "$TMP/stderr" | sort)" \
      "$(sort "$wanted")"
  done
done

for file in "$SUITE"/test/linking/*.bril; do
  read_args "$file"
  folders=()
  for folder in "${args[@]}"; do folders+=(-I "$SUITE/test/linking/$folder"); done
  expect_status 0 sluice run "${folders[@]}" "$file"
  expect_same "$TMP/stdout" "${file%.bril}.out"
done

for file in "$SUITE"/test/interp/**/*.{bril,json}; do
  [[ -f $file ]] || continue
  read_args "$file"
  expect_status 0 sluice run "$file" "${args[@]}"
  expect_same "$TMP/stdout" "${file%.*}.out"
done

for file in "$SUITE"/test/interp-error/**/*.bril; do
  read_args "$file"
  expect_status 2 sluice run "$file" "${args[@]}"
  expect_contains "$TMP/stderr" "error: "
  bril2json <"$file" >"$TMP/program.json"
  expect_status 2 brili "${args[@]}" <"$TMP/program.json"
  expect_same "$TMP/stderr" "${file%.bril}.err"
done

count=0
for file in "$SUITE"/benchmarks/{core,float,mem,mixed}/*.bril; do
  read_args "$file"
  expect_status 0 sluice run -p "$file" "${args[@]}"
  expect_same "$TMP/stdout" "${file%.bril}.out"
  expect_same "$TMP/stderr" "${file%.bril}.prof"
  # Through JSON, the IR and text, it is still the same program.
  bril2json <"$file" | sluice convert --to bril | bril2json | brili -p "${args[@]}" \
    >"$TMP/stdout" 2>"$TMP/stderr"
  expect_same "$TMP/stdout" "${file%.bril}.out"
  expect_same "$TMP/stderr" "${file%.bril}.prof"
  count=$((count + 1))
done
expect_equal $count 122
