; An empty name is the same as none: the thing takes the next number.
; REQUIRES: llvm-as-19
; RUN: sluice opt -O2 --verify-each %s -o %t.ll && llvm-as-19 --disable-output %t.ll
; RUN: FileCheck %s < %t.ll

@"" = global i32 1

; CHECK: define i32 @""(i32) {
; CHECK-NEXT: store i32 %0, ptr @0
; CHECK-NEXT: ret i32 %0
define i32 @""(i32) {
"":
  %"" = add i32 %0, 0
  store i32 %2, ptr @0
  ret i32 %2
}
@function = global ptr @1
