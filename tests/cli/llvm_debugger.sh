#!/usr/bin/env bash
# After -O2, a debugger shows inlined calls as frames, with their lines and their arguments.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"
need clang-19 opt-19 gdb
cd "$TMP"

cat >frames.c <<'EOF'
__attribute__((noinline)) void stop(int n) { __asm__ volatile("" : : "r"(n)); }
static int inner(int depth) {
  stop(depth);
  return depth + 1;
}
static int outer(int width) {
  return inner(width * 7) + width;
}
int main(int argc, char **argv) {
  return outer(argc + 2) != 25;
}
EOF
clang-19 -g -O2 -Xclang -disable-llvm-passes -S -emit-llvm frames.c
sluice opt -O2 frames.ll -o optimised.ll
if grep -E '@(inner|outer)' optimised.ll; then fail "they were not inlined"; fi
[[ -z $(opt-19 -passes=verify -disable-output optimised.ll 2>&1) ]] || fail "it does not verify"
clang-19 -w -O2 -Xclang -disable-llvm-passes optimised.ll -o frames

gdb -nx -batch -iex 'set debuginfod enabled off' -ex 'break stop' -ex run -ex backtrace ./frames \
  >session 2>&1 || true
if grep -qi ptrace session; then skip "no process may be traced here"; fi
sed -nE 's/^#[1-9] +(0x[0-9a-f]+ in )?//p' session | sed 's/^main (.*)/main/' >frames.txt
diff - frames.txt <<'EOF' || fail "$(cat session)"
inner (depth=21) at frames.c:3
outer (width=3) at frames.c:7
main at frames.c:10
EOF
