#!/usr/bin/env bash
# Whether a recursion overflows the stack depends on its depth alone, so no pass can make it do so.
source "$(dirname "$0")/lib.sh"
cd "$TMP"

# Inlining @report, and unrolling the loop, give @walk many more variables.
awk 'BEGIN {
  print "@report(a: int) { v: int = id a;"
  while (i++ < 30) print "v: int = mul v a; v: int = add v a;"
  print "print v; }"
  print "@walk(n: int, s: int): int { zero: int = const 0; one: int = const 1;"
  print "done: bool = eq n zero; br done .bottom .loop;"
  print ".bottom: call @report s; ret zero;"
  print ".loop: s: int = mul s s; s: int = add s zero; zero: int = add zero one;"
  print "end: int = const 12; done: bool = eq zero end; br done .deeper .loop;"
  print ".deeper: m: int = sub n one; r: int = call @walk m s; r: int = div n r; r: int = add r one; ret r; }"
  print "@main(n: int) { r: int = call @walk n n; print r; }"
}' | sed 's/ret zero/ret one/' >walk.bril

# A mebibyte is 16,384 calls, of which @main, the last @walk and @report are three.
expect_status 2 sluice run --max-stack 1 walk.bril 16382
expect_contains stderr 'stack overflow at a call depth of 16384'
wanted=$(sluice run --max-stack 1 walk.bril 16381)
for passes in -O1 -O2 --passes=ssa --passes=inline,unroll; do
  expect_output "$wanted" sluice run --max-stack 1 $passes walk.bril 16381
  sluice opt $passes walk.bril -o optimised.bril
  expect_output "$wanted" sluice run --max-stack 1 optimised.bril 16381
done

# Frames that are huge still end in a clear error.
awk 'BEGIN {
  printf "@main {"; for (i = 0; i < 100; i++) printf "v%d: int = const 0;", i
  printf "call @main;"; for (i = 0; i < 100; i++) printf "print v%d;", i
  print "}"
}' >wide.bril
expect_status 2 sluice run --max-stack 1 wide.bril
expect_contains stderr "the calls' variables take over 8 MiB"
