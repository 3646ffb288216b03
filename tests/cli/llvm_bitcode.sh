#!/usr/bin/env bash
# Bitcode is read by way of llvm-dis.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"
need clang-19 llvm-dis-19
cd "$TMP"

echo 'int twice(int n) { int s = 0; while (n--) s += 2; return s; }' >f.c
clang-19 -g -S -emit-llvm f.c
clang-19 -g -c -flto f.c -o full.o
clang-19 -g -c -flto=thin f.c -o thin.o
expect_same <(sluice analyze live f.ll) <(sluice analyze live full.o)
expect_same <(sluice analyze live f.ll) <(sluice analyze live <thin.o)

expect_error 'install the package llvm' env PATH=/nonexistent "$SLUICE" check full.o
head -c 200 full.o >short.bc
SLUICE_LLVM_DIS=llvm-dis-19 expect_error 'short.bc: error: llvm-dis-19' sluice check short.bc
