#!/usr/bin/env bash
# The faults of div and int2char stop an optimised program too, after the same output.
source "$(dirname "$0")/lib.sh"
cd "$TMP"

echo '@main(n: int) { print n; c: char = int2char n; print n; }' >unused.bril
echo '@main(n: int) { print n; c: char = int2char n; m: int = char2int c; print m; }' >undone.bril
echo '@f(n: int) { c: char = int2char n; } @main(n: int) { print n; call @f n; print n; }' >called.bril
echo '@main(n: int) { print n; k: int = const 55296; c: char = int2char k; print n; }' >constant.bril
echo '@main(n: int) { print n; z: int = sub n n; q: int = div n z; print n; }' >divided.bril
echo '@main(n: int) { one: int = const 1; i: int = const 0;
  .loop: print n; c: char = int2char n; i: int = add i one; more: bool = gt i n; br more .loop .end;
  .end: }' >invariant.bril

for program in *.bril; do
  for level in -O0 -O1 -O2; do
    expect_status 2 sluice run $level "$program" -5
    expect_equal "$(<stdout)" -5
  done
done
