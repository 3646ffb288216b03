; RUN: sluice opt %s --passes hoist-common --verify-each | FileCheck %s

; The second load comes after a store on one side.
; CHECK-LABEL: @both_load(
; CHECK: %a = load i32, ptr %p
; CHECK-NEXT: br i1 %c
; CHECK: %b = load i32, ptr %q
; CHECK: store i32 %a, ptr %p
; CHECK-NEXT: %e = load i32, ptr %q
define i32 @both_load(i1 %c, ptr %p, ptr %q) {
entry:
  br i1 %c, label %yes, label %no
yes:
  %a = load i32, ptr %p
  %b = load i32, ptr %q
  %sum = add i32 %a, %b
  ret i32 %sum
no:
  %d = load i32, ptr %p
  store i32 %d, ptr %p
  %e = load i32, ptr %q
  ret i32 %e
}
