#!/usr/bin/env bash
# What `run` tells of a run: its steps, and the calls that led to a fault.
source "$(dirname "$0")/lib.sh"
cd "$TMP"
ln -s "$SLUICE" bril2json
cat >prog.bril <<'BRIL'
@main(n: int) {
  r: int = call @down n;
}
@down(n: int): int {
  one: int = const 1;
  more: bool = ge n one;
  br more .again .end;
.again:
  n: int = sub n one;
  r: int = call @down n;
.end:
  r: int = div one n;
  ret r;
}
BRIL
expect_status 2 sluice run prog.bril 7
expect_equal "$(grep '^prog' stderr)" 'prog.bril:12:3: error: division by zero
prog.bril:10:3: note: in @down, which called itself 7 times
prog.bril:2:3: note: in @down, called from @main'

printf '@main {\n  call @spin;\n}\n@spin {\n.top:\n  jmp .top;\n}\n' >spin.bril
expect_status 2 sluice run spin.bril --max-steps 1000
expect_equal "$(grep '^spin' stderr)" 'spin.bril:6:3: error: the program did not end within 1000 instructions
spin.bril:2:3: note: in @spin, called from @main'

./bril2json -p <prog.bril >prog.json
expect_status 2 sluice run prog.json 0
expect_contains stderr '(source of prog.json):12:3: error: division by zero'

expect_status 0 sluice run prog.bril --trace -p -- -1
expect_equal "$(tr -s ' ' <stderr)" '@main:1 parameter n # -1
@main:2 r: int = call @down n
 @down:4 parameter n # -1
 @down:5 one: int = const 1 # 1
 @down:6 more: bool = ge n one # false
 @down:7 br more .again .end # false
 @down:12 r: int = div one n # -1
 @down:13 ret r # -1
@main:2 r: int = call @down n # -1
total_dyn_inst: 6'

# A traced run is the same run, and has a line for each instruction that it counts.
expect_status 0 sluice run "$ROOT/examples/squares.bril" --passes ssa --trace -p 5
expect_equal "$(<stdout)" "$(sluice run "$ROOT/examples/squares.bril" 5)"
expect_equal "total_dyn_inst: $(grep -vc 'parameter\|total_dyn' stderr)" "$(tail -n 1 stderr)"
