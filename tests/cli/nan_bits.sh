#!/usr/bin/env bash
# What docs/passes.md promises of a NaN: arithmetic keeps it a NaN, and all else keeps its bits.
source "$(dirname "$0")/lib.sh"
cd "$TMP"

cat >nan.bril <<'BRIL'
@pass(x: float): float { ret x; }
@main(bits: int) {
  x: float = bits2float bits;
  one: int = const 1;
  cell: ptr<float> = alloc one;
  store cell x;
  y: float = load cell;
  free cell;
  y: float = call @pass y;
  kept: int = float2bits y;
  unit: float = const 1;
  product: float = fmul x unit;
  print kept product;
}
BRIL
signalling=9218868437227405313
for level in -O0 -O1 -O2; do expect_output "$signalling NaN" sluice run $level nan.bril $signalling; done
