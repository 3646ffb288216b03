#!/usr/bin/env bash
# `sluice run` on LLVM IR, and `sluice cc` with Sluice's own back end.
source "$(dirname "$0")/lib.sh"
need clang-19 wasm-ld-19 node
export SLUICE_CLANG=clang-19
cd "$TMP"
cat >count.c <<'END'
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
  int bytes = 0;
  while (getchar() != EOF) bytes++;
  printf("%d %s %s %d\n", bytes, argv[argc - 1], getenv("WORD"), fopen("count.c", "r") != NULL);
  if (argc == 1) abort();
  return 7;
}
END
sluice cc --target=wasm32-wasi -O2 -S -emit-llvm count.c
WORD=here expect_status 7 sluice run count.ll -- first '-the last' <<<abc
expect_equal "$(<stdout)" "4 -the last here 1"
expect_status 2 sluice run -O1 count.ll </dev/null
expect_contains stderr "error: unreachable"
expect_error "is for the interpreter" sluice run -p count.ll
expect_error "only IR for wasm32-wasi can be run" sluice run - <<<'target triple = "x86_64-pc-linux-gnu"'
sed 's/@__main_argc_argv/@other/; /^@main = /d' count.ll >library.ll
expect_error "That takes a \`main\`" sluice run library.ll
sluice cc --target=wasm32-wasi count.c -o count.wasm
WORD=there expect_status 7 sluice run count.wasm last <<<""
expect_equal "$(<stdout)" "1 last there 1"
expect_error "cannot read nowhere.wasm" sluice run nowhere.wasm
expect_error "runs as it is" sluice run -O2 count.wasm

echo '#include <stdio.h>
#include <stdlib.h>
int main(void) { for (int i = 0; i < 200; i++) fputc(malloc(1 << 20) ? 46 : 33, stderr); }' >grow.c
sluice cc --target=wasm32-wasi grow.c -o grow.wasm
expect_status 0 sluice run grow.wasm

echo 'extern "C" int puts(const char *);
int main() { delete new int; puts("C++"); }' >new.cpp
clang-19 --target=wasm32-wasi -fno-exceptions -S -emit-llvm new.cpp
expect_output C++ sluice run new.ll

# Both ways through the driver give the object that `compile` gives.
clang-19 --target=wasm32-wasi -O2 -Xclang -disable-llvm-passes -S -emit-llvm count.c
sluice compile -O2 count.ll --target wasm -o wanted.o
for spelling in -c --compile; do
  expect_status 0 sluice cc --target=wasm32-wasi -O2 "$spelling" count.c
  expect_equal "$(<stderr)" ""
  expect_same count.o wanted.o
done
expect_status 0 sluice compile count.ll -o object.wasm
expect_status 2 sluice run object.wasm
expect_contains stderr "object.wasm is an object file"

# Another object calls a `main` that takes nothing.
echo 'int again(void), depth; int main(void) { return depth++ ? 5 : again(); }' >first.c
echo 'int main(void); int again(void) { return main(); }' >second.c
sluice cc --target=wasm32-wasi first.c second.c -o again.wasm
expect_status 5 sluice run again.wasm

echo 'void rest(void) { __asm__("nop"); }' >assembly.c
expect_status 0 sluice cc --target=wasm32-wasi -O2 -c assembly.c
expect_contains stderr "so clang takes over after the optimiser"
[[ -s assembly.o ]]
