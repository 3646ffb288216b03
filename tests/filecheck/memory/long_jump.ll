; A call that cannot reach noalias memory may still leave by longjmp, to a caller that can.
; RUN: sluice opt --passes dead-stores,sink-stores --verify-each %s | FileCheck %s

declare void @check() nounwind

; CHECK-LABEL: @overwritten(
; CHECK-NEXT: store i32 7
define void @overwritten(ptr noalias %cell) {
  store i32 7, ptr %cell
  call void @check()
  store i32 8, ptr %cell
  ret void
}

; CHECK-LABEL: @progress(
; CHECK: store i32 %i
; CHECK-NEXT: call void @check()
define void @progress(ptr noalias %cell, i32 %n) {
top:
  br label %loop
loop:
  %i = phi i32 [ 0, %top ], [ %next, %loop ]
  store i32 %i, ptr %cell
  call void @check()
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
