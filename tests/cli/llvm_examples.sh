#!/usr/bin/env bash
# The two worked cases, from C to a running program.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"
need clang-19 FileCheck-19
cd "$TMP"
"$ROOT/tests/llvm/make-corpus" . const_branch hoist

check() { FileCheck-19 <(printf 'CHECK%s\n' "$@"); }

for file in const_branch.O0*.ll; do
  sluice opt -O1 "$file" | check ': define' '-NOT: phi' '-NOT: br i1' ': @printf({{.*}}, i32 noundef 90)' \
    '-NOT: phi' '-NOT: br i1'
done
sluice opt --only --passes mem2reg,const-ops,const-branch const_branch.O0.ll -o arm.ll
check ': define' '-NOT: label %if.else' ': {{^}}if.else:' <arm.ll
sluice opt --only --passes dead-blocks arm.ll | check ': define' '-NOT: if.else'

sluice opt -O1 hoist.O0.ll | check ': load i8' '-NEXT: sext' '-NEXT: add' '-NEXT: trunc' '-NEXT: sext' \
  '-NEXT: br label' ': phi'
sluice opt -O1 hoist.O0-debug.ll | check ': #dbg_value(i32 %0,' ': #dbg_declare(ptr' \
  ': add nsw i32 {{.*}}, 3, !dbg' ': phi i32' ': #dbg_value(i32 %'

clang-19 -S -emit-llvm -O0 -Xclang -disable-O0-optnone "$ROOT/tests/llvm/programs/const_branch.c" -o - |
  sluice opt -O1 | clang-19 -x ir - -o program
expect_output 90 ./program

clang-19 -S -emit-llvm "$ROOT/tests/llvm/programs/const_branch.c" -o marked.ll
expect_status 0 sluice opt -O1 marked.ll
expect_same marked.ll "$TMP/stdout"
expect_contains "$TMP/stderr" -disable-O0-optnone
sluice opt -O1 --ignore-optnone marked.ll | check ': i32 noundef 90'
