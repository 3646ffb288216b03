; Until its address is handed out, no call and no other pointer can reach a slot.
; RUN: sluice opt --passes sink-stores --verify-each %s | FileCheck %s

declare void @unknown()
declare void @keep(ptr)

; CHECK-LABEL: @after_loop(
; CHECK: loop:
; CHECK-NOT: ptr %sum
; CHECK: end:
; CHECK-NEXT: store i32 %new, ptr %sum
define void @after_loop(ptr %table) {
top:
  %sum = alloca i32
  store i32 0, ptr %sum
  br label %loop
loop:
  %old = load i32, ptr %sum
  %new = add i32 %old, 3
  store i32 %new, ptr %sum
  call void @unknown()
  %other = load ptr, ptr %table
  store i8 0, ptr %other
  %more = icmp slt i32 %new, 100
  br i1 %more, label %loop, label %end
end:
  call void @keep(ptr %sum)
  ret void
}

; The outer loop brings the escape round to the inner one.
; CHECK-LABEL: @round_a_loop(
; CHECK: loop:
; CHECK-NEXT: load i32, ptr %sum
; CHECK: store i32 %new, ptr %sum
; CHECK-NEXT: call void @unknown()
define void @round_a_loop() {
top:
  %sum = alloca i32
  store i32 0, ptr %sum
  br label %loop
loop:
  %old = load i32, ptr %sum
  %new = add i32 %old, 3
  store i32 %new, ptr %sum
  call void @unknown()
  %more = icmp slt i32 %new, 100
  br i1 %more, label %loop, label %again
again:
  call void @keep(ptr %sum)
  br label %loop
}
