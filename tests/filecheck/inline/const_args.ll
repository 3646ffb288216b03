; RUN: sluice opt --passes const-args --verify-each %s | FileCheck %s

declare void @use(i32, i32)

; CHECK-LABEL: @inner(
; CHECK-NEXT: call void @use(i32 7, i32 %varies)
define internal i32 @inner(i32 %same, i32 %varies) {
  call void @use(i32 %same, i32 %varies)
  %again = call i32 @inner(i32 %same, i32 2)
  ret i32 5
}

; CHECK-LABEL: @outer(
; CHECK: ret i32 5
define internal i32 @outer(i32 %passed_on) {
  %result = call i32 @inner(i32 %passed_on, i32 1)
  ret i32 %result
}

; Others may call it.
; CHECK-LABEL: @visible(
; CHECK-NEXT: call void @use(i32 %x, i32 %x)
define void @visible(i32 %x) {
  call void @use(i32 %x, i32 %x)
  ret void
}

define void @main() {
  %ignored = call i32 @outer(i32 7)
  call void @visible(i32 3)
  ret void
}
