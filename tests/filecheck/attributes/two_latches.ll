; A loop must end only if every branch that closes it says so.
; RUN: sluice opt --passes adce %s | FileCheck %s
; RUN: sluice opt --passes rotate-loops %s | FileCheck %s --check-prefix ROTATED

; CHECK-LABEL: @may_spin(
; CHECK: br i1 %leave
; ROTATED-LABEL: @may_spin(
; ROTATED-NOT: br i1 %leave{{.*}} !llvm.loop
define void @may_spin(i1 %leave, i1 %which) {
entry:
  br label %top
top:
  br i1 %leave, label %end, label %body
body:
  br i1 %which, label %one, label %other
one:
  br label %top, !llvm.loop !0
other:
  br label %top
end:
  ret void
}

; CHECK-LABEL: @must_end(
; CHECK-NOT: br i1
; ROTATED-LABEL: @must_end(
; ROTATED: br i1 %leave{{.*}} !llvm.loop
define void @must_end(i1 %leave, i1 %which) {
entry:
  br label %top
top:
  br i1 %leave, label %end, label %body
body:
  br i1 %which, label %one, label %other
one:
  br label %top, !llvm.loop !0
other:
  br label %top, !llvm.loop !0
end:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.mustprogress"}}
