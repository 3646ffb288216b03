#!/usr/bin/env bash
# `--trace` ends in the answer, `--each-instruction` runs from a block's start to its end, and
# large reports leave out or refuse.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"
need jq
cd "$TMP"

for seed in 1 2 3 4 5 6; do "$SLUICE_BUILD/generate_bril" random "$seed" >"$seed.bril"; done
for kind in live reaching available busy constants ranges; do
  sluice analyze $kind --json ./?.bril >plain.json
  sluice analyze $kind --json --trace --each-instruction ./?.bril >steps.json
  expect_same <(jq -c '[.functions[].blocks]' plain.json) \
    <(jq -c '[.functions[].blocks | map(del(.instructions))]' steps.json)
  expect_output true jq '[.functions[].blocks[] | select(.instructions != []) |
    [.in, .instructions[].out] == [.instructions[].in, .out]] | all' steps.json
  # shellcheck disable=SC2016
  expect_output true jq '[.functions[] | select(.abridged or any(.trace[]; .part // "" | test("part|guard")) | not)
    | (.trace | map({(.block): [.in, .out]}) | add) as $last
    | .blocks[] | select($last[.name] and .executable != false) | $last[.name] == [.in, .out]]
    | all and length > 50' steps.json
done

cat >loop.bril <<'EOF'
@main(n: int) {
.head:
  c: bool = lt n n;
  br c .body .done;
.body:
  print x;
  jmp .head;
.done:
}
EOF
expect_output '[["done",[],[]],["head",["n"],[]],["body",["n","x"],["head"]],["head",["x"],["body"]],["body",[],[]]]' \
  jq -c '[.functions[0].trace[] | [.block, .added, .queued]]' <(sluice analyze live --trace --json loop.bril)
expect_contains <(sluice analyze live --each-instruction loop.bril) 'c, n, x'
expect_error '--trace is for' sluice analyze dom --trace loop.bril

for i in {1..30}; do echo "@f$i { ret; }"; done >>loop.bril
expect_output '30 of 31 functions have no loops. --all shows them.' tail -1 <(sluice analyze loops loop.bril)
expect_output 30 grep -c 'no loops' <(sluice analyze loops --all loop.bril)

awk 'BEGIN { print "@wide {"; for (i = 0; i < 4000; i++) print ".l" i ": variable" i ": int = const 0;"; print "}" }' >wide.bril
expect_error "mostly for 'wide'" sluice analyze reaching wide.bril
[[ ! -s stdout ]] || fail "a part of the report was written"
