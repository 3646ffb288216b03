#!/usr/bin/env bash
# Every form of counted loop does the same after -O2, with starts and bounds at which the counter
# wraps, or never meets its bound. Random programs keep clear of those, since they must end.
source "$(dirname "$0")/lib.sh"

max=9223372036854775807
edges=(-9 -1 0 1 2 3 4 5 12 $((max - 9)) $((max - 3)) $((max - 1)) "$max")
edges+=($((-max - 1)) $((-max)) $((-max + 2)) $((-max + 8)))

# Comparisons that what is known of the counter may seem to settle. They take turns.
probes=("lt i first" "le i bound" "lt i zero" "lt before bound" "gt after first" "gt before i")

write_loop() {
  local compare=$1 stays=$2 step=$3 form=$4 start=$5 bound=$6 targets=".round .done"
  [[ $stays == true ]] || targets=".done .round"
  local test="more: bool = $compare i bound;" advance="i: int = add i step;"
  echo "@loop$count(a: int, b: int): int {
    first: int = $start; bound: int = $bound; step: int = const $step; i: int = id first;
    zero: int = const 0; one: int = const 1; odd: int = const 31;
    hash: int = const 1; fuel: int = const 1;"
  [[ $form != while ]] || echo "$test br more $targets;"
  echo ".round: fuel: int = add fuel fuel; spent: bool = lt fuel zero; br spent .done .work;
    .work: before: int = sub i one; after: int = add i one;
    probe: bool = ${probes[count % 7 % ${#probes[@]}]}; br probe .mark .mix;
    .mark: hash: int = add hash one;
    .mix: hash: int = mul hash odd;
    hash: int = add hash i;"
  if [[ $form == test-first ]]; then echo "$test $advance"; else echo "$advance $test"; fi
  echo "br more $targets; .done: hash: int = add hash i; hash: int = add hash fuel; ret hash; }"
  count=$((count + 1))
}

write_main() {
  echo "@main { one: int = const 1; zero: int = const 0; size: int = const ${#edges[@]};
    edges: ptr<int> = alloc size; p: ptr<int> = id edges;"
  printf 'x: int = const %s; store p x; p: ptr<int> = ptradd p one;\n' "${edges[@]}"
  echo "n: int = mul size size;
    .pair: n: int = sub n one; q: int = div n size; r: int = mul q size; r: int = sub n r;
    p: ptr<int> = ptradd edges q; a: int = load p; p: ptr<int> = ptradd edges r; b: int = load p;"
  seq -f 'x: int = call @loop%g a b; print x;' 0 $((count - 1))
  echo "more: bool = gt n zero; br more .pair .end; .end: free edges; }"
}

count=0
{
  for compare in lt le gt ge eq; do for stays in true false; do for step in 1 -1 3 -2; do
    for form in while do-while test-first; do
      for start in "id a" "const 2"; do for bound in "id b" "const 41" "const -37" "const $max"; do
        write_loop "$compare" "$stays" "$step" "$form" "$start" "$bound"
      done; done
    done
  done; done; done
  write_main
} >"$TMP/loops.bril"

sluice opt -O2 --skip inline --verify-each --remarks "$TMP/loops.bril" -o "$TMP/optimised.bril" \
  2>"$TMP/remarks"
expect_contains "$TMP/remarks" "now makes 4 rounds for each test"
expect_same <(sluice run "$TMP/loops.bril") <(sluice run "$TMP/optimised.bril")
