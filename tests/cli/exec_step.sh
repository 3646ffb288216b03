#!/usr/bin/env bash
# A command as a step of a pipeline.
source "$(dirname "$0")/lib.sh"
cd "$TMP"
cat >prog.bril <<'BRIL'
@main(n: int) {
  one: int = const 1;
  dead: int = const 5;
.loop:
  n: int = sub n one;
  more: bool = gt n one;
  br more .loop .done;
.done:
  r: int = add n n;
  print r;
}
BRIL
expect_status 0 sluice opt prog.bril --passes 'dce,exec:tee seen.json | sed s/add/mul/,dce' \
  --verify-each --time-passes --print-after exec
expect_contains stdout 'r: int = mul n n;'
expect_contains stderr '*** after exec:tee seen.json | sed s/add/mul/ ***'
grep -qE '^exec:tee.* 1 +1$' stderr || fail "the step was not timed: $(<stderr)"
expect_equal "$(grep -c 'dead\|"get"' seen.json || true)" 0
expect_output 1 sluice run prog.bril --passes 'exec:sed s/add/mul/' 4

# It gets SSA form only if that is asked for.
expect_status 0 sluice opt prog.bril --passes 'gvn,exec:tee seen.json'
expect_equal "$(grep -c '"get"' seen.json || true)" 0
expect_status 0 sluice opt prog.bril --passes 'ssa,exec:tee seen.json,dce' -o after.bril
expect_contains seen.json '"get"'
expect_status 0 sluice check --ssa seen.json
expect_output 2 sluice run after.bril 4

expect_output 0 sluice run prog.bril --passes "exec:sed 's,add,sub,',exec:sluice convert --to bril" 4
expect_error 'the pass `exit 3` exited with status 3' sluice opt prog.bril --passes 'exec:exit 3'
expect_error '(output of sed s/bool/int/):' sluice opt prog.bril --passes 'exec:sed s/bool/int/'

cat >prog.ll <<'LLVM'
define i32 @f() {
  %slot = alloca i32
  store i32 20, ptr %slot
  %v = load i32, ptr %slot
  %r = add i32 %v, 1
  ret i32 %r
}
LLVM
expect_status 0 sluice opt prog.ll --passes 'mem2reg,exec:sed s/20/41/,const-ops' --verify-each
expect_contains stdout 'ret i32 42'
expect_error 'need -S' sluice opt prog.ll --passes "exec:printf 'BC\\300\\336\\0'"
