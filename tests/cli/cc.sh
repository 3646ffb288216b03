#!/usr/bin/env bash
# `sluice cc` gives clang's files, messages and exit status.
source "$(dirname "$0")/lib.sh"
need clang-19
export SLUICE_CLANG=clang-19 TMPDIR=$TMP/temporary
mkdir "$TMPDIR" && cd "$TMP"
echo 'int twice(int n);' >twice.h
echo '#include "twice.h"
static int add(int a, int b) { return a + b; }
int twice(int n) { return add(n, n); }' >twice.c
echo 'int twice(int); int printf(const char *, ...);
int main(void) { int unused; printf("%d\n", twice(21)); }' >'the "main".c'
echo 'int main(void) { return missing; }' >broken.c
echo 'int main(void) { __asm__("no such instruction"); }' >assembly.c
printf '.globl answer\n.data\nanswer: .long 42\n.section .note.GNU-stack\n' >answer.s
echo "-O2 -Wall -c '../the \"main\".c'" >arguments

# Runs both in empty folders, and compares all but the code and the names of temporary files.
like_clang() {
  local compiler
  for compiler in clang-19 "sluice cc"; do
    rm -rf work && mkdir work
    (
      cd work
      status=0
      $compiler "$@" <../twice.c 2>&1 || status=$?
      echo "status $status" && ls && find . -name '*.d' -exec cat {} +
    ) | sed -E 's/^clang-19:/clang:/; s|/temporary/[^:]*:|:|' >"$compiler.log"
  done
  expect_same clang-19.log "sluice cc.log"
}

like_clang -O2 -c ../twice.c -MMD -MP -o other.o
like_clang -O2 -S -MMD ../twice.c ../broken.c '../the "main".c' -Wall
like_clang -O2 -c ../broken.c
like_clang -O2 -c ../assembly.c
like_clang -O2 -c ../nowhere.c
like_clang -O2 -c ../twice.c -lm -fno-such-option
like_clang -O2 -c -I.. -xc - -lm
like_clang -O2 -E ../twice.c
like_clang -O2 -fsyntax-only -c ../twice.c
like_clang -O2 -fdriver-only -c ../twice.c
like_clang @../arguments
like_clang -O2 '../the "main".c'
like_clang -Os -g -gsplit-dwarf ../twice.c '../the "main".c' ../answer.s -o program
expect_output 42 work/program

# It is Sluice that optimises: LLVM would have marked the function local_unnamed_addr.
sluice cc -O2 -S -emit-llvm twice.c -o - >optimised.ll
! grep -E 'alloca|@add|local_unnamed_addr' optimised.ll || fail "that is not Sluice's output"
clang-19 -E twice.c >twice.i
sluice cc -O2 -c twice.i -o /dev/stdout | cat >piped.o
sluice cc -O2 -c twice.i
expect_same piped.o twice.o

# What needs LLVM's passes goes to clang whole, with one note.
for option in -fsanitize=undefined -flto --coverage; do
  expect_status 0 sluice cc -O1 -S "$option" twice.c 'the "main".c'
  expect_equal "$(grep -c "needs LLVM's own passes" stderr)" 1
  mv twice.s ours.s
  clang-19 -O1 -S "$option" twice.c
  expect_same ours.s twice.s
done
echo '#include <coroutine>
struct Task {
  struct promise_type {
    Task get_return_object() { return {}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
};
Task start() { co_return; }' >coroutine.cpp
expect_status 0 sluice c++ -std=c++20 -O2 -c coroutine.cpp
expect_contains stderr "coroutine.cpp: a coroutine needs LLVM's own passes"
expect_status 0 sluice cc --target=wasm32-wasi -O2 -g -c twice.c
expect_contains stderr "DWARF needs LLVM's back end"
expect_contains twice.o .debug_info
expect_status 0 sluice cc -O2 -c twice.c -MJ twice.json
expect_contains twice.json '"file": "twice.c"'
expect_status 0 sluice cc --target=wasm32-wasi -O2 -c ../twice.c -working-directory work -o moved.o
[[ -s work/moved.o && ! -e moved.o ]] || fail "the object is not where clang puts it"
echo '__attribute__((annotate("mark"))) void f(void) {}' >marked.c
expect_status 0 sluice cc --target=wasm32-wasi -O2 -c marked.c
expect_contains marked.o annotate.mark
echo 'void never(void) __attribute__((error("not here"))); void f(void) { never(); }' >never.c
like_clang --target=wasm32-wasi -O2 -c ../never.c
sed -i s/error/warning/ never.c
like_clang -O2 -c ../never.c -Werror
expect_status 0 sluice cc -O2 -c never.c
expect_contains stderr "never.c:1:71: warning: call to 'never'"
expect_status 0 sluice cc -O2 -c twice.c -Xclang -emit-llvm
echo 'typedef int v __attribute__((vector_size(16))); void f(v *p) { *p += *p; }' >simd.c
expect_status 0 sluice cc --target=wasm32-wasi -msimd128 -O2 -c simd.c twice.c
expect_equal "$(<stderr)" "sluice: note: simd.c: SIMD needs LLVM's back end, so clang compiles it alone"

echo 'extern "C" int puts(const char *);
int main() { try { throw "caught"; } catch (const char *text) { puts(text); } }' >throws.cpp
ln -s "$SLUICE" sluice-c++
./sluice-c++ -O2 throws.cpp
expect_output caught ./a.out

# An object takes the place of a link, and what that led to stays.
echo cached >cached.o
for target in cached.o absent.o; do
  ln -sf "$target" link.o
  sluice cc --target=wasm32-wasi -O2 -c twice.c -o link.o
  expect_equal "$(stat -c %F link.o) $(<cached.o)" "regular file cached"
done
[[ ! -e absent.o ]] || fail "the link was followed"
sluice cc --target=wasm32-wasi -O2 -c twice.c -o /dev/stdout >redirected.o
expect_same link.o redirected.o
ln -sf cached.o link.o
sluice cc --target=wasm32-wasi -O2 -c twice.c -o link.o -fno-temp-file
expect_same cached.o redirected.o

# A second run of clang would find a pipe empty, and succeed.
expect_error "undeclared identifier" sluice cc -O2 -c -xc <(cat broken.c)
expect_status 0 sluice cc -O2 @<(echo -c answer.s)
TMPDIR=$TMP/nowhere expect_status 0 sluice cc -O2 -c twice.c

cp twice.c plain
sluice cc -O2 -c twice.c
sluice cc -O2 -S -emit-llvm twice.c
echo '-c twice.c -o twice.c' >arguments
before=$(cksum twice.{c,h,o,ll} plain arguments)
for arguments in '-c twice.c -o ./twice.c' '-c twice.c -otwice.c' '-c twice.c -o twice.h' \
  '-c twice.c -MD -MF twice.c' '-c -x c plain -o plain' '-E twice.h -o twice.h' @arguments \
  '-S -emit-llvm twice.ll' '-r twice.o -o twice.o'; do
  read -ra words <<<"$arguments"
  expect_error 'would be lost' sluice cc -O2 "${words[@]}"
done
expect_equal "$(cksum twice.{c,h,o,ll} plain arguments)" "$before"
expect_status 0 sluice cc -shared twice.o -Xlinker -soname -Xlinker plain -o plain
SLUICE_CLANG=./no-clang expect_error "name one in SLUICE_CLANG" sluice cc -O2 -c twice.c
expect_equal "$(ls "$TMPDIR")" ""
