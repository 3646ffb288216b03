#!/usr/bin/env bash
# `check --ssa`.
source "$(dirname "$0")/lib.sh"
cd "$TMP"
cat >prog.bril <<'BRIL'
@main(n: int, c: bool) {
  a: int = const 1;
  a: int = const 2;
  n: int = id a;
  br c .then .join;
.then:
  b: int = const 3;
.join:
  print b;
}
BRIL
expect_status 0 sluice check prog.bril
expect_error 'prog.bril:3:3: error: a is assigned again' sluice check --ssa prog.bril
expect_contains stderr 'prog.bril:2:3: note: it is first assigned here'
expect_contains stderr 'prog.bril:4:3: error: n is a parameter'
expect_contains stderr 'prog.bril:9:3: error: b is used where its assignment may not have run'
sluice opt prog.bril --passes ssa --keep-ssa -o converted.bril
expect_status 0 sluice check --ssa converted.bril
