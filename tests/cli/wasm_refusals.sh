#!/usr/bin/env bash
# What the WebAssembly back end cannot do is refused by name and place, and no object is left.
source "$(dirname "$0")/lib.sh"
cd "$TMP"

# refused LINE WHAT IR [TRIPLE]
refused() {
  printf 'target datalayout = "e-p:32:32-i64:64"\ntarget triple = "%s"\n%b\n' "${4:-wasm32-unknown-wasi}" "$3" >in.ll
  expect_error "$2" sluice compile in.ll -o out.o
  expect_contains "$TMP/stderr" "in.ll${1:+:$1}:"
  [[ ! -e out.o ]] || fail "an object was left"
}
body() { printf 'define void @f(ptr %%p) %s {\\n%s\\nret void\\n}\\n' "${2:-}" "$1"; }

refused 4 "exception handling (\`invoke\`)" "$(body 'invoke void %p() to label %a unwind label %b\nb:\nlandingpad i32 cleanup\nunreachable\na:' 'personality ptr @f')"
refused 4 "setjmp" "$(body 'call i32 @setjmp(ptr %p)') declare i32 @setjmp(ptr)"
refused 4 "inline assembly" "$(body 'call void asm "nop", ""()')"
refused 3 "inline assembly" 'module asm "nop"'
refused 4 "a musttail call" "$(body 'musttail call void %p(ptr %p)')"
refused 4 "the intrinsic @llvm.wasm.bitmask.v4i32" "$(body 'call i32 @llvm.wasm.bitmask.v4i32(<4 x i32> zeroinitializer)') declare i32 @llvm.wasm.bitmask.v4i32(<4 x i32>)"
refused 4 "passing a SIMD vector" "$(body 'call void %p(<4 x i32> zeroinitializer)' '"target-features"="+simd128"')"
refused 4 "passing a SIMD vector" "$(body 'call void %p([1 x <4 x i32>] zeroinitializer)' '"target-features"="+simd128"')"
refused 4 "the type x86_fp80" "$(body 'load x86_fp80, ptr %p')"
refused 4 "the type ptr addrspace(10)" "$(body 'load ptr addrspace(10), ptr %p')"
refused 5 "\`udiv\` at over 128 bits" "$(body '%x = load i256, ptr %p\nudiv i256 %x, %x')"
refused 3 "an error or warning attribute" "declare void @g() \"dontcall-error\"\n$(body 'call void @g()')"
refused 3 "stack protection" "$(body '' sspstrong)"
refused 3 "the distance between two symbols" '@d = global i32 sub (i32 ptrtoint (ptr @a to i32), i32 ptrtoint (ptr @b to i32))\n@a = external global i8\n@b = external global i8'
refused "" "threads" "$(body '' '"target-features"="+atomics"')"
refused "" "position-independent code" '!llvm.module.flags = !{!0}\n!0 = !{i32 8, !"PIC Level", i32 2}'
refused "" "wasm64" "$(body '')" wasm64-unknown-unknown
refused "" "this IR is for x86_64-pc-linux-gnu; make it with" "$(body '')" x86_64-pc-linux-gnu
