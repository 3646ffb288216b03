#!/usr/bin/env bash
# A pass in another language, between Sluice's commands, as docs/bril.md shows it.
source "$(dirname "$0")/lib.sh"
need python3
cd "$TMP"
ln -s "$SLUICE" bril2json
pass=$ROOT/examples/double_to_add.py

# Only the first product is a doubling, though both name the same variable.
cat >prog.bril <<'BRIL'
@main(n: int) {
  k: int = const 2;
  a: int = mul n k;
  k: int = const 3;
  b: int = mul k a;
  print a b;
}
BRIL
sluice opt prog.bril --passes ssa --keep-ssa --to json | "$pass" | sluice opt -O1 -o after.bril
expect_contains after.bril 'add n n'
expect_output '10 30' sluice run after.bril 5

# Positions outlast a pass that writes one line of JSON.
sed 's/print a b/print a c/' prog.bril | ./bril2json -p | "$pass" >broken.json
expect_error '6:3: error: c (arg 1) undefined' sluice check broken.json
expect_status 0 sluice view -O0 -o after.html - 5 <broken.json
expect_contains stderr '6:3: warning: undefined variable c'
