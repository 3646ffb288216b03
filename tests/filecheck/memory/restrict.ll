; A copy of a function has no noalias parameters, so one whose loop needs them stays a call.
; RUN: sluice opt -O2 --skip batch-rounds --verify-each %s | FileCheck %s

; CHECK-LABEL: @accumulate(
; CHECK: phi double
; CHECK: br i1
; CHECK: store double
define internal void @accumulate(ptr noalias %sum, ptr noalias %terms, i64 %n) {
top:
  br label %loop
loop:
  %i = phi i64 [ 0, %top ], [ %next, %loop ]
  %at = getelementptr double, ptr %terms, i64 %i
  %term = load double, ptr %at
  %old = load double, ptr %sum
  %new = fadd double %old, %term
  store double %new, ptr %sum
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @caller(
; CHECK-NEXT: call void @accumulate
define void @caller(ptr %sum, ptr %terms, i64 %n) {
  call void @accumulate(ptr %sum, ptr %terms, i64 %n)
  ret void
}
