#!/usr/bin/env bash
# Compiled WebAssembly against wasm-validate, V8 and the interpreter.
source "$(dirname "$0")/lib.sh"
source "$ROOT/tests/engines/lib.sh"
need node wasm-validate wat2wasm wasm2wat

check wasm files "$ENGINES"/{programs,faults}/*.bril "$ENGINES/floats.bril"
# A pass may remove any fault but those of div and int2char.
check wasm --with=-O2 files "$ENGINES"/{programs/{integers,fault_in_loops},floats}.bril
check wasm --with= --with=--passes=treeify paths "$EXAMPLE_GRAPHS" 10
check wasm --with= --with=-O2 random 25 1
check wasm shapes 300

# Both formats are the same module.
without_types() { wasm2wat "$1" | sed -E '/^ *\(type/d; s/ \(type [0-9]+\)//'; }
"$SLUICE_BUILD/generate_bril" shape random 50 >"$TMP/random.bril"
for program in "$ENGINES"/{floats,programs/integers}.bril "$EXAMPLE_GRAPHS" "$TMP/random.bril"; do
  sluice compile "$program" -o "$TMP/a.wasm"
  sluice compile "$program" --target wat | wat2wasm - -o "$TMP/b.wasm"
  expect_same <(without_types "$TMP/a.wasm") <(without_types "$TMP/b.wasm")
done

expect_as_interpreter wasm "$ENGINES/programs/integers.bril" -5 false 😀
expect_as_interpreter wasm "$ENGINES/floats.bril" -0.0
expect_as_interpreter wasm "$ENGINES/programs/fault_in_loops.bril"
expect_contains "$TMP/stderr" "division by zero"
expect_as_interpreter wasm "$ENGINES/depth.bril" 1000000
expect_as_interpreter wasm "$ENGINES/depth.bril" true
expect_status 2 sluice run --on wasm "$ENGINES/depth.bril" -1
expect_contains "$TMP/stderr" "stack overflow"
expect_error "Install Node.js" env PATH=/nonexistent "$SLUICE" run --on wasm "$ENGINES/depth.bril" 1

# A terminal gets no binary.
if command -v script >/dev/null; then
  script -qec "sluice compile --target wasm '$ENGINES/depth.bril'" /dev/null </dev/null >"$TMP/screen" || true
  expect_contains "$TMP/screen" "a module is binary"
fi

# A ring with more entries than one br_table may have, entered beyond that limit.
awk -v n=66000 'BEGIN {
  print "@main { no: bool = const false;"
  for (i = 0; i < n; i++) printf "br no .r%d .e%d; .e%d:\n", i, i, i
  printf "jmp .r%d;\n", n - 2
  for (i = 0; i < n - 1; i++) printf ".r%d: jmp .r%d;\n", i, i + 1
  printf ".r%d: print no; br no .r0 .end; .end: }\n", n - 1
}' >"$TMP/ring.bril"
expect_output false sluice run --on wasm "$TMP/ring.bril"
