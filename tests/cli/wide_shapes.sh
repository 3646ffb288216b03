#!/usr/bin/env bash
# Where many variables meet many blocks, output and memory stay in proportion to the input.
source "$(dirname "$0")/lib.sh"
need python3 lli-19 /usr/bin/time
cd "$TMP"

shape() { python3 "$ROOT/tests/tools/wide_shapes.py" "$@" >"$1.$2"; }
# expect_in_proportion FILE LEVEL: leaves the optimised program in out.EXTENSION.
expect_in_proportion() {
  local out=out.${1#*.}
  sluice opt "$2" --verify-each "$1" -o "$out"
  (($(wc -c <"$out") < 4 * $(wc -c <"$1"))) || fail "$2 made $(wc -c <"$out") bytes of $1"
}

for name in early-exits copied-exits loop-exits dispatch one-of-many funnel deep-nest cells; do
  shape $name bril 300
  for level in -O1 -O2; do
    expect_in_proportion $name.bril $level
    expect_same <(sluice run $name.bril 7) <(sluice run out.bril 7)
  done
done

# Small enough for SSA form. A constant that a phi takes on many edges is still assigned once.
shape early-exits bril 60
expect_in_proportion early-exits.bril -O1
expect_same <(sluice run early-exits.bril 7) <(sluice run out.bril 7)

# Slots that stay in memory hold what they did.
cat >driver.ll <<'IR'
@format = constant [5 x i8] c"%ld\0A\00"
declare i32 @printf(ptr, ...)
define void @show(i64 %n) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %n)
  ret void
}
define i32 @start() {
  call void @main(i64 7)
  ret i32 0
}
IR
printed() { { grep -v '^declare void @show' "$1" && cat driver.ll; } | lli-19 -O0 --entry-function=start; }
for name in early-exits dispatch; do
  shape $name ll 500
  sluice opt -O2 --verify-each $name.ll -o out.ll
  (($(grep -o '\[ ' out.ll | wc -l) < 16 * $(wc -l <$name.ll))) || fail "too many phi operands"
  expect_same <(printed $name.ll) <(printed out.ll)
done

# A speculation keeps what it assigns, not the whole frame.
shape nested-speculation bril 2000
expect_status 0 sluice run --max-stack 1 nested-speculation.bril 7

[[ ! ${SLUICE_SANITIZE:-} ]] || exit 0 # a sanitizer keeps freed memory
shape if-chain ll 3500
/usr/bin/time -f %M -o kilobytes sluice view -O0 -j1 if-chain.ll -o page.html
(($(<kilobytes) < 50000)) || fail "view took $(<kilobytes) kB"
