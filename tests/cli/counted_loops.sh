#!/usr/bin/env bash
# Every form of counted loop does the same after -O2, with starts and bounds at which the counter
# wraps, rounds or never meets its bound. Random programs keep clear of those, as they must end.
source "$(dirname "$0")/lib.sh"

max=9223372036854775807
integers=(-9 -1 0 1 2 3 4 5 12 $((max - 9)) $((max - 3)) $((max - 1)) "$max")
integers+=($((-max - 1)) $((-max)) $((-max + 2)) $((-max + 8)))
# Around 2^52 and 2^53 an addition rounds, and then stops moving. The last three are divided by 0.
floats=(-9 -0.0 0.1 1 2.5 3 4 12 4503599627370490.5 4503599627370499 9007199254740986)
floats+=(9007199254740992 9007199254741010 -9007199254740990 -9007199254741004 1/0 -1/0 0/0)

# Comparisons that what is known of the counter may seem to settle. They take turns.
probes=("lt i first" "le i bound" "lt i zero" "lt before bound" "gt after first" "gt before i"
  "ge after bound")

# A larger function may grow by more.
padding=$(printf 'print a;%.0s' {1..150})

# These use $type, and $f, which starts the names of its operations.
write_loop() {
  local compare=$1 stays=$2 step=$3 form=$4 start=$5 bound=$6 targets=".round .done"
  [[ $stays == true ]] || targets=".done .round"
  local test="more: bool = $f$compare i bound;" advance="i: $type = ${f}add i step;"
  echo "@loop$count(a: $type, b: $type) {
    first: $type = $start; bound: $type = $bound; step: $type = const $step; i: $type = id first;
    zero: $type = const 0; one: $type = const 1; sum: $type = const 1;
    fuel: int = const 1; none: int = const 0;"
  [[ $form != while ]] || echo "$test br more $targets;"
  echo ".round: fuel: int = add fuel fuel; spent: bool = lt fuel none; br spent .done .work;
    .work: before: $type = ${f}sub i one; after: $type = ${f}add i one;
    probe: bool = $f${probes[count % ${#probes[@]}]}; br probe .mark .mix;
    .mark: sum: $type = ${f}add sum one;
    .mix: sum: $type = ${f}add sum i;"
  if [[ $form == test-first ]]; then echo "$test $advance"; else echo "$advance $test"; fi
  echo "br more $targets; .done: print i fuel sum;
    never: bool = eq fuel none; br never .padding .end; .padding: $padding .end: }"
  count=$((count + 1))
}

# Calls each loop on every pair of the arguments.
write_main() {
  echo "@main { one: int = const 1; zero: int = const 0; size: int = const $#;
    edges: ptr<$type> = alloc size; p: ptr<$type> = id edges; nought: $type = const 0;"
  for edge; do
    echo "x: $type = const ${edge%/0};"
    [[ $edge != */0 ]] || echo "x: float = fdiv x nought;"
    echo "store p x; p: ptr<$type> = ptradd p one;"
  done
  echo "n: int = mul size size;
    .pair: n: int = sub n one; q: int = div n size; r: int = mul q size; r: int = sub n r;
    p: ptr<$type> = ptradd edges q; a: $type = load p;
    p: ptr<$type> = ptradd edges r; b: $type = load p;"
  seq -f 'call @loop%g a b;' 0 $((count - 1))
  echo "more: bool = gt n zero; br more .pair .end; .end: free edges; }"
}

# try TYPE PREFIX STEPS CONSTANT-BOUNDS EDGE...
try() {
  local type=$1 f=$2 steps=$3 bounds=$4 count=0
  shift 4
  {
    for compare in lt le gt ge eq; do for stays in true false; do for step in $steps; do
      for form in while do-while test-first; do for start in "id a" "const 2"; do
        write_loop "$compare" "$stays" "$step" "$form" "$start" "id b"
        for bound in $bounds; do
          write_loop "$compare" "$stays" "$step" "$form" "$start" "const $bound"
        done
      done; done
    done; done; done
    write_main "$@"
  } >"$TMP/loops.bril"
  sluice opt -O2 --skip inline --verify-each --remarks "$TMP/loops.bril" -o "$TMP/optimised.bril" \
    2>"$TMP/remarks"
  expect_contains "$TMP/remarks" "now makes 4 iterations for each test"
  if grep -m1 "grown enough" "$TMP/remarks"; then fail "a loop was too large to be tried"; fi
  sluice run "$TMP/loops.bril" >"$TMP/expected"
  sluice run "$TMP/optimised.bril" | cmp - "$TMP/expected"
}

try int "" "1 -1 3 -2" "41 -37 $max" "${integers[@]}"
try float f "1 -1 0.6 1.25 -3" 41 "${floats[@]}"
