#!/usr/bin/env bash
# What an object tells the linker and the host: comdats, imports, exports and features.
source "$(dirname "$0")/lib.sh"
need clang-19 wasm-ld-19 wasm-objdump wat2wasm node
cd "$TMP"
ir() { clang-19 --target=wasm32 -O2 -Xclang -disable-llvm-passes -S -emit-llvm "$@"; }

cat >shared.h <<'END'
inline int next() { static int count; return ++count; }
END
cat >ours.cpp <<'END'
#include "shared.h"
extern "C" __attribute__((import_module("host"), import_name("tell"))) void report(int);
int theirs();
__attribute__((weak)) int chosen() { return 1; }
__attribute__((export_name("go"))) void start() { report(next()), report(theirs()), report(next()), report(chosen()); }
END
cat >theirs.cpp <<'END'
#include "shared.h"
int theirs() { return next(); }
int chosen() { return 9; }
END
clang-19 --target=wasm32 -c theirs.cpp
ir ours.cpp
for level in "" -O2; do
  sluice compile ours.ll $level -o ours.o
  wasm-ld-19 --no-entry --fatal-warnings ours.o theirs.o -o both.wasm
  expect_output $'1\n2\n3\n9' node -e '
    const module = new WebAssembly.Module(fs.readFileSync("both.wasm"));
    new WebAssembly.Instance(module, {host: {tell: (number) => console.log(`${number}`)}}).exports.go()'
done
expect_contains <(wasm-objdump -x ours.o) "[+] sign-ext"

# Only an object whose atomics or thread-locals have become plain is kept out of shared memory.
clang-19 --target=wasm32 -matomics -mbulk-memory -c theirs.cpp
wasm-ld-19 --no-entry --shared-memory ours.o theirs.o -o both.wasm
for text in '_Thread_local int x;' 'int f(_Atomic int *p) { return *p; }' \
  'int f(_Atomic int *p) { return ++*p; }' 'void f(void) { __sync_synchronize(); }'; do
  ir -xc - -o - <<<"$text" | sluice compile - -O2 -o lone.o
  expect_error "shared-mem" wasm-ld-19 --no-entry --shared-memory lone.o theirs.o -o both.wasm
done

# Two edges from one block bring the same constants, which take instructions to make.
sluice compile - -o twins.o <<'END'
target datalayout = "e-p:32:32-i64:64"
target triple = "wasm32"
@table = global [2 x i32] [i32 3, i32 4]
define i32 @pick(i32 %n) {
entry:
  switch i32 %n, label %other [i32 1, label %join  i32 2, label %join  i32 4, label %join  i32 6, label %join]
other:
  br label %join
join:
  %p = phi ptr [getelementptr (i8, ptr @table, i32 4), %entry], [getelementptr (i8, ptr @table, i32 4), %entry],
               [getelementptr (i8, ptr @table, i32 4), %entry], [getelementptr (i8, ptr @table, i32 4), %entry], [@table, %other]
  %pair = phi {i128} [{i128 -5}, %entry], [{i128 -5}, %entry], [{i128 -5}, %entry], [{i128 -5}, %entry], [{i128 1}, %other]
  %wide = extractvalue {i128} %pair, 0
  %factor = trunc i128 %wide to i32
  %x = load i32, ptr %p
  %product = mul i32 %x, %factor
  ret i32 %product
}
END
wasm-ld-19 --no-entry --export=pick twins.o -o twins.wasm
expect_output "3,-20,-20,3,-20" node -e '
  const module = new WebAssembly.Module(fs.readFileSync("twins.wasm"));
  console.log([0, 1, 2, 3, 6].map(new WebAssembly.Instance(module).exports.pick).join())'

# The text is the same code as the object, and neither depends on the number of threads.
ir --target=wasm32-wasi -w "$ROOT/tests/wasm/programs/floats.c"
sluice compile floats.ll -O2 -j1 -o one.o
sluice compile floats.ll -O2 -j4 -o four.o
expect_same one.o four.o
sluice compile floats.ll -O2 -o floats.wat
wat2wasm floats.wat -o text.wasm
code() { wasm2wat --no-debug-names --no-check "$1" | sed -n 's|call [$0-9].*|call|; /^    /p'; }
expect_same <(code one.o) <(code text.wasm)
