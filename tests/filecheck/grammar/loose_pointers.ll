; Since LLVM 15, every `T*` is only another way to write `ptr`.
; REQUIRES: llvm-as-19
; RUN: sluice opt -O2 --verify-each %s -o %t.ll && llvm-as-19 --disable-output %t.ll
; RUN: FileCheck %s < %t.ll
@text = constant [3 x i8] c"ok\00"
declare i32 @puts(i8*)
define i32 @main() {
  %r = call i32 (i8*) @puts([3 x i8]* @text)
  ret i32 0
}

; CHECK-LABEL: @punned(
; CHECK-NEXT: ret i32 5
define i32 @punned() {
  %slot = alloca i32
  store i32 5, i8* %slot
  %value = load i32, i64** %slot
  ret i32 %value
}
